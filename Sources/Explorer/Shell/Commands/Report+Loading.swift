import ExplorerCore
import ExplorerDocuments
import ExplorerEngine

extension Report {
  init(remark: String) {
    self.init()
    asides.remarks = [remark]
  }

  /// Says what was loaded, and warns of what `JSONDecoder` would refuse in it. `isReply` is for a server's own bytes.
  init(announcing loaded: LoadedDocument, as given: String? = nil, isReply: Bool = false) {
    let document = loaded.document
    let name = given ?? document.source.name
    let kind = document.kind(of: document.root)
    let count = document.count(of: document.root)
    var warnings = document.irregularities.filter { $0.kind != .trailingComma }.map { Finding(nil, $0, in: document) }
    warnings += loaded.wrappingWarnings(isReply: isReply)
    if loaded.hasRefusedMark {
      let explanation = Explanation(
        code: .foundationRefuses, message: "JSONDecoder refuses UTF-32LE with a byte order mark, so the app will fail",
        hint: "convert the text to UTF-8 before decoding")
      warnings.append(Finding(nil, explanation, path: .root, bytes: 0..<0, in: document.source))
    }
    self.init(Findings(DecodeOutcome(warnings: warnings), in: document))
    var recognised = (loaded.encoding == .utf8 ? [] : [loaded.encoding.rawValue]) + loaded.conversions
    if document.source.firstOffset > 0 { recognised.append("a byte order mark") }
    if document.irregularities.contains(where: { $0.kind == .trailingComma }) { recognised.append("trailing commas") }
    let size = kind.isContainer ? ", " + count.counting(kind == .object ? "key" : "element") : ""
    let decoding =
      document.isPropertyList ? "; it decodes as with PropertyListDecoder" : "; decoding works on the result"
    let verdict = loaded.conversions.isEmpty ? "" : decoding
    asides.remarks = [
      "\(name): \(kind)\(size), \(loaded.size.asByteSize)"
        + (recognised.isEmpty ? "" : " (recognised \(recognised.listed())\(verdict))")
    ]
    asides.remarks += loaded.wrappings.flatMap(\.notes)
    if let capture = Capture(document) {
      asides.remarks.append(
        "this is a HAR capture of \(capture.responses.count.counting("request")); `responses` lists them")
    }
    asides.areRoutine = recognised.isEmpty && asides.remarks.count == 1
    answer.value = .fields([
      "name": .string(name), "kind": .string(kind.rawValue), "count": .number(count),
      "bytes": .number(loaded.size), "recognised": .strings(recognised),
    ])
  }
}
