import ExplorerCore
import ExplorerDocuments
import Foundation

/// Comes by a value, has Foundation encode it, and compares the result with the document or with an example.
struct EncodeRun {
  private static let surveyedValueLimit: Int = 2000

  let runner: JobRunner
  let job: Job
  let task: EncodeTask

  private var activity: Activity { runner.activity }
  private var decoding: DecodingOptions { DecodingOptions(runner.decoder ?? JSONDecoder(), overriddenBy: job.settings) }
  private var start: Node { runner.document.node(at: job.level.path) ?? .absent }

  /// Nil for a type that has to be decoded.
  func runWithoutDecoding() throws -> JobResult? {
    switch task.value {
    case .expression(let text): return try run(on: runner.evaluate(text) as Any?, isOfDocument: false)
    case .type(let expression, _):
      guard let type = try runner.catalogue.resolveIfOnlyEncodable(expression) else { return nil }
      do {
        let filler = Filler(from: runner.document, catalogue: runner.catalogue, decoding: decoding)
        var result = try run(on: filler.value(of: type, at: start), isOfDocument: true)
        result.remarks = ["\(expression) is only Encodable, so its stored properties are filled from the document"]
        return result
      } catch let gap as Filler.Gap {
        return JobResult(unfilled: gap.reason)
      }
    }
  }

  func run(decoding type: any Decodable.Type) throws -> JobResult {
    guard case .type(let expression, let members) = task.value else { return JobResult() }
    guard type is any Encodable.Type || !members.isEmpty else {
      throw RequestError.notEncodable(expression.description)
    }
    let decodeRun = runner.decodeRun(of: type, for: job)
    let pass = try decodeRun.passes.pass()
    guard pass.succeeded, let whole = pass.value else { return JobResult(outcome: try decodeRun.run().outcome) }
    var result = try run(on: ValueMember.value(at: members, in: whole), isOfDocument: members.isEmpty, decodedAs: type)
    if task.example == nil, !runner.catalogue.formatters.isEmpty || job.settings.dates != nil {
      result.outcome.warnings += decodeRun.outcome(of: pass).warnings.filter { $0.code == .datePattern }
    }
    return result
  }

  private func run(on made: Any?, isOfDocument: Bool, decodedAs type: (any Decodable.Type)? = nil) throws -> JobResult {
    runner.holes?.isOutsideDecoding = true
    guard let made else { return JobResult() }
    guard let value = made as? any Encodable else { throw RequestError.notEncodable(ValueType(of: made).name) }
    var encoding = Encoding()
    let encoder = try encoder(task.encoder, notes: &encoding.notes)
    let isGuessed = !encoding.notes.isEmpty
    var result = JobResult(valueType: ValueType(of: made))
    result.usedTypes = Self.typeNames(in: made)
    if let rival = task.rival {
      encoding.rivalDifference = try difference(
        of: value, by: self.encoder(rival, notes: &encoding.notes), from: encoder)
      result.encoding = encoding
      return result
    }
    let example = try task.example?.document()
    let wanted =
      example.map { Wanted(document: $0, root: $0.root, isExample: true) }
      ?? Wanted(document: runner.document, root: start)
    let explainer = EncodingExplainer(of: value, by: encoder, against: wanted, for: task, in: runner)
    let data: Data
    do {
      data = try encoder.encode(value, with: task.options, keepsFormatting: task.keepsFormatting)
    } catch EncodingError.invalidValue(let refused, let context) {
      result.outcome = explainer.outcome(ofRefusing: refused, in: context)
      return result
    }
    let written =
      isOfDocument || example != nil || encoder.json == nil ? try? Document.encoded(data, activity: activity) : nil
    show(data, written, in: &encoding)
    if let written, isOfDocument || example != nil {
      let comparison = explainer.comparison(with: written)
      if example == nil { encoding.changes = comparison.changes }
      // JSON that is written as a property list is meant to come out otherwise.
      if example != nil || written.isPropertyList == wanted.document.isPropertyList {
        (encoding.differences, result.outcome.unchecked) = explainer.findings(for: comparison)
      }
      // Where the encoder's strategies are only our guess, a mismatch would not be the model's.
      if let type, example == nil, !isGuessed, !written.isPropertyList, !comparison.differences.isEmpty {
        result.outcome.warnings = try mismatch(in: written, as: type, besides: encoding.differences)
      }
    }
    try activity.check()
    result.encoding = encoding
    return result
  }

