/// Writes the Swift that reads one value as a `Reading` says.
struct ReadWriter {
  /// A way of reading the value that is tried before the ordinary one.
  private struct Branch {
    let condition: String
    let value: String
  }

  let container: String
  /// As in `.id`. Nil for a single-value container.
  let key: String?
  var decoder: String = "decoder"
  /// Starts the names of the types that the code needs.
  let stem: String
  /// The declarations of those types.
  private(set) var helpers: [String] = []

  init(container: String, key: String?, stem: String) {
    self.container = container
    self.key = key
    self.stem = SwiftName.type(for: stem)
  }

  private func call(_ type: some CustomStringConvertible) -> String {
    "\(container).decode(\(type).self\(key.map { ", forKey: " + $0 } ?? ""))"
  }

  /// The call that reads a type as it stands, without its `try`.
  func plainCall(_ type: SwiftType) -> String {
    guard let key, type.isOptional else { return call(type) }
    return "\(container).decodeIfPresent(\(type.unwrapped).self, forKey: \(key))"
  }

  /// Statements that end by handing a value of the new type to `use`.
  mutating func lines(for reading: Reading, as type: SwiftType, use: (String) -> String) -> [String] {
    var branches = otherPlaces(reading.otherPlaces, type)
    if let change = reading.changes.first(where: { $0.depth == 0 }) {
      branches += blankBranches(of: change, type.unwrapped)
      for form in change.forms { branches.append(branch(for: form, type.unwrapped)) }
    }
    let ordinary = "try " + ordinaryRead(for: reading, type)
    guard !branches.isEmpty else { return [use(ordinary)] }
    var lines: [String] = []
    for branch in branches {
      lines += ["\(lines.isEmpty ? "if" : "} else if") \(branch.condition) {", "  " + use(branch.value)]
    }
    return lines + ["} else {", "  " + use(ordinary), "}"]
  }

  private mutating func ordinaryRead(for reading: Reading, _ type: SwiftType) -> String {
    let asked = reading.defaultValue == nil ? type : type.asOptional
    let fallback = reading.defaultValue.map { " ?? " + $0 } ?? ""
    let inner = reading.changes.filter { $0.depth > 0 && $0.needsCode }
    guard let depth = inner.map(\.depth).min(), let element = type.inner(at: depth) else {
      return plainCall(asked) + fallback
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
    return Self.unwrapping(plainCall(Self.wire(asked, depth: depth, element: name)), asked, depth: depth) + fallback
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
    let names = Self.names(forKeys: paths.joined().uniqued())
    if !names.isEmpty {
      helpers.append(
        names.map { Self.keyCase($0.name, $0.key) }.braced(after: "private enum \(keyType): String, CodingKey").code)
    }
    let isAbsent = "!\(container).contains(\(key))"
    return paths.map { path in
      let cases = path.compactMap { step in names.first { $0.key == step }.map { "." + SwiftName.escaped($0.name) } }
      guard let last = cases.last else {
        return Branch(condition: isAbsent, value: "try \(type.unwrapped)(from: \(decoder))")
      }
      let nested = cases.dropLast().map { ".nestedContainer(keyedBy: \(keyType).self, forKey: \($0))" }.joined()
      return Branch(
        condition:
          "\(isAbsent), let other = try? \(decoder).container(keyedBy: \(keyType).self)\(nested), other.contains(\(last))",
        value: "try " + ReadWriter(container: "other", key: last, stem: stem).plainCall(type))
    }
  }

  /// A distinct identifier for each key.
  static func names(forKeys keys: [String]) -> [(name: String, key: String)] {
    var taken: Set<String> = SwiftName.unusableMembers
    return keys.map { key in
      var name = SwiftName.property(for: key)
      while !taken.insert(name).inserted { name += "Value" }
      return (name, key)
    }
  }

  static func keyCase(_ name: String, _ key: String) -> String { "case " + keyBinding(name, key) }

  static func keyBinding(_ name: String, _ key: String) -> String {
    SwiftName.escaped(name) + (name == key ? "" : " = \(key.swiftLiteral)")
  }

  private func blankBranches(of change: ValueChange, _ type: SwiftType) -> [Branch] {
    var conditions: [String] = []
    let texts = change.blanks.compactMap { if case .text(let text) = $0 { text.swiftLiteral } else { nil } }
    if texts.count == 1 { conditions.append("(try? \(call("String"))) == \(texts[0])") }
    if texts.count > 1 {
      conditions.append("let text = try? \(call("String")), [\(texts.joined(separator: ", "))].contains(text)")
    }
    if change.blanks.contains(.falseValue) { conditions.append("(try? \(call("Bool"))) == false") }
    if change.blanks.contains(.emptyArray) { conditions.append("(try? \(call("[Int]")))?.isEmpty == true") }
    if change.blanks.contains(.emptyObject) { conditions.append("(try? \(call("[String: Int]")))?.isEmpty == true") }
    return conditions.map { Branch(condition: $0, value: change.areBlanksEmpty ? "\(type)()" : "nil") }
  }

  private mutating func branch(for form: ValueForm, _ type: SwiftType) -> Branch {
    let text = "let text = try? \(call("String"))"
    let flag = "let flag = try? \(call("Bool"))"
    let element = type.element?.description ?? "\(type).Element"
    let list = { (elements: String) -> String in
      if case .array = type { elements } else { "\(type)(\(elements))" }
    }
    switch form {
    case .quotedNumber(let isPadded):
      let argument =
        (type == .named("Decimal") ? "string: " : "") + (isPadded ? "text.filter({ !$0.isWhitespace })" : "text")
      return Branch(condition: "\(text), let number = \(type)(\(argument))", value: "number")
    case .boolAsNumber: return Branch(condition: flag, value: "flag ? 1 : 0")
    case .boolAsText: return Branch(condition: flag, value: "String(flag)")
    case .integerAsText: return Branch(condition: "let number = try? \(call("Int"))", value: "String(number)")
    case .decimalAsText: return Branch(condition: "let number = try? \(call("Decimal"))", value: "number.description")
    case .numberAsBool:
      return Branch(condition: "let number = try? \(call("Int")), number == 0 || number == 1", value: "number == 1")
    case .wordAsBool(let words):
      let table = words.sorted { $0.key < $1.key }.map { "\($0.key.swiftLiteral): \($0.value)" }.joined(separator: ", ")
      return Branch(condition: "\(text), let flag = [\(table)][text.lowercased()]", value: "flag")
    case .dateText, .dateNumber, .timestamp: return dateBranch(for: form)
    case .base64URL:
      let standard = #"text.replacingOccurrences(of: "-", with: "+").replacingOccurrences(of: "_", with: "/")"#
      let padding = #"String(repeating: "=", count: (4 - text.count % 4) % 4)"#
      return Branch(condition: "\(text), let bytes = Data(base64Encoded: \(standard) + \(padding))", value: "bytes")
    case .base64WithBreaks:
      return Branch(
        condition: "\(text), let bytes = Data(base64Encoded: text.filter({ !$0.isWhitespace }))", value: "bytes")
    case .dataURL:
      let content = #"text.components(separatedBy: ";base64,").dropFirst().first"#
      return Branch(
        condition: "\(text), let content = \(content), let bytes = Data(base64Encoded: content)", value: "bytes")
    case .uuidWithoutHyphens:
      let respelled =
        #"text.filter(\.isHexDigit).enumerated().map({ [8, 12, 16, 20].contains($0) ? "-\($1)" : "\($1)" }).joined()"#
      return Branch(condition: "\(text), let uuid = UUID(uuidString: \(respelled))", value: "uuid")
    case .loneElement: return Branch(condition: "let one = try? \(call(element))", value: "[one]")
    case .keyedByIndex, .keyedByName:
      let keyType = form == .keyedByIndex ? "Int" : "String"
      return Branch(
        condition: "let keyed = try? \(call("[\(keyType): \(element)]"))",
        value: list("keyed.sorted { $0.key < $1.key }.map { $0.value }"))
    case .jsonText:
      return Branch(condition: text, value: "try JSONDecoder().decode(\(type).self, from: Data(text.utf8))")
    case .wrapped(let key):
      let name = declare(stem + "Envelope", fields: [("payload", key, type)])
      return Branch(condition: "let envelope = try? \(call(name))", value: "envelope.payload")
    }
  }

  private mutating func dateBranch(for form: ValueForm) -> Branch {
    let text = "let text = try? \(call("String"))"
    switch form {
    case .dateText(.pattern(let pattern)):
      let name = "\(stem)Format\(helpers.isEmpty ? "" : String(helpers.count + 1))"
      let formatter = (DateFormat.formatterSetUp(pattern.swiftLiteral) + ["return formatter"]).braced(
        after: "static var formatter: DateFormatter")
      helpers.append(formatter.braced(after: "private enum \(name)").code)
      return Branch(condition: "\(text), let date = \(name).formatter.date(from: text)", value: "date")
    case .dateNumber(let format, let isQuoted):
      let condition = isQuoted ? "\(text), let number = Double(text)" : "let number = try? \(call("Double"))"
      return Branch(condition: condition, value: format.swiftDate(from: "number"))
    case .timestamp(let key, let format, let nanosecondsKey):
      let nanoseconds = nanosecondsKey.map { [("nanoseconds", $0, SwiftType("Double?"))] } ?? []
      let name = declare(stem + "Timestamp", fields: [("time", key, SwiftType("Double"))] + nanoseconds)
      let number = nanosecondsKey == nil ? "stamp.time" : "stamp.time + (stamp.nanoseconds ?? 0) / 1e9"
      return Branch(condition: "let stamp = try? \(call(name))", value: format.swiftDate(from: number))
    default:
      let style = #"Date.ISO8601FormatStyle(includingFractionalSeconds: text.contains("."))"#
      return Branch(condition: "\(text), let date = try? Date(text, strategy: \(style))", value: "date")
    }
  }

  private mutating func declare(_ wanted: String, fields: [(String, String, SwiftType)]) -> String {
    let name = helpers.contains { $0.contains(" \(wanted):") } ? wanted + String(helpers.count) : wanted
    let declared = NewStruct(name: name, fields: fields.map { NewStruct.Field(name: $0, key: $1, type: $2) })
    helpers.append(declared.code(prefix: "private ", conformances: "Decodable"))
    return name
  }
}

