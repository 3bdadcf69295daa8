import ExplorerCore
import Foundation

/// A decoded value with the names of its types, so that it can be compared with one of another revision.
package indirect enum Snapshot: Codable, Equatable, Sendable {
  package struct Part: Codable, Equatable, Sendable {
    package let name: String
    package let value: Snapshot
  }

  case none
  /// It does not come from the document, as a new UUID or the present time does not.
  case unsteady
  case scalar(json: String, type: String)
  case list([Snapshot])
  case dictionary([Part])
  case instance(type: String, [Part])
  case enumCase(type: String, name: String, rawValue: String?, [Part])

  private struct Walk {
    /// The objects around the present value, which it may refer back to.
    var open: Set<ObjectIdentifier> = []
    private var names: [ObjectIdentifier: String] = [:]

    mutating func name(of type: Any.Type) -> String {
      let name = names[ObjectIdentifier(type)] ?? TypeName(type).base
      names[ObjectIdentifier(type)] = name
      return name
    }
  }

  /// A date as near as this is the time of the decode.
  private static let presentSeconds: Double = 3600

  /// `again` is what a second decode of the same document has given.
  init(_ value: Any, again: Any? = nil) {
    var walk = Walk()
    self.init(value, walk: &walk)
    if let again { self = agreeing(with: Snapshot(again, walk: &walk)) }
  }

  private init(_ given: Any, walk: inout Walk) {
    let mirror = Mirror(reflecting: given)
    if mirror.displayStyle == .optional {
      self = mirror.children.first.map { Snapshot($0.value, walk: &walk) } ?? .none
      return
    }
    let object = type(of: given) is AnyClass ? ObjectIdentifier(given as AnyObject) : nil
    guard object.map({ walk.open.insert($0).inserted }) ?? true,
      (given as? Date).map({ abs($0.timeIntervalSinceNow) > Self.presentSeconds }) ?? true
    else {
      self = .unsteady
      return
    }
    defer { if let object { walk.open.remove(object) } }
    let type = walk.name(of: type(of: given))
    let reflection = Reflection(given)
    var parts: [(name: String, value: Any)] = []
    switch reflection {
    case .scalar: break
    case .list(let elements): parts = elements.map { ("", $0.value) }
    case .dictionary(let entries): parts = entries.map { ($0.text, $0.value) }
    case .instance(_, let properties): parts = properties.map { ($0.label, $0.value) }
    case .enumCase(_, let payload): parts = payload.enumerated().map { ($1.label ?? "_\($0)", $1.value) }
    }
    let inner = parts.map { Part(name: $0.name, value: Snapshot($0.value, walk: &walk)) }
    self =
      switch reflection {
      case .scalar(_, let json): .scalar(json: json, type: type)
      case .list: .list(inner.map(\.value))
      case .dictionary: .dictionary(inner)
      case .instance: .instance(type: type, inner)
      case .enumCase(let name, _):
        .enumCase(type: type, name: name, rawValue: (given as? any RawRepresentable).map { "\($0.rawValue)" }, inner)
      }
  }

  private func agreeing(with other: Snapshot) -> Snapshot {
    guard self != other else { return self }
    let both = { (own: [Part], others: [Part]) in
      zip(own, others).map { Part(name: $0.name, value: $0.value.agreeing(with: $1.value)) }
    }
    return switch (self, other) {
    case (.list(let own), .list(let others)): .list(zip(own, others).map { $0.agreeing(with: $1) })
    case (.dictionary(let own), .dictionary(let others)): .dictionary(both(own, others))
    case (.instance(let type, let own), .instance(_, let others)): .instance(type: type, both(own, others))
    case (.enumCase(let type, let name, let raw, let own), .enumCase(_, let otherName, _, let others))
    where name == otherName:
      .enumCase(type: type, name: name, rawValue: raw, both(own, others))
    default: .unsteady
    }
  }
}
