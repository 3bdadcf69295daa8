/// The remedy for a nested container that may be null or absent: it is opened only if there is one.
struct ContainerGuard {
  private typealias Change = (range: Range<Int>, text: String)

  private let facts: TypeFacts
  private let read: InitializerFacts.Read
  private let key: String
  private let opening: InitializerFacts.Opening
  private let jsonKey: String

  /// Nil unless the fault is in a call that opens a container by its key.
  init?(_ context: FaultContext) {
    guard !context.isElement, context.types.isEmpty, let facts = context.ownerFacts, let read = context.read,
      let key = read.key, let opening = read.opening
    else { return nil }
    self.facts = facts
    self.read = read
    self.key = key
    self.opening = opening
    jsonKey = context.key?.stringValue ?? key
  }

  func plan(mayChangeTypes: Bool) -> RemedyPlan? {
    guard uses.allSatisfy(takesNil), requiredProperties.isEmpty || mayChangeTypes else { return nil }
    return RemedyPlan(remedy: .guardContainer(key: jsonKey), edits: requiredProperties.map(makingOptional) + statements)
  }

  /// An opening, and those of the containers that are opened on its own, at any depth.
  private func openings(from opening: InitializerFacts.Opening) -> [InitializerFacts.Opening] {
    guard case .named(let uses) = opening else { return [opening] }
    let inner = uses.compactMap { facts.read(at: $0)?.opening }.filter { $0 != opening }
    return [opening] + inner.flatMap(openings)
  }

  private var uses: [SourceSpan] {
    openings(from: opening).flatMap { if case .named(let uses) = $0 { uses } else { [SourceSpan]() } }
  }

  private func takesNil(_ use: SourceSpan) -> Bool {
    guard let read = facts.read(at: use) else { return false }
    return read.property != nil || read.opening != nil || read.mayGiveNil || read.method == "decodeIfPresent"
  }

  /// Those that get nil once the container may be absent, and that are not optional.
  private var requiredProperties: [TypeFacts.Property] {
    let chained = openings(from: opening).map { if case .chained(_, _, let name) = $0 { name } else { String?.none } }
    let names = chained + uses.compactMap(facts.read(at:)).filter { !$0.mayGiveNil }.map(\.property)
    return facts.properties.filter { !$0.swiftType.isOptional && names.contains($0.name) }
  }

  private func makingOptional(_ property: TypeFacts.Property) -> SwiftEdit {
    let part = property.keyword.part
    let type = (property.typeRange.isEmpty ? ": " : "") + property.swiftType.asOptional.description
    return SwiftEdit(rewriting: part, at: .declaration(part, type: facts.name), [(property.typeRange, type)])
  }

  private var statements: [SwiftEdit] {
    switch opening {
    case .guarded(let test):
      return [.rewriting(test, to: "\(test.text), try !\(read.container).decodeNil(forKey: \(key))")]
    case .chained(let whole, let method, let property):
      return [edit(of: whole.part, guarding(whole) + loosening(method, for: property))]
    case .named:
      return [edit(of: read.call.part, guarding(read.call))]
        + uses.map { use in
          let read = facts.read(at: use).flatMap { $0.mayGiveNil ? nil : $0 }
          let loosened = read.map { loosening($0.methodSpan, for: $0.property) } ?? []
          return edit(of: use.part, [(use.range, use.text + "?")] + loosened)
        }
    }
  }

  private func guarding(_ expression: SourceSpan) -> [Change] {
    let (start, end) = (expression.range.lowerBound, expression.range.upperBound)
    // New code loses the blanks that it starts with, so this starts with the call's last bracket.
    return [(start..<start, "\(read.hasValue) ? "), (end - 1..<end, "\(expression.text.suffix(1)) : nil")]
  }

  /// A hand-written `encode(to:)` goes on writing the container, with nil in it, and that must be read back.
  private func loosening(_ method: SourceSpan, for property: String?) -> [Change] {
    facts.writesEncoding && property != nil && method.text == "decode" ? [(method.range, "decodeIfPresent")] : []
  }

  private func edit(of part: SourcePart, _ changes: [Change]) -> SwiftEdit {
    SwiftEdit(rewriting: part, at: .statement(part), changes)
  }
}
