import ExplorerCore
import ExplorerDocuments

/// One run of an initializer over a value that comes into being as it is asked for.
///
/// Wherever there is more than one answer, the run passes a point. A script says which answer to give at each, so the
/// same script gives the same run.
final class Probe {
  typealias Script = [String: Int]

  /// One way to answer a `decode`.
  struct Answer {
    enum Role {
      case usual
      /// Another case or branch of the type that is asked for.
      case branch
      /// It is written in the source.
      case literal
      /// For an initializer that checks what it is given.
      case format
      case unusual
    }

    enum Source {
      case scalar(JSONTree)
      /// With the whole form of its type.
      case form(Schema.FormID, of: Schema.FormID)
    }

    let value: Any
    let source: Source
    var role: Role
    /// Whether it is written in the source, whatever its role has become.
    var isSpelledOut: Bool = false
  }

  struct Point {
    enum Kind {
      /// The second answer leaves the value out.
      case presence
      /// The second answer is null.
      case null
      /// The second answer is that the value is of another kind.
      case container
      /// The answer after the last is that the value is of another type.
      case value([Answer])
      /// Lists of keys, or lengths of an array. The last has nothing in it.
      case contents(count: Int, areCases: Bool)
    }

    let id: String
    let kind: Kind
    unowned let place: Place

    var answerCount: Int {
      switch kind {
      case .presence, .null, .container: 2
      case .value(let answers): answers.count + 1
      case .contents(let count, _): count
      }
    }
  }

  /// One value of the document.
  final class Place {
    enum Content {
      case open, null, object, array
      case filled(Answer, as: Any.Type)
    }

    let id: String
    /// The nearest key, which its value should suit.
    let name: String
    let codingPath: [any CodingKey]
    /// The point, and the answer to it, that would leave it out.
    var omission: (point: String, answer: Int)?
    /// As the document has it, and as the model asks for it. The latter is nil for a dictionary's.
    var key: (written: String, asked: String?)?
    var content: Content = .open
    var isAbsent: Bool = false
    var isKnownNotNull: Bool = false
    var children: [Place] = []
    /// Whether its keys or its length have been told, so that it can get no more.
    var isClosed: Bool = false
    /// Whether it is an array that is read in a loop.
    var isList: Bool = false
    /// What it has been said not to be. A container is named by a type that takes any.
    var refusedTypes: [any Decodable.Type] = []
    var refusedKinds: [JSONKind] = []

    init(id: String, name: String, codingPath: [any CodingKey]) {
      self.id = id
      self.name = name
      self.codingPath = codingPath
    }

    var isOpen: Bool { if case .open = content { true } else { false } }
  }

  /// A value that cannot be made, and that the next run is to do without.
  struct Unmade: Error {}

  /// More calls than this come of a loop that does not end.
  private static let callLimit: Int = 20_000

  unowned let tracer: TypeTracer
  let hints: TypeHints
  let script: Script
  let root: Place
  private(set) var points: [Point] = []
  /// Each kind of call at each place, which tells one way through an initializer from another.
  private(set) var calls: [String] = []
  /// The first place whose type has no value, with the form that says why.
  private(set) var unmade: (place: Place, form: Schema.FormID)?
  /// The first place that is read in two ways, and so cannot be filled with a value that is known already.
  private(set) var shared: Place?
  private var callCount: Int = 0
  private var lastCall: Int = .max

  init(_ script: Script, named name: String, at codingPath: [any CodingKey], hints: TypeHints, in tracer: TypeTracer) {
    self.script = script
    self.hints = hints
    self.tracer = tracer
    root = Place(id: "$", name: name, codingPath: codingPath)
  }

  var isStuck: Bool { callCount > Self.callLimit }

  /// A run that has trapped is made again up to its last call, which then throws, to learn the points on its way.
  func run(called name: String, _ read: @escaping (any Decoder) throws -> Any) throws -> Any {
    let decoder = ProbeDecoder(probe: self, place: root)
    let once = { (name: String) throws -> Any in try self.tracer.runner.guarded(name) { try read(decoder) } }
    guard let trap = tracer.runner.trap(called: name) else { return try once(name) }
    lastCall = trap.callCount
    if lastCall > 0 { _ = try? once(name + " again") }
    throw trap
  }

