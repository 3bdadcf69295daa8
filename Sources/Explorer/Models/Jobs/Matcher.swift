import ExplorerCore

/// Ranks the known types by how well they fit a value.
package struct Matcher {
  let runner: JobRunner
  let job: Job

  /// Hundreds of types are tried, so each sees only the start of a long array.
  package static let sampleSize: Int = 200

  private var document: Document { runner.document }

  package func run() throws -> JobResult {
    let node = document.node(at: job.level.path) ?? .absent
    var isSampled = false
    let total = countScalars(in: node, isSampled: &isSampled) { _ in true }
    var fits: [TypeFit] = []
    for family in candidates(for: node) {
      let tried = try family.compactMap { try fit(of: $0, at: node, total: total, limit: Self.sampleSize) }
      if let best = tried.max(by: { Self.score($0) < Self.score($1) }),
        best.readCount > 0 || (total == 0 && best.faultCount == 0)
      {
        fits.append(best)
      }
    }
    // A type is only said to fit once it has decoded all of the value.
    for (index, sampled) in fits.enumerated()
    where isSampled && sampled.faultCount == 0 && sampled.readCount * 2 > total {
      let whole = try fit(of: TypeParser.parse(sampled.type), at: node, total: total, limit: .max)
      fits[index].faultCount = whole?.faultCount ?? 1
      fits[index].obstacle = whole?.obstacle
    }
    let ranked = fits.enumerated().sorted { (Self.score($1.element), $0.offset) < (Self.score($0.element), $1.offset) }
    return JobResult(fits: ranked.map(\.element), isSampled: isSampled)
  }

  private static func score(_ fit: TypeFit) -> Double {
    let read = Double(fit.readCount)
    let faults = Double(fit.faultCount)
    let share = (read + 0.01) / Double(max(fit.totalCount, 1))
    if faults > 0 { return share * (0.7 * read / (read + faults)) }
    return fit.isIncomplete ? share * 0.9 : share
  }

  /// Each family is one generic type with different arguments, of which only the best is listed.
  private func candidates(for node: Node) -> [[TypeExpression]] {
    let catalogue = runner.catalogue
    let arity = { (name: String) in catalogue.facts(named: name)?.genericParameters.count ?? 0 }
    let standard = ["String", "Int", "Double", "Bool", "UUID", "Date"].map { TypeExpression(name: $0) }
    let plain = catalogue.names.filter { arity($0) == 0 }.map { TypeExpression(name: $0) }
    let generic = catalogue.names.filter { arity($0) == 1 && ($0 != "LossyArray" || catalogue.isModel($0)) }
    let arguments = plain + standard
    var families = (document.isContainer(node) ? plain : standard + plain).map { [$0] }
    if document.kind(of: node) == .array { families += (standard + plain).map { [.array($0)] } }
    if document.isContainer(node) {
      families += generic.map { name in
        (arguments + arguments.map(TypeExpression.array)).map { TypeExpression(name: name, $0) }
      }
    }
    if document.kind(of: node) == .object,
      Set(document.children(of: node).prefix(50).map(document.kind(of:))) == [.object], document.count(of: node) > 2
    {
      families.append(plain.map { .dictionary(key: TypeExpression(name: "String"), $0) })
    }
    return families
  }

  private func fit(of expression: TypeExpression, at node: Node, total: Int, limit: Int) throws -> TypeFit? {
    let identifier = expression.description.stableHash
    guard !job.precautions.trappedCandidates.contains(identifier),
      let type = try? runner.catalogue.resolve(expression).type
    else { return nil }
    runner.page?.pointee.candidate = identifier
    var subject = DecodeSubject(type, at: job.level.path, in: document)
    subject.childLimit = limit
    let decodeRun = runner.decodeRun(of: subject, for: job)
    let pass = try decodeRun.passes.pass()
    var isSampled = false
    let read = countScalars(in: node, isSampled: &isSampled) { pass.session.marks[$0].isRead }
    return TypeFit(
      type: expression.description, faultCount: pass.faults.count + pass.syntaxFaults.count, readCount: read,
      totalCount: total,
      obstacle: read == 0
        ? nil : decodeRun.firstFault(of: pass),
      isIncomplete: !pass.reaches.isEmpty)
  }

  private func countScalars(in node: Node, isSampled: inout Bool, where isCounted: (Node) -> Bool) -> Int {
    guard document.isContainer(node) else { return isCounted(node) ? 1 : 0 }
    let limit = document.kind(of: node) == .array ? Self.sampleSize : Self.sampleSize * 5
    isSampled = isSampled || document.count(of: node) > limit
    return document.children(of: node).prefix(limit).reduce(0) {
      $0 + countScalars(in: $1, isSampled: &isSampled, where: isCounted)
    }
  }
}

/// How well one type fits a value.
package struct TypeFit: Codable, Equatable, Sendable {
  package var type: String
  package var faultCount: Int
  /// How many of the value's scalars the type read, and how many there are.
  package var readCount: Int
  package var totalCount: Int
  package var obstacle: Finding?
  /// Whether it reached code that could not be compiled.
  package var isIncomplete: Bool = false
}
