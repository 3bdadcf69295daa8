/// What a hand-written `init(from:)` does, as far as its text shows.
package struct InitializerFacts: Codable, Equatable, Sendable {
  /// How a nested container is used, which says how it can be opened only if there is one.
  package enum Opening: Codable, Equatable, Sendable {
    /// Under an `if` that has this test for its key.
    case guarded(SourceSpan)
    /// In this expression, which ends in a call of this method on it, and may be assigned to a property.
    case chained(SourceSpan, method: SourceSpan, property: String?)
    /// As a constant, whose name is at these places.
    case named(uses: [SourceSpan])
  }

  /// A call of another `JSONDecoder`.
  package struct SecondDecode: Codable, Equatable, Sendable {
    /// As it is written, inside the type of this name.
    package let type: String
    package let owner: String
    package let file: String
    package let isPlain: Bool

    package init(of type: String, in owner: String, file: String, isPlain: Bool) {
      self.type = type
      self.owner = owner
      self.file = file
      self.isPlain = isPlain
    }
  }

  /// A type that is written for a constant.
  package struct Annotation: Codable, Equatable, Sendable {
    let span: SourceSpan
    let type: SwiftType

    package init(_ type: SwiftType, at span: SourceSpan) {
      self.type = type
      self.span = span
    }
  }

  /// A call that the hand-written `init(from:)` makes on a container.
  package struct Read: Codable, Equatable, Sendable {
    package var call: SourceSpan
    package var container: String
    package var methodSpan: SourceSpan
    /// Without its `.self`.
    package var type: SwiftType?
    package var typeSpan: SourceSpan?
    /// The key as it is written, such as `.id`, and the name of its case.
    package var key: String?
    package var keyCase: String?
    package var keySpan: SourceSpan?
    /// The property that is given the result unchanged.
    package var property: String?
    /// Whether the statement is nothing but an assignment to that property.
    package var isAssignment: Bool = false
    /// Whether that assignment is written with `self.`.
    package var assignsThroughSelf: Bool = false
    /// Whether the initializer does nothing else with the property, so that its type can change.
    package var isSoleUse: Bool = false
    /// Whether a `??` follows the call, or a `try?` makes its result optional.
    package var mayGiveNil: Bool = false
    /// Whether an operator or a member takes the result.
    package var isOperand: Bool = false
    /// Whether `?? 0` or another number follows the call, so that only a number can be read there.
    package var fallsBackOnNumber: Bool = false
    /// The type that is written for the constant that takes the result.
    package var annotation: Annotation?
    /// The position of the outermost statement around it.
    package var statement: Int = 0
    /// Whether it is outside every branch and loop.
    package var isUnconditional: Bool = false
    package var opening: Opening?
    /// Whether the container is an unkeyed one, so that every call which succeeds takes an element.
    package var movesCursor: Bool = false

    package init(call: SourceSpan, container: String, method: SourceSpan) {
      self.call = call
      self.container = container
      methodSpan = method
    }

    package var method: String { methodSpan.text }

    /// Whether it is made through `container?`, so that the code around it takes nil already.
    package var isOnOptional: Bool = false

    package var isStandard: Bool { type != nil && (method == "decode" || method == "decodeIfPresent") }

    /// The test, without its `try`, that the key has a value which is not null.
    var hasValue: String {
      let (contains, isNull) = ("\(container).contains(\(key ?? ""))", "\(container).decodeNil(forKey: \(key ?? ""))")
      return isOnOptional ? "\(contains) == true && \(isNull) == false" : "\(contains) && !\(isNull)"
    }
  }

  package let location: SourceLocation
  let decoderName: String
  package var reads: [Read] = []
  /// Its string literals: the tags that it may branch on.
  package var literals: [String] = []
  /// The names of the keys that it reads whatever it has read before.
  package var unconditionalKeys: [String] = []
  /// The names of the keys whose values reach the condition of a branch.
  package var steeringKeys: [String] = []
  package var tagSwitch: CaseSwitch?
  /// Set if it makes exactly one.
  package var secondDecode: SecondDecode?
  package var throwCount: Int = 0
  /// The literal after its last `??`.
  package var fallbackLiteral: String?

  package init(at location: SourceLocation, decoderName: String) {
    self.location = location
    self.decoderName = decoderName
  }
}
