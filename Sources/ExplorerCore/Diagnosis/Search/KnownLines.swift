/// What replays have shown of each initializer's calls, so that later rows need only one run.
final class KnownLines {
  /// One call, as it follows those before it.
  final class Line {
    fileprivate let operation: Call.Operation?
    fileprivate let record: TypeRecord?
    fileprivate let key: String?
    private var next: [Line] = []
    /// The kinds of error that the initializer lets escape from it.
    fileprivate(set) var escaping: [FaultKind] = []
    /// Whether the calls after it are the same whatever stands in for it.
    fileprivate(set) var isIndifferent: Bool = false
    /// Whether a replay has ended here, with nothing in doubt.
    fileprivate(set) var isEnd: Bool = false

    fileprivate init(_ call: Call?) {
      operation = call?.operation
      record = call?.record
      key = call?.site.key?.stringValue
    }

    func following(_ call: Call) -> Line? {
      let key = call.site.key?.stringValue
      for line in next where line.operation == call.operation && line.record === call.record && line.key == key {
        return line
      }
      return nil
    }

    fileprivate func adding(_ call: Call) -> Line {
      if let known = following(call) { return known }
      next.append(Line(call))
      return next[next.count - 1]
    }
  }

  /// A longer run is a loop, whose calls the next row will not repeat.
  static let callLimit: Int = 400

  private var starts: [ObjectIdentifier: Line] = [:]

  func start(of type: TypeRecord) -> Line? { starts[ObjectIdentifier(type)] }

  /// `escape` tells what became of a call that was answered with a stand-in.
  func learn(_ calls: [Call], of type: TypeRecord, escape: (Call) -> (kind: FaultKind, wasVaried: Bool)?) {
    var line = start(of: type) ?? Line(nil)
    starts[ObjectIdentifier(type)] = line
    for call in calls {
      line = line.adding(call)
      guard let (kind, wasVaried) = escape(call) else { continue }
      if !line.escaping.contains(kind) { line.escaping.append(kind) }
      line.isIndifferent = line.isIndifferent || wasVaried
    }
    line.isEnd = true
  }
}
