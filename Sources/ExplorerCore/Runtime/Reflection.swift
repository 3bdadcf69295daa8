import Foundation

/// One level of a decoded value, as its author would think of it.
package enum Reflection {
  case scalar(swift: String, json: String)
  case list(AnyCollection<Mirror.Child>)
  /// Sorted by key, since a dictionary's own order changes from run to run.
  case dictionary([(swift: String, text: String, value: Any)])
  case instance(type: Any.Type, properties: [(label: String, value: Any)])
  /// Associated values without a label have none here.
  case enumCase(String, payload: [(label: String?, value: Any)])

  package init(_ value: Any) {
    if let scalar = Self.scalar(value) {
      self = scalar
      return
    }
    let mirror = Mirror(reflecting: value)
    switch mirror.displayStyle {
    case .optional: self = mirror.children.first.map { Reflection($0.value) } ?? .scalar(swift: "nil", json: "null")
    case .collection, .tuple: self = .list(mirror.children)
    case .set:
      let sorted = mirror.children.map { (ValueWriter.json(of: $0.value), $0) }.sorted { Self.precedes($0.0, $1.0) }
      self = .list(AnyCollection(sorted.map(\.1)))
    case .dictionary: self = .dictionary(Self.entries(of: mirror))
    case .enum: self = Self.enumCase(of: value, mirror)
    default:
      if let union = value as? any UnionValue {
        self = Reflection(union.chosen)
      } else {
        self = .instance(type: type(of: value), properties: Self.properties(of: mirror))
      }
    }
  }

  private static func scalar(_ value: Any) -> Reflection? {
    let plain = { (text: String) in Reflection.scalar(swift: text, json: text) }
    // Types are compared exactly, because a cast would also see through optionals and bridging.
    switch type(of: value) {
    case is String.Type: return (value as? String).map { .scalar(swift: $0.swiftLiteral, json: $0.quoted) }
    case is Character.Type, is Substring.Type, is Unicode.Scalar.Type: return scalar("\(value)")
    case is Int.Type: return (value as? Int).map { plain(String($0)) }
    case is Bool.Type: return (value as? Bool).map { plain(String($0)) }
    case is Date.Type: return (value as? Date).map(\.iso8601Text).map { .scalar(swift: $0, json: $0.quoted) }
    case is URL.Type:
      return (value as? URL).map(\.absoluteString).map { .scalar(swift: "URL(\($0.swiftLiteral))", json: $0.quoted) }
    case is UUID.Type: return (value as? UUID).map(\.uuidString).map { .scalar(swift: $0, json: $0.quoted) }
    case is Data.Type:
      return (value as? Data).map {
        .scalar(swift: "Data(\($0.count.counting("byte")))", json: $0.base64EncodedString().quoted)
      }
    case is Double.Type, is Float.Type, is Decimal.Type, is CGFloat.Type:
      let text = String(describing: value)
      return NumberLiteral(text) == nil ? .scalar(swift: text, json: text.quoted) : plain(text)
    case let type: return integerTypes.contains(ObjectIdentifier(type)) ? plain(String(describing: value)) : nil
    }
  }

  private static let integerTypes: Set<ObjectIdentifier> = Set(TypeRecord.integerTypes.map { ObjectIdentifier($0) })

  private static func precedes(_ first: String, _ second: String) -> Bool {
    guard let one = Double(first), let other = Double(second), one != other else { return first < second }
    return one < other
  }

  private static func entries(of mirror: Mirror) -> [(swift: String, text: String, value: Any)] {
    mirror.children.compactMap { entry in
      let pair = Mirror(reflecting: entry.value).children.map(\.value)
      guard pair.count == 2 else { return nil }
      let json = ValueWriter.json(of: pair[0])
      let text = pair[0] as? String ?? (json.hasPrefix("\"") ? String(json.dropFirst().dropLast()) : json)
      return (ValueWriter.swift(of: pair[0], abridged: false).text, text, pair[1])
    }.sorted { $0.swift.hasPrefix("\"") ? $0.text < $1.text : precedes($0.text, $1.text) }
  }

  private static func enumCase(of value: Any, _ mirror: Mirror) -> Reflection {
    guard let (name, payload) = mirror.children.first else {
      return .enumCase(EnumCases.name(ofAny: value) ?? String(describing: value), payload: [])
    }
    let parts = Mirror(reflecting: payload)
    guard parts.displayStyle == .tuple else { return .enumCase(name ?? "", payload: [(nil, payload)]) }
    return .enumCase(
      name ?? "", payload: parts.children.map { ($0.label?.hasPrefix(".") == true ? nil : $0.label, $0.value) })
  }

  /// Whether a value is or has an object or a closure.
  static func holdsReference(_ value: Any, depth: Int = 0) -> Bool {
    if scalar(value) != nil { return false }
    if type(of: value) is AnyClass || depth > 4 { return true }
    let mirror = Mirror(reflecting: value)
    return mirror.displayStyle == nil
      || mirror.children.prefix(20).contains { holdsReference($0.value, depth: depth + 1) }
  }

  static func properties(of value: Any) -> [(label: String, value: Any)] {
    if case .instance(_, let properties) = Reflection(value) { properties } else { [] }
  }

  /// Stored properties, inherited ones first, with property wrappers seen through.
  private static func properties(of mirror: Mirror) -> [(label: String, value: Any)] {
    let own = mirror.children.compactMap { label, value -> (label: String, value: Any)? in
      guard let label, !label.hasPrefix("$"), !label.hasPrefix("_$") else { return nil }
      guard label.hasPrefix("_") else { return (label, value) }
      let inner = Mirror(reflecting: value).children
      let wrapped = inner.first { $0.label == "wrappedValue" }
      let isObserved = mirror.children.contains { $0.label == "_$observationRegistrar" }
      return wrapped.map { (String(label.dropFirst()), $0.value) } ?? (
        isObserved ? String(label.dropFirst()) : label, value
      )
    }
    return (mirror.superclassMirror.map(properties(of:)) ?? []) + own
  }
}
