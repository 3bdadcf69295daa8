import ExplorerCore
import ExplorerShell

/// `--help`, the man page and the completion scripts, all made from the declared options and commands.
enum Documentation {
  private static let summary: String = "explore JSON with Swift's Decoder, and see exactly where decoding fails"
  private static let source: String =
    "SOURCE is a file, an http(s) URL, or - for standard input. Without -c or -f, commands come from standard input: a prompt on a terminal, a script through a pipe."
  private static let exitCodes: [(String, String)] = [
    ("0", "Everything succeeded."), ("1", "The data is at fault."), ("2", "The request is at fault."),
    ("130", "Ctrl-C ended a script."),
  ]
  private static let variables: [(String, String)] = [
    ("JSON_EXPLORER_HISTORY", "The history file, or off."),
    ("JSON_EXPLORER_MODEL_SECONDS", "How long a model may read nothing new; 5 by default."),
    (
      "JSON_EXPLORER_MODEL_MEGABYTES", "How much memory models may use, besides 30 times the document; 2000 by default."
    ),
    (
      "JSON_EXPLORER_COMPILE_SECONDS",
      "How long swiftc may take for a module; 45 by default, and 1 more for each 100 lines."
    ),
    ("NO_COLOR, PAGER", "As usual."),
    ("XDG_STATE_HOME, XDG_CACHE_HOME", "Where the history and the compiled models go."),
  ]

  static func text(for kind: String) -> String {
    switch kind {
    case "man": manPage
    case "bash": bash
    case "zsh": zsh
    default: Manual.reference
    }
  }

  static var help: String {
    let table = { (rows: [(String, String)]) in
      let width = rows.map(\.0.count).max() ?? 0
      return rows.map { "  " + $0 + String(repeating: " ", count: width - $0.count + 2) + $1 + "\n" }.joined()
    }
    return """
      json-explorer: \(summary)

      Usage: json-explorer [SOURCE] [OPTION]...

      \(source.replacing(". Without", with: ".\nWithout"))

      Options:
      \(table(LaunchOptions.all.map { ($0.spelling, $0.summary) }))
      Exit codes:
      \(table(exitCodes))
      Examples:
        json-explorer response.json
        json-explorer response.json -m Sources/Models -c 'decode Page<Order>'
        json-explorer -c help

      """
  }

  private static var manPage: String {
    let escaped = { (text: String) in
      "\\&"
        + text.replacing("\\", with: "\\e").replacing("-", with: "\\-").replacing("`", with: "").replacing(
          "…", with: "...")
    }
    let list = { (rows: [(String, String)]) in rows.flatMap { [".TP", "\\fB\(escaped($0))\\fR", escaped($1)] } }
    var lines = [
      ".TH JSON-EXPLORER 1 \"\" \"json-explorer \(LaunchOptions.version)\"", ".SH NAME", "json-explorer \\- \(summary)",
    ]
    lines += [".SH SYNOPSIS", "\\fBjson\\-explorer\\fR [SOURCE] [OPTION]...", ".SH DESCRIPTION", escaped(source)]
    lines += [".SH OPTIONS"] + list(LaunchOptions.all.map { ($0.spelling, $0.summary) }) + [".SH COMMANDS"]
    lines += Manual.commandsByGroup.flatMap { [".SS \($0.title)"] + list($0.commands) }
    lines += [".SH EXIT STATUS"] + list(exitCodes) + [".SH ENVIRONMENT"] + list(variables)
    return lines.joined(separator: "\n") + "\n"
  }

  private static var bash: String {
    let cases = LaunchOptions.all.compactMap { option -> String? in
      switch option.value {
      case .choice(let choices):
        "    \(option.names.joined(separator: "|"))) COMPREPLY=($(compgen -W '\(choices.joined(separator: " "))' -- \"$word\")); return ;;"
      case .text:
        "    \(option.names.joined(separator: "|"))) COMPREPLY=($(compgen -W '\(Manual.commandNames.filter { $0 != "try?" }.joined(separator: " "))' -- \"$word\")); return ;;"
      case .file, nil: nil
      }
    }
    return """
      _json_explorer() {
        local word=${COMP_WORDS[COMP_CWORD]}
        COMPREPLY=()
        case ${COMP_WORDS[COMP_CWORD-1]} in
      \(cases.joined(separator: "\n"))
        esac
        if [[ $word == -* ]]; then
          COMPREPLY=($(compgen -W '\(LaunchOptions.all.flatMap(\.names).joined(separator: " "))' -- "$word"))
        fi
      }
      complete -o default -F _json_explorer json-explorer

      """
  }

  private static var zsh: String {
    let specifications = LaunchOptions.all.flatMap { option in
      let action =
        switch option.value {
        case .file(let name): ":\(name):_files"
        case .text(let name): ":\(name):(\(Manual.commandNames.filter { $0 != "try?" }.joined(separator: " ")))"
        case .choice(let choices): ":value:(\(choices.joined(separator: " ")))"
        case nil: ""
        }
      return option.names.map { "  '\(option.isRepeated ? "*" : "")\($0)[\(option.summary)]\(action)' \\\n" }
    }
    return "#compdef json-explorer\n\n_arguments \\\n\(specifications.joined())  '1:SOURCE:_files'\n"
  }
}
