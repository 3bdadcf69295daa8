import ExplorerCore
import ExplorerResources

/// The help and the command reference, both made from the command table.
package enum Manual {
  struct Topic: Sendable {
    let name: String
    let title: String
    let introduction: String
    let rows: [(String, String)]
  }

  static let topics: [Topic] = [
    Topic(
      name: "paths", title: "Paths",
      introduction: "Relative paths start at the innermost container's value. Every printed path can be pasted back.",
      rows: [
        ("results[0].id", "Keys and indexes, from here"), ("$.results[-1]", "From the root; -1 is the last element"),
        ("/results/0", "A JSON Pointer. Unlike in RFC 6901, / alone is the root"),
        ("#/defs/order", "The same, as a $ref has it. Any other word that starts with # begins a comment"),
        (#"["odd key"]"#, "A key that is not all letters, digits and underscores"), ("..", "The parent"),
        ("results[*].id", "Every element, or every value of an object"),
        ("results[1:3], results[0, 2]", "A slice, and several indexes or keys"), ("..email", "A key at any depth"),
        ("results[?@.id > 1 && @.name != 'a']", "The elements that pass a test; @ is each element"),
        ("[?search(@.name, '^a')]", "A function: length, count, value, match or search"),
      ]),
    Topic(
      name: "type-expressions", title: "Type expressions",
      introduction: "They nest, as in `Page<Song | User by type>`. A model hides a template of the same name.",
      rows: [
        ("Int, Decimal, Date, URL, …", "The standard types"),
        ("Song, Order.Line, Page<Comment>", "A template or one of your models"),
        ("[T], [String: T], Set<T>, T?", "As in Swift"), ("Song | User", "The first that fits"),
        ("Song | User by type", "Chosen by a key; the tag is the type's name, ignoring case and underscores"),
        ("track=Song | person=User by kind", "The same, with the tags spelled out"),
      ]),
    Topic(
      name: "swift", title: "Swift at the prompt",
      introduction: "The prompt runs the Swift of decoding and encoding. `data` is the open document.",
      rows: [
        ("struct User: Decodable { … }", "Declare a type, over any number of lines. It needs swiftc"),
        ("let decoder = JSONDecoder()", "Make a decoder with the default settings, which `decode` then uses too"),
        ("decoder.dateDecodingStrategy = .iso8601", "Set a strategy. A formatter or a closure needs swiftc"),
        ("let data = Data(json.utf8)", "Make a string literal the document"),
        ("let user = try decoder.decode(User.self, from: data)", "Decode the whole document"),
        ("print(user.songs[0].name)", "Print stored properties and elements of a decoded value"),
        ("try container.decode(Int.self, forKey: .id)", "Make a call on the container of that name"),
        ("var draft = Draft(text: \"hi\")", "Make a value, and change it in later lines. It needs swiftc"),
        ("let encoder = JSONEncoder()", "Make an encoder, which `encode` then uses too"),
        ("let data = try encoder.encode(draft)", "Encode a value, and make the result the document"),
      ]),
    Topic(
      name: "keys", title: "Keys at the prompt",
      introduction: "The prompt is libedit in Emacs mode, and reads ~/.editrc.",
      rows: [
        ("Tab", "Complete a command, flag, key, path, type, setting or file"),
        ("Ctrl-R", "Search the history; the text is also taken as a regular expression"),
        ("Ctrl-C", "Clear the line, or stop a command"), ("Ctrl-D", "Leave, on an empty line"),
      ]),
  ]

  /// What most people need, on one screen.
  static var essentials: [Block] {
    let rows = [
      ("load FILE|URL", "Open some JSON. You can also paste it, or try `sample`."),
      ("models FOLDER", "Add the types of your project."),
      ("decode [TYPE]", "Show the value or every fault. It can pick the type."),
      ("fix TYPE", "Write a patch for your models, and prove it."),
      ("survey", "Pair all your fixtures with types, and check them."),
      ("why ERROR", "Show the place that a pasted DecodingError is about."),
      ("shape", "Summarise what is in the document."), ("ls, cd, show", "Look around in it."),
      ("put, drop", "Change it, to see what your models would do."), ("infer NAME", "Write Swift models for it."),
      ("learn", "Learn Codable in short lessons."), ("undo, quit", "Take the last step back, or leave."),
    ]
    return [
      .definitions(rows.map { (Span($0, .code), $1) }), .blank,
      .prose("`help all` lists every command, and `help COMMAND` explains one."),
    ]
  }

  static var overview: [Block] {
    let groups = Command.Group.allCases.flatMap { group -> [(term: Span, text: String)] in
      let commands = Command.all.filter { $0.group == group }
      return [(Span(""), ""), (Span(group.rawValue, .heading), "")]
        + commands.map { (Span(($0.example.last ?? $0.name).abridged(to: 30), .code), $0.summary) }
    }
    return [
      .definitions(Array(groups.dropFirst())), .blank,
      .prose("`help COMMAND` says more. See also \(topics.map { "`help \($0.name)`" }.listed())."),
    ]
  }

  static func page(for command: Command) -> [Block] {
    [
      .text(command.usage, .heading), .prose([command.summary, command.details].joined(separator: " ").trimmed),
      .definitions(command.options.map { (Span($0.spelling, .code), $0.summary) }), .text("Example:", .faint),
    ] + command.example.map { .line(Span($0, .code), isIndented: true) }
  }

  static func page(for topic: Topic) -> [Block] {
    [.prose(topic.introduction), .definitions(topic.rows.map { (Span($0, .code), $1) })]
  }

  /// The text of docs/commands.md.
  package static var reference: String {
    let cell = { (text: String) in text.replacing("|", with: "\\|") }
    var lines = ["# Commands", "", "<!-- Written by `make docs` from the command table. -->"]
    for topic in topics {
      lines +=
        ["", "## \(topic.title)", "", topic.introduction, "", "| Written | Meaning |", "| --- | --- |"]
        + topic.rows.map { "| `\(cell($0))` | \(cell($1)) |" }
    }
    for group in Command.Group.allCases {
      lines += ["", "## \(group.rawValue)"]
      for command in Command.all where command.group == group {
        lines += [
          "", "### \(command.name)", "", "`\(command.usage)`", "",
          [command.summary, command.details].joined(separator: " ").trimmed,
        ]
        if !command.options.isEmpty { lines += [""] + command.options.map { "- `\($0.spelling)`: \($0.summary)" } }
        lines += ["", "```"] + command.example + ["```"]
      }
    }
    return lines.joined(separator: "\n") + "\n"
  }

  /// Each command's usage and what it does, by group, for the man page.
  package static var commandsByGroup: [(title: String, commands: [(usage: String, text: String)])] {
    Command.Group.allCases.map { group in
      (
        group.rawValue,
        Command.all.filter { $0.group == group }.map {
          ($0.usage, [$0.summary, $0.details].joined(separator: " ").trimmed)
        }
      )
    }
  }

  package static var commandNames: [String] { Command.all.map(\.name) }

  /// What a shell that starts with nothing says.
  package static var welcome: Report {
    let rows = [
      ("sample comments", "open a sample, then try `shape` and `decode Page<Comment>`"),
      ("load FILE|URL", "open your own JSON, or just paste it"),
      ("learn", "learn Codable in \(Embedded.lessons.count) short lessons"),
    ]
    return Report([
      .text("json-explorer: three things to try", .heading),
      .columns(rows.map { [Span($0, .code), Span($1)] }, isIndented: true), .prose("`help` lists the main commands."),
    ])
  }

  package static func nearest(to word: String, in choices: [String]) -> String? {
    Spelling.nearest(to: word, in: choices)
  }
}
