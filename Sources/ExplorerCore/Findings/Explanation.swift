/// A cause, and how to mend it. Its words are derived whenever they are asked for.
package struct Explanation: Codable, Equatable, Sendable {
  /// A fact about a finding that its cause does not have.
  enum Note: Codable, Equatable, Sendable {
    case triedFirst(FailedAttempt)
    case swallowedInLoop(FailedAttempt)
    case plain(String)
  }

  package struct Words {
    package let message: String
    package let hint: String
    package let notes: [String]
  }

  package let cause: Cause
  package let code: Code
  /// The less exact code that the same finding has had in a release, and that `expect` goes on matching.
  package var formerCode: Code?
  package private(set) var found: ValueMention
  var addedNotes: [Note] = []
  var hintOverride: HintOverride?
  package var remedyPlan: RemedyPlan?

  init(_ cause: Cause, about found: ValueMention) {
    self.cause = cause
    self.found = found
    code = cause.meaning(about: found, for: .app).code
  }

  /// `node` is the value of the document that should have been written, or `Node.absent`.
  package init(_ cause: EncodingCause, about node: Node, in document: Document) {
    self.init(.encoding(cause), about: ValueMention(node, in: document))
  }

  package init(code: Code, message: String, hint: String, notes: [String] = []) {
    self.init(.stated(code, message: message, hint: hint), about: ValueMention())
    addedNotes = notes.map(Note.plain)
  }

  /// The same explanation with a wider or a more exact cause.
  func with(_ other: Cause) -> Explanation {
    var explanation = Explanation(other, about: found)
    explanation.addedNotes = addedNotes
    return explanation
  }

  /// The same explanation for a repeat. What was tried before the example is not known of it.
  func repeated(about other: ValueMention?) -> Explanation {
    var explanation = self
    explanation.found = other ?? found
    explanation.addedNotes.removeAll { if case .plain = $0 { false } else { true } }
    return explanation
  }

  package mutating func note(_ fact: String) { addedNotes.append(.plain(fact)) }

  /// Withdraws the remedy, for something that makes it needless or unsafe.
  package mutating func overrule(by other: HintOverride) {
    hintOverride = other
    remedyPlan = nil
  }

  var need: Need? { cause.meaning(about: found, for: .app).need }

  package var remedy: Remedy? { remedyPlan?.remedy }
  package var edits: [SwiftEdit] { remedyPlan?.edits ?? [] }
  package var swift: String? { SwiftEdit.text(of: edits) }
  /// Whether `fix` could carry out its remedy.
  var canBeApplied: Bool {
    !edits.isEmpty && edits.allSatisfy { [.decoder, .encoder].contains($0.place) || $0.location != nil }
  }

  package var message: String { cause.meaning(about: found, for: .shell).message }
  package var hint: String { words(for: .shell).hint }
  package var notes: [String] { words(for: .shell).notes }

  package func words(for audience: Audience) -> Words {
    let meaning = cause.meaning(about: found, for: audience)
    let added = addedNotes.map { note in
      switch note {
      case .triedFirst(let other):
        "tried first, and swallowed: \(other.meaning(for: audience).message), at \(other.path)"
      case .swallowedInLoop(let other): "swallowed: \(other.meaning(for: audience).message), at \(other.path)"
      case .plain(let text): text
      }
    }
    return Words(
      message: meaning.message,
      hint: hintOverride?.hint ?? remedyPlan?.hint(after: meaning, for: audience) ?? meaning.wholeHint,
      notes: meaning.notes + (remedyPlan?.notes(for: audience) ?? []) + added)
  }
}

/// What is said in place of a hint, once more than the one finding is known.
package enum HintOverride: Codable, Equatable, Sendable {
  /// What decoding again with one of the project's decoders did.
  package struct DecoderTrial: Codable, Equatable, Sendable {
    let spelling: String
    let location: SourceLocation
    let removed: Int
    let uncovered: Int
    let total: Int

    package init(spelling: String, location: SourceLocation, removed: Int, uncovered: Int, total: Int) {
      self.spelling = spelling
      self.location = location
      self.removed = removed
      self.uncovered = uncovered
      self.total = total
    }

    fileprivate var effect: String {
      let whole = removed == 1 ? "the fault" : "all \(removed.grouped) faults"
      return "removes " + (removed < total ? "\(removed.grouped) of \(total.counting("fault"))" : whole)
        + (uncovered > 0 ? ", and uncovers \(uncovered.grouped)" : "")
    }
  }

  case ownDecoder(DecoderTrial)
  case mayBeRenamed(to: String)
  /// A key is spelled much like the wanted one, and its value is of another type.
  case otherField(String)
  // The object is no value of its type at all.
  case errorReport(key: String)
  case emptyReply, foreignObject
  /// The app's decoder is made with values that only the app has.
  case incompleteDecoder(spelling: String, SourceLocation)
  /// The remedy gives up the declared form, which other documents of a batch may have.
  case otherDocuments
  case unrelatedSchema(type: String, missingKeys: Int)
  // A pasted error has been reproduced with no model.
  case keyMayBeOptional
  case declaredAs(JSONKind)
  case decodesAs(String)
  /// The hint stands as it was, with no property to apply it to.
  case withoutEdits(String)

  var hint: String {
    switch self {
    case .ownDecoder(let trial): "`set decoder \(trial.spelling)`, from \(trial.location) (tried: it \(trial.effect))"
    case .mayBeRenamed(let key):
      "if it has been renamed to \(key.quoted), which is not read, map that in CodingKeys; otherwise make the property optional"
    case .otherField(let key):
      "the value of \(key.quoted) does not fit the property, so it is likely another field; if so, change nothing"
    case .errorReport(let key):
      "check the HTTP status or the \(key.quoted) key first, and decode an error type; the model itself is right"
    case .emptyReply: "this reply has no value at all; look at its HTTP status"
    case .foreignObject: "most of this object's keys are not those of the type; check the type, or map its keys"
    case .incompleteDecoder(let spelling, let location):
      "the app decodes this with the decoder at \(location), which needs values that only it has; fill in each <#…#> of `set decoder \(spelling)`"
    case .otherDocuments: "other documents may have it in another form; `fix` with --also finds one remedy for them all"
    case .unrelatedSchema(let type, let count):
      "the schema lacks \(count.counting("key")) that \(type) requires; check that they are meant for each other"
    case .keyMayBeOptional: "if it may be left out, make the property optional"
    case .declaredAs(let kind):
      "the model has \(kind == .array ? "an array" : "a struct or a dictionary") here; declare the type that matches"
    case .decodesAs(let type):
      "\(type) decodes this document, so the app may have had another; `why --from-models` asks the models alone"
    case .withoutEdits(let hint): hint
    }
  }
}
