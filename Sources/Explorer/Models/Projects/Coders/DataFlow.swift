import ExplorerCore
import ExplorerSyntax

/// Follows a document through a function, to see whether it comes from storage or goes there. That the function uses
/// storage shows little, since one that makes a request often takes a token from there, or leaves one.
struct DataFlow {
  /// One local may be made of another, and in a broken file of itself.
  private static let stepLimit: Int = 5

  let function: Snippet
  let file: SwiftFile
  /// Those of the properties that a wrapper such as `@AppStorage` keeps.
  let storedNames: Set<String>

  func purpose(ofDecoding data: Snippet) -> StorageUse.Purpose {
    isStorage(data, steps: 0) ? .storage : mayMakeRequest ? .unknown : .both
  }

  func purpose(ofEncodingBy encoder: Snippet) -> StorageUse.Purpose {
    guard mayMakeRequest else { return .storage }
    let result = function.assignments.last { $0.value.contains(encoder.start) && $0.declarator != nil }?.name?.name
    let writes = function.calls.filter {
      $0.writesToStorage || $0.callee.words.contains(where: StorageUse.namesStorage)
    }
    let isWritten = writes.contains { $0.tokens.contains(encoder.start) || result.map($0.tokens.mentions) == true }
    return isWritten ? .both : .unknown
  }

  private func isStorage(_ code: Snippet, steps: Int) -> Bool {
    let data = code.withoutTry
    guard steps < Self.stepLimit, !data.isEmpty, !data.has(.await) else { return false }
    if data.isChoice, !data.fallbacks.map(\.compactText).elementsEqual(["Data()"]) { return false }
    if let call = data.start.call, call.name == "Data", let argument = call.arguments.first {
      return argument.label == "contentsOf"
        ? handlesFiles && !mayMakeRequest : isStorage(argument.value, steps: steps + 1)
    }
    if data.start.text == "$0" {
      let call = function.calls.last { $0.trailingClosure?.content.contains(data.start) == true }
      guard let call, ["map", "flatMap"].contains(call.name), let mapped = call.receiver else { return false }
      return isStorage(mapped, steps: steps + 1)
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
      !function.assignments.contains(where: { $0.variable == use.name }),
      !function.tokens(named: use.name).contains(where: \.isInAssignedTuple)
    else { return false }
    if local.isShortUnwrap { return isStorage(inLocalAt: local, steps: steps) }
    // As in `SecItemCopyMatching(query, &item)`.
    let isFilled = function.valueUses(of: use.name).contains { mention in
      guard case .passedInout = mention.access else { return false }
      return mention.enclosingCall.map { StorageUse.namesStorage($0.name) } == true
    }
    return isFilled || local.binding?.value.map { isStorage($0, steps: steps) } == true
  }

  private var mayMakeRequest: Bool {
    function.has(.await) || ["httpBody", "URLRequest", "URLSession"].contains(where: function.mentions)
  }

  /// `Data(contentsOf:)` fetches from a server too.
  private var handlesFiles: Bool {
    ["FileManager", "fileURLWithPath", "filePath", "documentsDirectory", "cachesDirectory"].contains(
      where: file.tokens.mentions)
      || file.tokens.calls.contains { $0.name == "write" && $0.labels.first == "to" }
  }
}
