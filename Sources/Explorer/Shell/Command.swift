/// A command, declared once: parsing, help, completion and the reference all read this.
struct Command: Sendable {
  enum Group: String, CaseIterable, Sendable {
    case documents = "Open a document"
    case looking = "Look around"
    case containers = "Walk it as a Decoder does"
    case decoding = "Decode and diagnose"
    case types = "Work with types"
    case scripts = "Write scripts"
    case learning = "Learn"
  }

  struct Parameter: Sendable {
    enum Kind: Sendable {
      case path, key, keyOrPath, type, file
      /// A type, or Swift that runs up to the first option.
      case typeOrValue
      /// Any word, with the ones to offer.
      case word(@Sendable (Shell, _ earlier: [String]) -> [String])
      /// The rest of the line, as it stands.
      case rest
      case command
    }

    var name: String
    var kind: Kind
    var isOptional: Bool = false
    var isRepeated: Bool = false

    static let path: Parameter = Parameter(name: "PATH", kind: .path, isOptional: true)
    static let key: Parameter = Parameter(name: "KEY", kind: .key, isOptional: true)
    static let type: Parameter = Parameter(name: "TYPE", kind: .type)
    static let file: Parameter = Parameter(name: "FILE", kind: .file)

    static func word(
      _ name: String, isOptional: Bool = false,
      offering choices: @escaping @Sendable (Shell, [String]) -> [String] = { _, _ in [] }
    ) -> Parameter {
      Parameter(name: name, kind: .word(choices), isOptional: isOptional)
    }

    var usage: String { (isOptional ? "[\(name)]" : name) + (isRepeated ? "..." : "") }
  }

  struct Option: Sendable {
    var name: String
    var summary: String
    var value: Parameter?

    init(_ name: String, _ summary: String, value: Parameter? = nil) {
      self.name = name
      self.summary = summary
      self.value = value
    }

    static let all: Option = Option("--all", "Abridge nothing; on a terminal, long output goes through $PAGER.")
    static let header: Option = Option(
      "--header", "Send a header. $NAME is read from the environment.",
      value: Parameter(name: "'K: V'", kind: .word { _, _ in [] }, isRepeated: true))
    static let also: Option = Option(
      "--also", "More samples, read at the same path: whatever `check` takes.",
      value: Parameter(name: "SOURCE", kind: .file, isRepeated: true))
    static let url: Option = Option(
      "--url", "Of a capture, take the responses whose whole URL matches; * crosses slashes.", value: .word("GLOB"))
    static let force: Option = Option("--force", "Replace the file if it exists.")

    var spelling: String { value.map { "\(name) \($0.isOptional ? $0.usage : $0.name)" } ?? name }
  }

  var name: String
  var aliases: [String] = []
  var group: Group
  var parameters: [Parameter] = []
  var options: [Option] = []
  /// Set for a command that came after the prompt had variables, since a script may have one of its name.
  var yieldsToVariable: Bool = false
  var summary: String
  var details: String = ""
  /// Lines that work from a fresh start; the last is the command itself. A test runs them all.
  var example: [String]
  var run: @Sendable (Arguments, Shell) throws -> Report

  var usage: String {
    ([name] + parameters.map(\.usage) + options.map { "[\($0.spelling)]" + ($0.value?.isRepeated == true ? "..." : "") })
      .joined(separator: " ")
  }

  static let all: [Command] =
    documentCommands + lookingCommands + containerCommands + decodingCommands + typeCommands + scriptCommands
    + learningCommands

  static func named(_ name: String) -> Command? { all.first { $0.name == name || $0.aliases.contains(name) } }
}
