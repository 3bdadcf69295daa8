import ExplorerCore
import Foundation

/// A small value that is being made up, and can be changed before it becomes a document.
package indirect enum JSONTree: Codable, Hashable, Sendable {
  package struct Member: Codable, Hashable, Sendable {
    package let key: String
    package var value: JSONTree

    package init(_ key: String, _ value: JSONTree) {
      self.key = key
      self.value = value
    }
  }

  case null
  case bool(Bool)
  case number(String)
  case string(String)
  // Only a property list has these.
  case date(Date)
  case data(Data)
  case array([JSONTree])
  case object([Member])

  package init(_ node: Node, in document: Document) {
    if let native = document.native(at: node)?.date.map(Self.date) ?? document.data(at: node).map(Self.data) {
      self = native
      return
    }
    let children = document.children(of: node)
    self =
      switch document.kind(of: node) {
      case .null: .null
      case .bool: .bool(document.isTrue(node))
      case .number: .number(document.printed(node))
      case .string: .string(document.text(at: node))
      case .array: .array(children.map { JSONTree($0, in: document) })
      case .object: .object(children.map { Member(document.key(of: $0), JSONTree($0, in: document)) })
      }
  }

  package var kind: JSONKind {
    switch self {
    case .null: .null
    case .bool: .bool
    case .number: .number
    case .string, .date, .data: .string
    case .array: .array
    case .object: .object
    }
  }

  package var members: [Member] { if case .object(let members) = self { members } else { [] } }
  package var elements: [JSONTree] { if case .array(let elements) = self { elements } else { [] } }
  package var string: String? { if case .string(let text) = self { text } else { nil } }

  /// Setting nil removes a value. A path whose holder is not there changes nothing.
  package subscript(steps: some Collection<JSONPath.Step>) -> JSONTree? {
    get {
      steps.reduce(self as JSONTree?) { tree, step in
        switch step {
        case .key(let key): tree?.members.first { $0.key == key }?.value
        case .index(let index): tree?.elements.dropFirst(index).first
        }
      }
    }
    set { self = setting(newValue, at: Array(steps)[...]) ?? .null }
  }

  private func setting(_ value: JSONTree?, at steps: ArraySlice<JSONPath.Step>) -> JSONTree? {
    guard let step = steps.first else { return value }
    switch (self, step) {
    case (.object(var members), .key(let key)):
      guard let position = members.firstIndex(where: { $0.key == key }) else {
        return steps.count == 1 ? .object(members + [value].compactMap { $0.map { Member(key, $0) } }) : self
      }
      let changed = members[position].value.setting(value, at: steps.dropFirst())
      members[position...position] = (changed.map { [Member(key, $0)] } ?? [])[...]
      return .object(members)
    case (.array(var elements), .index(let index)) where elements.indices.contains(index):
      elements[index...index] = (elements[index].setting(value, at: steps.dropFirst()).map { [$0] } ?? [])[...]
      return .array(elements)
    default: return self
    }
  }

  /// Indented, so that a fault has a line of its own.
  package func document(named name: String = "", isPropertyList: Bool = false) throws -> Document {
    var writer = Writer()
    writer.write(self, indent: "\n")
    let list = isPropertyList ? PropertyList(.xml, natives: writer.natives) : nil
    let source = SourceText(name: name, buffer: try ByteBuffer(writer.text + "\n"))
    return try Document(source: source, recipe: Document.Recipe(propertyList: list))
  }

  private struct Writer {
    var text: String = ""
    var natives: [Int: PropertyList.Native] = [:]

    mutating func write(_ tree: JSONTree, indent: String) {
      switch tree {
      case .null: text += "null"
      case .bool(let value): text += String(value)
      case .number(let number): text += number
      case .string(let string): text += string.quoted
      case .date(let date): write(date.iso8601Text, as: PropertyList.Native(date))
      case .data(let data): write(data.base64EncodedString(), as: .data)
      case .array(let elements): write(elements.map { ("", $0) }, between: ("[", "]"), indent: indent)
      case .object(let members):
        write(members.map { ($0.key.quoted + ": ", $0.value) }, between: ("{", "}"), indent: indent)
      }
    }

    private mutating func write(_ string: String, as native: PropertyList.Native) {
      natives[text.utf8.count] = native
      text += string.quoted
    }

    private mutating func write(_ items: [(String, JSONTree)], between brackets: (String, String), indent: String) {
      let inner = indent + "  "
      text += brackets.0
      for (position, (label, value)) in items.enumerated() {
        text += position == 0 ? "" : ","
        text += inner
        text += label
        write(value, indent: inner)
      }
      text += (items.isEmpty ? "" : indent) + brackets.1
    }
  }
}

/// A document as it is sent between processes.
package struct PackedDocument: Codable, Equatable, Sendable {
  package let bytes: Data
  private let recipe: Document.Recipe

  package init(_ document: Document) {
    bytes = document.source.buffer.data()
    recipe = document.recipe
  }

  package func document(named name: String = "") throws -> Document {
    try Document(source: SourceText(name: name, buffer: ByteBuffer(bytes)), recipe: recipe)
  }
}
