/// Recognises the object that an API sends in place of its payload when a request fails.
struct ErrorReports {
  let evidence: Evidence
  private var document: Document { evidence.document }

  func report(in object: Node) -> FormCause? {
    let members = evidence.unreadMembers(of: object)
    let named = { (names: Set<KeyName>) in members.first { names.contains(KeyName($0.key)) && !isAllClear($0.value) } }
    let hasStatus =
      named(["status", "statusCode", "code", "documentationURL"]) != nil
      || members.contains { ["success", "ok"].contains(KeyName($0.key)) }
    let isBrief = evidence.isUntouched(object) && (members.count == 1 || (hasStatus && members.count <= 5))
    let isFlagged = evidence.starts.contains(object) && announcesFailure(object)
    let error =
      named(["error", "errors", "errorMessage", "errorDescription", "errorCode", "fault"])
      ?? (isBrief || isFlagged ? named(["message", "detail", "msg", "reason"]) : nil)
    return error.map { .errorReport(key: $0.key, text: document.preview($0.value, limit: 120)) }
  }

  /// Why an object in which some required values are null or absent may be no value of its type at all.
  func doubt(about object: Node, lackingCount: Int) -> HintOverride? {
    let marks = evidence.session.marks
    let members = Array(document.children(of: object).prefix(Evidence.memberLimit))
    let readCount = members.count { marks[$0].isTouched && !document.isNull($0) }
    let unreadCount = members.count { !marks[$0].isTouched }
    if evidence.starts.contains(object) {
      if case .errorReport(let key, _)? = report(in: object), readCount < 2 { return .errorReport(key: key) }
      if readCount == 0, lackingCount > 1 { return members.allSatisfy(document.isNull) ? .emptyReply : .foreignObject }
    }
    return min(lackingCount, unreadCount) > max(2, readCount) ? .foreignObject : nil
  }

  private func text(of value: Node) -> String { (document.string(at: value) ?? document.preview(value)).lowercased() }

  /// Whether the value of a key such as `error` says that there is none.
  private func isAllClear(_ value: Node) -> Bool {
    let text = text(of: value).trimmed
    return ["", "null", "false", "[]", "{}", "none", "ok", "success", "no error", "200"].contains(text)
      || Double(text) == 0
  }

  /// Whether a short object says that a request has failed, even under a key that the model reads.
  private func announcesFailure(_ object: Node) -> Bool {
    guard document.count(of: object) <= 6 else { return false }
    return document.members(of: object).contains { member in
      let key = KeyName(bare: document.text(at: member.key))
      let value = text(of: member.value)
      if ["success", "ok"].contains(key) { return value == "false" }
      guard ["status", "statusCode", "code", "result"].contains(key) else { return false }
      return ["error", "fail", "failure"].contains(value) || Int(value).map((400..<600).contains) == true
    }
  }
}
