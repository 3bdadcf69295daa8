import Foundation

/// Advice on a value of the wrong kind.
extension Advisor {
  package func null(_ context: FaultContext) -> Advice {
    let isAbsent = context.node == .absent
    let isHandWritten = context.ownerFacts?.initializer != nil && !context.isElement
    return Advice(
      code: isAbsent ? .missingKey : .nullValue,
      message: "expected \(context.declared?.name ?? "a container"), "
        + (isAbsent ? "but the key is missing" : "found null"),
      hint: context.owner == nil
        ? "decode an optional, which takes null as nil"
        : "if null is a valid value here, "
          + (isHandWritten
            ? "read it with decodeIfPresent" : "make the \(context.isElement ? "element" : "property") optional"),
      swift: isHandWritten
        ? context.declared.map { "try " + context.call($0.name, method: "decodeIfPresent") }
        : context.declaration(withType: context.typeName + "?"))
  }

  func wrongKind(_ wanted: Any.Type, _ context: FaultContext) -> Advice {
    let shape: JSONKind? =
      if wanted == [String: Any].self {
        .object
      } else if wanted == [Any].self {
        .array
      } else {
        nil
      }
    let reading = shape?.withArticle ?? TypeName.display(wanted)
    let expected =
      context.declared.map {
        $0.name == reading || (shape == .array && $0.type is any ListType.Type) ? $0.name : "\(reading) for \($0.name)"
      } ?? reading
    let message = "expected \(expected), found \(document.describe(context.node))"
    let specific =
      shape.map { wrongShape($0, context, message: message) } ?? wrongScalar(wanted, context, message: message)
    if let specific { return specific }
    if let text = context.text, Self.isPlaceholder(text) || context.found == .bool && shape != nil {
      return placeholder(context, message: message)
    }
    if context.found == .bool, shape != nil, !document.isTrue(context.node) {
      return placeholder(context, message: message)
    }
    if context.declared == nil, let owner = context.owner, EnumCases.isEnum(owner.type),
      context.ownerFacts?.initializer == nil
    {
      return enumShape(owner, message: message)
    }
    guard context.declared != nil || context.owner != nil else {
      let command =
        if context.found == .object {
          "keyed"
        } else if context.found == .array {
          "unkeyed"
        } else {
          "single"
        }
      return Advice(
        code: .wrongType, message: message,
        hint: "\(context.found.withArticle) takes a \(command == "single" ? "single-value" : command) container")
    }
    let natural = Self.naturalType(of: context.node, in: document)
    return Advice(
      code: .wrongType, message: message,
      hint: (natural.map { "declare it as \($0)" } ?? "declare a type for this shape")
        + ", or, if the server sends both kinds, an enum that tries each",
      swift: natural.flatMap(context.declaration(withType:)))
  }

  static func isPlaceholder(_ text: String) -> Bool {
    ["", "-", "--", "n/a", "na", "null", "nil", "none", "unknown", "undefined", "tbd", "<null>"].contains(
      text.trimmed.lowercased())
  }

  package func placeholder(_ context: FaultContext, message: String) -> Advice {
    Advice(
      code: .placeholderValue, message: message,
      hint:
        "the server writes \(document.preview(context.node)) for \"no value\", which an optional does not accept; turn it into nil in init(from:)",
      swift:
        "let isBlank = (try? \(context.call(context.found == .bool ? "Bool" : "String"))) == \(context.text?.swiftLiteral ?? "false")\n"
        + "\(context.target) = isBlank ? nil : try \(context.call(context.typeName, method: "decodeIfPresent"))")
  }

  private static func naturalType(of node: Node, in document: Document) -> String? {
    switch document.kind(of: node) {
    case .string: "String"
    case .bool: "Bool"
    case .number: document.shortInteger(at: node) == nil ? "Double" : "Int"
    case .array: document.child(at: 0, of: node).flatMap { naturalType(of: $0, in: document) }.map { "[\($0)]" }
    case .object, .null: nil
    }
  }

