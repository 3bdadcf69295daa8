import ExplorerCore
import ExplorerSyntax

extension EncodingFacts {
  init(_ function: Declaration, in file: SwiftFile) {
    self.init(at: file.location(of: function.keywordToken), encoderName: function.parameters[0].name)
    guard let body = function.body else { return }
    words = Set(body.content.words)
    let span = { (code: Snippet) -> SourceSpan? in
      body.statements(around: code.start).last.flatMap {
        $0.tokens.startsControlFlow ? nil : file.span(code, in: $0.tokens)
      }
    }
    writes = body.content.calls.compactMap { call in
      guard ["encode", "encodeIfPresent"].contains(call.name), call.labels == [nil, "forKey"],
        let method = span(call.nameToken.snippet), let value = span(call.arguments[0].value)
      else { return nil }
      return Write(
        method: method, value: value, keyCase: call.keyCase,
        property: call.arguments[0].value.withoutSelf.map(\.name).only)
    }
    for assignment in body.statements.compactMap(\.assignment) where container == nil {
      keyType = assignment.value.call?.argument(labelled: "keyedBy")?.metatype?.text
      container = keyType == nil || assignment.value.call?.name != "container" ? nil : assignment.name?.text
    }
    let inherited = body.content.calls.first { $0.name == "encode" && $0.receiver?.keyword == .super }
    superEncoder = inherited?.argument(labelled: "to").flatMap { $0.call?.name == "superEncoder" ? span($0) : nil }
    guard let last = body.statements.last, !body.content.has(.return) else { return }
    end = SourceSpan(part: file.part(last), range: last.bytes.count..<last.bytes.count)
  }
}
