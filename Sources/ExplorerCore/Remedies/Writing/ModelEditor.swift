/// Turns the remedies for the properties of one type into edits of its source.
///
/// They are written together, since two of them may touch one declaration, one enum of keys or one `init(from:)`.
struct ModelEditor {
  struct Item {
    let slot: Slot
    let reading: Reading

    var newType: SwiftType? { slot.writtenType?.applying(reading.changes) }
  }

  private struct Change {
    let item: Int
    let span: SourceSpan
    let text: String
    var isStatement: Bool = false
    /// Statements that go before the part.
    var preamble: [String] = []
  }

  private let facts: TypeFacts
  private let items: [Item]
  private let isEncodable: Bool
  private var changes: [Change] = []
  private var additions: [(items: [Int], edit: SwiftEdit)] = []

  /// The edits for each item.
  static func edits(for items: [Item], in facts: TypeFacts) -> [[SwiftEdit]] {
    var editor = ModelEditor(
      facts: facts, items: items, isEncodable: items.first?.slot.owner.type is any Encodable.Type)
    for index in items.indices { editor.changeDeclaration(of: index) }
    editor.annotateSharersOfChangedTypes()
    if facts.initializer != nil {
      for index in items.indices { editor.changeRead(of: index) }
      editor.changeKeyCases()
    } else if items.contains(where: \.reading.needsCode) {
      editor.changeKeyCases()
      editor.writeInitializer()
    } else {
      editor.changeKeyCases()
      editor.writeKeyEnumIfNeeded()
    }
    return items.indices.map(editor.edits(for:))
  }

  private func edits(for item: Int) -> [SwiftEdit] {
    let added = additions.filter { $0.items.contains(item) }
    // A new initializer compiles only together with every other change to the type.
    let takesAll =
      facts.initializer == nil && items.contains(where: \.reading.needsCode)
      && added.contains { $0.items.count > 1 || items[item].reading.needsCode }
    let parts = changes.filter { takesAll || $0.item == item }.map(\.span.part).uniqued().sorted {
      $0.offset < $1.offset
    }
    let rewritten = parts.map { part in
      let own = changes.filter { $0.span.part == part }.uniqued(by: \.span.range)
      let code = (own.flatMap(\.preamble) + [part.rewritten(own.map { ($0.span.range, $0.text) })]).code
      return SwiftEdit(place: own[0].isStatement ? .statement(part) : .declaration(part, type: facts.name), code: code)
    }
    return rewritten + (takesAll ? additions : added).map(\.edit)
  }

  private mutating func addMembers(_ declarations: [String], for item: Int) {
    let place = SwiftEdit.Place.member(before: facts.closingBrace, type: facts.name)
    additions += declarations.map { ([item], SwiftEdit(place: place, code: $0)) }
  }

  private mutating func changeDeclaration(of index: Int) {
    let item = items[index]
    let conformances =
      (isEncodable ? "Codable" : "Decodable") + ", Hashable" + (facts.access.isEmpty ? "" : ", Sendable")
    addMembers(
      item.reading.changes.flatMap(\.newStructs).map { $0.code(prefix: facts.access, conformances: conformances) },
      for: index)
    guard let property = item.slot.property else { return }
    if item.reading.isRevived, property.isConstant {
      changes.append(Change(item: index, span: property.keyword, text: "var"))
    }
    guard var type = item.newType, type != item.slot.writtenType else { return }
    let declared = property.type.map(SwiftType.init)
    if declared?.isOptional == true { type = type.asOptional }
    guard type != declared else { return }
    let span = SourceSpan(part: property.keyword.part, range: property.typeRange)
    changes.append(Change(item: index, span: span, text: (property.typeRange.isEmpty ? ": " : "") + type.description))
    if let parameter = property.parameterType {
      changes.append(Change(item: index, span: parameter, text: type.description))
    }
  }

  /// A property that has its type from a later one in the same declaration must not change with that.
  private mutating func annotateSharersOfChangedTypes() {
    for property in facts.properties where property.typeRange.isEmpty {
      guard let type = property.type, let change = changes.first(where: { $0.span.part == property.keyword.part })
      else { continue }
      changes.append(
        Change(
          item: change.item, span: SourceSpan(part: property.keyword.part, range: property.typeRange), text: ": " + type
        ))
    }
  }

  private mutating func changeRead(of index: Int) {
    let item = items[index]
    guard let read = item.slot.read, let type = item.newType else { return }
    var writer = ReadWriter(container: read.container, key: read.key, stem: item.slot.name)
    writer.decoder = facts.decoderName
    guard item.reading.needsCode else {
      guard type != item.slot.writtenType else { return }
      changes.append(Change(item: index, span: read.call, text: writer.plainCall(type), isStatement: true))
      return
    }
    if read.isAssignment, let property = read.property {
      let lines = writer.lines(for: item.reading, as: type) { "self.\(SwiftName.escaped(property)) = " + $0 }
      let whole = SourceSpan(part: read.call.part, range: 0..<read.call.part.text.utf8.count)
      changes.append(Change(item: index, span: whole, text: lines.code, isStatement: true))
    } else {
      // A function runs when the call did, whatever the expression around it.
      let name = "read" + writer.stem
      let function = writer.lines(for: item.reading, as: type) { "return " + $0 }.braced(
        after: "func \(name)() throws -> \(type)")
      changes.append(Change(item: index, span: read.call, text: name + "()", isStatement: true, preamble: function))
    }
    addMembers(writer.helpers, for: index)
  }

