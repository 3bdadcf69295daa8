import ExplorerCore
import ExplorerModels

/// Statements that make or change a decoder.
extension Shell {
  /// Nil for any other statement. One that fails changes nothing.
  func configure(_ line: SwiftLine) throws -> Report? {
    let before = workspace
    do {
      switch line.target {
      case .variable(let name) where makesDecoder(line, named: name):
        return try declareDecoder(name, as: line.value.text)
      case .property(let property, of: let name) where workspace.playground.isDecoder(name):
        try assign(line, to: property, of: name)
      default: return nil
      }
      return Report()
    } catch {
      workspace = before
      throw error
    }
  }

  private func makesDecoder(_ line: SwiftLine, named name: String) -> Bool {
    let isContainerCall = line.value.calls.contains { $0.name == "superDecoder" }
    let isStrategy =
      line.value.outermostWords.dropFirst().first.map { SwiftSetting.typeNames.contains($0.name) } == true
    return (line.value.first?.name == CoderKind.jsonDecoder.className && !isStrategy)
      || (name.lowercased().hasSuffix("decoder") && !line.value.isEmpty && !isContainerCall)
  }

  private func declareDecoder(_ name: String, as code: String) throws -> Report {
    let expression = ["JSONDecoder()", "JSONDecoder.init()", ".init()"].contains(code) ? nil : code
    let hadSettings = workspace.settings != DecodingSettings() || models.decoderExpression != nil
    let isReplacement = name == workspace.playground.decoderName
    try switchDecoder(to: name, Playground.Decoder(expression: expression))
    workspace.playground.statements.removeAll { $0.subject == name }
    workspace.playground.isDecoderDeclared = true
    guard hadSettings, expression == nil else { return Report() }
    return Report(remark: isReplacement ? "the new decoder has the default settings" : "`decode` now uses `\(name)`")
  }

  private func switchDecoder(to name: String, _ decoder: Playground.Decoder) throws {
    let former = Playground.Decoder(settings: workspace.settings, expression: models.decoderExpression)
    try models.setDecoder(decoder.expression)
    workspace.playground.variables[workspace.playground.decoderName] = .decoder(former)
    workspace.playground.variables[name] = nil
    workspace.playground.decoderName = name
    workspace.settings = decoder.settings
  }

  private func declaresStrategy(named name: String) -> Bool {
    SwiftSetting.typeNames.contains { models.directory.hasExtension(of: $0, with: name) }
  }

  private func assign(_ line: SwiftLine, to property: String, of name: String) throws {
    if case .decoder(let other)? = workspace.playground.variables[name] { try switchDecoder(to: name, other) }
    let setting = SwiftSetting.names[property]
    // A bare name is a variable, whichever strategy it is named after.
    let isVariable = line.value.count == 1 && line.value.keyword == nil
    if let setting, !isVariable, let value = SwiftSetting.value(for: line.value.text) {
      return try change(setting: setting, to: value)
    }
    if setting == nil, !property.hasPrefix("userInfo"), property != "assumesTopLevelDictionary" {
      throw RequestError.unknown(
        "property of JSONDecoder", property, among: Array(SwiftSetting.names.keys),
        otherwise: "`set` lists the settings")
    }
    if case .member(let strategy, nil)? = line.value.links.only?.kind, !declaresStrategy(named: strategy.name) {
      throw RequestError.unknown(
        "strategy", strategy.text, among: SwiftSetting.valueNames,
        otherwise: "`help set` lists the strategies")
    }
    if workspace.playground.statements(for: name).isEmpty {
      let code = "let \(name): JSONDecoder = try \(models.decoderExpression ?? "JSONDecoder()")"
      workspace.playground.statements.append(Playground.Statement(subject: name, code: code, isDeclaration: true))
    }
    // An earlier `set` would otherwise override the compiled strategy.
    if let setting { workspace.settings.clear(setting) }
    try compile(Playground.Statement(subject: name, code: line.tokens.text))
  }
}

extension DecodingSettings {
  fileprivate mutating func clear(_ name: String) {
    switch name {
    case "keys": keys = nil
    case "dates": dates = nil
    case "data": data = nil
    case "floats": floats = nil
    default: json5 = nil
    }
  }
}
