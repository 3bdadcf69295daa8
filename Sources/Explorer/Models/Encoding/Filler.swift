import ExplorerCore
import ExplorerDocuments
import ExplorerSyntax
import Foundation

/// Makes a value of a type that cannot be decoded, by giving each stored property the document's value of its name.
struct Filler {
  /// A place at which the document does not have what a property needs.
  struct Gap: Error {
    let reason: String
  }

  let document: Document
  let catalogue: Catalogue
  /// For the types that have an `init(from:)` of their own.
  let decoding: DecodingOptions
  private let dates: DateRecogniser = DateRecogniser()

  init(from document: Document, catalogue: Catalogue, decoding: DecodingOptions) {
    self.document = document
    self.catalogue = catalogue
    self.decoding = decoding
  }

  func value<Value>(_: Value.Type, at node: Node) throws -> Value {
    guard let value = try value(of: Value.self, at: node) as? Value else { throw gap(Value.self, at: node) }
    return value
  }

  func value(of type: Any.Type, at node: Node) throws -> Any {
    if let container = type as? any FillableContainer.Type { return try container.filled(at: node, by: self) }
    let facts = catalogue.facts(of: TypeName(type))
    guard node != .absent || facts?.attributes.contains("propertyWrapper") == true else { throw gap(type, at: node) }
    let value: Any? =
      if type == Date.self {
        date(at: node)
      } else if facts == nil || facts?.initializer != nil || EnumCases.isEnum(type) {
        try decoded(type, at: node) ?? enumCase(of: type, at: node)
          ?? (facts == nil ? nil : instance(of: type, at: node))
      } else {
        try instance(of: type, at: node)
      }
    guard let value else { throw gap(type, at: node) }
    return value
  }

  fileprivate func gap(_ type: Any.Type, at node: Node) -> Gap {
    let name = TypeName.display(type)
    guard node != .absent else { return Gap(reason: "there is no value for \(name)") }
    return Gap(reason: "\(document.describe(node)) at \(document.path(to: node)) gives no \(name)")
  }

  // MARK: Scalars

  private func decoded(_ type: Any.Type, at node: Node) -> Any? {
    guard let type = type as? any Decodable.Type, node != .absent else { return nil }
    let decoder = JSONDecoder()
    decoding.configure(decoder)
    if type == Data.self {
      decoder.dataDecodingStrategy = document.kind(of: node) == .array ? .deferredToData : .base64
    }
    if let number = document.string(at: node).flatMap(Double.init), !number.isFinite {
      if type == Double.self { return number }
      if type == Float.self { return Float(number) }
    }
    return try? decoder.decode(type, from: Data(document.printed(node).utf8))
  }

  private func date(at node: Node) -> Date? {
    if let native = document.native(at: node) { return native.date }
    if let number = document.double(at: node) {
      return (Plausibility.likelyFormat(of: number) ?? .seconds).date(fromNumber: number)
    }
    guard let text = document.string(at: node), let format = dates.format(of: text) else { return nil }
    return format.pattern.map { DateFormatter.posix($0).date(from: text) } ?? Date(iso8601: text)
  }

  private func enumCase(of type: Any.Type, at node: Node) -> Any? {
    func named<Enum>(_: Enum.Type) -> Any? {
      let name = document.string(at: node) ?? document.keys(of: node).only
      return name.flatMap { EnumCases.named($0, of: Enum.self) }
    }
    guard EnumCases.isEnum(type) else { return nil }
    return (type as? any RawRepresentable.Type).flatMap { raw($0, at: node) } ?? _openExistential(type, do: named)
  }

  private func raw<Raw: RawRepresentable>(_: Raw.Type, at node: Node) -> Any? {
    (try? value(Raw.RawValue.self, at: node)).flatMap(Raw.init(rawValue:))
  }

  // MARK: Structs and classes

  private func instance(of type: Any.Type, at node: Node) throws -> Any? {
    guard let stored = StoredFields(of: type) else { return nil }
    let lineage = sequence(first: type) { ($0 as? AnyClass).flatMap(_getSuperclass) }.compactMap {
      catalogue.facts(of: TypeName($0))
    }
    let sources = stored.fields.map { source(of: $0, declaredAmong: lineage, in: node) }
    let isFound = sources.contains { $0.node != .absent }
    let isWrapper = lineage.first?.attributes.contains("propertyWrapper") == true
    let isHandedOn = !isFound && (document.kind(of: node) != .object || lineage.first?.encoding != nil)
    if isWrapper || isHandedOn, let only = stored.fields.only {
      return stored.value(from: [try value(of: only.type, at: node)])
    }
    guard document.kind(of: node) == .object, isFound || document.count(of: node) == 0 else { return nil }
    return stored.value(from: try zip(stored.fields, sources).map { try value(of: $0, from: $1, of: type, in: node) })
  }

