import ExplorerCore
import ExplorerDocuments
import ExplorerModels
import Foundation

extension Command {
  /// One of the things that `set` changes.
  struct Setting: Sendable {
    let name: String
    /// The first is the default.
    let choices: [String]
    let summary: String
    /// For the two that name a coder.
    var coderKinds: [CoderKind] = []
    let current: @Sendable (DecodingSettings) -> String?
  }

  static let settings: [Setting] = [
    Setting(name: "keys", choices: ["default", "snake"], summary: "default or snake") { $0.keys?.rawValue },
    Setting(
      name: "dates", choices: DateFormat.named.map(\.description),
      summary: "deferred, iso8601, seconds, milliseconds or a quoted pattern; several are tried in order"
    ) {
      $0.dates?.map(\.description).joined(separator: " ")
    },
    Setting(name: "data", choices: ["base64", "deferred"], summary: "base64 or deferred") { $0.data?.rawValue },
    Setting(name: "floats", choices: ["throw"], summary: "throw, or three strings for infinity, minus infinity and NaN")
    {
      $0.floats.map { $0.isEmpty ? "throw" : $0.map(\.quoted).joined(separator: " ") }
    },
    Setting(name: "json5", choices: ["off", "on"], summary: "off or on") { $0.json5.map { $0 ? "on" : "off" } },
    Setting(
      name: "decoder", choices: ["default", "auto"],
      summary:
        "default, auto for the one that your project uses for each type, a name that `decoders` lists, or a Swift expression that gives a JSONDecoder or a PropertyListDecoder",
      coderKinds: CoderKind.decoders
    ) { _ in nil },
    Setting(
      name: "encoder", choices: ["default", "auto"],
      summary: "the same, for the JSONEncoder or PropertyListEncoder of `encode`",
      coderKinds: CoderKind.encoders
    ) { _ in nil },
  ]

  static let set: Command = Command(
    name: "set", group: .decoding,
    parameters: [
      .word("NAME", isOptional: true) { _, _ in settings.map(\.name) },
      Parameter(name: "VALUE...", kind: .rest, isOptional: true),
    ],
    summary: "Show or change the decoder's settings, or the encoder.",
    details: settings.map { "`\($0.name)`: \($0.summary)." }.joined(separator: " ")
      + " Swift's names work too, as in `set keyDecodingStrategy .convertFromSnakeCase`. Patterns use the POSIX locale and UTC. `set decoder` takes all of that decoder's strategies and its userInfo; a later `set` overrides one of them.",
    example: [#"set dates iso8601 "yyyy/MM/dd""#]
  ) { arguments, shell in
    var shown = settings
    if let name = arguments[0].map({ SwiftSetting.names[$0.text] ?? $0.text }) {
      guard let setting = settings.first(where: { $0.name == name }) else {
        throw RequestError.unknown("setting", name, among: settings.map(\.name), otherwise: "`set` lists them")
      }
      shown = [setting]
      if !arguments.rest.isEmpty { try shell.change(setting: name, to: arguments.rest.trimmingPrefix("= ").trimmed) }
    }
    let decoder = shell.models.decoderSetting
    let encoder = shell.workspace.playground.encoderName ?? shell.models.encoderSetting.spelling
    let coders = ["decoder": decoder.spelling, "encoder": encoder]
    let values = shown.map {
      coders[$0.name] ?? $0.current(shell.workspace.settings) ?? (decoder == .plain ? $0.choices[0] : "(the decoder's)")
    }
    let rows = zip(shown, values).map { [Span($0.name, .key), Span($1), Span($0.summary, .faint)] }
    return Report(
      arguments.rest.isEmpty ? [.columns(rows)] : [], value: .object(zip(shown, values).map { ($0.name, .string($1)) }))
  }
}

extension Shell {
  func change(setting name: String, to given: String) throws {
    if name == "encoder" {
      let named = [CoderSetting.plain, .automatic].first { $0.spelling == given && !models.directory.hasGlobal(given) }
      try models.setEncoder(named ?? .written(workspace.playground.expression(giving: given)))
      workspace.playground.encoderName = workspace.playground.isCompiled(given) ? given : nil
      return
    }
    guard name != "decoder", let setting = Command.settings.first(where: { $0.name == name }) else {
      if given == CoderSetting.automatic.spelling, !models.directory.hasGlobal(given) {
        models.chooseDecodersAutomatically()
      } else {
        try models.setDecoder(given == CoderSetting.plain.spelling ? nil : given)
      }
      workspace.settings = DecodingSettings()
      workspace.playground.statements.removeAll { [workspace] in $0.subject == workspace.playground.decoderName }
      workspace.playground.isDecoderDeclared = false
      return
    }
    let text = SwiftSetting.translating(given)
    var cursor = TextCursor(text)
    var words: [Word] = []
    while !cursor.isAtEnd {
      words.append(try Word(&cursor))
      cursor.skipSpace()
    }
    let refusal = { (word: String) in
      RequestError.unknown(
        "value", word, among: setting.choices, otherwise: "`\(setting.name)` takes \(setting.summary)")
    }
    let choice = words.count == 1 && setting.choices.contains(words[0].text) ? words[0].text : nil
    guard choice != nil || setting.name == "dates" || (setting.name == "floats" && words.count == 3) else {
      throw refusal(text)
    }
    switch setting.name {
    case "keys": workspace.settings.keys = choice.flatMap(DecodingSettings.Keys.init)
    case "data": workspace.settings.data = choice.flatMap(DecodingSettings.DataFormat.init)
    case "json5": workspace.settings.json5 = choice == "on"
    case "floats": workspace.settings.floats = choice == nil ? words.map(\.text) : []
    default:
      workspace.settings.dates = try words.map { word in
        if let named = DateFormat.named.first(where: { $0.description == word.text }) { return named }
        guard !word.text.isEmpty, word.raw != word.text || word.text.contains("yy") else { throw refusal(word.text) }
        return .pattern(word.text)
      }
    }
  }
}
