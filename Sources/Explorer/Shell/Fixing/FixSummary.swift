import ExplorerCore
import ExplorerEngine
import ExplorerModels
import Foundation

/// Puts what `fix` has done into a report. Only the diff is its result; the rest are remarks.
struct FixSummary {
  private let mending: Mending
  private let left: BatchFindings
  private let folder: String = FileManager.default.currentDirectoryPath
  var isWritten: Bool = false
  var reloadRemarks: [String] = []

  private static let useLimit: Int = 12

  init(_ mending: Mending, leaving left: BatchFindings) {
    self.mending = mending
    self.left = left
  }

  var report: Report {
    let diff = mending.patch.diff(from: folder)
    var report = Report(left, answer: diff.isEmpty ? Answer() : Answer(blocks: [.diff(diff)], whole: .text(diff)))
    let need = isProved ? "the proof needed" : "it was read with"
    let settings = mending.settings.isEmpty ? [] : ["\(need) \(mending.settings.map { "`\($0)`" }.listed())"]
    report.asides.closingRemarks =
      mending.edits.compactMap(sentence) + test + settings + mending.cautions.map { "note: " + $0 } + uses
      + reloadRemarks + [verdict]
    report.asides.fields = [
      ("patch", .string(diff)), ("settings", .strings(mending.settings)),
      ("edits", .array(mending.edits.compactMap(fields))),
      (
        "uses",
        .array(
          mending.uses.map {
            .fields(["file": path($0.location), "line": .number($0.location.line), "cause": .string($0.cause)])
          })
      ),
      ("written", .strings(isWritten ? savedPaths : [])), ("proved", .bool(isProved)),
      ("fixtures", .strings(mending.fixtures)),
    ]
    return report
  }

  static func uncheckedLines(of mending: Mending) -> [String] {
    mending.uncheckedUses.map { "\($0.location.description.trimmingPrefix("./")): \($0.cause)" }
      + mending.unrunFixtures.map { "\($0) holds a changed type, and reaches code that cannot be run here" }
  }

  private var work: String { mending.encoder == nil ? "decode" : "encoding" }
  private var isProved: Bool { !mending.edits.isEmpty && mending.doubts.isEmpty && left.status == .ok }

  private var test: [String] {
    switch mending.test {
    case nil: []
    case .leftOut(let reason): ["no test was added: \(reason)"]
    case .added(let file, let kept):
      ["\(name(of: file)): a test, whose decode fails before the patch and passes after it"]
        + (kept.isEmpty
          ? []
          : ["note: the test's sample has the original values at \(kept.listed(limit: 6)), which its decode needs"])
    }
  }

  private var savedPaths: [String] { mending.patch.files.filter(\.isOnDisk).map { $0.path(from: folder) } }

  /// A file as the diff names it, if it is in the diff.
  private func path(_ location: SourceLocation) -> JSONValue { .string(name(of: location.file)) }

  private func name(of file: String) -> String {
    mending.patch.files.first { $0.name == file }?.path(from: folder) ?? String(file.trimmingPrefix("./"))
  }

  private func sentence(on edit: Mending.Edit) -> String? {
    edit.location.map { "\(name(of: $0.file)):\($0.line): \(edit.subject): \(edit.remedy.summary)" }
  }

  private func fields(of edit: Mending.Edit) -> JSONValue? {
    edit.location.map { location in
      .fields([
        "file": path(location), "line": .number(location.line), "property": .string(edit.subject),
        "remedy": .string(edit.remedy.name), "summary": .string(edit.remedy.summary),
      ])
    }
  }

  private var uses: [String] {
    guard !mending.uses.isEmpty else { return [] }
    let lines = mending.uses.prefix(Self.useLimit).flatMap { use in
      [
        "  \(name(of: use.location.file)):\(use.location.line): \(use.code.abridged(to: 70))",
        "    " + use.cause.abridged(to: 160),
      ]
    }
    let more = mending.uses.count - Self.useLimit
    return ["the patch breaks these lines:"] + lines
      + (more > 0 ? ["  and \(more.grouped) more; --json lists them"] : [])
  }