  private func wrongScalar(_ wanted: Any.Type, _ context: FaultContext, message: String) -> Advice? {
    let record = session.types.record(for: wanted)
    let written = context.found.isContainer ? "" : context.text ?? document.tokenText(at: context.node)
    let either = { (other: String, conversion: String) in
      "\(context.target) = try (try? \(context.call(record.name)))\n  ?? \(conversion.replacing("$0", with: context.call(other)))"
    }
    if context.involves(Data.self), context.found == .array {
      var advice = Advice(code: .wrongType, message: message, hint: "declare it as [UInt8]")
      recommend(DecodingSettings(data: .deferred), for: context.site, in: &advice)
      return advice
    }
    if record.isNumber, context.found == .string, Double(written.trimmed)?.isFinite == true {
      let parsed =
        record.reading == .decimal
        ? "Decimal(string: text)"
        : "\(record.integerType != nil && Int(written.trimmed) == nil ? "Double" : record.name)(text)"
      return Advice(
        code: .quotedNumber, message: message, hint: "the server quotes this number; decode a String and convert it",
        swift: "let text = try \(context.call("String"))\nlet number = \(parsed)")
    }
    if record.reading == .double || record.reading == .float, context.found == .string,
      Double(written)?.isFinite == false
    {
      return quotedNonFinite(written, context, message: message)
    }
    if wanted == Bool.self, ["0", "1", "true", "false", "yes", "no", "y", "n"].contains(written.lowercased()) {
      let truths = #"["1", "true", "yes", "y"].contains($0.lowercased())"#
      return Advice(
        code: .looseBool, message: message,
        hint: "Bool takes only true and false; decode what the server sends, and compare it",
        swift: context.found == .string ? either("String", truths) : either("Int", "($0 != 0)"))
    }
    if record.isNumber, context.found == .bool {
      return Advice(
        code: .looseBool, message: message, hint: "a Boolean is not 0 or 1; declare it as Bool",
        swift: context.declaration(withType: "Bool"))
    }
    guard wanted == String.self, context.found == .number || context.found == .bool,
      let natural = Self.naturalType(of: context.node, in: document)
    else { return nil }
    return Advice(
      code: .unquotedString, message: message,
      hint: "this value comes without quotes; decode \(natural == "Int" ? "an" : "a") \(natural) too, and convert it",
      swift: context.declared?.reading == .string ? either(natural, "String($0)") : nil)
  }

  private func quotedNonFinite(_ written: String, _ context: FaultContext, message: String) -> Advice {
    var advice = Advice(code: .quotedNonFinite, message: message, hint: "have the server send null")
    // One setting names all three strings, so it is made from every such fault.
    var names = ["Infinity", "-Infinity", "NaN"]
    for fault in pass.faults.prefix(1000) {
      guard let text = document.string(at: place(of: fault.failure).node), let value = Double(text), !value.isFinite
      else { continue }
      names[value.isNaN ? 2 : value < 0 ? 1 : 0] = text
    }
    recommend(DecodingSettings(floats: names), for: context.site, in: &advice)
    return advice
  }

  private func wrongShape(_ wanted: JSONKind, _ context: FaultContext, message: String) -> Advice? {
    let type = context.types.last
    if let text = context.text, let inner = Document(json: text), inner.isContainer(inner.root) {
      return Advice(
        code: .jsonInString, message: message,
        hint: "the string holds JSON of its own; decode it in a second step (`unwrap` shows it)",
        swift:
          "let text = try \(context.call("String"))\n\(context.target) = try JSONDecoder().decode(\(context.typeName).self, from: Data(text.utf8))"
      )
    }
    if context.involves(Data.self), context.found == .string {
      var advice = Advice(code: .wrongType, message: message, hint: "declare it as String")
      recommend(DecodingSettings(data: .base64), for: context.site, in: &advice)
      return advice
    }
    if let type, EnumCases.isEnum(type.type), wanted == .object, context.found == .string || context.found == .number,
      decodeRun.knowledge.facts(of: type.type)?.initializer == nil
    {
      return enumShape(type, message: message)
    }
    if let dictionary = type?.type as? any DictionaryType.Type, wanted == .array, context.found == .object {
      let key = TypeName.display(dictionary.keyType)
      return Advice(
        code: .dictionaryKeys, message: message,
        hint:
          "a dictionary is an object only when its keys are String, Int or CodingKeyRepresentable; with \(key) it is a flat array of keys and values",
        swift: dictionary.keyType is any RawRepresentable.Type
          ? "extension \(key): CodingKeyRepresentable {}"
          : "let byText = try \(context.call("[String: \(TypeName.display(dictionary.valueType))]"))")
    }
    if wanted == .object, context.found == .array { return arrayForObject(context, message: message) }
    if wanted == .array, context.found == .object { return objectForArray(context, message: message) }
    return nil
  }

