import ExplorerCore
import ExplorerDocuments
import ExplorerModels
import Foundation

/// Makes the call that must have thrown a pasted error, so that its cause is worked out as for any other fault.
struct ErrorReproducer {
  let error: PastedError
  /// Where the error's path leads.
  let node: Node
  let document: Document
  let activity: Activity

  /// Whether no call of Foundation's throws it, so that any cause which is found for it is a guess.
  var isOwnError: Bool { error.kind == .dataCorrupted && error.sentence == nil }
  /// Whether only the models show which type has thrown it.
  var isOfUnknownType: Bool { [.textForIntKey, .oddPairs, .notOneCase].contains(error.sentence) }

  /// For an error whose path ends after the last element of this array.
  func findings(pastEndAt index: Int, under settings: DecodingSettings) throws -> [Finding] {
    guard error.sentence == .pastEnd, document.kind(of: node) == .array, document.count(of: node) == index else {
      return []
    }
    let type = error.type.flatMap { BuiltInTypes.type(named: $0) == nil ? nil : $0 }
    return try run(type.map { decoding($0) } ?? ContainerCall(operation: .decodeNil), in: .unkeyed, at: index, settings)
      .faults
  }

  func findings(under settings: DecodingSettings) throws -> [Finding] {
    var settings = settings
    let written = document.path(to: node).steps.suffix(error.codingPath.count)
    if zip(written, error.codingPath).contains(where: { $1.key != nil && $0 != $1 }) { settings.keys = .snake }
    let found = try reproduced(under: settings)
    return found.isEmpty ? [plainFinding] : found
  }

  private func reproduced(under settings: DecodingSettings) throws -> [Finding] {
    guard !isOfUnknownType else { return [] }
    if let key = error.key { return try missing(key, settings) }
    if let type = error.type { return try mismatched(type, settings) }
    if let (number, type) = error.misfit { return try misfit(number, for: type, settings) }
    switch error.sentence {
    case .iso8601Date: return try refusedDates(settings)
    case .invalidJSON: return try candidatesForInvalidJSON(settings)
    case .url: return try refusals(by: "URL", settings)
    case .base64: return try refusals(by: "Data", settings)
    case .uuid: return try refusals(by: "UUID", settings)
    case .formattedDate: return try refusals(by: "Date", settings)
    // A custom strategy words its own error.
    case nil where isDate(node): return try refusals(by: "Date", settings)
    default: return []
    }
  }

  private func refusals(by type: String, _ settings: DecodingSettings) throws -> [Finding] {
    let outcome = try run(decoding(type), settings)
    return outcome.faults + outcome.warnings.filter { $0.code == .olderOS }
  }

  private func missing(_ key: String, _ settings: DecodingSettings) throws -> [Finding] {
    var settings = settings
    // A key that is there and was not found can only have been renamed by the strategy.
    if document.value(forKey: key, in: node) != nil, key.contains("_") { settings.keys = .snake }
    let hasAcronym = document.keys(of: node).contains { written in
      let converted = SnakeCase.camelCased(written)
      return converted != key && converted != written && KeyName(written) == KeyName(key)
    }
    if settings.keys == nil, hasAcronym { settings.keys = .snake }
    var found = try run(ContainerCall(operation: .decodeNil, key: key), in: .keyed, settings).faults
    for index in found.indices where found[index].code == .missingKey {
      found[index].explanation.overrule(by: .keyMayBeOptional)
    }
    return found
  }

  private func mismatched(_ type: String, _ settings: DecodingSettings) throws -> [Finding] {
    if let kind = error.expectedContainer {
      var found = try run(ContainerCall(operation: kind == .object ? .keyed : .unkeyed), settings).faults
      for index in found.indices where found[index].code == .wrongType {
        found[index].explanation.overrule(by: .declaredAs(kind))
      }
      return found
    }
    guard BuiltInTypes.type(named: type) != nil else { return [] }
    guard type == "Double", isDate(node) else { return try run(decoding(type), settings).faults }
    var settings = settings
    settings.dates = [.deferred]
    return try run(decoding("Date"), settings).faults
  }

  /// Foundation's path stops short of a date, so the strings below it that look like dates are tried.
  private func refusedDates(_ settings: DecodingSettings) throws -> [Finding] {
    var settings = settings
    settings.dates = [.iso8601]
    let candidates = document.isContainer(node) ? scalars(under: node, where: isDate) : [node]
    // Each is tried alone, since those that decode here may still have failed on an older system.
    var found = try candidates.prefix(Self.candidateLimit).flatMap { candidate in
      let outcome = try run(decoding("Date", each: [candidate]), settings)
      return outcome.faults + outcome.warnings.filter { $0.code == .olderOS }
    }
    if candidates.count > Self.candidateLimit {
      found += try run(decoding("Date", each: Array(candidates.dropFirst(Self.candidateLimit))), settings).faults
    }
    guard Set(found.map(\.pattern)).count > 1 else { return found }
    for index in found.indices { found[index].explanation.note(Self.candidateNote) }
    return found
  }

