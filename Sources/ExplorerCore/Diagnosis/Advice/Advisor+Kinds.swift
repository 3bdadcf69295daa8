import Foundation

/// Advice on a value of the wrong kind.
extension Advisor {
  package func null(_ scene: Scene) -> Advice {
    let isAbsent = scene.node == .absent
    let isHandWritten = scene.ownerFacts?.initializer != nil && !scene.isElement
    return Advice(
      code: isAbsent ? .missingKey : .nullValue,
      message: "expected \(scene.declared?.name ?? "a container"), "
        + (isAbsent ? "but the key is missing" : "found null"),
      hint: scene.owner == nil
        ? "decode an optional, which takes null as nil"
        : "if null is a valid value here, "
          + (isHandWritten
            ? "read it with decodeIfPresent" : "make the \(scene.isElement ? "element" : "property") optional"),
      swift: isHandWritten
        ? scene.declared.map { "try " + scene.call($0.name, method: "decodeIfPresent") }
        : scene.declaration(withType: scene.typeName + "?"))
  }

  func wrongKind(_ wanted: Any.Type, _ scene: Scene) -> Advice {
    let shape: JSONKind? = wanted == [String: Any].self ? .object : wanted == [Any].self ? .array : nil
    let reading = shape?.withArticle ?? TypeName.display(wanted)
    let expected =
      scene.declared.map {
        $0.name == reading || (shape == .array && $0.type is any ListType.Type) ? $0.name : "\(reading) for \($0.name)"
      } ?? reading
    let message = "expected \(expected), found \(document.describe(scene.node))"
    let specific = shape.map { wrongShape($0, scene, message: message) } ?? wrongScalar(wanted, scene, message: message)
    if let specific { return specific }
    if let text = scene.text, Self.isPlaceholder(text) || scene.found == .bool && shape != nil {
      return placeholder(scene, message: message)
    }
    if scene.found == .bool, shape != nil, !document.isTrue(scene.node) { return placeholder(scene, message: message) }
    if scene.declared == nil, let owner = scene.owner, EnumCases.isEnum(owner.type),
      scene.ownerFacts?.initializer == nil
    {
      return enumShape(owner, message: message)
    }
    guard scene.declared != nil || scene.owner != nil else {
      let command = scene.found == .object ? "keyed" : scene.found == .array ? "unkeyed" : "single"
      return Advice(
        code: .wrongType, message: message,
        hint: "\(scene.found.withArticle) takes a \(command == "single" ? "single-value" : command) container")
    }
    let natural = Self.naturalType(of: scene.node, in: document)
    return Advice(
      code: .wrongType, message: message,
      hint: (natural.map { "declare it as \($0)" } ?? "declare a type for this shape")
        + ", or, if the server sends both kinds, an enum that tries each",
      swift: natural.flatMap(scene.declaration(withType:)))
  }

  static func isPlaceholder(_ text: String) -> Bool {
    ["", "-", "--", "n/a", "na", "null", "nil", "none", "unknown", "undefined", "tbd", "<null>"].contains(
      text.trimmed.lowercased())
  }

