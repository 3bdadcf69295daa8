/// Where some Swift comes from. What is in no file has a name in angle brackets, which reports show.
package enum SourceID: Equatable, Sendable {
  case file(String)
  /// Typed at the prompt, or written by `infer`. Each is called after its first type.
  case typed(String)
  case inferred(String)
  /// The copy of a template's file that is compiled with typed code.
  case template(String)
  /// The expressions of one module, which is numbered from 1.
  case expressions(Int)

  package init(name: String) {
    let inner = String(name.drop { $0 != " " && $0 != "/" }.dropFirst())
    let subject = String(inner.dropLast())
    self =
      [.expressions(Int(subject) ?? 1), .typed(subject), .inferred(subject), .template(inner)].first { $0.name == name }
      ?? .file(name)
  }

  package var name: String {
    switch self {
    case .file(let name): name
    case .typed(let subject): "<typed \(subject)>"
    case .inferred(let subject): "<inferred \(subject)>"
    case .template(let file): "<template>/\(file)"
    case .expressions(let number): number == 1 ? "<decoder>" : "<expressions \(number)>"
    }
  }

  package var isFile: Bool { if case .file = self { true } else { false } }
  package var isOfExpressions: Bool { if case .expressions = self { true } else { false } }
  var isInferred: Bool { if case .inferred = self { true } else { false } }
  var isTemplate: Bool { if case .template = self { true } else { false } }
}
