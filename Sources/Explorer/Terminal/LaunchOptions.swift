import ExplorerCore
import ExplorerShell

/// The command line.
struct LaunchOptions {
  /// One option, declared once for parsing, `--help`, the man page and the shells' completions.
  struct Option: Sendable {
    enum Value: Sendable {
      case file(String)
      case text(String)
      case choice([String])

      var name: String {
        switch self {
        case .file(let name), .text(let name): name
        case .choice(let choices): choices.joined(separator: "|")
        }
      }
    }

    let names: [String]
    var value: Value?
    var isRepeated: Bool = false
    let summary: String
    let apply: @Sendable (inout LaunchOptions, String) -> Void

    var spelling: String { names.joined(separator: ", ") + (value.map { " " + $0.name } ?? "") }
  }

  enum Step {
    case command(String)
    case script(String)
  }

  static let version: String = "1.0.0"

  static let all: [Option] = [
    Option(
      names: ["-m", "--models"], value: .file("MODELS"), isRepeated: true,
      summary: "Compile Swift files or a folder, and use their types."
    ) { $0.models.append($1) },
    Option(
      names: ["-c", "--command"], value: .text("COMMAND"), isRepeated: true,
      summary: "Run a command, and exit after the last."
    ) { $0.steps.append(.command($1)) },
    Option(
      names: ["-f", "--file"], value: .file("SCRIPT"), isRepeated: true,
      summary: "Run a script, and exit after the last."
    ) { $0.steps.append(.script($1)) },
    Option(names: ["-i", "--interactive"], summary: "Go on to read commands after -c and -f.") { options, _ in
      options.goesOn = true
    },
    Option(names: ["--json"], summary: "Print one JSON object for each command.") { options, _ in options.isJSON = true
    },
    Option(
      names: ["--format"], value: .choice(BuildFormat.allCases.map(\.rawValue)),
      summary: "Print findings for Xcode's issue list, as GitHub annotations, or as JUnit XML."
    ) { $0.format = BuildFormat(rawValue: $1) },
    Option(names: ["--keep-going"], summary: "Run on after a failure, and exit with the highest code met.") {
      options, _ in options.keepsGoing = true
    },
    Option(names: ["--echo"], summary: "Print each command of a script before its result.") { options, _ in
      options.echoes = true
    },
    Option(
      names: ["--color"], value: .choice(["auto", "always", "never"]),
      summary: "When to use colour; auto respects NO_COLOR."
    ) { $0.colour = $1 },
    Option(names: ["--no-history"], summary: "Neither read nor write the history file.") { options, _ in
      options.keepsHistory = false
    },
    Option(
      names: ["--generate"], value: .choice(["man", "bash", "zsh", "markdown"]),
      summary: "Print the man page, a completion script or the command reference."
    ) {
      $0.information = Documentation.text(for: $1)
    },
    Option(names: ["--version"], summary: "Print the version.") { options, _ in
      options.information = "json-explorer \(version)\n"
    },
    Option(names: ["-h", "--help"], summary: "Print this help.") { options, _ in
      options.information = Documentation.help
    },
  ]

  private(set) var source: String?
  private(set) var models: [String] = []
  private(set) var steps: [Step] = []
  private(set) var goesOn: Bool = false
  private(set) var isJSON: Bool = false
  private(set) var format: BuildFormat?
  private(set) var keepsGoing: Bool = false
  private(set) var echoes: Bool = false
  private(set) var colour: String = "auto"
  private(set) var keepsHistory: Bool = true
  /// Text to print in place of running.
  private(set) var information: String?

  init(_ arguments: [String]) throws(RequestError) {
    var rest = arguments[...]
    var takesOptions = true
    while let argument = rest.popFirst() {
      if takesOptions, argument == "--" {
        takesOptions = false
      } else if takesOptions, argument.hasPrefix("-"), argument != "-" {
        try read(option: argument, from: &rest)
      } else if source == nil {
        source = argument
      } else {
        throw RequestError(
          "there can be only one SOURCE, and argument \(arguments.count - rest.count) is a second",
          hint: "give commands with -c, and each model path its own -m")
      }
    }
    if isJSON, format != nil { throw RequestError("--json and --format both want standard output") }
  }

  private mutating func read(option argument: String, from rest: inout ArraySlice<String>) throws(RequestError) {
    let name = String(argument.prefix { $0 != "=" })
    guard let option = Self.all.first(where: { $0.names.contains(name) }) else {
      let nearest = Manual.nearest(to: name, in: Self.all.flatMap(\.names).filter { $0.count > 2 })
      throw RequestError(
        // What is attached to a short option may be a header.
        "unknown option \(String(name.hasPrefix("--") ? name.prefix { $0 != " " } : name.prefix(2)).quoted)",
        hint: nearest.map { "did you mean `\($0)`?" } ?? "`json-explorer --help` lists the options")
    }
    let attached = name == argument ? nil : String(argument.dropFirst(name.count + 1))
    guard let kind = option.value else {
      guard attached == nil else { throw RequestError("\(name) takes no value") }
      return option.apply(&self, "")
    }
    guard let value = attached ?? rest.popFirst() else { throw RequestError("\(name) needs \(kind.name)") }
    if case .choice(let choices) = kind, !choices.contains(value) {
      throw RequestError("\(name) takes \(kind.name), not \(value.quoted)")
    }
    option.apply(&self, value)
  }
}
