import ExplorerCore

/// A value for a `--json` report. Members keep their order.
enum JSONValue {
  /// Text that is JSON already.
  case raw(String)
  case string(String)
  case array([JSONValue])
  case object([(name: String, value: JSONValue)])
  case node(Document, Node)
  /// An array whose elements are made as they are written, since there may be millions.
  case list(count: Int, (Int) -> JSONValue)
  /// Made only if it is written, since most reports are shown as text.
  case deferred(() -> JSONValue)

  static var null: JSONValue { .raw("null") }
  static func number(_ value: Int) -> JSONValue { .raw(String(value)) }
  static func bool(_ value: Bool) -> JSONValue { .raw(String(value)) }
  static func strings(_ values: [String]) -> JSONValue { .array(values.map(JSONValue.string)) }

  static func list<Items: RandomAccessCollection>(_ items: Items, _ value: @escaping (Items.Element) -> JSONValue)
    -> JSONValue where Items.Index == Int
  {
    .list(count: items.count) { value(items[$0]) }
  }

  static func location(_ location: SourceLocation) -> JSONValue {
    .fields(["file": .string(location.file), "line": .number(location.line)])
  }

  /// An object without the members that are nil.
  static func fields(_ members: KeyValuePairs<String, JSONValue?>) -> JSONValue {
    .object(members.compactMap { name, value in value.map { (name, $0) } })
  }

  /// The fields that say where a value is, followed by others.
  static func place(_ path: JSONPath, _ others: KeyValuePairs<String, JSONValue?> = [:]) -> JSONValue {
    .object(
      [("pointer", .string(path.pointer)), ("path", .string(path.description))]
        + others.compactMap { name, value in value.map { (name, $0) } })
  }
}

// Stated because inferring it for a type that holds itself in tuples can send the compiler round in a circle.
@available(*, unavailable) extension JSONValue: Sendable {}
