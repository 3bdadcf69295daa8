import ExplorerCore

/// A struct or an enum that `infer` writes.
final class InferredDeclaration {
  struct Property {
    enum Source: Equatable {
      case key
      /// An array that is folded from keys with these numbers. Its element's keys are then their prefixes.
      case numbered(ClosedRange<Int>)
      /// What varies with a tag: the value of one key, or else some of the object's own keys.
      case part(tagKey: String, hasKey: Bool)
    }

    /// What the samples leave open.
    enum Gap { case onlyNull, onlyEmpty, onlyWhole }

    var key: String
    var type: InferredType
    /// The reasons for a choice, such as "absent in 3 of 40".
    var evidence: [String] = []
    var source: Source = .key
    var gap: Gap?
    var documentation: String?

    var isPlain: Bool { source == .key }

    var hasKey: Bool {
      if case .part(_, let hasKey) = source { hasKey } else { isPlain }
    }

    var numbers: ClosedRange<Int>? {
      if case .numbered(let numbers) = source { numbers } else { nil }
    }
  }

  struct Case {
    /// The tag's value, or the key that only this kind has.
    let tag: String
    let name: String
    let payload: InferredType?
    /// In a part, the key of its own that holds the payload.
    var key: String?
  }

  enum Body {
    case structure([Property])
    /// An element of an array folded from numbered keys.
    case numberedRow([Property])
    case tagged(key: String, [Case])
    /// The part of a struct that varies with its tag. The struct decodes it.
    case part([Case])
    /// Objects that are told apart by which key they have.
    case byKey([Case])
    /// A value that comes in several kinds.
    case alternatives([(kind: JSONKind, type: InferredType)])
    case choices([String])
  }

  let number: Int
  /// Where it is used, which is what it is named from. Never empty.
  var places: [Inference.Place]
  var body: Body
  /// The kind that all its objects say they are, as in `"object": "user"`.
  var statedKind: String?
  /// Set for a struct that holds itself other than through a collection, which only a class can.
  var isClass: Bool = false
  var documentation: String?

  init(number: Int, place: Inference.Place, body: Body) {
    self.number = number
    self.body = body
    places = [place]
  }

  var types: [InferredType] {
    switch body {
    case .structure(let properties), .numberedRow(let properties): properties.map(\.type)
    case .tagged(_, let cases), .part(let cases), .byKey(let cases): cases.compactMap(\.payload)
    case .alternatives(let alternatives): alternatives.map(\.type)
    case .choices: []
    }
  }

  /// The keys that it reads.
  var keys: [String] {
    switch body {
    case .structure(let properties), .numberedRow(let properties): properties.filter(\.hasKey).map(\.key)
    case .tagged(let key, _): [key]
    case .byKey(let cases): cases.map(\.tag)
    case .part(let cases): cases.compactMap(\.key)
    case .alternatives, .choices: []
    }
  }

  /// Whether its value has another's inside it. A class ends the search, and so does an enum, which can be `indirect`.
  func holds(_ target: InferredDeclaration, throughEnums: Bool = false) -> Bool {
    var pending = [self]
    var seen: Set<Int> = []
    while let holder = pending.popLast() {
      if !throughEnums {
        guard case .structure = holder.body, !holder.isClass else { continue }
      }
      for case .named(.declared(let inner)) in holder.types.map(\.unwrapped) where seen.insert(inner.number).inserted {
        if inner === target { return true }
        pending.append(inner)
      }
    }
    return false
  }
}
