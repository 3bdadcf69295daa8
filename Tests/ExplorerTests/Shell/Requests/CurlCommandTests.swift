import Testing

@testable import ExplorerCore
@testable import ExplorerShell

@Suite struct CurlCommandTests {
  @Test(arguments: [
    #"'a b'c "d \" \$e\f" g\ h"#, #"$'it\'s \u00e9\x41\101\n' 'x'\''y'"#, "a \\\n  b # c", #""" '' $'\\'"#,
    #""$NAME/${NAME}s" '$NAME'"#,
  ])
  func wordsAreThoseOfARealShell(text: String) throws {
    let scratch = try Scratch(["s": "printf '<%s>' \(text)\n"])
    let environment = ["NAME": "v", "LC_ALL": "C.UTF-8"]
    // The bash of macOS is too old for `\u`.
    let printed = try scratch.sh("bash s", environment).out.replacing("\\u00e9", with: "é")
    #expect(try ShellWords(text).words.map { "<\(try $0.text(in: environment))>" }.joined() == printed)
  }

  @Test(arguments: [
    ("-k https://h", "-k"), ("http://h --proxy http://localhost:9090", "--proxy"), ("-sSo out http://h", "-o"),
    ("http://h | jq .", "|"), ("\"http://h/$(whoami)\"", "$(…)"), ("http://h -b cookies.txt", "--cookie"),
    ("file:///etc/hosts", "only http"), ("-s", "one URL"),
  ])
  func whatCannotBeHonouredIsNamed(text: String, name: String) {
    let report = Shell()("curl " + text)
    #expect(report.status == .badRequest && report.error?.message.contains(name) == true, "\(report.text)")
  }

  @Test func bracketsThatABrowserEscapedAreSentPlain() throws {
    #expect(try CurlCommand(#"'http://h?a\[\]=\{1\}'"#, environment: [:]).loadArguments == "http://h?a[]={1}")
  }
}
