import Foundation

struct Phrase: Decodable {
  let text: String
  let level: Int
}
