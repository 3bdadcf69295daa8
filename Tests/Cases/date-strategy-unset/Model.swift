import Foundation

struct Membership: Codable {
  let plan: String
  let pausedUntil: Date?
  let endsOn: Date?
}
