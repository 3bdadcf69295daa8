import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels

extension Command.Option {
  static func base(_ summary: String) -> Self {
    Self("--base", summary, value: Command.Parameter(name: "REVISION", kind: .word { _, _ in [] }, isRepeated: true))
  }
}

extension Command {
  static let compat: Command = Command(
    name: "compat", group: .scripts,
    parameters: [Parameter(name: "TYPE", kind: .type, isOptional: true, isRepeated: true)],
    options: [
      .base("The older models: anything that git takes, or a folder."),
      Option("--both", "Have the older models read what the present ones save too, as after a rollback."),
      Option(
        "--also", "Take values that cannot be guessed from these documents.",
        value: Parameter(name: "SOURCE", kind: .file, isRepeated: true)),
    ],
    yieldsToVariable: true,
    summary: "Find out whether the present models read what older ones have saved.",
    details:
      "The older code is compiled and run, with the app's own encoder and decoder. With no type, it takes each that has changed. It fails if a saved value no longer decodes, or is lost or changed in silence.",
    example: ["models Samples/Reader/2.0", "try? compat Preferences --base Samples/Reader/1.0"]
  ) { arguments, shell in
    guard arguments.has("--base") else {
      throw RequestError("`compat` needs --base", hint: "name the last release, as in `compat --base v1.0`")
    }
    let sources = try shell.sources(arguments.values(of: "--also"), of: arguments)
    var request = CompatibilityRequest(arguments.types, bases: shell.bases(of: arguments), also: sources)
    request.triesBothWays = arguments.has("--both")
    return Report(try shell.engine.compatibility(request), bases: arguments.values(of: "--base").map(\.text))
  }
}

extension Shell {
  func bases(of arguments: Arguments) -> [ModelSources.NamedPath] {
    arguments.values(of: "--base").map { ModelSources.NamedPath(name: $0.text, path: filePath($0.text)) }
  }
}

extension Report {
  fileprivate init(_ result: Compatibility, bases: [String]) {
    var outcome = DecodeOutcome()
    (outcome.missing, outcome.unchecked) = (result.missing, result.unchecked)
    let answer = Answer(blocks: result.changes.flatMap(\.blocks), value: .array(result.changes.map(\.fields)))
    self.init(Findings(unplaced: outcome), answer: answer, occasion: .comparison)
    status = result.status
    asides.add(result.notes)
    asides.annotations = result.changes.map { change in
      Annotation(
        isError: change.isHarmful, title: change.effect.rawValue,
        message: "\(change.message), at \(change.path)" + (change.hint.map { "\nhint: " + $0 } ?? ""),
        place: change.changedLine)
    }
    asides.closingRemarks = result.summary(against: bases.uniqued())
    asides.fields = [("types", .array(result.verdicts.map(\.fields)))]
  }
}

extension SavedChange {
  fileprivate var hint: String? {
    guard isHarmful else { return nil }
    let allowance = "`allow \(effect.rawValue) at \(property ?? type.description)` accepts it"
    guard direction == .oldToNew else { return "if no older version has to read it, \(allowance)" }
    // `fix` does not edit a payload.
    let remedy =
      payloadCase.map { "give \($0) its old payload back, and add a case for the new one" }
      ?? "`fix \(type) --base \(Word.spelling(of: base))`"
    return "\(remedy); or, if it is meant, \(allowance)"
  }

  fileprivate var blocks: [Block] {
    let place = model.map { "\($0.description.trimmingPrefix("./")): " } ?? ""
    let head = [
      Span(place, .heading), Span(effect.rawValue + ": ", isHarmful ? .error : .warning), Span(message, .heading),
    ]
    return [.headline(head), .line(Span("path: \(path), in \(type)", .faint), isIndented: true)]
      + (hint.map { [.line(Span("hint: " + $0), isIndented: true)] } ?? [])
  }

  fileprivate var fields: JSONValue {
    .fields([
      "type": .string(type.description), "base": .string(base), "path": .string(path.description),
      "effect": .string(effect.rawValue), "direction": .string(direction.rawValue),
      "property": property.map(JSONValue.string),
      "model": model.map(JSONValue.location), "message": .string(message), "example": .node(example, example.root),
    ])
  }
}

extension Compatibility.Verdict {
  fileprivate var fields: JSONValue {
    .fields([
      "type": .string(type.description), "base": .string(base), "standing": .string(standing.rawValue),
      "stored": storage.map(JSONValue.location),
    ])
  }
}

extension Compatibility {
  private func names(where isWanted: (Verdict) -> Bool) -> [String] {
    verdicts.filter(isWanted).map(\.type.description).uniqued()
  }

  fileprivate func summary(against bases: [String]) -> [String] {
    guard !verdicts.isEmpty else {
      return [
        "No \(missing.isEmpty && unchecked.isEmpty ? "" : "other ")Codable type has changed since \(bases.listed())."
      ]
    }
    let ran = verdicts.filter { $0.standing == .compared || $0.standing == .incomplete }
    let idle = verdicts.compactMap { verdict in
      switch verdict.standing {
      case .unchanged: "\(verdict.type) has not changed since \(verdict.base)."
      case .new: "\(verdict.type) is new: the same paths at \(verdict.base) do not have it, so nothing was compared."
      case .compared, .incomplete: nil
      }
    }
    guard !ran.isEmpty else { return idle }
    let stored = ran.uniqued(by: \.type).compactMap { verdict in
      verdict.storage.map { "\(verdict.type) (\($0.description.trimmingPrefix("./")))" }
    }
    let others = ran.filter { $0.storage == nil }.map(\.type.description).uniqued()
    let storage = [("Seen to be stored", stored), ("Not seen to be stored", others)].filter { !$0.1.isEmpty }.map {
      "\($0): \($1.listed(limit: 8))."
    }
    let counts = SavedChange.Effect.allCases.map { effect in
      (changes.count { $0.effect == effect }, effect == .breaks ? "breaking" : effect.rawValue)
    }
    let found = (counts + [(allowedCount, "allowed")]).filter { $0.0 > 0 }.map { "\($0.grouped) \($1)" }
    let incomplete = names { $0.standing == .incomplete }
    let subject =
      ran.uniqued(by: \.type).only?.type.description ?? ran.uniqued(by: \.type).count.counting("changed type")
    let verdict =
      !found.isEmpty ? found.listed() : incomplete.isEmpty ? "all that was saved is still read" : "nothing found so far"
    let rest = incomplete.isEmpty ? "" : " \(incomplete.listed(limit: 4)) could not be compared in full."
    return idle + storage + ["\(subject), against \(ran.map(\.base).uniqued().listed()): \(verdict)." + rest]
  }
}
