import Net

let client: Client? = nil
