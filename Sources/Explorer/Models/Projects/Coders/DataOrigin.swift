import ExplorerCore
import ExplorerSyntax

/// Follows the data that a function decodes back to where it is read. That the function uses storage shows little, since
/// one that fetches often takes a token from there, or leaves one.
struct DataOrigin {
  /// One local may be made of another, and in a broken file of itself.
  private static let stepLimit: Int = 5

  let function: Snippet
  let file: SwiftFile
  /// Those of the properties that a wrapper such as `@AppStorage` keeps.
  let storedNames: Set<String>

  func isStorage(_ code: Snippet, steps: Int = 0) -> Bool {
    let data = code.withoutTry
    guard steps < Self.stepLimit, !data.isEmpty, !data.has(.await) else { return false }
    if data.isChoice, !data.fallbacks.map(\.compactText).elementsEqual(["Data()"]) { return false }
    if let call = data.start.call, call.name == "Data", let argument = call.arguments.first {
      return argument.label == "contentsOf" ? handlesFiles : isStorage(argument.value, steps: steps + 1)
    }
    let words = data.outermostWords
    let isRead = words.contains { word in
      StorageUse.namesStorage(word.name) || storedNames.contains(word.name) || word.call?.labels.last == "forKey"
        || word.call?.labels == ["atPath"]
    }
    return isRead || isStorage(inLocalAt: data.start, steps: steps + 1)
  }

  private func isStorage(inLocalAt use: Token, steps: Int) -> Bool {
    guard let local = function.local(named: use.name, at: use),
      !function.assignments.contains(where: { $0.variable == use.name })
    else { return false }
    if local.isShortUnwrap { return isStorage(inLocalAt: local, steps: steps) }
    // As in `SecItemCopyMatching(query, &item)`.
    let isFilled = function.valueUses(of: use.name).contains { mention in
      guard case .passedInout = mention.access else { return false }
      return mention.enclosingCall.map { StorageUse.namesStorage($0.name) } == true
    }
    return isFilled || local.binding?.value.map { isStorage($0, steps: steps) } == true
  }

  /// `Data(contentsOf:)` fetches from a server too.
  private var handlesFiles: Bool {
    ["FileManager", "fileURLWithPath", "filePath", "documentsDirectory", "cachesDirectory"].contains(
      where: file.tokens.mentions)
      || file.tokens.calls.contains { $0.name == "write" && $0.labels.first == "to" }
  }
}
