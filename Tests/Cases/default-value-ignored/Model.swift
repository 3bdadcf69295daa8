import Foundation

struct ReaderSettings: Codable {
  var fontSize: Int = 17
  var theme = "sepia"
  var hyphenation = true
  var lineSpacing: Double? = 1.4
}
