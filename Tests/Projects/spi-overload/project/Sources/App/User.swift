import Foundation
import Helpers

struct User: Decodable {
  let id: Int
  let avatar: URL?
}
