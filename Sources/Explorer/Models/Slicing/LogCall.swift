import ExplorerCore
import ExplorerSyntax

/// Recognises the statements that only write to a log.
enum LogCall {
  /// Some projects log through functions that have only these names.
  private static let levels: [String] = ["debug", "info", "warning"]

  static func all(in declaration: Declaration) -> [Snippet] {
    (declaration.codeBlocks + declaration.bindings.compactMap(\.value?.start.block)).flatMap { block -> [Snippet] in
      // A function of one expression returns its value, as one that takes a logarithm does.
      let returnsValue = declaration.isVariable || declaration.header.mentions("->")
      guard !returnsValue || block.statements.count != 1 || block.content.has(.return) else { return [] }
      return block.content.filter(mayStartOne).compactMap { start in
        block.statements(around: start).last.flatMap {
          $0.tokens.start == start && matches($0.tokens) ? $0.tokens : nil
        }
      }
    }
  }

  /// A call with no `try`, no assignment and no `inout` argument, whose callee is named as loggers are.
  static func matches(_ statement: Snippet) -> Bool {
    let links = statement.links
    guard links.last?.call != nil, !statement.has(.try, .throw, .return), !statement.mayMutate,
      !statement.startsControlFlow
    else { return false }
    return namesLogger(links.compactMap(\.name?.text))
  }

  /// A quick test that most words fail, so that few statements need to be found.
  private static func mayStartOne(_ token: Token) -> Bool {
    token.isWord && token.mayStartStatement
      && token.dottedName.map { $0.lowercased() }.contains { name in
        ["log", "print", "signposter", "swiftybeaver"].contains { name.contains($0) } || levels.contains(name)
      }
  }

  private static func namesLogger(_ callee: [String]) -> Bool {
    let words = callee.flatMap(SwiftName.words).map { $0.lowercased() }
    // These end the program, which a decode would notice.
    guard !words.contains(where: ["fatal", "assert", "assertion", "precondition", "crash"].contains) else {
      return false
    }
    let marks = ["log", "logs", "logger", "logging", "oslog", "nslog", "ddlog", "dlog", "print", "signposter"]
    return words.contains(where: marks.contains) || callee.first == "SwiftyBeaver" || levels.contains(callee.joined())
  }
}
