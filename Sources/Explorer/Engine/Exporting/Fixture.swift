import ExplorerCore
import ExplorerDocuments

/// A value on its way to a file. Each change gives a document of its own.
package struct Fixture {
  package let document: Document
  package let root: Node
  /// The keys that led to the value, which say what it is. If it is an array of matches, those of each.
  let origins: [[String]]
  let isArrayOfMatches: Bool
  private let activity: Activity
  private var laidOut: String?

  private static let name: String = "the fixture"

  init(of nodes: [Node], asArray: Bool, in document: Document, activity: Activity) throws {
    self.activity = activity
    origins = nodes.map { document.path(to: $0).steps.compactMap(\.key) }
    isArrayOfMatches = asArray
    self.document = asArray ? try Self.required(document.copy(of: nodes, named: Self.name)) : document
    root = asArray ? self.document.root : nodes[0]
  }

  init(_ copy: Document?, like other: Fixture) throws {
    document = try Self.required(copy)
    root = document.root
    origins = other.origins
    isArrayOfMatches = other.isArrayOfMatches
    activity = other.activity
  }

  private static func required(_ copy: Document?) throws(RequestError) -> Document {
    guard let document = copy else {
      throw RequestError("the values are nested too deeply to be written together")
    }
    return document
  }

  package var text: String { (laidOut ?? document.printed(root, isPretty: true)) + "\n" }

  /// For the last change, which is printed as it will be written.
  func finished(with changes: JSONPrinter.Changes) throws -> Fixture {
    guard !document.isPropertyList else { return try applying(changes) }
    let text = document.printed(root, changes, isPretty: true)
    var fixture = try Fixture(Document(json: text, name: Self.name), like: self)
    fixture.laidOut = text
    return fixture
  }

  func applying(_ changes: JSONPrinter.Changes) throws -> Fixture {
    try activity.check()
    return try Fixture(document.copy(of: root, with: changes, named: Self.name), like: self)
  }

  /// Tries all the edits together, and if the result does not hold, each half. Returns those that were made.
  func applyMost<Edit>(
    of edits: ArraySlice<Edit>, to changes: inout JSONPrinter.Changes, while holds: (Fixture) throws -> Bool,
    by apply: (inout JSONPrinter.Changes, Edit) -> Void
  ) throws -> [Edit] {
    guard !edits.isEmpty else { return [] }
    let trial = edits.reduce(into: changes, apply)
    if try holds(applying(trial)) {
      changes = trial
      return Array(edits)
    }
    guard edits.count > 1 else { return [] }
    let middle = edits.startIndex + edits.count / 2
    let late = try applyMost(of: edits[middle...], to: &changes, while: holds, by: apply)
    return try applyMost(of: edits[..<middle], to: &changes, while: holds, by: apply) + late
  }
}

extension JSONPrinter.Changes {
  init(_ replacements: some Sequence<Redactor.Replacement>) {
    self.init()
    self.replacements.reserveCapacity(replacements.underestimatedCount)
    for replacement in replacements { self.replacements[replacement.node] = replacement.json }
  }
}
