import ExplorerCore
import ExplorerSyntax

/// What has become of `--test`.
package enum AddedTest {
  /// `kept` are the places at which its sample has a value of the original's.
  case added(file: String, kept: [String])
  case leftOut(because: String)
}

/// The text that a test decodes.
package struct TestSample {
  let text: String
  let isPropertyList: Bool

  package init(_ text: String, isPropertyList: Bool) {
    self.text = text
    self.isPropertyList = isPropertyList
  }
}

extension Mending {
  /// Puts a test into the patch, unless the compiler refuses it.
  package mutating func addTest(
    decoding sample: TestSample, as type: TypeExpression, keeping kept: [String], at place: TestPlace,
    in store: ModelStore
  ) throws {
    var texts = try last.draft.finishedTexts
    let topic = edits.count == 1 && !edits[0].isOfDecoder ? edits[0].subject.lastName : nil
    let writer = try TestWriter(at: place, for: last)
    let text = try writer.text(decoding: sample, as: type, about: topic)
    let difference = LineDifference(
      from: try place.existing.map { try last.draft.file(named: $0.name).text } ?? "", to: text)
    texts[place.name] = text
    let check = try SourceCheck(of: place.module, seeing: place.home, in: store)
    let added = SwiftFile(name: place.name, text: text).tokens.filter { difference.insertedLines.contains($0.line - 1) }
    let result = try check.run(on: [SourceCheck.Subject(file: place.name, focus: added)], with: texts)
    let errors = result.errors.filter { $0.file == place.name && difference.insertedLines.contains($0.line - 1) }
    // A name may be missing only on this system, unless it is one of those that a decoder was respelled with.
    let mayCompileElsewhere = errors.contains { $0.missingName != nil } && writer.decoder?.isRespelled != true
    if let error = errors.first, !mayCompileElsewhere {
      test = .leftOut(because: "it would not compile: \(error.text)")
      return
    }
    if !errors.isEmpty || !result.finished.contains(place.name) {
      doubts.append(.uncompiledTest)
      cautions.append("the test could not be compiled here" + (errors.first.map { ": " + $0.text } ?? ""))
    }
    patch =
      place.existing == nil
      ? patch.creating(place.name, at: place.path, text: text)
      : try Patch(texts: texts, in: last.draft.original)
    test = .added(file: place.name, kept: kept)
  }
}
