/// The `errors` of a GraphQL response, each of which says why a field under `data` is null.
struct GraphQLErrors {
  private var entries: [(path: JSONPath, message: String, index: Int)] = []

  init(in document: Document) {
    guard document.value(forKey: "data", in: document.root) != nil,
      let errors = document.value(forKey: "errors", in: document.root),
      document.kind(of: errors) == .array
    else { return }
    for (index, entry) in document.children(of: errors).prefix(1000).enumerated() {
      guard let message = document.value(forKey: "message", in: entry).flatMap(document.string(at:)) else { continue }
      let steps = document.children(of: document.value(forKey: "path", in: entry) ?? .absent).map {
        step -> JSONPath.Step in
        document.string(at: step).map { .key($0) } ?? .index(Int(document.tokenText(at: step)) ?? -1)
      }
      entries.append((JSONPath(steps: [.key("data")] + steps), message, index))
    }
  }

  var isEmpty: Bool { entries.isEmpty }

  /// A null spreads upwards from a field that may not be null, so an entry can be about a place below it.
  func entry(explainingNullAt path: JSONPath) -> (message: String, index: Int)? {
    entries.first { $0.path.steps.starts(with: path.steps) }.map { ($0.message, $0.index) }
  }
}
