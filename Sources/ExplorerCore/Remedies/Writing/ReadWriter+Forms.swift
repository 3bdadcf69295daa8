/// The branches that read blanks, and values in other forms.
extension ReadWriter {
  func blankBranches(of change: ValueChange, _ type: SwiftType) -> [Branch] {
    var conditions: [String] = []
    let texts = change.blanks.compactMap { if case .text(let text) = $0 { text.swiftLiteral } else { nil } }
    if texts.count == 1 { conditions.append("(try? \(call("String"))) == \(texts[0])") }
    if texts.count > 1 {
      conditions.append("let text = try? \(call("String")), [\(texts.joined(separator: ", "))].contains(text)")
    }
    if change.blanks.contains(.falseValue) { conditions.append("(try? \(call("Bool"))) == false") }
    if change.blanks.contains(.emptyArray) { conditions.append("(try? \(call("[Int]")))?.isEmpty == true") }
    if change.blanks.contains(.emptyObject) { conditions.append("(try? \(call("[String: Int]")))?.isEmpty == true") }
    let value = change.areBlanksEmpty ? type.emptyLiteral : change.substitute ?? "nil"
    return conditions.map { Branch(condition: $0, value: value) }
  }

  mutating func branch(for form: ValueForm, _ type: SwiftType) -> Branch {
    let text = "let text = try? \(call("String"))"
    let flag = "let flag = try? \(call("Bool"))"
    let element = type.element?.description ?? "\(type).Element"
    let list = { (elements: String) -> String in
      if case .array = type { elements } else { "\(type)(\(elements))" }
    }
    switch form {
    case .quotedNumber(let isPadded):
      let digits = isPadded ? "text.filter({ !$0.isWhitespace })" : "text"
      guard type == .named("Decimal") else {
        return Branch(condition: "\(text), let number = \(type)(\(digits))", value: "number")
      }
      // Decimal alone would read "1,299" as 1.
      return Branch(
        condition: "\(text), Double(\(digits)) != nil, let number = Decimal(string: \(digits))", value: "number")
    case .fraction:
      let fraction = "let number = try? \(call("Double")), number != number.rounded()"
      return Branch(condition: "\(fraction), let whole = \(type)(exactly: number.rounded())", value: "whole")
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
    case .jsonText(let settings):
      let reading = ".decode(\(type).self, from: Data(text.utf8))"
      guard settings != DecodingSettings() else { return Branch(condition: text, value: "try JSONDecoder()" + reading) }
      let setUp = ["let decoder = JSONDecoder()", settings.swift]
      return Branch(condition: text, statements: setUp, value: "try decoder" + reading)
    case .urlText: return Branch(condition: "\(text), let content = URL(string: text)", value: "content")
    case .base64Text: return Branch(condition: "\(text), let bytes = Data(base64Encoded: text)", value: "bytes")
    case .doubleAsDecimal:
      // Decimal(0.1) would keep the error of the binary fraction.
      return Branch(
        condition: "let number = try? \(call("Double")), let content = Decimal(string: String(number))",
        value: "content")
    case .documentInData(let kind):
      let decoder = kind == .json ? "JSONDecoder" : "PropertyListDecoder"
      return Branch(
        condition: "let bytes = try? \(call("Data"))", value: "try \(decoder)().decode(\(type).self, from: bytes)")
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
      let setUp = DateFormat.formatterSetUp(pattern.swiftLiteral) + ["return formatter"]
      let formatter = ["static let formatter: DateFormatter = {"] + setUp.indented + ["}()"]
      helpers.append(formatter.braced(after: "private enum \(name)").code)
      return Branch(condition: "\(text), let date = \(name).formatter.date(from: text)", value: "date")
    case .dateNumber(let format, let isQuoted):
      let condition = isQuoted ? "\(text), let number = Double(text)" : "let number = try? \(call("Double"))"
      return Branch(condition: condition, value: format.swiftDate(from: "number"))
    case .timestamp(let key, let format, let nanosecondsKey):
      let nanoseconds = nanosecondsKey.map { [("nanoseconds", $0, SwiftType.named("Double").asOptional)] } ?? []
      let name = declare(stem + "Timestamp", fields: [("time", key, SwiftType.named("Double"))] + nanoseconds)
      let number = nanosecondsKey == nil ? "stamp.time" : "stamp.time + (stamp.nanoseconds ?? 0) / 1e9"
      return Branch(condition: "let stamp = try? \(call(name))", value: format.swiftDate(from: number))
    default:
      let style = #"Date.ISO8601FormatStyle(includingFractionalSeconds: text.contains("."))"#
      return Branch(condition: "\(text), let date = try? Date(text, strategy: \(style))", value: "date")
    }
  }

  private mutating func declare(_ wanted: String, fields: [(String, String, SwiftType)]) -> String {
    let name = declaredNames.insert(wanted).inserted ? wanted : wanted + String(helpers.count)
    let declared = NewStruct(name: name, fields: fields.map { NewStruct.Field(name: $0, key: $1, type: $2) })
    helpers.append(declared.code(isPrivate: true))
    return name
  }
}

extension ValueForm {
  /// Whether it may take text that the decoder's own strategy reads, and to another value. That must come first then.
  var mayBeDeclaredForm: Bool {
    switch self {
    case .dateText, .dateNumber(_, isQuoted: true), .base64URL, .base64WithBreaks: true
    default: false
    }
  }
}
