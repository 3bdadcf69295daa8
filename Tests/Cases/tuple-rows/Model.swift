import Foundation

struct Scores: Codable {
  let rows: [[String]]
}
