import Vapor

struct NewLoan: Content {
  let book: String
  let days: Int
}
