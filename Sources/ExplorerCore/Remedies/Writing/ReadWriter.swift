/// Writes the Swift that reads one value as a `Reading` says.
struct ReadWriter {
  /// A way of reading the value that is tried before the ordinary one.
  struct Branch {
    let condition: String
    var statements: [String] = []
    let value: String
  }

  /// The constants that its branches declare.
  static let localNames: Set<String> = [
    "text", "number", "whole", "flag", "bytes", "content", "uuid", "one", "keyed", "envelope", "date", "stamp", "other",
    "usual",
  ]

  /// Empty inside an extension of the container.
  let container: String
  /// As in `.id`. Nil for a single-value container.
  let key: String?
  var decoder: String = "decoder"
  /// Starts the names of the types that the code needs.
  let stem: String
  /// The method of containers that does the whole reading, if there is one.
  var helperName: String?
  /// Whether it is an unkeyed container's element that may be past the end.
  var mayBePastEnd: Bool = false
  /// The declarations of the types that the code needs.
  var helpers: [String] = []
  /// The names that have been wanted for structs among those.
  var declaredNames: Set<String> = []

  init(container: String, key: String?, stem: String) {
    self.container = container
    self.key = key
    self.stem = SwiftName.type(for: stem)
  }

  private var receiver: String { container.isEmpty ? "" : container + "." }

  func call(_ type: some CustomStringConvertible, method: String = "decode") -> String {
    "\(receiver)\(method)(\(type).self\(key.map { ", forKey: " + $0 } ?? ""))"
  }

  /// The call that reads a type as it stands, without its `try`.
  func plainCall(_ type: SwiftType) -> String {
    let (method, asked) = plainRead(of: type)
    return call(asked, method: method)
  }

  private func plainRead(of type: SwiftType) -> (method: String, type: SwiftType) {
    // Only the outer optional stands for an absent key.
    guard key != nil || mayBePastEnd, case .optional(let wrapped) = type else { return ("decode", type) }
    return ("decodeIfPresent", wrapped)
  }

  /// Nil unless one call does the whole reading.
  func onlyCall(for reading: Reading, as type: SwiftType) -> (method: String, type: SwiftType)? {
    guard let helperName else { return reading.needsCode ? nil : plainRead(of: type) }
    return reading.fallback == nil && !type.isDoubleOptional ? (helperName, type.unwrapped) : nil
  }

  /// Nil unless a `decodeIfPresent`, and this after a `??`, do the whole reading.
  func onlyFallback(for reading: Reading, as type: SwiftType) -> String? {
    guard helperName == nil, key != nil, !type.isOptional, reading.otherPlaces.isEmpty, !reading.dropsBadElements,
      reading.changes.allSatisfy({ $0.depth == 0 || !$0.needsCode })
    else { return nil }
    var trial = self
    return trial.branches(for: reading, type).isEmpty ? reading.fallback : nil
  }

  /// Statements that end by handing a value of the new type to `use`.
  mutating func lines(for reading: Reading, as type: SwiftType, use: (String) -> String) -> [String] {
    let tried = branches(for: reading, type).map { ($0.condition, $0.statements + [use($0.value)]) }
    return .choice(tried, otherwise: [use("try " + ordinaryRead(for: reading, type))])
  }

  /// The body of a function that gives the value.
  mutating func body(for reading: Reading, as type: SwiftType) -> [String] {
    branches(for: reading, type).flatMap {
      ($0.statements + ["return " + $0.value]).braced(after: "if " + $0.condition)
    } + [
      "return try " + ordinaryRead(for: reading, type)
    ]
  }

  /// The same for an unkeyed container. A way that is tried and not taken must not use up the element.
  mutating func bodyForElement(for reading: Reading, as type: SwiftType) -> [String] {
    var inner = ReadWriter(container: "element", key: nil, stem: stem)
    let choice = inner.lines(for: reading, as: type) { "value = " + $0 }
    helpers += inner.helpers
    let atEnd = mayBePastEnd ? ["if \(container).isAtEnd { return \(reading.fallback ?? "nil") }"] : []
    let opening = ["var rest = \(container)", "let element = try rest.superDecoder().singleValueContainer()"]
    return atEnd + opening + ["let value: \(type)"] + choice + ["\(container) = rest", "return value"]
  }

  /// The value without its `try`, if it takes no statements.
  mutating func expression(for reading: Reading, as type: SwiftType) -> String? {
    if let helperName {
      // Nil is to stay the outer one of a double optional.
      let read = call(type.unwrapped, method: helperName) + (type.isDoubleOptional ? ".map(Optional.some)" : "")
      return fallingBack(read, for: reading, type)
    }
    if let renamed = renamedRead(for: reading, type) { return renamed }
    var trial = self
    return trial.branches(for: reading, type).isEmpty ? ordinaryRead(for: reading, type) : nil
  }

