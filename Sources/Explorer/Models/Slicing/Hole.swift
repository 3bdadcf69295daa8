import ExplorerCore

/// A place in compiled models where the app's code is not.
enum Hole: Codable, Equatable {
  /// Code that the slice did without, since it was unlikely to run. It is compiled if a decode gets there.
  case unopened(declaration: String)
  /// Code that does not compile here.
  case missing(MissingCause)
  /// A call that only writes to a log. It is left out if it does not compile, or leads to another hole.
  case logCall(SourceLocation)
  /// No gap, but a place where the copy may do something else than the app. The decode notes it, and goes on.
  case assumed(Assumption)

  /// A number that is the same in every build with this hole, so that an unchanged module is not compiled again.
  var number: Int {
    let text =
      switch self {
      case .unopened(let declaration): declaration
      case .missing(let cause): "\(cause.location) \(cause.symbol) \(cause.kind)"
      case .logCall(let location): "log \(location)"
      case .assumed(let assumption): "\(assumption.location?.description ?? "") \(assumption.message)"
      }
    return Int(text.stableHash >> 12) + 1
  }
}

/// Why some code does not compile here.
struct MissingCause: Codable, Hashable {
  enum Kind: String, Codable {
    /// A type, a function or a member that is declared nowhere.
    case symbol
    /// A type that is declared nowhere, and that a stand-in type stands for.
    case type
    case wrapper, macro
    /// A superclass, or a protocol that may bring an initializer.
    case parent
    /// A global that top-level statements set up.
    case script
    /// Something that the running app sets up, after reading which the model has trapped.
    case appState
    /// A symbol that the linker could not find, or a failure of our own code, for which no smaller hole could be made.
    case build
    /// A private name that two files have, in a coder's expression.
    case privateTwin
    /// Any other error.
    case error
  }

  var kind: Kind
  var symbol: String
  /// The module that it comes from, where the source shows that.
  var module: String?
  var location: SourceLocation
  /// The compiler's words.
  var reason: String
  /// The modules that the file imports and that are not here.
  var absentImports: [String] = []
}

/// The holes of one build.
final class HoleTable {
  private(set) var holes: [Int: Hole] = [:]

  func number(of hole: Hole) -> Int {
    holes[hole.number] = hole
    return hole.number
  }
}

/// The Swift that stands at a hole, and the functions behind it, which every compiled module has.
enum HoleCode {
  /// Stops the decode of the nearest value, where code can throw.
  static func throwing(_ hole: Int) -> String { "throw __hole(\(hole))" }
  /// Ends the worker, where code cannot throw.
  static func trap(_ hole: Int) -> String { "__trap(\(hole))" }
  /// The same, as a value of any type.
  static func trappingValue(_ hole: Int) -> String { "__missingValue(\(hole))" }
  /// Notes the hole and goes on with an empty value, if the type has one, so that the rest is checked.
  static func emptyValue(_ hole: Int) -> String { "try __emptyValue(\(hole))" }
  static func trappingAccessors(_ hole: Int) -> String { "{ get { \(trap(hole)) } set { \(trap(hole)) } }" }
  static func value(ofStandInType type: String) -> String { "\(type)(__absent: ())" }
  /// Says that the decode has passed a place where something is assumed.
  static func note(_ hole: Int) -> String { "__note(\(hole))" }

  static func beginNotedValue(_ hole: Int) -> String { "__noting(\(note(hole)), " }
  static let endNotedValue: String = ")"
  /// Has `assert` and `assertionFailure`, which note a failure and go on.
  static func debugOnly(_ hole: Int) -> String { "__DebugOnly(hole: \(hole))" }

  static func beginLogCall(_ hole: Int) -> String { "if __log(\(hole)) { defer { _ = __log(0) }; " }
  static let endLogCall: String = " }"

  /// The functions are public because a public function's default argument may be a hole.
  static let support: String = """
    enum __Hooks {
      nonisolated(unsafe) static var table: [Swift.String: Any] = [:]
      static func hook<Hook>(_ name: Swift.String, as _: Hook.Type) -> Hook { table[name] as! Hook }
    }
    public func __hole(_ hole: Swift.Int) -> any Swift.Error {
      __Hooks.hook("stop", as: ((Swift.Int) -> any Swift.Error).self)(hole)
    }
    public func __trap(_ hole: Swift.Int) -> Swift.Never {
      __Hooks.hook("trap", as: ((Swift.Int) -> Swift.Never).self)(hole)
    }
    public func __missingValue<Value>(_ hole: Swift.Int) -> Value { __trap(hole) }
    func __pass(_ hole: Swift.Int, _ decoder: Any) throws {
      try __Hooks.hook("pass", as: ((Swift.Int, Any) throws -> Swift.Void).self)(hole, decoder)
    }
    func __emptyValue<Value>(_ hole: Swift.Int) throws -> Value {
      try __Hooks.hook("empty", as: ((Swift.Int, Any.Type) throws -> Any).self)(hole, Value.self) as! Value
    }
    public func __note(_ hole: Swift.Int) { __Hooks.hook("note", as: ((Swift.Int) -> Swift.Void).self)(hole) }
    public func __noting<Value>(_: Swift.Void, _ value: Value) -> Value { value }
    struct __DebugOnly {
      let hole: Swift.Int
      func assert(
        _ holds: Swift.Bool, _: @autoclosure () -> Swift.String = "", file: Swift.StaticString = "", line: Swift.UInt = 0
      ) { if !holds { __note(hole) } }
      func skip(
        _: @autoclosure () -> Swift.Bool, _: @autoclosure () -> Swift.String = "", file: Swift.StaticString = "", line: Swift.UInt = 0
      ) { __note(hole) }
      func _isDebugAssertConfiguration() -> Swift.Bool { __noting(__note(hole), false) }
      func assertionFailure(_: @autoclosure () -> Swift.String = "", file: Swift.StaticString = "", line: Swift.UInt = 0) {
        __note(hole)
      }
    }
    func __log(_ hole: Swift.Int) -> Swift.Bool { __Hooks.hook("log", as: ((Swift.Int) -> Swift.Bool).self)(hole) }
    public enum __Absent {}
    """

  /// A type in place of one that is absent. It has no members, so code that uses its values does not compile, and
  /// becomes a hole too. Even a missing key is no fault, since the real type may have an overload for that.
  static func standInType(named name: String, hole: Int) -> String {
    """
    extension __Absent {
      public struct `\(name)`: Swift.Codable, Swift.Hashable, Swift.Sendable {
        public init(__absent: ()) {}
        public init(from decoder: any Swift.Decoder) throws { try __pass(\(hole), decoder) }
        public func encode(to encoder: any Swift.Encoder) throws { try __pass(\(hole), encoder) }
      }
    }
    extension Swift.KeyedDecodingContainer {
      public func decode(_: __Absent.`\(name)`.Type, forKey key: Key) throws -> __Absent.`\(name)` {
        try .init(from: superDecoder(forKey: key))
      }
    }
    """
  }
}
