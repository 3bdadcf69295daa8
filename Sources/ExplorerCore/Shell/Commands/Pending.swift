extension Command {
  static let code: Command = Command(name: "code", group: .containers, summary: "", example: []) { _, _ in Report() }
  static let infer: Command = Command(name: "infer", group: .types, summary: "", example: []) { _, _ in Report() }
}
struct Tutor {
  var promptPrefix = ""
  func observe(_ report: inout Report, of name: String, in shell: Shell) {}
}