extension NewStruct {
  func code(prefix: String, conformances: String) -> String {
    let access = prefix.hasPrefix("private") ? "" : prefix
    var lines = fields.map { "\(access)let \(SwiftName.escaped($0.name)): \($0.type)" }
    if fields.contains(where: { $0.key == nil }) {
      let positions = fields.map { (SwiftName.escaped($0.name), $0.type) }
      lines += [""] + Self.positionalCoding(of: positions, access: access, encodes: conformances.contains("Codable"))
    } else if fields.contains(where: { $0.key != $0.name }) {
      lines +=
        [""]
        + fields.map { ReadWriter.keyCase($0.name, $0.key ?? "") }.braced(after: "enum CodingKeys: String, CodingKey")
    }
    return lines.braced(after: "\(prefix)struct \(name): \(conformances)").code
  }

  static func positionalCoding(of fields: [(name: String, type: SwiftType)], access: String, encodes: Bool) -> [String]
  {
    let reads = fields.map { "self.\($0.name) = try container.decode(\($0.type).self)" }
    let decoding = (["var container = try decoder.unkeyedContainer()"] + reads).braced(
      after: "\(access)init(from decoder: any Decoder) throws")
    guard encodes else { return decoding }
    let writes = ["var container = encoder.unkeyedContainer()"] + fields.map { "try container.encode(self.\($0.name))" }
    return decoding + [""]
      + writes.braced(after: "\(access.replacing("required ", with: ""))func encode(to encoder: any Encoder) throws")
  }
}