  /// One expression for a value that is under either of two keys, and needs nothing else.
  private mutating func renamedRead(for reading: Reading, _ type: SwiftType) -> String? {
    var rest = reading
    rest.otherPlaces = []
    guard key != nil, reading.otherPlaces.count == 1, reading.otherPlaces[0].count == 1, !rest.needsCode else {
      return nil
    }
    let name = SwiftName.escaped(declareKeys(reading.otherPlaces[0])[0].name)
    let other = ReadWriter(container: "\(decoder).container(keyedBy: \(stem)Keys.self)", key: "." + name, stem: stem)
    return plainCall(type.asOptional) + "\n  ?? " + other.plainCall(type)
  }

  private mutating func declareKeys(_ keys: [String]) -> [KeyCase] {
    let cases = KeyCase.cases(for: keys)
    if !cases.isEmpty { helpers.append(cases.keyEnum("private enum \(stem)Keys").code) }
    return cases
  }

  private mutating func branches(for reading: Reading, _ type: SwiftType) -> [Branch] {
    var branches = otherPlaces(reading.otherPlaces, type)
    guard let change = reading.outerChange else { return branches }
    branches += blankBranches(of: change, type.unwrapped)
    let alike = change.forms.filter { $0.mayBeDeclaredForm || change.mayReadOtherNumbers }
    for form in change.forms where !alike.contains(form) { branches.append(branch(for: form, type.unwrapped)) }
    if !alike.isEmpty { branches.append(Branch(condition: "let usual = try? \(call(type.unwrapped))", value: "usual")) }
    for form in alike { branches.append(branch(for: form, type.unwrapped)) }
    return branches
  }

  private mutating func ordinaryRead(for reading: Reading, _ type: SwiftType) -> String {
    let asked = reading.fallback == nil ? type : type.asOptional
    let inner = reading.changes.filter { $0.depth > 0 && $0.needsCode }
    guard let depth = inner.map(\.depth).min(), let element = type.inner(at: depth) else {
      return fallingBack(plainCall(asked), for: reading, type)
    }
    let name = stem + "Element"
    var changes = inner
    for index in changes.indices { changes[index].depth -= depth }
    var writer = ReadWriter(container: "container", key: nil, stem: name)
    let body = writer.lines(for: Reading(changes: changes), as: element) { "value = " + $0 }
    let initializer = (["let container = try decoder.singleValueContainer()"] + body).braced(
      after: "init(from decoder: any Decoder) throws")
    helpers +=
      writer.helpers + [
        (["let value: \(element)", ""] + initializer).braced(after: "private struct \(name): Decodable").code
      ]
    let wired = plainCall(Self.wire(asked, depth: depth, element: name))
    return fallingBack(Self.unwrapping(wired, asked, depth: depth), for: reading, type)
  }

  /// For an optional, null is a value, so only an absent key gets the default.
  private func fallingBack(_ expression: String, for reading: Reading, _ type: SwiftType) -> String {
    guard let fallback = reading.fallback else { return expression }
    guard type.isOptional, let key else { return "\(expression) ?? \(fallback)" }
    return "\(receiver)contains(\(key)) ? \(expression) : \(fallback)"
  }

  /// The type with a helper for its elements. The helper is not `Hashable`, so a set is read as an array.
  private static func wire(_ type: SwiftType, depth: Int, element: String) -> SwiftType {
    guard depth > 0 else { return .named(element) }
    switch type {
    case .named: return type
    case .optional(let wrapped): return .optional(wire(wrapped, depth: depth, element: element))
    case .array(let inner), .set(let inner): return .array(wire(inner, depth: depth - 1, element: element))
    case .dictionary(let key, let inner): return .dictionary(key: key, wire(inner, depth: depth - 1, element: element))
    }
  }

  private static func unwrapping(_ expression: String, _ type: SwiftType, depth: Int) -> String {
    guard depth > 0 else { return expression + ".value" }
    switch type {
    case .named: return expression
    case .optional(let wrapped): return "\(expression).map { \(unwrapping("$0", wrapped, depth: depth)) }"
    case .array(let inner): return "\(expression).map { \(unwrapping("$0", inner, depth: depth - 1)) }"
    case .set(let inner): return "Set(\(expression).map { \(unwrapping("$0", inner, depth: depth - 1)) })"
    case .dictionary(_, let inner): return "\(expression).mapValues { \(unwrapping("$0", inner, depth: depth - 1)) }"
    }
  }

  private mutating func otherPlaces(_ paths: [[String]], _ type: SwiftType) -> [Branch] {
    guard let key, !paths.isEmpty else { return [] }
    let keyType = stem + "Keys"
    let names = declareKeys(paths.joined().uniqued())
    let isAbsent = "!\(container).contains(\(key))"
    return paths.map { path in
      let cases = path.compactMap { step in names.first { $0.key == step }.map { "." + SwiftName.escaped($0.name) } }
      guard let last = cases.last else {
        return Branch(condition: isAbsent, value: "try \(type.unwrapped)(from: \(decoder))")
      }
      let nested = cases.dropLast().map { ".nestedContainer(keyedBy: \(keyType).self, forKey: \($0))" }
      let container = ["let other = try? \(decoder).container(keyedBy: \(keyType).self)"] + nested.indented
      return Branch(
        condition: ([isAbsent + ","] + [container.code + ",", "other.contains(\(last))"].indented).code,
        value: "try " + ReadWriter(container: "other", key: last, stem: stem).plainCall(type))
    }
  }
}
