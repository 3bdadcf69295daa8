/// Everything that the decoders and containers of one decode share, and what they saw along the way.
package final class DecodingSession {
  /// A value that decoded, and deserves a second look.
  struct Suspect {
    enum Reading {
      case real(Double, isFloat: Bool)
      case date(secondsSince1970: Double)
      case newerISODate
      case url
      /// A number that we read, and that Foundation refuses or crashes on.
      case refusedNumber(crashes: Bool)
      /// An enum that chose an alternative, and read nothing for it.
      case emptyChoice(Any)
    }

    let site: Site
    let reading: Reading
  }

  /// An unkeyed container that an initializer keeps looking at without moving on.
  struct StuckLoop {
    let element: Site
    /// The error that it swallows each time round.
    let swallowed: Failure?
    /// Whether each round is a deeper call, so that the stack would overflow.
    let isRecursive: Bool
  }

  /// What a session is made with, and keeps to its end.
  struct Configuration {
    var options: DecodingOptions
    /// Elements and entries that a lossy decode leaves out, by the container that holds them.
    var hidden: [Node: Set<Node>] = [:]
    /// How many children of each container are visible. `match` looks at a sample of a large document.
    var childLimit: Int = .max
    /// Values whose initializer trapped in an earlier run, with the trap's message. They throw instead.
    var traps: [Node: Trap] = [:]
    var holes: HoleLog?
  }

  package let document: Document
  package let options: DecodingOptions
  let propertyList: PropertyList?
  let isOpenStep: Bool
  package let reader: QuickReader
  let makers: ContainerMakers
  package let activity: Activity
  package let usesDefaultKeys: Bool
  @exclusivity(unchecked) package var types: TypeTable
  @exclusivity(unchecked) var snakeCaseKeys: SnakeCaseCache = SnakeCaseCache()

  private(set) lazy var dateRecogniser: DateRecogniser = DateRecogniser(on: options.system)

  /// What models get. A search for more faults gives them another, so that its guesses leave no trace in this one.
  var userInfo: [CodingUserInfoKey: Any]

  private let traps: [Node: Trap]
  let hasTraps: Bool
  let holes: HoleLog?
  let hidden: [Node: Set<Node>]
  let childLimit: Int

  /// Set while calls are being recorded or replayed; nil on the fast path.
  @exclusivity(unchecked) private(set) var supervisor: (any CallSupervisor)? {
    didSet { reader.state.pointee.isSupervised = supervisor != nil }
  }
  /// Set to let a dictionary see one of its entries only.
  @exclusivity(unchecked) private(set) var soleMember: (object: Node, member: Member)? {
    didSet { noteVisibility() }
  }
  /// Whether the decode as the app would make it is over, and what runs now is our own search.
  var isPastPlainDecode: Bool = false

  /// The failed calls of the initializers that are running, outermost first.
  @exclusivity(unchecked) package var failures: [Failure] = [] {
    didSet { reader.state.pointee.failureCount = failures.count }
  }
  /// Failed calls whose initializer returned all the same.
  @exclusivity(unchecked) var swallowed: [Failure] = [] {
    didSet { reader.state.pointee.swallowedCount = swallowed.count }
  }
  @exclusivity(unchecked) var suspects: [Suspect] = [] {
    didSet { reader.state.pointee.suspectCount = suspects.count }
  }
  @exclusivity(unchecked) var stuckLoop: StuckLoop?
  /// How deep the stack was when a cursor began to look stuck.
  var stackDepthAtFirstPoll: Int = 0

  init(document: Document, configuration: Configuration, activity: Activity) throws(RequestError) {
    self.document = document
    self.activity = activity
    options = document.isPropertyList ? configuration.options.withoutStrategies : configuration.options
    propertyList = document.recipe.propertyList
    isOpenStep = propertyList?.format == .openStep
    userInfo = options.userInfo
    hidden = configuration.hidden
    childLimit = configuration.childLimit
    traps = configuration.traps
    hasTraps = !traps.isEmpty
    holes = configuration.holes
    let marks = try ReadMarks(for: document, activity: activity)
    makers = ContainerMakers()
    let state = UnsafeMutablePointer<QuickReader.State>.allocate(capacity: 1)
    state.initialize(to: QuickReader.State())
    reader = QuickReader(
      tape: document.tape, marks: marks, state: state, vitals: activity.vitals, allowsJSON5: options.allowsJSON5,
      areStringsText: propertyList?.natives.isEmpty ?? true)
    usesDefaultKeys = options.usesDefaultKeys
    types = TypeTable(convertsKeys: !options.usesDefaultKeys)
    noteVisibility()
  }

  /// Runs some code under another supervisor, or under none.
  func withSupervisor<Value>(_ inner: (any CallSupervisor)?, _ body: () throws -> Value) rethrows -> Value {
    let outer = supervisor
    supervisor = inner
    defer { supervisor = outer }
    return try body()
  }

  /// Runs some code with only one entry of an object in sight.
  func withSoleMember<Value>(_ member: Member, of object: Node, _ body: () -> Value) -> Value {
    let outer = soleMember
    soleMember = (object, member)
    defer { soleMember = outer }
    return body()
  }

  /// The trap that a value's initializer is to throw in place of running.
  func trap(at node: Node) -> Trap? { traps[node].flatMap { isPastPlainDecode || $0.isInPlainDecode ? $0 : nil } }

  private func noteVisibility() {
    reader.state.pointee.showsKeysAsWritten = usesDefaultKeys && hidden.isEmpty && soleMember == nil
  }

  deinit {
    marks.deallocate()
    reader.state.deallocate()
    makers.deallocate()
  }

  package var marks: ReadMarks { reader.marks }
  package var vitals: UnsafeMutablePointer<Activity.Vitals> { reader.vitals }
  var allowsJSON5: Bool { reader.allowsJSON5 }
  package var readCount: Int { reader.state.pointee.readCount }

  var frameStart: Int {
    get { reader.state.pointee.frameStart }
    set { reader.state.pointee.frameStart = newValue }
  }

  /// A decoder at a path that no model walked to, with the coding path that one would have had.
  package func decoder(at path: JSONPath) -> DocumentDecoder {
    var site = Site(root: document.root, owner: types.record(for: Void.self))
    for step in path.steps {
      let node = document.child(step, of: site.node) ?? .absent
      switch step {
      case .index(let index): site = Site(site, .index(index), node: node)
      case .key(let key): site = Site(site, .key(AnyKey(convertedKey(key, in: site))), node: node)
      }
    }
    return DocumentDecoder(session: self, site: site)
  }

  /// A document's key as the key strategy shows it to a model.
  func convertedKey(_ key: String, in object: Site) -> String {
    switch options.keys {
    case .convertFromSnakeCase: SnakeCase.camelCased(key)
    case .custom(let convert): convert(object.codingPath + [AnyKey(key)]).stringValue
    default: key
    }
  }

  /// The same where the object's path does not matter.
  func spelledForModels(_ key: String) -> String { options.convertsSnakeCase ? SnakeCase.camelCased(key) : key }

  @inline(never) func noteEmptyChoice(_ value: Any, at site: Site) {
    guard document.kind(of: site.node) == .object, document.count(of: site.node) > 0 else { return }
    suspects.append(Suspect(site: site, reading: .emptyChoice(value)))
  }

  /// The true path of a site, in the document's own keys. An absent key is spelled as the document would have it.
  package func path(of site: Site) -> JSONPath {
    let absent = site.ancestry.prefix { $0.node == .absent }.compactMap { site -> JSONPath.Step? in
      if case .index(let index) = site.step { return .index(index) }
      return site.key.map { .key(options.convertsSnakeCase ? SnakeCase.snakeCased($0.stringValue) : $0.stringValue) }
    }
    return JSONPath(steps: document.path(to: site.anchor).steps + absent.reversed())
  }

  @inline(__always) func noteRead(_ node: Node) {
    reader.noteRead(node)
    if _slowPath(reader.hasOwnFailures) { forgiveFailures(at: node) }
  }

  /// A failed read followed by a good read of the same value is a deliberate fallback.
  @inline(never) func forgiveFailures(at node: Node) {
    while failures.count > frameStart, failures[failures.count - 1].call.site.node == node { failures.removeLast() }
  }

  /// Records a refusal, and returns the error to throw for it.
  @inline(never) func refuse(_ call: Call, _ refusal: Refusal, current: Site) -> any Error {
    let inOpenStep = isOpenStep ? refusal.errorInOpenStep(of: call) : nil
    let error = inOpenStep ?? refusal.error(at: call.site, current: current, in: document)
    if case .missingKey = refusal, let key = call.site.key { call.site.parent?.owner.noteMissed(key.stringValue) }
    record(Failure(call, error: error, cause: .refusal(refusal)))
    return error
  }

  package func record(_ failure: Failure) {
    failure.moment = readCount
    marks.noteTouched(failure.call.site.node)
    vitals.pointee.node = failure.call.site.anchor.index
    // A loop that retries one call must not pile up failures.
    let repeated = failures[frameStart...].suffix(8).firstIndex {
      $0.call.site.node == failure.call.site.node && $0.call.site.node != .absent
        && $0.call.record === failure.call.record
        && $0.call.operation == failure.call.operation
    }
    if let repeated { failures[repeated] = failure } else { failures.append(failure) }
  }
}