  package func placeholder(_ scene: Scene, message: String) -> Advice {
    Advice(
      code: .placeholderValue, message: message,
      hint:
        "the server writes \(document.preview(scene.node)) for \"no value\", which an optional does not accept; turn it into nil in init(from:)",
      swift:
        "let isBlank = (try? \(scene.call(scene.found == .bool ? "Bool" : "String"))) == \(scene.text?.swiftLiteral ?? "false")\n"
        + "\(scene.target) = isBlank ? nil : try \(scene.call(scene.typeName, method: "decodeIfPresent"))")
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

  private func wrongScalar(_ wanted: Any.Type, _ scene: Scene, message: String) -> Advice? {
    let record = session.types.record(for: wanted)
    let written = scene.found.isContainer ? "" : scene.text ?? document.tokenText(at: scene.node)
    let either = { (other: String, conversion: String) in
      "\(scene.target) = try (try? \(scene.call(record.name)))\n  ?? \(conversion.replacing("$0", with: scene.call(other)))"
    }
    if scene.involves(Data.self), scene.found == .array {
      var advice = Advice(code: .wrongType, message: message, hint: "declare it as [UInt8]")
      recommend(DecodingSettings(data: .deferred), for: scene.site, in: &advice)
      return advice
    }
    if record.isNumber, scene.found == .string, Double(written.trimmed)?.isFinite == true {
      let parsed =
        record.reading == .decimal
        ? "Decimal(string: text)"
        : "\(record.integerType != nil && Int(written.trimmed) == nil ? "Double" : record.name)(text)"
      return Advice(
        code: .quotedNumber, message: message, hint: "the server quotes this number; decode a String and convert it",
        swift: "let text = try \(scene.call("String"))\nlet number = \(parsed)")
    }
    if record.reading == .double || record.reading == .float, scene.found == .string, Double(written)?.isFinite == false
    {
      return quotedNonFinite(written, scene, message: message)
    }
    if wanted == Bool.self, ["0", "1", "true", "false", "yes", "no", "y", "n"].contains(written.lowercased()) {
      let truths = #"["1", "true", "yes", "y"].contains($0.lowercased())"#
      return Advice(
        code: .looseBool, message: message,
        hint: "Bool takes only true and false; decode what the server sends, and compare it",
        swift: scene.found == .string ? either("String", truths) : either("Int", "($0 != 0)"))
    }
    if record.isNumber, scene.found == .bool {
      return Advice(
        code: .looseBool, message: message, hint: "a Boolean is not 0 or 1; declare it as Bool",
        swift: scene.declaration(withType: "Bool"))
    }
    guard wanted == String.self, scene.found == .number || scene.found == .bool,
      let natural = Self.naturalType(of: scene.node, in: document)
    else { return nil }
    return Advice(
      code: .unquotedString, message: message,
      hint: "this value comes without quotes; decode \(natural == "Int" ? "an" : "a") \(natural) too, and convert it",
      swift: scene.declared?.reading == .string ? either(natural, "String($0)") : nil)
  }

  private func quotedNonFinite(_ written: String, _ scene: Scene, message: String) -> Advice {
    var advice = Advice(code: .quotedNonFinite, message: message, hint: "have the server send null")
    // One setting names all three strings, so it is made from every such fault.
    var names = ["Infinity", "-Infinity", "NaN"]
    for fault in pass.faults.prefix(1000) {
      guard let text = document.string(at: place(of: fault.failure).node), let value = Double(text), !value.isFinite
      else { continue }
      names[value.isNaN ? 2 : value < 0 ? 1 : 0] = text
    }
    recommend(DecodingSettings(floats: names), for: scene.site, in: &advice)
    return advice
  }

  private func wrongShape(_ wanted: JSONKind, _ scene: Scene, message: String) -> Advice? {
    let type = scene.types.last
    if let text = scene.text, let inner = Document(json: text), inner.isContainer(inner.root) {
      return Advice(
        code: .jsonInString, message: message,
        hint: "the string holds JSON of its own; decode it in a second step (`unwrap` shows it)",
        swift:
          "let text = try \(scene.call("String"))\n\(scene.target) = try JSONDecoder().decode(\(scene.typeName).self, from: Data(text.utf8))"
      )
    }
    if scene.involves(Data.self), scene.found == .string {
      var advice = Advice(code: .wrongType, message: message, hint: "declare it as String")
      recommend(DecodingSettings(data: .base64), for: scene.site, in: &advice)
      return advice
    }
    if let type, EnumCases.isEnum(type.type), wanted == .object, scene.found == .string || scene.found == .number,
      examination.knowledge.facts(of: type.type)?.initializer == nil
    {
      return enumShape(type, message: message)
    }
    if let dictionary = type?.type as? any DictionaryType.Type, wanted == .array, scene.found == .object {
      let key = TypeName.display(dictionary.keyType)
      return Advice(
        code: .dictionaryKeys, message: message,
        hint:
          "a dictionary is an object only when its keys are String, Int or CodingKeyRepresentable; with \(key) it is a flat array of keys and values",
        swift: dictionary.keyType is any RawRepresentable.Type
          ? "extension \(key): CodingKeyRepresentable {}"
          : "let byText = try \(scene.call("[String: \(TypeName.display(dictionary.valueType))]"))")
    }
    if wanted == .object, scene.found == .array { return arrayForObject(scene, message: message) }
    if wanted == .array, scene.found == .object { return objectForArray(scene, message: message) }
    return nil
  }

  func enumShape(_ type: TypeRecord, message: String) -> Advice {
    let cases = type.decodableType.map(EnumCases.all) ?? []
    let name =
      examination.knowledge.facts(of: type.type)?.enumCases.first ?? cases.first.map { String(describing: $0) }
      ?? "name"
    return Advice(
      code: .enumShape, message: message,
      hint: "a synthesized enum without raw values expects {\(name.quoted): {…}}; "
        + (cases.isEmpty ? "write init(from:) for the shape that the server sends" : "give it a raw type"),
      swift: cases.isEmpty ? nil : "enum \(type.name.split(separator: ".").last ?? ""): String, Decodable { … }")
  }

  private func arrayForObject(_ scene: Scene, message: String) -> Advice? {
    guard let type = scene.declared else { return nil }
    guard let first = document.child(at: 0, of: scene.node) else {
      return Advice(
        code: .emptyArrayForObject, message: message,
        hint: "PHP and some other servers write an empty object as []; treat that as empty or nil in init(from:)",
        swift: "let isEmpty = (try? \(scene.call("[String]")))?.isEmpty == true\n"
          + "\(scene.target) = isEmpty ? \(type.type is any DictionaryType.Type ? "[:]" : "nil") : try \(scene.call(type.name))"
      )
    }
    // A type that only wraps a list is better replaced by the list than put in one.
    let properties = examination.knowledge.facts(of: type.type)?.properties ?? []
    let list =
      decodes(type.type, at: first)
      ? nil : properties.compactMap(\.type).first { $0.hasPrefix("[") && !$0.contains(":") }
    let replacement =
      list ?? "[\((type.type as? any DictionaryType.Type).map { TypeName.display($0.valueType) } ?? type.name)]"
    return Advice(
      code: .arrayForObject, message: message, hint: "the value is a bare array; decode \(replacement)",
      swift: scene.owner == nil
        ? "try decoder.decode(\(replacement).self, from: data)" : scene.declaration(withType: replacement))
  }

  private func objectForArray(_ scene: Scene, message: String) -> Advice? {
    guard let list = scene.types.last?.type as? any ListType.Type else { return nil }
    let element = TypeName.display(list.elementType)
    let members = unreadMembers(of: scene.node)
    if members.allSatisfy({ Int($0.key) != nil }) {
      return Advice(
        code: .objectForArray, message: message,
        hint:
          "PHP and some other servers write an empty list, or one with gaps, as an object keyed by index; accept that too",
        swift:
          "let byIndex = try \(scene.call("[Int: \(element)]"))\n\(scene.target) = byIndex.sorted { $0.key < $1.key }.map(\\.value)"
      )
    }
    let holder = members.first {
      document.kind(of: $0.value) == .array
        && document.child(at: 0, of: $0.value).map { decodes(list.elementType, at: $0) } == true
    }
    if let holder { return envelope(holder, around: scene.typeName, message: message) }
    if let advice = errorBody(in: scene.node, message: message) { return advice }
    if !decodes(list.elementType, at: scene.node) {
      if let holder = members.first(where: { document.kind(of: $0.value) == .array }),
        scene.owner == nil || members.count <= 2
      {
        return envelope(holder, around: scene.typeName, message: message)
      }
      if members.prefix(3).allSatisfy({ decodes(list.elementType, at: $0.value) }) {
        return Advice(
          code: .objectForArray, message: message, hint: "the elements are keyed; decode [String: \(element)]",
          swift: scene.declaration(withType: "[String: \(element)]"))
      }
    }
    return Advice(
      code: .objectForArray, message: message,
      hint: scene.owner == nil
        ? "this is one \(element), not a list; decode \(element)"
        : "the server sends a lone element without its array; accept one or many",
      swift: scene.owner == nil
        ? nil : "\(scene.target) = try (try? [\(scene.call(element))]) ?? \(scene.call(scene.typeName))")
  }

  /// Tries a guess about a value of modest size.
  private func decodes(_ type: Any.Type, at node: Node) -> Bool {
    guard document.successor(of: node).index - node.index < 10_000 else { return false }
    let record = session.types.record(for: type)
    let call = Call(operation: .decode, site: Site(root: node, owner: record), record: record)
    defer { session.stuckLoop = nil }
    if case .decoded = session.attempt({ try session.repeating(call) }) { return true }
    return false
  }
}
