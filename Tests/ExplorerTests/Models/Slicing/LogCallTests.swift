import ExplorerSyntax
import Testing

@testable import ExplorerModels

@Suite struct LogCallTests {
  @Test(arguments: [
    ("Self.log.error(\"a\")", true), ("DDLogError(\"a\")", true), ("os_log(.info, \"a\")", true),
    ("Logger(a: 1).info(\"a\")", true), ("self.logger?.debug { x }", true), ("NSLog(\"a\")", true),
    ("logger.info(try x())", false), ("logger.add(&x)", false), ("logger.level = .debug(1)", false),
    ("catalog.add(x)", false), ("login(x)", false), ("dialog.show()", false), ("Log.fatal(\"a\")", false),
  ])
  func recognisesLogCalls(statement: String, isLogCall: Bool) {
    #expect(LogCall.matches(Snippet(statement)) == isLogCall)
  }
}
