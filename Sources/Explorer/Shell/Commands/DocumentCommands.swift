import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels
import ExplorerResources

extension Command {
  static let documentCommands: [Command] = [
    load, curl, sample, paste, reload, unwrap, responses, validate, put, drop, export, copy,
  ]

  static let load: Command = Command(
    name: "load", group: .documents, parameters: [Parameter(name: "SOURCE", kind: .file)],
    options: [
      .header,
      Option(
        "--method", "GET by default, or POST with --data.", value: .word("METHOD") { _, _ in HTTPRequest.methods }),
      Option("--data", "The request's body, or with @, a file that holds it.", value: .word("TEXT|@FILE")),
      Option("--any-status", "Load the body of a reply that is not 2xx."),
      Option("--timeout", "Give up on a URL after this long; 30 by default.", value: .word("SECONDS")),
    ],
    summary: "Load a file, a URL, a literal at FILE.swift:LINE, or - for standard input.",
    details: """
      A failed load keeps the current document. JSON5, UTF-16 and UTF-32, JSON Lines, server-sent events, JSONP, \
      the output of `curl -i`, of a logger or of a debugger, Markdown code fences and property lists are recognised by their content, \
      and YAML by its name. FILE#SCHEMA opens a full document that a specification allows.
      """,
    example: ["load response.json"]
  ) { arguments, shell in try shell.load(arguments) }

  private static let sample: Command = Command(
    name: "sample", group: .documents, parameters: [.word("NAME", isOptional: true) { _, _ in Samples.names }],
    summary: "List the built-in samples, or load one.", example: ["sample comments"]
  ) { arguments, shell in
    guard let name = arguments[0]?.text else {
      return Report(
        [.columns(Samples.names.map { [Span($0, .key), Span(Samples.summary(of: $0))] })],
        value: .array(
          Samples.names.map { .fields(["name": .string($0), "summary": .string(Samples.summary(of: $0))]) }))
    }
    return try shell.open(ByteBuffer(Samples.text(of: name)), named: name + ".json", from: .fixed)
  }

