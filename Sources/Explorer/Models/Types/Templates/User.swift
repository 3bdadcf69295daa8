import Foundation

/// The compiler writes `init(from:)` when every property is `Codable`.
///
/// An optional is nil when its key is absent or null. A value of the wrong type still throws.
struct User: Codable, Hashable {
  let id: Int
  let name: String
  let email: String
  let birthday: Date?
  let isVerified: Bool?
}