  static func sharingPoint(of place: Place) -> String { place.id + " shared" }

  func note(_ call: String, at place: Place) {
    callCount += 1
    if !isStuck { calls.append("\(place.id) \(call)") }
  }

  func choose(_ kind: Point.Kind, called name: String, at place: Place) -> Int {
    let point = Point(id: "\(place.id) \(name)", kind: kind, place: place)
    if !isStuck { points.append(point) }
    return min(script[point.id] ?? 0, point.answerCount - 1)
  }

  func mismatch(_ type: Any.Type, at place: Place) -> DecodingError {
    let context = DecodingError.Context(codingPath: place.codingPath, debugDescription: "Expected \(type).")
    if case .null = place.content { return .valueNotFound(type, context) }
    return .typeMismatch(type, context)
  }

  func isNull(_ place: Place) -> Bool {
    if place.isOpen, !place.isKnownNotNull {
      if choose(.null, called: "null", at: place) == 1 { place.content = .null } else { place.isKnownNotNull = true }
    }
    if case .null = place.content { return true }
    return false
  }

  func open(_ place: Place, as kind: JSONKind) throws {
    note(kind.rawValue, at: place)
    if place.isOpen, !place.refusedKinds.contains(kind) {
      if choose(.container, called: kind.rawValue, at: place) == 0 {
        place.content = kind == .object ? .object : .array
      } else {
        place.refusedKinds.append(kind)
      }
    }
    switch (place.content, kind) {
    case (.object, .object), (.array, .array): return
    case (.filled(let answer, _), _) where tracer.tree(of: answer)?.kind == kind: shared = shared ?? place
    default: break
    }
    throw mismatch(kind == .object ? [String: Any].self : [Any].self, at: place)
  }

  func decode<Value: Decodable>(_ type: Value.Type, at place: Place) throws -> Value {
    let value = try read(type, at: place)
    guard callCount < lastCall else { throw Unmade() }
    tracer.runner.noteCalls(callCount)
    return value
  }

  private func read<Value: Decodable>(_: Value.Type, at place: Place) throws -> Value {
    let name = tracer.name(of: Value.self)
    note(name, at: place)
    guard !isStuck else { throw Unmade() }
    let isScalar = tracer.isScalar(Value.self)
    switch place.content {
    case .filled(let answer, let type): return try reread(answer, of: type, at: place)
    case .open where isScalar || script[Self.sharingPoint(of: place)] == nil: return try fill(place, called: name)
    default:
      guard !isScalar else { throw mismatch(Value.self, at: place) }
      return try tracer.descending { try Value(from: ProbeDecoder(probe: self, place: place)) }
    }
  }

  private func fill<Value: Decodable>(_ place: Place, called name: String) throws -> Value {
    guard !place.refusedTypes.contains(where: { $0 == Value.self }) else { throw mismatch(Value.self, at: place) }
    let (answers, form) = try tracer.answers(for: Value.self, at: place, hints: hints)
    let chosen = choose(.value(answers), called: name, at: place)
    if answers.isEmpty, script["\(place.id) \(name)"] == nil, let form {
      unmade = unmade ?? (place, form)
      throw Unmade()
    }
    guard chosen < answers.count, let value = answers[chosen].value as? Value else {
      place.refusedTypes.append(Value.self)
      throw mismatch(Value.self, at: place)
    }
    place.content = .filled(answers[chosen], as: Value.self)
    return value
  }

  private func reread<Value: Decodable>(_ answer: Answer, of type: Any.Type, at place: Place) throws -> Value {
    if type == Value.self, let value = answer.value as? Value { return value }
    let tree = tracer.tree(of: answer)
    if let value = tree.flatMap({ tracer.runner.value(of: Value.self, in: $0) }) as? Value { return value }
    if tree?.kind.isContainer == true, !tracer.isScalar(Value.self) { shared = shared ?? place }
    throw mismatch(Value.self, at: place)
  }
}
