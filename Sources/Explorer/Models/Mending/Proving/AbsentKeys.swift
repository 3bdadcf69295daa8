import ExplorerCore
import ExplorerDocuments

/// Leaves out each key of a mended object in turn. New code must do without a key what the old did.
struct AbsentKeys {
  /// Each key costs two decodes of the sample.
  private static let limits: (keys: Int, bytes: Int) = (100, 200_000)

  let proposals: [Proposal]
  let before: Trial
  let after: Trial

  func firstBreach() throws -> Breach? {
    let rewritten = proposals.filter { $0.reading?.needsCode == true }.uniqued(by: \.target?.identifier)
    let faulty = proposals.flatMap(\.findings).compactMap(\.finding.pattern.lastKey)
    let edited = Set((faulty + proposals.compactMap(\.reading).flatMap(\.newKeys)).map { KeyName($0) })
    for (sample, finding) in rewritten.map({ $0.findings[0] }) {
      let input = before.request.samples[sample]
      let document = input.document
      let depth = finding.pattern.steps.lastIndex { $0?.key != nil } ?? 0
      let path = JSONPath(steps: Array(finding.path.steps.prefix(depth)))
      guard input.selection == nil, document.source.buffer.count <= Self.limits.bytes,
        let object = document.node(at: path)
      else { continue }
      for member in document.members(of: object).prefix(Self.limits.keys) {
        let key = document.text(at: member.key)
        var changes = JSONPrinter.Changes()
        changes.omitted = [member.value]
        guard !edited.contains(KeyName(key)), let lacking = document.copy(of: document.root, with: changes, named: "")
        else {
          continue
        }
        let place = path.appending(.key(key))
        let variant = DecodeRequest.Input(document: lacking, level: input.level)
        guard let fault = try after.decode(variant).faults.first(where: { $0.path == place }),
          case let old = try before.decode(variant), old.unchecked.isEmpty,
          !old.faults.contains(where: { $0.path == place })
        else { continue }
        return Breach(
          "it fails where \(key.quoted) is absent, which used to be allowed: \(fault.explanation.message)",
          at: finding.path)
      }
    }
    return nil
  }
}
