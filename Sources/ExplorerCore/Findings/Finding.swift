/// The `DecodingError` case behind a fault, or one of the three ways to fail without one.
package enum FaultKind: String, Codable, CaseIterable, Sendable {
  case typeMismatch, valueNotFound, keyNotFound, dataCorrupted, thrown, hang, crash

  package init(_ error: any Error) {
    switch error as? DecodingError {
    case .typeMismatch: self = .typeMismatch
    case .valueNotFound: self = .valueNotFound
    case .keyNotFound: self = .keyNotFound
    case .some: self = .dataCorrupted
    case nil: self = error is InvalidJSON ? .dataCorrupted : (error as? Trap)?.kind ?? .thrown
    }
  }
}

/// A line in one of the user's Swift files.
package struct SourceLocation: Codable, Hashable, Sendable, CustomStringConvertible {
  package var file: String
  package var line: Int

  package init(file: String, line: Int) {
    self.file = file
    self.line = line
  }

  package var description: String { "\(file):\(line)" }
}

/// A cause, and how to mend it.
package struct Advice: Codable, Equatable, Sendable {
  /// What a finding asks of its property's remedy, which is decided once all of them are known.
  enum Need: Codable, Hashable, Sendable {
    /// The value is null, absent or in another form.
    case value
    case exactNumber
    /// The value is an object, and its dictionary type wants a flat array.
    case valueWithTextKeys
    /// The value around this one is `{}`, an envelope, a tuple, or a dictionary whose keys its type refuses.
    case emptyObject, envelope, tuple, textKeys
    /// The value is at this path of keys from the object that lacks it.
    case place([String])
    case defaultValue
    /// The property is never decoded, and its value is under this key.
    case revival(key: String)
    case enumCase

    var isOfEnclosingValue: Bool { [.emptyObject, .envelope, .tuple, .textKeys].contains(self) }
    var isAboutValues: Bool { isOfEnclosingValue || [.value, .exactNumber, .valueWithTextKeys].contains(self) }
  }

  package var code: Code
  /// The less exact code that the same finding has had in a release, and that `expect` goes on matching.
  package var formerCode: Code?
  package var message: String
  package var hint: String
  /// The start of the hint, which stays when a remedy's words replace the rest.
  var reason: String?
  /// Further facts, a line each.
  package var notes: [String] = []
  var need: Need?
  package var remedy: Remedy?
  package var edits: [SwiftEdit] = []
  /// For a remedy that reads a property in another way: which one.
  package var target: ReadTarget?

  package init(code: Code, message: String, hint: String, notes: [String] = []) {
    self.code = code
    self.message = message
    self.hint = hint
    self.notes = notes
  }

  /// `hint` is what is said if no remedy can be found.
  init(code: Code, message: String, reason: String?, hint: String, need: Need? = nil, notes: [String] = []) {
    self.init(code: code, message: message, hint: (reason.map { $0 + "; " } ?? "") + hint, notes: notes)
    self.reason = reason
    self.need = need
  }

  /// Whether `fix` could carry out its remedy.
  var canBeApplied: Bool { !edits.isEmpty && edits.allSatisfy { $0.place == .decoder || $0.location != nil } }

  /// The Swift to write.
  package var swift: String? { SwiftEdit.text(of: edits) }

  /// For a hint that takes the place of this one altogether.
  package mutating func replaceHint(with hint: String) {
    self.hint = hint
    need = nil
    remedy = nil
    target = nil
    edits = []
  }
}

/// A fault or, when it has no `kind`, a warning: what is wrong, and exactly where.
package struct Finding: Codable, Equatable, Sendable {
  /// What makes two findings the same one: in other rows, in other documents, or before and after a patch.
  package struct Identity: Hashable {
    let pattern: PathPattern
    package let code: Code
    let kind: FaultKind?
    let property: String?
  }

  package var kind: FaultKind?
  package var advice: Advice
  /// For a missing key, the place that it would have.
  package var path: JSONPath
  /// The path with `[*]` for array indexes and dictionary keys. Repeats of one fault share it.
  package var pattern: PathPattern
  /// The bytes to underline.
  package var bytes: Range<Int>
  package var position: TextPosition
  /// The model's property, as `Comment.id`, and where it is declared.
  package var property: String?
  package var model: SourceLocation?

  /// The name of its document, in a report on several.
  package var source: String?
  /// Why `fix` has not mended it.
  package var reasonLeft: String?

  /// For a swallowed error, the line that swallows it.
  var swallowedAt: SourceLocation?
  /// Its place in the list of all findings, and the other values that have the same one. See `FindingList`.
  var rank: Int = 0
  var repeats: Repeats = Repeats()

  package var code: Code { advice.code }
  package var identity: Identity { Identity(pattern: pattern, code: code, kind: kind, property: property) }
  package var count: Int { 1 + repeats.nodes.count }

  package init(_ kind: FaultKind?, _ advice: Advice, path: JSONPath, bytes: Range<Int>, in source: SourceText) {
    self.kind = kind
    self.advice = advice
    self.path = path
    self.bytes = bytes
    pattern = path.pattern
    position = source.position(at: bytes.lowerBound)
  }

  package init(_ kind: FaultKind?, _ advice: Advice, at node: Node, in document: Document) {
    self.init(kind, advice, path: document.path(to: node), bytes: document.span(of: node), in: document.source)
  }

  package init(_ text: UnreadableText) {
    let advice = Advice(code: text.code, message: text.message, hint: text.hint)
    self.init(.dataCorrupted, advice, path: text.path, bytes: text.bytes, in: text.source)
  }
}
