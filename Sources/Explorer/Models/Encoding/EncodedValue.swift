import ExplorerCore
import Foundation

/// A value as it was given to an encoder, and the calls that its `encode(to:)` makes.
///
/// Foundation's output does not say which property or call a value has come from. So the few values that are asked
/// about are encoded again, one level at a time, into a recorder that writes nothing.
final class EncodedValue {
  /// What has been given to the containers of one value.
  final class Calls {
    var members: [EncodedValue] = []
    var elements: [EncodedValue] = []
    /// The keys for which `encodeIfPresent` was given nil.
    var omitted: [any CodingKey] = []
    /// What a single-value container was given.
    var single: EncodedValue?
  }

  /// Nil for null, for a nested container and for a super encoder.
  let value: (any Encodable)?
  /// Nil for the root, and for what a single-value container was given.
  let key: (any CodingKey)?
  unowned let parent: EncodedValue?
  let encoder: FoundationEncoder
  private var knownCalls: Calls?

  /// The types that Foundation writes itself, whatever their `encode(to:)` would do.
  private static let scalarTypes: [Any.Type] =
    [Bool.self, String.self, Double.self, Float.self, Decimal.self, Date.self, Data.self, URL.self]
    + TypeRecord.integerTypes

  init(root value: any Encodable, for encoder: FoundationEncoder) {
    self.value = value
    self.encoder = encoder
    key = nil
    parent = nil
  }

  init(_ value: (any Encodable)?, for key: (any CodingKey)?, in parent: EncodedValue) {
    self.value = value
    self.key = key
    self.parent = parent
    encoder = parent.encoder
  }

  var codingPath: [any CodingKey] { sequence(first: self, next: \.parent).compactMap(\.key).reversed() }

  var calls: Calls {
    if let knownCalls { return knownCalls }
    let calls = Calls()
    knownCalls = calls
    if let value, !Self.scalarTypes.contains(where: { $0 == type(of: value) }) {
      // Foundation has met any error already.
      try? value.encode(to: Recorder(target: self))
    }
    return calls
  }

  /// This value and those that it hands on whole, as an optional or a wrapper does.
  var layers: [EncodedValue] { Array(sequence(first: self) { $0.calls.single }) }
  var innermost: EncodedValue { layers.last ?? self }

  /// The value whose `encode(to:)` has made this one's calls, which for a nested container is further out.
  var author: (any Encodable)? { sequence(first: self, next: \.parent).lazy.compactMap(\.value).first }

  var dictionaryType: (any EncodedDictionary.Type)? {
    innermost.value.flatMap { type(of: $0) as? any EncodedDictionary.Type }
  }

  /// This, or else the array or the dictionary around it, that some type has written under a key of its own.
  var property: EncodedValue? {
    sequence(first: self, next: \.parent).first { inner in
      inner.key != nil && inner.parent?.dictionaryType == nil
        && inner.parent?.calls.members.contains { $0 === inner } == true
    }
  }

  /// No strategy converts the keys of a dictionary of strings.
  func writtenKey(for key: any CodingKey) -> String {
    dictionaryType?.keyType == String.self ? key.stringValue : encoder.writtenKey(at: codingPath + [key])
  }

  func member(writtenAs name: String) -> EncodedValue? {
    let inner = innermost
    let members = inner.calls.members
    return members.last { $0.key?.stringValue == name && $0.key.map(inner.writtenKey) == name }
      ?? members.last { $0.key.map(inner.writtenKey) == name }
  }

  /// By a path in what was written, or by a coding path.
  func value(at steps: [JSONPath.Step]) -> EncodedValue? {
    steps.reduce(self as EncodedValue?) { outer, step in
      guard case .index(let index) = step else {
        let key = step.key ?? ""
        return outer?.member(writtenAs: key) ?? outer?.innermost.calls.members.last { $0.key?.stringValue == key }
      }
      return outer?.innermost.calls.elements.dropFirst(index).first
    }
  }
}

protocol EncodedDictionary {
  static var keyType: Any.Type { get }
}

extension Dictionary: EncodedDictionary {
  static var keyType: Any.Type { Key.self }
}