  private static let paste: Command = Command(
    name: "paste", group: .documents, summary: "Read JSON from the lines that follow, up to its end.",
    details:
      "A line that starts with { or [ does the same. At the prompt, Ctrl-D ends text whose brackets never close, and Ctrl-C abandons it.",
    example: [#"paste {"id": 1}"#]
  ) { _, shell in try shell.paste("") }

  private static let reload: Command = Command(
    name: "reload", group: .documents, options: [Option("--resend", "Send a POST, or the like, again.")],
    summary: "Read the document and the models again.",
    details: "The position stays where it still exists. If either cannot be read, both stay as they were.",
    example: ["load response.json", "reload"]
  ) { arguments, shell in try shell.reload(resends: arguments.has("--resend")) }

  private static let curl: Command = Command(
    name: "curl", group: .documents, parameters: [Parameter(name: "...", kind: .rest)],
    summary: "Load what a pasted \"Copy as cURL\" command would.",
    details: "It is parsed, and never run. A flag that cannot be honoured is refused.",
    example: ["curl 'http://127.0.0.1:8000/orders' -H 'Accept: application/json'"]
  ) { arguments, shell in
    var cursor = TextCursor(try CurlCommand(arguments.rest, environment: shell.host.environment).loadArguments)
    return try shell.load(Arguments(&cursor, for: .load))
  }

  private static let unwrap: Command = Command(
    name: "unwrap", group: .documents, parameters: [.path],
    summary: "Open the JSON held in a string as a document; `up` returns.",
    details:
      "It also opens a JWT, and base64 or a property list's data that holds JSON or a property list. A path with [*] joins its strings first, as a stream's fragments need.",
    example: [#"{"body": "{\"id\": 1}"}"#, "unwrap body"]
  ) { arguments, shell in
    let current = try shell.current
    let (nodes, isMany) = try shell.nodes(at: arguments[0])
    guard !isMany else { return try shell.join(nodes, of: current.document) }
    let node = nodes[0]
    if let capture = Capture(current.document), let response = capture.responses.first(where: { $0.text == node }) {
      return try shell.open(response, of: capture)
    }
    guard let loaded = try LoadedDocument(heldBy: node, in: current.document, activity: shell.activity) else {
      let explanation = Explanation(
        code: .wrongType, message: "expected a string that holds JSON, found \(current.document.describe(node))",
        hint: "`shape` marks the strings that do")
      throw Findings(.typeMismatch, explanation, at: node, in: current.document)
    }
    shell.enter(loaded, from: node, in: current.document)
    return Report(announcing: loaded)
  }

  private static let validate: Command = Command(
    name: "validate", group: .documents, summary: "Succeed only if the text is one strict RFC 8259 document.",
    example: ["sample songs", "validate"]
  ) { _, shell in
    let loaded = try shell.current.loaded
    let document = loaded.document
    let wrappings =
      loaded.conversions + (loaded.encoding != .utf8 ? [loaded.encoding.rawValue] : [])
      + (document.source.firstOffset > 0 ? ["a byte order mark"] : [])
    var faults = wrappings.map { wrapping in
      let explanation = Explanation(
        code: .notStrictJSON, message: "the input is or has \(wrapping)",
        hint: "strict JSON is one value in UTF-8, with nothing around it; `show` prints that")
      return Finding(.dataCorrupted, explanation, path: .root, bytes: 0..<0, in: document.source)
    }
    // The grammar allows half a surrogate pair, although no decoder can make text of it.
    faults += document.irregularities.filter { $0.kind != .loneSurrogate }.map {
      Finding(.dataCorrupted, $0, in: document)
    }
    let warnings = document.irregularities.filter { $0.kind == .loneSurrogate }.map { Finding(nil, $0, in: document) }
    let blocks = faults.isEmpty ? [Block.text("\(document.source.name) is valid JSON", .good)] : []
    let findings = Findings(DecodeOutcome(faults: faults, warnings: warnings), in: document)
    return Report(findings, answer: Answer(blocks: blocks, value: .bool(faults.isEmpty)))
  }

  private static let copy: Command = Command(
    name: "copy", group: .documents, summary: "Put the last result on the clipboard.",
    details:
      "It uses the first of pbcopy, wl-copy, xclip, xsel and clip.exe that works. A decoded value is copied as JSON.",
    example: ["sample songs", "show [0]", "copy"]
  ) { _, shell in
    guard let text = try shell.lastAnswer.map(shell.text(toCopy:)) else {
      throw RequestError("there is nothing to copy yet", hint: "`copy` takes the result of the command before it")
    }
    let tools = [
      ["pbcopy"], ["wl-copy"], ["xclip", "-selection", "clipboard"], ["xsel", "--clipboard", "--input"], ["clip.exe"],
    ]
    for tool in tools {
      guard let path = Files.program(named: tool[0], searchPath: shell.host.environment["PATH"]),
        try ChildProcess.feed(
          text, to: [path] + tool.dropFirst(), environment: shell.host.environment, usesTerminal: false) == .exited(0)
      else { continue }
      return Report(remark: "copied \(text.utf8.count.asByteSize)")
    }
    throw RequestError("no clipboard program works here", hint: "install one of \(tools.map { $0[0] }.listed("or"))")
  }
}

/// The documents that travel inside the executable.
enum Samples {
  static var names: [String] { Embedded.samples.keys.sorted() }

  static func text(of name: String) throws(RequestError) -> String {
    guard let text = Embedded.samples[name] else {
      throw .unknown("sample", name, among: names, otherwise: "`sample` lists them")
    }
    return text
  }

  /// The comment that opens the sample's script.
  static func summary(of name: String) -> String {
    Embedded.sampleScripts[name]?.lines.first?.dropFirst().trimmed ?? ""
  }
}