  private var codingKeys: TypeFacts.KeyEnum? { facts.keyEnums.first { $0.name == "CodingKeys" } }

  private mutating func changeKeyCases() {
    for (index, item) in items.enumerated() {
      let name = item.slot.key.map(facts.caseName(forKey:)) ?? ""
      let holder = facts.keyEnums.first { $0.cases[name] != nil }
      guard let keyEnum = holder ?? (item.reading.isRevived ? codingKeys : nil) else { continue }
      if let key = item.reading.newKey, key != name, let place = keyEnum.placeForRawType {
        changes.append(Change(item: index, span: place, text: "String, "))
      }
      if let span = keyEnum.cases[name] {
        if let key = item.reading.newKey {
          changes.append(Change(item: index, span: span, text: ReadWriter.keyBinding(name, key)))
        }
      } else {
        let place = SwiftEdit.Place.member(before: keyEnum.closingBrace, type: "\(facts.name).\(keyEnum.name)")
        additions.append(
          ([index], SwiftEdit(place: place, code: ReadWriter.keyCase(name, item.reading.newKey ?? name))))
      }
    }
  }

  private func item(for property: TypeFacts.Property) -> Int? { items.firstIndex { $0.slot.property == property } }

  /// `@Observable` stores a property under another name.
  private func storedName(of property: TypeFacts.Property) -> String {
    let isTracked =
      facts.isObservable && !property.isConstant && !property.keyword.part.text.contains("@ObservationIgnored")
    return isTracked ? "_" + property.name : property.name
  }

  private var keyEnumLines: [String] {
    let cases = facts.properties.map { property in
      ReadWriter.keyCase(
        storedName(of: property), item(for: property).flatMap { items[$0].reading.newKey } ?? property.name)
    }
    return cases.braced(after: "private enum CodingKeys: String, CodingKey")
  }

  private var itemsWithNewKeys: [Int] { items.indices.filter { items[$0].reading.newKey != nil } }

  private mutating func writeKeyEnumIfNeeded() {
    guard codingKeys == nil, !itemsWithNewKeys.isEmpty else { return }
    let place = SwiftEdit.Place.member(before: facts.closingBrace, type: facts.name)
    additions.append((itemsWithNewKeys, SwiftEdit(place: place, code: keyEnumLines.code)))
  }

  private mutating func writeInitializer() {
    var body = ["let container = try decoder.container(keyedBy: CodingKeys.self)"]
    var members = codingKeys == nil ? [keyEnumLines.code] : []
    for property in facts.properties {
      let item = item(for: property).map { items[$0] }
      let name = storedName(of: property)
      let isDecoded = !property.isFixed && (codingKeys == nil || codingKeys?.cases[name] != nil)
      guard isDecoded || item?.reading.isRevived == true else { continue }
      let target = "self." + SwiftName.escaped(property.wrappers.isEmpty ? name : "_" + name)
      var writer = ReadWriter(container: "container", key: "." + SwiftName.escaped(name), stem: property.name)
      let type = property.wrappers.first.map(SwiftType.named) ?? item?.newType ?? property.swiftType
      let reading = property.wrappers.isEmpty ? item?.reading : nil
      body += writer.lines(for: reading ?? Reading(), as: type) { "\(target) = " + $0 }
      members += writer.helpers
    }
    members.append(body.braced(after: "\(facts.initializerModifiers)init(from decoder: any Decoder) throws").code)
    let users = items.indices.filter { items[$0].reading.needsCode } + (codingKeys == nil ? itemsWithNewKeys : [])
    additions.append((users, facts.edit(adding: members.joined(separator: "\n\n").lines)))
  }
}

extension TypeFacts {
  /// The modifier that a witness of a protocol needs.
  var access: String {
    if modifiers.contains("public") || modifiers.contains("open") { return "public " }
    return modifiers.contains("package") ? "package " : ""
  }

  var initializerModifiers: String { access + (keyword == "class" ? "required " : "") }

  /// In an extension where there can be one, so that a struct keeps its memberwise initializer.
  func edit(adding members: [String]) -> SwiftEdit {
    let mayBeHidden = name.contains(".") && modifiers.contains("private")
    guard keyword == "struct", !mayBeHidden else {
      return SwiftEdit(place: .member(before: closingBrace, type: name), code: members.code)
    }
    return SwiftEdit(place: .file(location.file), code: members.braced(after: "extension \(name)").code)
  }
}

extension TypeFacts.Property {
  /// Its type, which may have to be told from its initial value.
  var swiftType: SwiftType {
    if let type { return SwiftType(type) }
    let value = initialValue ?? ""
    if value.hasPrefix("\"") { return .named("String") }
    if value == "true" || value == "false" { return .named("Bool") }
    if let number = NumberLiteral(value) { return .named(number.form == .integer ? "Int" : "Double") }
    return .named("type(of: self.\(SwiftName.escaped(name)))")
  }
}
