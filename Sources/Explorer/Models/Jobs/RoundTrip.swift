import ExplorerCore
import ExplorerDocuments
import Foundation

/// Decodes a value, encodes it again with Foundation, and lists what was lost or changed on the way.
struct RoundTrip {
  let runner: JobRunner
  let job: Job
  let options: EncodingOptions

  func run(_ type: any Decodable.Type) throws -> JobResult {
    guard type is any Encodable.Type else {
      throw RequestError(
        "\(job.type?.description ?? "the type") is not Encodable", hint: "declare it Codable to encode it")
    }
    let decodeRun = runner.decodeRun(of: type, for: job)
    let pass = try decodeRun.passes.pass()
    guard pass.succeeded, let value = pass.value as? any Encodable else {
      return JobResult(outcome: try decodeRun.run().outcome)
    }
    runner.holes?.isOutsideDecoding = true
    var notes: [String] = []
    let data: Data
    do {
      data =
        options.isPropertyList
        ? try propertyListEncoder.encode(value)
        : try jsonEncoder(decodeRun.passes.options.given, notes: &notes).encode(value)
    } catch is HoleLog.Stopped {
      return JobResult()
    } catch let error as EncodingError {
      return JobResult(outcome: DecodeOutcome(faults: [fault(for: error)]))
    }
    var encoding = Encoding(
      text: String(decoding: data, as: UTF8.self), isPropertyList: options.isPropertyList, notes: notes)
    var outcome = DecodeOutcome(warnings: decodeRun.outcome(of: pass).warnings.filter { $0.code == .datePattern })
    if let after = try? LoadedDocument(ByteBuffer(data), name: "", activity: runner.activity).document {
      var comparison = Comparison(before: runner.document, after: after)
      comparison.compare(runner.document.node(at: job.level.path) ?? .absent, after.root)
      encoding.changes = comparison.changes
      // Where the encoder's strategies are only our guess, a mismatch would not be the model's.
      if !options.isPropertyList, notes.isEmpty { outcome.warnings += try mismatch(in: after, as: type) }
    }
    try runner.activity.check()
    return JobResult(outcome: outcome, encoding: encoding)
  }

  /// A warning if what was encoded does not decode again.
  private func mismatch(in encoded: Document, as type: any Decodable.Type) throws -> [Finding] {
    var runner = runner
    var job = job
    runner.document = encoded
    runner.decoder = runner.makeDecoder?() ?? runner.decoder
    job.level = Level()
    job.precautions.traps = [:]
    job.precautions.search = .firstFault
    guard let fault = try runner.decodeRun(of: type, for: job).run().outcome.faults.first
    else { return [] }
    let owner = fault.property.flatMap { property in
      runner.catalogue.compiledFacts.values.filter { property.hasPrefix($0.name) }.max { $0.name.count < $1.name.count }
    }
    let isSynthesized = owner.map { $0.initializer != nil && !$0.writesEncoding } ?? false
    let advice = Advice(
      code: .encodingMismatch,
      message: "what is encoded does not decode again: \(fault.advice.message), at \(fault.path)",
      hint: isSynthesized
        ? "\(owner?.name ?? "") has its own init(from:), but its encode(to:) is synthesized and writes another shape; write encode(to:) to match"
        : "encode(to:) and init(from:) disagree there; write encode(to:) so that it gives what init(from:) reads")
    let original = self.runner.document
    let path = original.existingPrefix(of: JSONPath(steps: self.job.level.path.steps + fault.path.steps))
    var warning = Finding(nil, advice, at: original.node(at: path) ?? original.root, in: original)
    warning.model = fault.model
    return [warning]
  }

  private func fault(for error: EncodingError) -> Finding {
    var reason = String(describing: error)
    if case .invalidValue(_, let context) = error { reason = context.debugDescription }
    let advice = Advice(
      code: .rejectedByModel, message: "the value decodes, but cannot be encoded: \(reason)",
      hint: options.isPropertyList
        ? "a property list has an array or a dictionary at its root"
        : "for NaN and Infinity, `set floats` names strings to write")
    return Finding(
      .thrown, advice, at: runner.document.node(at: job.level.path) ?? runner.document.root, in: runner.document)
  }

  private var propertyListEncoder: PropertyListEncoder {
    let encoder = PropertyListEncoder()
    encoder.outputFormat = .xml
    return encoder
  }

  private func jsonEncoder(_ decoding: DecodingOptions, notes: inout [String]) -> JSONEncoder {
    let encoder = JSONEncoder()
    encoder.outputFormatting = []
    if options.isPretty { encoder.outputFormatting.insert(.prettyPrinted) }
    if options.sortsKeys { encoder.outputFormatting.insert(.sortedKeys) }
    if options.hasPlainSlashes { encoder.outputFormatting.insert(.withoutEscapingSlashes) }
    encoder.keyEncodingStrategy = decoding.convertsSnakeCase ? .convertToSnakeCase : .useDefaultKeys
    if case .deferredToData = decoding.data { encoder.dataEncodingStrategy = .deferredToData }
    if case .convertFromString(let positive, let negative, let notANumber) = decoding.floats {
      encoder.nonConformingFloatEncodingStrategy = .convertToString(
        positiveInfinity: positive, negativeInfinity: negative, nan: notANumber)
    }
    switch decoding.dateFormats?.first {
    case .deferred: break
    case .iso8601, nil: encoder.dateEncodingStrategy = .iso8601
    case .seconds: encoder.dateEncodingStrategy = .secondsSince1970
    case .milliseconds: encoder.dateEncodingStrategy = .millisecondsSince1970
    case .pattern(let pattern): encoder.dateEncodingStrategy = .formatted(.posix(pattern))
    }
    if decoding.dateFormats == nil {
      notes.append("a custom date strategy has no inverse, so dates are written in ISO 8601")
    }
    if !decoding.usesDefaultKeys, !decoding.convertsSnakeCase {
      notes.append("a custom key strategy has no inverse, so keys are the model's own")
    }
    return encoder
  }
}

/// A value encoded again, and how that differs from what was loaded.
package struct Encoding: Codable, Equatable, Sendable {
  package var text: String
  package var isPropertyList: Bool
  package var changes: [RoundTripChange] = []
  package var notes: [String] = []
}
