/// Turns the remedies for the properties of one type into edits of its source.
///
/// They are written together, since two of them may touch one declaration, one enum of keys or one `init(from:)`.
package struct ModelEditor {
  package struct Item {
    package let target: ReadTarget
    package var reading: Reading
    /// The method of containers that is to do the reading. Without one, its code is written in place.
    package var helperName: String?

    package init(target: ReadTarget, reading: Reading) {
      self.target = target
      self.reading = reading
    }

    package var newType: SwiftType? { target.writtenType?.applying(reading.changes) }
  }

  private struct Change {
    enum Sort { case declaration, parameter, statement }

    let item: Int
    let span: SourceSpan
    let text: String
    var sort: Sort = .declaration
    /// Statements that go before the part.
    var preamble: [String] = []
  }

  private let facts: TypeFacts
  private let items: [Item]
  private let isEncodable: Bool
  private var changes: [Change] = []
  private var additions: [(items: [Int], edit: SwiftEdit)] = []

  /// The edits for each item.
  package static func edits(for items: [Item], in facts: TypeFacts) -> [[SwiftEdit]] {
    var editor = ModelEditor(facts: facts, items: items, isEncodable: items.first?.target.isEncodable == true)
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
      let place: SwiftEdit.Place =
        switch own[0].sort {
        case .declaration: .declaration(part, type: facts.name)
        case .parameter: .parameter(part)
        case .statement: .statement(part)
        }
      return SwiftEdit(
        rewriting: part, at: place,
        own.map { ($0.span.range, $0.text) }, after: own.flatMap(\.preamble))
    }
    return rewritten + (takesAll ? additions : added).map(\.edit)
  }

  private mutating func addMembers(_ declarations: [String], for item: Int) {
    let place = SwiftEdit.Place.member(before: facts.places.closingBrace, type: facts.name)
    additions += declarations.map { ([item], SwiftEdit(place: place, code: $0)) }
  }

  private mutating func changeDeclaration(of index: Int) {
    let item = items[index]
    addMembers(
      item.reading.changes.flatMap(\.newStructs).map { facts.declaration(of: $0, isEncodable: isEncodable) }, for: index
    )
    guard let property = item.target.property(in: facts) else { return }
    if item.reading.isRevived, property.isConstant {
      changes.append(Change(item: index, span: property.keyword, text: "var"))
    }
    guard let type = item.declaredType(of: property) else { return }
    let span = SourceSpan(part: property.keyword.part, range: property.typeRange)
    changes.append(Change(item: index, span: span, text: (property.typeRange.isEmpty ? ": " : "") + type.description))
    let old = property.swiftType
    for parameter in property.parameters where parameter.isOnlyPassedOn || type != old.asOptional {
      let takesNil = type.isOptional && !old.isOptional && parameter.isAmongNilDefaults && parameter.defaultValue == nil
      let text = type.description + (takesNil ? " = nil" : "")
      changes.append(Change(item: index, span: parameter.type, text: text, sort: .parameter))
    }
    guard type.isOptional, !old.isOptional else { return }
    let writes = facts.encoding?.writes.filter { $0.property == property.name && $0.method.text == "encode" } ?? []
    changes += writes.map { Change(item: index, span: $0.method, text: "encodeIfPresent", sort: .statement) }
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
    guard let read = item.target.read(in: facts), let type = item.newType,
      item.reading.needsCode || type != item.target.writtenType
    else { return }
    if let annotation = read.annotation, type != item.target.writtenType {
      let written = annotation.type.applying(item.reading.changes)
      changes.append(Change(item: index, span: annotation.span, text: written.description, sort: .statement))
    }
    var writer = ReadWriter(container: read.container, key: read.key, stem: item.target.name)
    writer.decoder = facts.initializer?.decoderName ?? writer.decoder
    writer.helperName = item.helperName
    writer.mayBePastEnd = read.movesCursor && read.method == "decodeIfPresent"
    if !read.isStandard {
      let expression = "\(read.hasValue) ? \(read.call.text) : \(item.reading.fallback ?? "nil")"
      replace(read, of: index, with: expression, hasOperator: true)
    } else if let call = writer.onlyCall(for: item.reading, as: type), let typeSpan = read.typeSpan {
      // The call keeps its layout and its comments.
      changes.append(Change(item: index, span: read.methodSpan, text: call.method, sort: .statement))
      changes.append(Change(item: index, span: typeSpan, text: call.type.description, sort: .statement))
    } else if let fallback = writer.onlyFallback(for: item.reading, as: type), let typeSpan = read.typeSpan {
      changes.append(Change(item: index, span: read.methodSpan, text: "decodeIfPresent", sort: .statement))
      changes.append(Change(item: index, span: typeSpan, text: type.description, sort: .statement))
      follow(read, of: index, with: "?? " + fallback)
    } else if let expression = writer.expression(for: item.reading, as: type) {
      let hasOperator = item.reading.fallback != nil || !item.reading.otherPlaces.isEmpty
      replace(read, of: index, with: expression, hasOperator: hasOperator)
    } else if read.isAssignment, !read.movesCursor, let property = read.property {
      let receiver = read.assignsThroughSelf || ReadWriter.localNames.contains(property) ? "self." : ""
      let lines = writer.lines(for: item.reading, as: type) { "\(receiver)\(SwiftName.escaped(property)) = " + $0 }
      let whole = SourceSpan(part: read.call.part, range: 0..<read.call.part.text.utf8.count)
      changes.append(Change(item: index, span: whole, text: lines.code, sort: .statement))
    } else {
      // A function runs when the call did, whatever the expression around it.
      let name = "read" + writer.stem
      let body =
        read.movesCursor ? writer.bodyForElement(for: item.reading, as: type) : writer.body(for: item.reading, as: type)
      let function = body.braced(after: "func \(name)() throws -> \(read.isOnOptional ? type.asOptional : type)")
      changes.append(Change(item: index, span: read.call, text: name + "()", sort: .statement, preamble: function))
    }
    addMembers(writer.helpers, for: index)
  }

  /// New code loses the blanks that it starts with, so this starts with the call's last bracket.
  private mutating func follow(_ read: InitializerFacts.Read, of index: Int, with operation: String) {
    let (start, end) = (read.call.range.lowerBound, read.call.range.upperBound)
    let texts =
      read.isOperand ? [(start..<start, "("), (end - 1..<end, ") \(operation))")] : [(end - 1..<end, ") \(operation)")]
    changes += texts.map {
      Change(item: index, span: SourceSpan(part: read.call.part, range: $0), text: $1, sort: .statement)
    }
  }

  private mutating func replace(
    _ read: InitializerFacts.Read, of index: Int, with expression: String, hasOperator: Bool
  ) {
    let text = hasOperator && read.isOperand ? "(\(expression))" : expression
    changes.append(Change(item: index, span: read.call, text: text, sort: .statement))
  }

  private var codingKeys: EditPlaces.KeyEnum? { facts.codingKeys }

  private mutating func changeKeyCases() {
    for (index, item) in items.enumerated() {
      let name = item.target.key.map(facts.caseName(forKey:)) ?? ""
      let holder = facts.places.keyEnums.first { $0.cases[name] != nil }
      guard let keyEnum = holder ?? (item.reading.isRevived ? codingKeys : nil) else { continue }
      if let key = item.reading.newKey, key != name, let place = keyEnum.placeForRawType {
        changes.append(Change(item: index, span: place, text: "String, "))
      }
      if let span = keyEnum.cases[name] {
        if let key = item.reading.newKey {
          changes.append(Change(item: index, span: span, text: KeyCase(name, for: key).binding))
        }
      } else {
        let place = SwiftEdit.Place.cases(before: keyEnum.closingBrace, type: "\(facts.name).\(keyEnum.name)")
        additions.append(
          ([index], SwiftEdit(place: place, code: KeyCase(name, for: item.reading.newKey ?? name).declaration)))
      }
    }
  }

  private func item(for property: TypeFacts.Property) -> Int? {
    items.firstIndex { $0.target.property(in: facts) == property }
  }

  /// `@Observable` stores a property under another name.
  private func storedName(of property: TypeFacts.Property) -> String {
    let isTracked =
      facts.isObservable && !property.isConstant && !property.isIgnoredByObservation
    return isTracked ? "_" + property.name : property.name
  }

  private var keyEnumLines: [String] {
    let cases = facts.properties.flatMap { property in
      let key = item(for: property).flatMap { items[$0].reading.newKey } ?? property.name
      return property.conditional([KeyCase(storedName(of: property), for: key).declaration])
    }
    return cases.asKeyEnum("private enum CodingKeys")
  }

  private var itemsWithNewKeys: [Int] { items.indices.filter { items[$0].reading.newKey != nil } }

  private mutating func writeKeyEnumIfNeeded() {
    guard codingKeys == nil, !itemsWithNewKeys.isEmpty else { return }
    let place = SwiftEdit.Place.member(before: facts.places.closingBrace, type: facts.name)
    additions.append((itemsWithNewKeys, SwiftEdit(place: place, code: keyEnumLines.code)))
  }

  /// The compiler goes on writing the keys as long as it writes `encode(to:)`.
  private var needsKeyEnum: Bool {
    let keepsSynthesizedKeys = isEncodable && !facts.writesEncoding && facts.keyword == "struct"
    return codingKeys == nil && !(keepsSynthesizedKeys && itemsWithNewKeys.isEmpty)
  }

  private mutating func writeInitializer() {
    var body = ["let container = try decoder.container(keyedBy: CodingKeys.self)"]
    var members = needsKeyEnum ? [keyEnumLines.code] : []
    for property in facts.properties {
      let item = item(for: property).map { items[$0] }
      let name = storedName(of: property)
      let isDecoded = !property.isFixed && (codingKeys == nil || codingKeys?.cases[name] != nil)
      guard isDecoded || item?.reading.isRevived == true else { continue }
      let target = "self." + SwiftName.escaped(property.wrappers.isEmpty ? name : "_" + name)
      var writer = ReadWriter(container: "container", key: "." + SwiftName.escaped(name), stem: property.name)
      writer.helperName = item?.helperName
      let declared = property.wrappers.isEmpty ? item?.newType ?? property.swiftType : .named(property.wrappers[0])
      let type = facts.spelledForNewMember(declared)
      let reading = (property.wrappers.isEmpty ? item?.reading : nil) ?? Reading()
      let oneLine = writer.expression(for: reading, as: type).map { ["\(target) = try \($0)"] }
      body += property.conditional(oneLine ?? writer.lines(for: reading, as: type) { "\(target) = " + $0 })
      members += writer.helpers
    }
    if items.contains(where: \.reading.callsSuper) {
      body.append("try super.init(from: decoder)")
    } else if facts.losesEmptyInitializer {
      members.append("init() {}")
    }
    members.append(body.braced(after: facts.decodingHeader).code)
    let users = items.indices.filter { items[$0].reading.needsCode } + (codingKeys == nil ? itemsWithNewKeys : [])
    additions.append((users, facts.edit(adding: members.joined(separator: "\n\n").lines)))
  }
}

extension ModelEditor.Item {
  /// The type that a property is to be declared with, if that is another than it has.
  package func declaredType(of property: TypeFacts.Property) -> SwiftType? {
    guard let newType, newType != target.writtenType else { return nil }
    let declared = (property.type == nil ? nil : property.swiftType) ?? target.writtenType ?? newType
    // A typealias may hide the collections.
    let isSpelledOut = reading.changes.allSatisfy { declared.inner(at: $0.depth) != nil }
    let spelledOut = declared.isOptional ? newType.asOptional : newType
    var changes = reading.changes
    for index in changes.indices where changes[index].takesNilAlready { changes[index].makesOptional = false }
    let type = isSpelledOut ? declared.applying(changes) : spelledOut
    return type == declared ? nil : type
  }
}
