import Foundation

struct User: Decodable {
  let id: Int
  let avatar: URL?
}
