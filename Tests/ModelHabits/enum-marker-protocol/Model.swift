import PreviewKit  // any package that is not installed; it has the empty protocol Previewable

enum State: Decodable, Previewable {
  case open
  case other(String)
}
extension State: RawRepresentable {
  init(rawValue: String) { self = rawValue == "open" ? .open : .other(rawValue) }
  var rawValue: String { if case .other(let text) = self { text } else { "open" } }
}
struct Ticket: Decodable { let state: State }
