struct Loan: Decodable {
  enum State: String, Decodable { case lent, returned }

  let id: Int
  let title: String
  let state: State
  let shelf: String
}
