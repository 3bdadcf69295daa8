import Foundation

/// A value to answer a failed call with, so that its initializer goes on to the next.
struct StandIn {
  enum Source {
    /// Made from the very value that failed: its good parts, or `"2"` for `2`.
    case repaired
    /// The number or the Boolean that the value plainly means, so that a branch on it is the document's own choice.
    case meant
    case document
    case invented
    /// A string in some common format, for an initializer that checks for one.
    case formatted
    /// Zero, empty or nil. These reveal the most branches, and are the likeliest to trap.
    case blank
  }

  /// Nil answers an optional with nil.
  let value: Any?
  let source: Source

  func cast<Value>(to _: Value.Type) -> Value? {
    guard let value else { return (Value.self as? any OptionalType.Type)?.empty as? Value }
    return value as? Value
  }
}

/// Finds stand-ins: values of the type from the same place in other elements, and failing that, invented ones.
final class StandIns {
  /// Calls that one line of an initializer makes, whichever element it is working on.
  struct Signature: Hashable {
    let owner: ObjectIdentifier?
    let operation: Call.Operation
    let key: String?
    let type: ObjectIdentifier?

    init(_ call: Call) {
      owner = call.site.parent.map { ObjectIdentifier($0.owner) }
      operation = call.operation
      // A dictionary's keys are data, and all come from one line.
      key = call.site.parent?.owner.isDictionary == true ? nil : call.site.key?.stringValue
      type = call.record.map(ObjectIdentifier.init)
    }
  }

  private let session: DecodingSession
  let knowledge: ModelKnowledge
  private var cache: [Signature: [StandIn]] = [:]

  init(session: DecodingSession, knowledge: ModelKnowledge) {
    self.session = session
    self.knowledge = knowledge
  }

  /// The stand-ins for a call, the most faithful first.
  func candidates(for call: Call, repaired: Any?, inInitializerOf owner: TypeRecord) -> [StandIn] {
    let tolerance = knowledge.tolerance(of: owner.type)
    guard tolerance != .none else { return [] }
    guard let record = call.record else {
      let answers = call.operation == .decodeNil || call.operation == .contains ? [false, true] : [false]
      return answers.map { StandIn(value: $0, source: .invented) }
    }
    let own = repaired ?? coerced(call.site.node, to: record)
    let source: StandIn.Source = repaired == nil && record.reading != .string ? .meant : .repaired
    return (own.map { [StandIn(value: $0, source: source)] } ?? [])
      + sharedCandidates(for: call, inInitializerOf: owner)
  }

  func meant(by node: Node, as record: TypeRecord) -> StandIn? {
    record.reading == .string ? nil : coerced(node, to: record).map { StandIn(value: $0, source: .meant) }
  }

  /// Those that do not come of the value that failed, and so serve every row.
  func sharedCandidates(for call: Call, inInitializerOf owner: TypeRecord) -> [StandIn] {
    let tolerance = knowledge.tolerance(of: owner.type)
    guard tolerance != .none, let record = call.record else { return [] }
    let shared =
      cache[Signature(call)]
      ?? session.withSupervisor(nil) {
        gathered(for: call, record, owner: owner, invents: tolerance != .documentValues)
      }
    cache[Signature(call)] = shared
    return shared.filter { ![.blank, .formatted].contains($0.source) || tolerance == .anyValue }
  }

  private func gathered(for call: Call, _ record: TypeRecord, owner: TypeRecord, invents: Bool) -> [StandIn] {
    var candidates = neighbours(of: call).map { StandIn(value: $0, source: .document) }
    if candidates.isEmpty, let example = record.example {
      candidates = [StandIn(value: example.value, source: .document)]
    }
    if invents {
      let factory = StandInFactory(session: session, knowledge: knowledge)
      candidates += factory.values(of: record, tags: knowledge.facts(of: owner.type)?.initializer?.literals ?? [])
    }
    if call.operation == .decodeIfPresent { candidates.append(StandIn(value: nil, source: .invented)) }
    var seen: Set<String> = []
    return candidates.filter { record.reading == .initializer || seen.insert(String(describing: $0.value)).inserted }
  }

  /// Decodes the values at the same path in other elements of the arrays around the call.
  private func neighbours(of call: Call) -> [Any] {
    let document = session.document
    let steps = session.path(of: call.site).steps
    var values: [Any] = []
    var seen: Set<String> = []
    for position in steps.indices.reversed() where steps[position].key == nil {
      guard let array = document.node(at: JSONPath(steps: Array(steps[..<position]))) else { continue }
      for element in document.children(of: array).prefix(200) where values.count < 6 && seen.count < 24 {
        let node = steps[(position + 1)...].reduce(element as Node?) { node, step in
          node.flatMap { document.child(step, of: $0) }
        }
        guard let node, node != call.site.node, let parent = call.site.parent, !document.isNull(node),
          document.successor(of: node).index - node.index < 2000,
          seen.insert(document.preview(node, limit: 80)).inserted
        else { continue }
        // An absent key's path is only a guess at its spelling, and reading another key would hide that it is unread.
        if call.site.node == .absent, let key = call.site.key,
          session.spelledForModels(document.key(of: node)) != key.stringValue
        {
          continue
        }
        let other = Call(operation: .decode, site: Site(parent, call.site.step, node: node), record: call.record)
        if case .decoded(let value) = session.attempt({ try session.repeating(other) }), session.stuckLoop == nil {
          values.append(value)
        }
        session.stuckLoop = nil
      }
    }
    return values
  }

  /// What a scalar of the wrong kind plainly means.
  private func coerced(_ node: Node, to record: TypeRecord) -> Any? {
    let document = session.document
    guard !document.isContainer(node), !document.isNull(node) else { return nil }
    let text = document.string(at: node) ?? document.tokenText(at: node)
    if let type = record.integerType { return Int(text).flatMap { StandInFactory.integer($0, as: type) } }
    switch record.reading {
    case .string: return document.kind(of: node) == .string ? nil : text
    case .double: return NumberLiteral(text)?.floatingPoint(Double.self)
    case .bool: return ["1": true, "true": true, "0": false, "false": false][text]
    default: return nil
    }
  }
}
