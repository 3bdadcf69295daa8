import ExplorerCore
import ExplorerDocuments
import Foundation

/// Traces a type, makes documents from its schema, and keeps those that really decode.
struct ExampleRun {
  private let type: any Decodable.Type
  private let task: ExampleTask
  private let jobRunner: JobRunner
  private let runner: ExampleRunner
  private var maker: DocumentMaker
  private var examples: Examples = Examples()

  init(_ task: ExampleTask, of type: any Decodable.Type, by jobRunner: JobRunner, for job: Job, isPropertyList: Bool)
    throws
  {
    self.type = type
    self.task = task
    self.jobRunner = jobRunner
    runner = ExampleRunner(jobRunner, job: job, isPropertyList: isPropertyList)
    let isSaved = if case .saved = task.wish { true } else { false }
    maker = DocumentMaker(
      try TypeTracer(runner: runner, seeds: task.seeds, triesUnusualValues: isSaved, budget: task.attemptBudget)
        .schema(of: type))
    maker.changesRepeatsTogether = isSaved
    examples.isPropertyList = isPropertyList
  }

  mutating func run() throws -> JobResult {
    let canMake = maker.canMake(maker.schema.root)
    examples.gaps = maker.gaps.filter { !$0.gap.isRecursion || !canMake }.map {
      Examples.Gap(path: $0.path, cause: $0.gap)
    }
    switch task.wish {
    case .schema: examples.schema = maker.schema
    case .full: try open(full())
    case .minimal: try open(minimal())
    case .each: try open(each())
    case .saved(let encoder): try save(with: encoder)
    }
    var result = JobResult(examples: examples)
    result.outcome.reachedHoles = examples.gaps.compactMap { gap in
      gap.cause.hole.map { ReachedHole(hole: $0, path: gap.path) }
    }
    return result
  }

  private mutating func open(_ tree: JSONTree?) throws {
    examples.document = try tree.map { PackedDocument(try document($0)) }
  }

  private func document(_ tree: JSONTree) throws -> Document {
    try tree.document(isPropertyList: runner.isPropertyList)
  }
  private func decodes(_ tree: JSONTree) -> Bool { runner.value(of: type, in: tree) != nil }

  private func witnesses(_ changes: DocumentMaker.Witness.Change...) throws -> [DocumentMaker.Witness] {
    try maker.witnesses(with: changes, activity: runner.activity)
  }

  /// Values that each pass their own initializer may still be refused together.
  private mutating func value(in witness: DocumentMaker.Witness) throws -> Any? {
    do {
      return try runner.decode(type, from: document(witness.tree)).value
    } catch {
      try runner.activity.check()
      guard witness.change == .full || witness.change == .branch else { return nil }
      note(Schema.Gap(error, of: task.type.description, at: nil), at: witness.path)
      return nil
    }
  }

  private mutating func note(_ gap: Schema.Gap, at path: JSONPath) {
    if !examples.gaps.contains(where: { $0.cause == gap }) {
      examples.gaps.append(Examples.Gap(path: path, cause: gap))
    }
  }

  private mutating func full() throws -> JSONTree? {
    guard let first = try witnesses().first else { return nil }
    if try value(in: first) != nil { return first.tree }
    return try (witnesses(.branch, .absent, .null).map(\.tree) + [maker.minimal].compactMap { $0 }).first(
      where: decodes)
  }

  /// Where one of two keys must be there, each is optional by itself.
  private mutating func minimal() throws -> JSONTree? {
    if let smallest = maker.minimal, decodes(smallest) {
      examples.gaps = []
      return smallest
    }
    guard var tree = try full() else { return nil }
    for witness in try witnesses(.absent, .bare) where witness.change != .full {
      var leaner = tree
      leaner[witness.path.steps] = witness.tree[witness.path.steps].flatMap {
        $0.kind == .array ? $0 : tree[witness.path.steps]
      }
      if leaner != tree, decodes(leaner) { tree = leaner }
    }
    return tree
  }

  private mutating func each() throws -> JSONTree? {
    let trees = try witnesses(.branch).filter { try value(in: $0) != nil }.map(\.tree)
    return trees.isEmpty ? nil : .array(trees.uniqued())
  }

  // MARK: What a revision saves

  private mutating func save(with source: EncodeTask.Encoder?) throws {
    var notes: [String] = []
    runner.holes?.isOutsideDecoding = true
    let encoder = try source.map { try FoundationEncoder($0, beside: runner.options, in: jobRunner, notes: &notes) }
    runner.holes?.isOutsideDecoding = false
    let made = try witnesses(.branch, .null, .bare, .unusual)
    if made.count == DocumentMaker.witnessLimit {
      note(Schema.Gap("\(task.type) has more than \(made.count.grouped) branches"), at: .root)
    }
    let given = task.seeds.values(under: "").compactMap { tree in runner.value(of: type, in: tree).map { (tree, $0) } }
    var written: Set<Data> = []
    for (tree, value) in given { try save(value, from: tree, isBare: false, with: encoder, unlessIn: &written) }
    for witness in made {
      guard let value = try value(in: witness) else { continue }
      let isBare = witness.change == .bare || witness.change == .null
      try save(value, from: witness.tree, isBare: isBare, with: encoder, unlessIn: &written)
    }
    if !examples.saved.isEmpty { examples.gaps = examples.gaps.filter { $0.cause != unreadable } }
  }

  /// What a revision cannot read itself is no loss of the next one's.
  private var unreadable: Schema.Gap { Schema.Gap("\(task.type) does not read what it writes itself") }

  private mutating func save(
    _ value: Any, from tree: JSONTree, isBare: Bool, with encoder: FoundationEncoder?, unlessIn written: inout Set<Data>
  ) throws {
    let source = try document(tree)
    var saved = source
    if let encoder, let value = value as? any Encodable {
      var options = EncodingOptions()
      (options.isPretty, options.sortsKeys) = (true, true)
      do {
        let data = try runner.guarded("encoding \(source.source.buffer.bytes.stableHash)") {
          runner.holes?.isOutsideDecoding = true
          defer { runner.holes?.isOutsideDecoding = false }
          return try encoder.encode(value, with: options, keepsFormatting: true)
        }
        saved = try Document.encoded(data, activity: runner.activity)
      } catch {
        // A value that cannot be encoded is never saved.
        return note(unreadable, at: .root)
      }
    }
    guard written.insert(saved.source.buffer.data()).inserted else { return }
    guard let (read, outcome) = try? runner.decode(type, from: saved) else { return note(unreadable, at: .root) }
    let snapshot = encoder.map { _ in Snapshot(read, again: try? runner.decode(type, from: saved).value) }
    examples.saved.append(
      Examples.Saved(
        document: PackedDocument(saved), value: snapshot, unread: outcome().unread.map(\.pattern), isBare: isBare))
  }
}
