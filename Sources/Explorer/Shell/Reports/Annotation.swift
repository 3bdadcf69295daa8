import ExplorerCore
import ExplorerEngine
import ExplorerModels

/// One finding or error, as a build system shows it.
struct Annotation {
  let isError: Bool
  let title: String
  let message: String
  var place: SourceLocation?
  var column: Int?
}

extension Annotation {
  /// It points at the Swift, or else into the document. `extent` says how often it occurs.
  fileprivate init(_ group: FindingGroup, extent: String, isStrict: Bool) {
    let finding = group.first
    let source = finding.source ?? ""
    let position = "\(source):\(finding.position.line):\(finding.position.column)"
    let hint = finding.explanation.hint.isEmpty ? "" : "\nhint: " + finding.explanation.hint
    self.init(
      isError: finding.kind != nil || isStrict, title: finding.code.rawValue,
      message: "\(group.message), at \(finding.path) (\(position)\(extent))" + hint)
    // A declaration that was typed is in no file.
    let model = finding.model.flatMap { SourceID(name: $0.file).isFile ? $0 : nil }
    place = model ?? SourceLocation(file: source, line: finding.position.line)
    column = model == nil ? finding.position.column : nil
  }
}

extension Report {
  /// Its findings as those of a batch, however many documents it is about.
  var findingsByDocument: BatchFindings? {
    guard let findings, !occasion.isResult else { return batch }
    var single = BatchFindings(listsEverything: false)
    single.add(findings, named: findings.source?.name ?? "")
    return single
  }

  /// One for each cause. A failure that `try?` has absorbed was expected, and gets none.
  var annotations: [Annotation] {
    guard !invocation.isAbsorbed else { return [] }
    var all = asides.annotations
    all += asides.assumed.map {
      Annotation(isError: false, title: $0.kind.rawValue, message: "assumed: " + $0.message, place: $0.location)
    }
    if let batch = findingsByDocument {
      all += batch.causesByGravity.map {
        Annotation($0.group, extent: batch.extent(of: $0), isStrict: batch.isStrict)
      }
      all += batch.outcome.missing.map {
        Annotation(isError: true, title: "missing code", message: "\($0.message)\nhint: \($0.hint)", place: $0.location)
      }
      all += batch.outcome.unread.filter { _ in batch.isStrict }.map {
        Annotation(isError: true, title: "unread", message: "nothing reads \($0.pattern)", place: invocation.origin)
      }
    }
    let failure =
      complaint ?? error.map { ([$0.message] + $0.details + [$0.hint].compactMap { $0 }).joined(separator: "\n") }
    return all
      + [failure].compactMap { $0 }.map {
        Annotation(isError: true, title: "json-explorer", message: $0, place: invocation.origin)
      }
  }
}