  private var verdict: String {
    let faultCount = left.outcome.faults.total
    let warningCount = left.outcome.warnings.total
    let counts = [(faultCount, "fault"), (warningCount, "warning")].filter { $0.0 > 0 }.map { $0.counting($1) }
    let rest = counts.isEmpty ? "" : " \(counts.listed()) \(faultCount + warningCount == 1 ? "is" : "are") left."
    let samples = left.verdicts.count.counting("sample")
    let isEveryOneRead = left.verdicts.count == mending.outcomes.count
    let otherWay =
      mending.isProvedKeepingTypes && isEveryOneRead
      ? " --keep-types gives a patch that keeps every type, and is proved." : ""
    guard !mending.edits.isEmpty else {
      guard left.outcome.missing.isEmpty else { return "No patch.\(rest) Some of the \(work) could not be run." }
      return counts.isEmpty && mending.doubts.isEmpty
        ? "Nothing to fix: \(samples) \(mending.encoder == nil ? "decoded" : "encoded")."
        : "No patch." + rest + otherWay
    }
    guard isProved else {
      let reasons = (mending.doubts.isEmpty ? [.faults] : mending.doubts).map(words(for:))
      return "Not proved: \(reasons.listed())." + rest + otherWay + next
    }
    let fixtures = mending.fixtures.isEmpty ? "" : " and \(mending.fixtures.count.counting("fixture")) of the project's"
    let subject = mending.patch.files.isEmpty ? "with the settings" : "the project still compiles"
    let decoding = left.verdicts.count + mending.fixtures.count == 1 ? "it decodes" : "all decode"
    let result = mending.encoder == nil ? decoding : "each edit removes a difference"
    return "Proved on \(samples)\(fixtures): \(subject), \(result), and no other value changes." + rest + otherWay
      + next
  }

  private func list(of places: [SourceLocation]) -> String {
    places.map { "\(name(of: $0.file)):\($0.line)" }.listed(limit: 3)
  }

  private func words(for doubt: Mending.Doubt) -> String {
    switch doubt {
    case .faults: "not every sample decodes"
    case .specification: "`check` against the spec would not pass"
    case .json5: "`allowsJSON5` needs iOS 15 or macOS 12, and a deployment target is older or is not known"
    case .timeZone(let place?):
      "it takes a date without a zone for UTC, which the formatter at \(list(of: [place])) may not"
    case .timeZone(nil): "it takes a date without a zone for UTC, which the decoder's formatter may not"
    case .dayOrder(let pattern):
      "\(pattern.quoted) may have day and month the wrong way round; --also can add a sample with a day past the 12th"
    case .bothDayOrders(let pattern):
      "beside \(pattern.quoted), the app has a format with day and month the other way round; keep the one that the server uses"
    case .storedForm(let place): "it may also change what the app stores or reads back (\(list(of: [place])))"
    case .uncompiledTest: "the new test could not be compiled here"
    case .otherErrors(let names):
      "a test may expect the error that \(names.listed(limit: 3)) gave, which is another now"
    case .errorReply(let name): "it now reads \(name), so an error reply may pass for a success"
    case .savedData: "`compat` would not pass"
    case .differences: "a value that it mends still differs"
    case .otherTypes(let names):
      "it also changes how \(names.isEmpty ? "other types" : names.listed(limit: 3)) may be written, which no sample shows"
    case .encodingTests(let places):
      "a test may compare what is encoded, which changes (\(list(of: places)))"
    case .severalCoders(let places):
      "it changes one coder, and the app may use another for the type (\(list(of: places)))"
    case .doubleOptionals: "where the app passes on an optional, its nil would now be written as null"
    case .unencodedSamples: "not every sample can be encoded"
    case .encoder: "the app's own coders may differ from those that ran"
    case .missingCode: "some of the \(work) could not be run"
    case .unrunFixtures: "\(mending.unrunFixtures.count.counting("fixture")) could not be decoded here"
    case .brokenUses: "it breaks \(mending.uses.count.counting("line"))"
    case .uncheckedUses: "\(mending.uncheckedUses.count.counting("use")) could not be checked"
    case .expectedFailures: "a test may expect \(mending.acceptedFixtures.listed(limit: 3)) to fail, which now decodes"
    case .settings: "the app's decoder must be given those settings by hand, unless it has them"
    case .decoder: "the app's own decoder may read it otherwise"
    }
  }

  private var next: String {
    guard !mending.patch.files.isEmpty else { return "" }
    guard isWritten else {
      let isOutside = savedPaths.contains { $0.hasPrefix("../") }
      let git = isOutside ? "; git applies no patch above the current folder." : ", or use `git apply -p1`."
      return " Add --write to apply it" + git
    }
    let names = mending.patch.files.map { $0.path(from: folder) }
    return " Changed \(names.listed(limit: 4))."
  }
}
