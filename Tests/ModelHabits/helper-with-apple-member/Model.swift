import Foundation

final class Formatters {
  static let shared = Formatters()
  let ago: RelativeDateTimeFormatter  // display only; not in Linux Foundation
  let day: DateFormatter
  init() {
    ago = RelativeDateTimeFormatter()
    day = DateFormatter()
    day.dateFormat = "yyyy-MM-dd"
  }
}
struct Visit: Decodable {
  let at: Date?
  enum CodingKeys: String, CodingKey { case at }
  init(from decoder: Decoder) throws {
    let text = try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .at)
    at = Formatters.shared.day.date(from: text)
  }
}