  private static let candidateLimit: Int = 200

  private func misfit(_ number: String, for type: String?, _ settings: DecodingSettings) throws -> [Finding] {
    // The older decoder prints the number as it parsed it, which need not be as it was written.
    let named = scalars(under: node) { candidate in
      document.kind(of: candidate) == .number
        && (document.tokenText(at: candidate) == number
          || (type != nil && Double(document.tokenText(at: candidate)) == Double(number)))
    }
    let known = type.flatMap { BuiltInTypes.type(named: $0) == nil ? nil : $0 }
    let found = try run(decoding(known ?? "Int", each: named), settings).faults
    guard found.isEmpty, known == nil else { return found }
    let explanation = Explanation(
      code: .numberOverflow, message: "\(number) does not fit in the integer type that the model has for it",
      hint: "that type is \(number.hasPrefix("-") ? "unsigned, or " : "")narrower than Int; declare it as Int",
      notes: named.count > 1 ? [Self.candidateNote] : [])
    return named.map { Finding(.dataCorrupted, explanation, at: $0, in: document) }
  }

  private static let candidateNote: String =
    "this error has no path, so this is only a candidate; `models` and `decode` give the exact place"

  private func candidatesForInvalidJSON(_ settings: DecodingSettings) throws -> [Finding] {
    let damage = document.irregularities.filter { $0.kind != .trailingComma }
    var found = damage.map { Finding(.dataCorrupted, $0, in: document) }
    if found.isEmpty {
      let numbers = scalars(under: node) {
        document.kind(of: $0) == .number && document.number(at: $0)?.integer(Int.self) == nil
      }
      found = try run(decoding("Int", each: numbers), settings).faults
    }
    for index in found.indices { found[index].explanation.note(Self.candidateNote) }
    return found
  }

  private var plainFinding: Finding {
    let said = error.reason
    let found = "the error points at \(document.describe(node))"
    let isFoundations = error.misfit != nil || error.sentence == .iso8601Date
    let (code, message, hint): (Code, String, String) =
      if error.sentence == .unknownRawValue {
        (.unknownEnumValue, found, "add a case for it, and an `unknown` one for whatever is added next")
      } else if error.sentence == .textForIntKey {
        (
          .dictionaryKeys, "the key \(document.path(to: node).steps.last?.key?.quoted ?? "") is not a valid Int",
          "give the dictionary String keys"
        )
      } else if error.sentence == .oddPairs {
        (
          .dictionaryKeys, found,
          "a dictionary whose keys are not strings or integers is read from an array of keys and values in turn"
        )
      } else if error.sentence == .notOneCase {
        (.enumShape, found, "an enum with no raw type needs an object with one key, which names one of its cases")
      } else if isFoundations || error.key != nil || error.type.flatMap(BuiltInTypes.type(named:)) != nil {
        (
          .pathNotFound, found + ", which would not cause it",
          "the app had a different response; load the one that failed"
        )
      } else {
        (
          .rejectedByModel, found,
          "the model's own init(from:) threw this; load it with `models`, and `decode` names the line"
        )
      }
    let explanation = Explanation(code: code, message: message, hint: hint, notes: said.isEmpty ? [] : [said])
    return Finding(error.kind, explanation, at: node, in: document)
  }

  private let recogniser: DateRecogniser = DateRecogniser()

  private func isDate(_ node: Node) -> Bool { document.string(at: node).flatMap(recogniser.format(of:)) != nil }

  private func decoding(_ type: String, each selection: [Node]? = nil) -> ContainerCall {
    ContainerCall(operation: .decode, type: TypeExpression(name: type), selection: selection)
  }

  private func run(
    _ call: ContainerCall, in container: Level.Container? = nil, at cursor: Int = 0, _ settings: DecodingSettings
  ) throws
    -> DecodeOutcome
  {
    let level = Level(
      path: call.selection == nil ? document.path(to: node) : .root, container: container, cursor: cursor)
    let job = Job(task: .call(call, isLossy: false, detail: Job.Detail(swift: .none)), level: level, settings: settings)
    var outcome = try JobRunner(document: document, catalogue: Catalogue(), activity: activity).run(job).outcome
    outcome.faults.removeAll { $0.code == .json5Syntax }
    // Without the model there is no property to mend, so only a setting is sure to be right.
    for index in outcome.faults.indices {
      guard case .read? = outcome.faults[index].explanation.remedy else { continue }
      outcome.faults[index].explanation.overrule(by: .withoutEdits(outcome.faults[index].explanation.hint))
    }
    return outcome
  }

  private func scalars(under node: Node, where isWanted: (Node) -> Bool) -> [Node] {
    guard document.isContainer(node) else { return isWanted(node) ? [node] : [] }
    return document.children(of: node).flatMap { activity.isInterrupted ? [] : scalars(under: $0, where: isWanted) }
  }
}
