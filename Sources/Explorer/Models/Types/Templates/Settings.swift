/// A synthesized `init(from:)` ignores default values, so this one is written out to fall back on them.
struct Settings: Codable, Hashable {
  var theme: String = "system"
  var fontSize: Int = 16
  var notificationsEnabled: Bool = true

  enum CodingKeys: String, CodingKey {
    case theme
    case fontSize = "font_size"
    case notificationsEnabled = "notifications_enabled"
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    theme = try container.decodeIfPresent(String.self, forKey: .theme) ?? theme
    fontSize = try container.decodeIfPresent(Int.self, forKey: .fontSize) ?? fontSize
    notificationsEnabled =
      try container.decodeIfPresent(Bool.self, forKey: .notificationsEnabled) ?? notificationsEnabled
  }
}