  func enumShape(_ type: TypeRecord, message: String) -> Advice {
    let cases = type.decodableType.map(EnumCases.all) ?? []
    let name =
      decodeRun.knowledge.facts(of: type.type)?.enumCases.first ?? cases.first.map { String(describing: $0) }
      ?? "name"
    return Advice(
      code: .enumShape, message: message,
      hint: "a synthesized enum without raw values expects {\(name.quoted): {…}}; "
        + (cases.isEmpty ? "write init(from:) for the shape that the server sends" : "give it a raw type"),
      swift: cases.isEmpty ? nil : "enum \(type.name.split(separator: ".").last ?? ""): String, Decodable { … }")
  }

  private func arrayForObject(_ context: FaultContext, message: String) -> Advice? {
    guard let type = context.declared else { return nil }
    guard let first = document.child(at: 0, of: context.node) else {
      return Advice(
        code: .emptyArrayForObject, message: message,
        hint: "PHP and some other servers write an empty object as []; treat that as empty or nil in init(from:)",
        swift: "let isEmpty = (try? \(context.call("[String]")))?.isEmpty == true\n"
          + "\(context.target) = isEmpty ? \(type.type is any DictionaryType.Type ? "[:]" : "nil") : try \(context.call(type.name))"
      )
    }
    // A type that only wraps a list is better replaced by the list than put in one.
    let properties = decodeRun.knowledge.facts(of: type.type)?.properties ?? []
    let list =
      decodes(type.type, at: first)
      ? nil : properties.compactMap(\.type).first { $0.hasPrefix("[") && !$0.contains(":") }
    let replacement =
      list ?? "[\((type.type as? any DictionaryType.Type).map { TypeName.display($0.valueType) } ?? type.name)]"
    return Advice(
      code: .arrayForObject, message: message, hint: "the value is a bare array; decode \(replacement)",
      swift: context.owner == nil
        ? "try decoder.decode(\(replacement).self, from: data)" : context.declaration(withType: replacement))
  }

  private func objectForArray(_ context: FaultContext, message: String) -> Advice? {
    guard let list = context.types.last?.type as? any ListType.Type else { return nil }
    let element = TypeName.display(list.elementType)
    let members = unreadMembers(of: context.node)
    if members.allSatisfy({ Int($0.key) != nil }) {
      return Advice(
        code: .objectForArray, message: message,
        hint:
          "PHP and some other servers write an empty list, or one with gaps, as an object keyed by index; accept that too",
        swift:
          "let byIndex = try \(context.call("[Int: \(element)]"))\n\(context.target) = byIndex.sorted { $0.key < $1.key }.map(\\.value)"
      )
    }
    let holder = members.first {
      document.kind(of: $0.value) == .array
        && document.child(at: 0, of: $0.value).map { decodes(list.elementType, at: $0) } == true
    }
    if let holder { return envelope(holder, around: context.typeName, message: message) }
    if let advice = errorBody(in: context.node, message: message) { return advice }
    if !decodes(list.elementType, at: context.node) {
      if let holder = members.first(where: { document.kind(of: $0.value) == .array }),
        context.owner == nil || members.count <= 2
      {
        return envelope(holder, around: context.typeName, message: message)
      }
      if members.prefix(3).allSatisfy({ decodes(list.elementType, at: $0.value) }) {
        return Advice(
          code: .objectForArray, message: message, hint: "the elements are keyed; decode [String: \(element)]",
          swift: context.declaration(withType: "[String: \(element)]"))
      }
    }
    return Advice(
      code: .objectForArray, message: message,
      hint: context.owner == nil
        ? "this is one \(element), not a list; decode \(element)"
        : "the server sends a lone element without its array; accept one or many",
      swift: context.owner == nil
        ? nil : "\(context.target) = try (try? [\(context.call(element))]) ?? \(context.call(context.typeName))")
  }

  /// Tries a guess about a value of modest size.
  private func decodes(_ type: Any.Type, at node: Node) -> Bool {
    guard document.successor(of: node).index - node.index < 10_000, let session = guessSession else { return false }
    return session.decodes(type, at: node)
  }
}
