import ExplorerCore

/// The Swift type that `infer` has chosen for one place.
indirect enum InferredType: Equatable {
  /// A standard type, or a supporting one such as `JSONValue`.
  case named(String)
  case declared(InferredDeclaration)
  case array(InferredType)
  case dictionary(key: String, InferredType)
  case optional(InferredType)

  static var anyValue: InferredType { .named("JSONValue") }

  static func == (first: InferredType, second: InferredType) -> Bool { first.identity == second.identity }

  /// Equal for types that decode alike.
  var identity: String {
    switch self {
    case .named(let name): name
    case .declared(let declaration): "#\(declaration.number)"
    case .array(let element): "[\(element.identity)]"
    case .dictionary(let key, let value): "[\(key):\(value.identity)]"
    case .optional(let wrapped): wrapped.identity + "?"
    }
  }

  var wrapped: InferredType? {
    if case .optional(let wrapped) = self { wrapped } else { nil }
  }

  var optional: InferredType { wrapped == nil ? .optional(self) : self }

  /// The type inside every array, dictionary and optional.
  var core: InferredType {
    switch self {
    case .array(let inner), .dictionary(_, let inner), .optional(let inner): inner.core
    case .named, .declared: self
    }
  }

  var declaration: InferredDeclaration? {
    if case .declared(let declaration) = core { declaration } else { nil }
  }
}

/// A struct or an enum that `infer` writes.
final class InferredDeclaration {
  struct Property {
    var key: String
    var type: InferredType
    /// The evidence for a choice, such as "absent in 3 of 40".
    var comment: String?
    /// For an array that is folded from numbered keys, their numbers. Its element's keys are then their prefixes.
    var numbers: ClosedRange<Int>?
  }

  enum Body {
    case structure([Property])
    /// An element of an array folded from numbered keys.
    case numberedRow([Property])
    case tagged(key: String, [(tag: String, payload: InferredType?)])
    /// Objects that are told apart by which key they have.
    case byKey([(key: String, name: String, payload: InferredType)])
    /// A value that comes in several kinds.
    case alternatives([(kind: JSONKind, type: InferredType)])
    case choices([String])
  }

  let number: Int
  /// Names that would suit it, best first. The writer takes the first that is free.
  var suggestions: [String]
  /// A name that its keys suggest, for when it serves places whose names have nothing in common.
  var neutralName: String?
  var body: Body
  /// Set for a struct that holds itself other than through a collection, which only a class can.
  var isClass: Bool = false

  init(number: Int, suggestions: [String], body: Body) {
    self.number = number
    self.suggestions = suggestions
    self.body = body
  }

  var types: [InferredType] {
    switch body {
    case .structure(let properties), .numberedRow(let properties): properties.map(\.type)
    case .tagged(_, let variants): variants.compactMap(\.payload)
    case .byKey(let kinds): kinds.map(\.payload)
    case .alternatives(let alternatives): alternatives.map(\.type)
    case .choices: []
    }
  }
}