  private typealias Source = (property: TypeFacts.Property?, node: Node)

  private func source(of field: StoredFields.Field, declaredAmong lineage: [TypeFacts], in object: Node) -> Source {
    for facts in lineage {
      // A wrapper, and `@Observable`, store a property under another name.
      guard let property = facts.properties.first(where: { [$0.name, "_" + $0.name].contains(field.name) }) else {
        continue
      }
      let keys = facts.keyCases.filter { $0.value == property.name }.keys.sorted() + [property.name]
      let exact = keys.lazy.compactMap { document.value(forKey: $0, in: object) }.first
      let names = keys.map { KeyName($0) }
      let alike = { document.members(of: object).first { names.contains(KeyName(document.text(at: $0.key))) }?.value }
      return (property, exact ?? alike() ?? .absent)
    }
    return (nil, .absent)
  }

  private func value(of field: StoredFields.Field, from source: Source, of owner: Any.Type, in object: Node) throws
    -> Any
  {
    let name = "\(TypeName.display(owner)).\(source.property?.name ?? field.name)"
    if let property = source.property, let initial = property.initialValue, property.isFixed || source.node == .absent {
      if let value = try? value(of: field.type, spelled: initial) { return value }
      if property.isFixed { throw Gap(reason: "only Swift can give \(name) its value, \(initial.abridged(to: 40))") }
    }
    do {
      return try value(of: field.type, at: source.node)
    } catch is Gap where source.node == .absent {
      throw Gap(reason: "the object at \(document.path(to: object)) has no key for \(name)")
    }
  }

  /// A literal, a case, or a new date or identifier.
  private func value(of type: Any.Type, spelled swift: String) throws -> Any? {
    if type == UUID.self, swift == "UUID()" { return UUID() }
    if type == Date.self, ["Date()", ".now", "Date.now"].contains(swift) { return Date() }
    if let member = Snippet(swift).staticMember, [nil, TypeName(type).base.lastName].contains(member.owner) {
      func named<Enum>(_: Enum.Type) -> Any? { EnumCases.named(member.name, of: Enum.self) }
      return _openExistential(type, do: named)
    }
    guard let literal = Document(json: ["nil": "null", "[:]": "{}"][swift] ?? swift), literal.irregularities.isEmpty
    else { return nil }
    let filler = Filler(from: literal, catalogue: catalogue, decoding: DecodingOptions())
    return try filler.value(of: type, at: swift == "nil" ? .absent : literal.root)
  }
}

/// The standard types that hold others, whatever those conform to.
private protocol FillableContainer {
  static func filled(at node: Node, by filler: Filler) throws -> Any
}

protocol AnyOptional {}

extension Optional: FillableContainer, AnyOptional {
  fileprivate static func filled(at node: Node, by filler: Filler) throws -> Any {
    // A double optional tells null from no key.
    let isNone = node == .absent || (filler.document.isNull(node) && !(Wrapped.self is any AnyOptional.Type))
    return (isNone ? none : some(try filler.value(Wrapped.self, at: node))) as Any
  }
}

extension Array: FillableContainer {
  fileprivate static func filled(at node: Node, by filler: Filler) throws -> Any {
    guard filler.document.kind(of: node) == .array else { throw filler.gap(Self.self, at: node) }
    return try filler.document.children(of: node).map { try filler.value(Element.self, at: $0) }
  }
}

extension Set: FillableContainer {
  fileprivate static func filled(at node: Node, by filler: Filler) throws -> Any {
    Set(try filler.value([Element].self, at: node))
  }
}

extension Dictionary: FillableContainer {
  fileprivate static func filled(at node: Node, by filler: Filler) throws -> Any {
    let document = filler.document
    guard document.isContainer(node) else { throw filler.gap(Self.self, at: node) }
    let children = [Node](document.children(of: node))
    var entries = Self()
    guard document.kind(of: node) == .object else {
      for index in stride(from: 1, to: children.count, by: 2) {
        entries[try filler.value(Key.self, at: children[index - 1])] = try filler.value(Value.self, at: children[index])
      }
      return entries
    }
    for child in children {
      let text = document.key(of: child)
      let keys = [text.quoted, text].lazy.compactMap { Document(json: $0) }.compactMap {
        try? Filler(from: $0, catalogue: filler.catalogue, decoding: filler.decoding).value(Key.self, at: $0.root)
      }
      guard let key = keys.first else {
        throw Filler.Gap(reason: "the key \(text.quoted) gives no \(TypeName.display(Key.self))")
      }
      entries[key] = try filler.value(Value.self, at: child)
    }
    return entries
  }
}
