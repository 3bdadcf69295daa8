/// Lines of Swift. All that is written is indented by two spaces, and widened once it is known where it goes.
package typealias SourceLines = [String]

extension SourceLines {
  package var indented: SourceLines { flatMap(\.lines).map { $0.isEmpty ? $0 : "  " + $0 } }
  package var code: String { joined(separator: "\n") }

  /// These lines inside a pair of braces.
  package func braced(after header: String) -> SourceLines {
    isEmpty ? [header + " {}"] : [header + " {"] + indented + ["}"]
  }

  /// With another unit of indentation.
  package func indented(by unit: String) -> SourceLines {
    flatMap(\.lines).map { line in
      let spaces = line.prefix { $0 == " " }.count
      return String(repeating: unit, count: spaces / 2) + line.dropFirst(spaces)
    }
  }

  /// Separates what follows from what came before.
  package mutating func gap() {
    if last?.isEmpty == false { append("") }
  }

  /// Adds a declaration after a gap.
  package mutating func block(_ header: String, _ write: (inout SourceLines) -> Void) {
    var body: SourceLines = []
    write(&body)
    gap()
    self += body.braced(after: header)
  }

  /// An `if`, an `else if` for each further branch, and an `else`.
  package static func choice(_ branches: [(condition: String, body: SourceLines)], otherwise: SourceLines)
    -> SourceLines
  {
    guard !branches.isEmpty else { return otherwise }
    let tried = branches.enumerated().flatMap {
      ["\($0 == 0 ? "if" : "} else if") \($1.condition) {"] + $1.body.indented
    }
    return tried + ["} else {"] + otherwise.indented + ["}"]
  }

  /// A `switch`, whose cases are not indented.
  package static func switching(on subject: String, _ cases: SourceLines) -> SourceLines {
    ["switch \(subject) {"] + cases + ["}"]
  }
}
