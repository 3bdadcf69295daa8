import ExplorerCore
import ExplorerDocuments
import Foundation

/// Says how the patched models encode otherwise than the old ones did.
struct EncodingChanges {
  /// Each kind of fixture may cost a compile.
  private static let sampleLimit: Int = 3

  /// Those of types that are encoded.
  private let proposals: [Proposal]
  /// An encoder that is derived from the decoder would then change with it, as the app's does not.
  private let isDecoderChanged: Bool
  private let before: Trial
  private let after: Trial
  private let fixtures: [OlderSample]

  init(by proposals: [Proposal], before: Trial, after: Trial, fixtures: [OlderSample]) {
    let directory = before.store.directory
    self.proposals = proposals.filter { $0.mayChangeEncoding && !$0.encodableOwners(in: directory).isEmpty }
    isDecoderChanged = proposals.contains(where: \.isOfDecoder)
    self.before = before
    self.after = after
    self.fixtures = fixtures
  }

  /// The tests that may compare what is now encoded otherwise.
  func affectedTests() throws -> [SourceLocation] {
    guard !proposals.isEmpty else { return [] }
    let directory = before.store.directory
    let places = try EncodingAssertions(of: proposals.flatMap { $0.encodableOwners(in: directory) }, in: directory)
      .places()
    return try places.isEmpty || sentences().isEmpty ? [] : places
  }

  func sentences() throws -> [String] {
    guard !proposals.isEmpty else { return [] }
    let request = before.request
    let passing = request.samples.indices.filter { before.outcomes[$0].decodes && request.samples[$0].selection == nil }
    let samples =
      passing.map { (request.samples[$0].document.source.name, request.samples[$0]) }
      + fixtures.filter { $0.type == request.type }.map { ($0.name, $0.input) }
    for (name, input) in samples.prefix(Self.sampleLimit) {
      guard let old = try encoded(input, in: before), let new = try encoded(input, in: after) else { break }
      var comparison = Comparison(before: old, after: new)
      comparison.compare(old.root, new.root)
      let changes = comparison.changes.map { change in
        let value = { (document: Document) in
          document.node(at: change.path).map { document.printed($0).abridged(to: 40) } ?? "nothing"
        }
        return "\(change.path) was \(value(old)), and is \(value(new))"
      }
      guard changes.isEmpty else {
        return ["\(request.type) now encodes differently: when \(name) is written back, \(changes.listed(limit: 3))"]
      }
    }
    // With no document that the old models read, there is nothing to compare.
    let subjects = proposals.filter(\.surelyChangesEncoding).map(\.subject).uniqued()
    return subjects.isEmpty
      ? [] : ["the patch also changes how \(subjects.listed(limit: 4)) \(subjects.count == 1 ? "is" : "are") encoded"]
  }

  /// Nil if the type cannot be encoded, or not here.
  private func encoded(_ input: DecodeRequest.Input, in trial: Trial) throws -> Document? {
    var task = EncodeTask(value: .type(trial.request.type, members: []))
    task.options.sortsKeys = true
    let forJSON: EncodeTask.Encoder = isDecoderChanged ? .plain(.jsonEncoder) : .derived
    task.encoder = input.document.isPropertyList ? .plain(.propertyListEncoder) : forJSON
    var job = Job(
      task: .encode(task), level: input.level,
      settings: trial.draft.settings,
      decoder: trial.draft.decoder)
    job.isDecoderFinal = true
    let result = try? trial.store.run(job, on: input.document)
    try trial.store.activity.check()
    return result?.encoding.flatMap { try? Document.encoded(Data($0.text.utf8), activity: trial.store.activity) }
  }
}

extension Proposal {
  fileprivate func encodableOwners(in directory: ModelDirectory) -> [DeclaredType] {
    directory.candidates(for: target?.type ?? subject).filter { directory.conforms($0, to: "Encodable") }
  }

  fileprivate var mayChangeEncoding: Bool { surelyChangesEncoding || remedy.changesType }

  /// A wider number, and an enum that holds either form, write what was written before.
  fileprivate var surelyChangesEncoding: Bool {
    switch remedy {
    case .read(let reading):
      reading.changesKeys
        || reading.changes.contains { $0.isDeclaredFormUnseen || ($0.newType != nil && !$0.forms.isEmpty) }
    case .addCases(let addition): addition.changesRawValue
    case .giveRawType, .conformKeyType, .readPositions, .switchOnTag: true
    case .setStrategy, .readDatesEverywhere, .correctFormatter, .addWrapperOverload, .decodeEnvelope, .addTag,
      .guardContainer,
      .readProperties, .stepOverElement, .peekOnCopy, .readOwnKey, .encode:
      false
    }
  }
}