  /// Of a large value, those that are nearest to its root.
  private static func typeNames(in value: Any) -> [String] {
    var values = [value]
    var names: Set<String> = []
    var next = 0
    while next < min(values.count, surveyedValueLimit) {
      for mirror in sequence(first: Mirror(reflecting: values[next]), next: \.superclassMirror) {
        names.insert(TypeName(mirror.subjectType).base)
        values += mirror.children.prefix(surveyedValueLimit / 10).map(\.value)
      }
      next += 1
    }
    return names.sorted()
  }

  private func encoder(_ source: EncodeTask.Encoder, notes: inout [String]) throws -> FoundationEncoder {
    try FoundationEncoder(source, beside: decoding, in: runner, notes: &notes)
  }

  private func show(_ data: Data, _ written: Document?, in encoding: inout Encoding) {
    encoding.isPropertyList = written?.isPropertyList == true
    guard let written, written.recipe.propertyList?.format == .binary else {
      encoding.text = String(decoding: data, as: UTF8.self)
      return
    }
    encoding.binary = data
    encoding.text = written.propertyListText(of: written.root) ?? ""
    encoding.notes.append(
      "the encoder writes a binary property list of \(data.count.asByteSize), which is shown as XML")
  }

  /// What another encoder does otherwise with the same value, as a predicate.
  private func difference(of value: any Encodable, by rival: FoundationEncoder, from own: FoundationEncoder) throws
    -> String?
  {
    let write = { (encoder: FoundationEncoder) in try? Document.encoded(encoder.encode(value), activity: activity) }
    guard let old = write(own) else { return write(rival) == nil ? nil : "does not throw" }
    guard let new = write(rival) else { return "throws" }
    guard old.isPropertyList == new.isPropertyList else {
      return new.isPropertyList ? "writes a property list" : "writes JSON"
    }
    var comparison = Comparison(before: old, after: new)
    comparison.compare(old.root, new.root)
    let words = comparison.differences.filter { $0.old != .absent }.map { difference in
      guard difference.new == .absent else { return "\(difference.path) as \(new.preview(difference.new))" }
      return difference.respelled == .absent
        ? "no \(difference.path)" : "\(difference.path) under \(new.key(of: difference.respelled).quoted)"
    }
    return comparison.differences.isEmpty
      ? nil : "writes " + (words.isEmpty ? "more keys" : words.sorted().listed(limit: 3))
  }

  /// A warning if what was encoded does not decode again, and no known mistake explains that.
  private func mismatch(in encoded: Document, as type: any Decodable.Type, besides known: [Finding]) throws -> [Finding]
  {
    var runner = runner
    var job = job
    runner.document = encoded
    runner.decoder = runner.makeDecoder?() ?? runner.decoder
    job.level = Level()
    job.precautions.traps = [:]
    job.precautions.search = .firstFault
    let decodeRun = runner.decodeRun(of: type, for: job)
    let pass = try decodeRun.passes.pass()
    guard !pass.succeeded, let fault = decodeRun.firstFault(of: pass) else { return [] }
    let original = self.runner.document
    let path = JSONPath(steps: self.job.level.path.steps + fault.path.steps)
    guard
      !known.contains(where: {
        $0.code == .encoderLacksStrategy || ($0.code != .encodingMismatch && $0.pattern == path.pattern)
      })
    else { return [] }
    let names = fault.property.map { Array(sequence(first: $0, next: \.enclosingName)) } ?? []
    let owner = names.lazy.compactMap { name in runner.catalogue.compiledFacts.values.first { $0.name == name } }.first
    let isSynthesized = owner.map { $0.initializer != nil && $0.encoding == nil } ?? false
    let explanation = Explanation(
      code: .encodingMismatch,
      message: "what is encoded does not decode again: \(fault.explanation.message), at \(fault.path)",
      hint: isSynthesized
        ? "\(owner?.name ?? "") has its own init(from:), but its encode(to:) is synthesized and writes another shape; write encode(to:) to match"
        : "encoding and decoding disagree there; write encode(to:) so that it gives what init(from:) reads")
    var warning = Finding(
      nil, explanation, at: original.node(at: original.existingPrefix(of: path)) ?? original.root, in: original)
    warning.model = fault.model
    return [warning]
  }
}
