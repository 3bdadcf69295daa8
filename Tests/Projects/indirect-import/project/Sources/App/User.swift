import Foundation
import Net

struct User: Decodable {
  let id: Int
  let avatar: URL?
}
