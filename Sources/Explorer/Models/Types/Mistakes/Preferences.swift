/// A mistake to learn from: the synthesized `init(from:)` ignores these defaults, and needs both keys.
struct Preferences: Codable {
  var theme: String = "system"
  var fontSize: Int = 16
}
