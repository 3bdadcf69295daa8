import Foundation

struct Preferences: Codable {
  enum Theme: String, Codable { case light, dark, sepia }

  var theme: Theme = .light
  var nickname: String?
  var bookmarks: [Int] = []
}

enum PreferencesStore {
  static func save(_ preferences: Preferences) throws {
    UserDefaults.standard.set(try JSONEncoder().encode(preferences), forKey: "preferences")
  }

  static func load() throws -> Preferences {
    guard let data = UserDefaults.standard.data(forKey: "preferences") else { return Preferences() }
    return try JSONDecoder().decode(Preferences.self, from: data)
  }
}
