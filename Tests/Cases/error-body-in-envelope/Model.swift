import Foundation

struct Envelope<Payload: Decodable>: Decodable {
  let requestId: String
  let data: Payload
  let paging: Paging
}

struct Paging: Decodable {
  let next: String?
}

struct Invoice: Decodable {
  let number: String
  let cents: Int
}
