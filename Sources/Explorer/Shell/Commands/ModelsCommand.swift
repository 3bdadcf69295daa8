import ExplorerCore
import ExplorerModels

extension Command {
  static let models: Command = Command(
    name: "models", group: .types,
    parameters: [Parameter(name: "PATH", kind: .file, isOptional: true, isRepeated: true)],
    options: [
      Option(
        "--exclude", "Pass over the files and folders that match.",
        value: Parameter(name: "GLOB", kind: .word { _, _ in [] }, isRepeated: true)),
      Option("--build", "Have SwiftPM build the package, which runs its manifest and plug-ins."),
      Option(
        "--swiftc-flag", "Pass a flag to the compiler.",
        value: Parameter(name: "FLAG", kind: .word { _, _ in [] }, isRepeated: true)),
      Option("--details", "List what was left out, and why."), Option("--clear", "Forget all models first."),
    ],
    summary: "Add the Decodable types of your Swift files, folders or whole projects.",
    details:
      "A folder is indexed, and what a type needs is compiled when it is first used. Models run with your own rights, in a separate process. Without a path it lists what was left out of the code that has been compiled.",
    example: ["models Models.swift"]
  ) { arguments, shell in
    let store = shell.models
    var sources = arguments.has("--clear") ? ModelSources() : store.sources
    if !arguments.words.isEmpty {
      let selection = ModelSources.Selection(
        paths: arguments.words.map { ModelSources.NamedPath(name: $0.text, path: shell.filePath($0.text)) },
        excluded: arguments.values(of: "--exclude").map(\.text), isBuilt: arguments.has("--build"))
      sources.add(try store.read(selection))
    } else if let option = ["--exclude", "--build"].first(where: arguments.has) {
      throw RequestError("\(option) needs a PATH", hint: "name the folder too, as in `models . \(option)`")
    }
    if arguments.has("--swiftc-flag") { sources.flags = arguments.values(of: "--swiftc-flag").map(\.text) }
    if ["--clear", "--build"].contains(where: arguments.has) || sources.fingerprint != store.sources.fingerprint {
      try store.replaceSources(with: sources, keepsDecoder: !arguments.has("--clear"))
    }
    let showsDetails = arguments.has("--details") || arguments.words.isEmpty
    if showsDetails { try store.compileIfSmall() }
    var report = shell.modelsReport
    if showsDetails { report.answer.blocks = store.slices.omissions.map { .text($0.sentence) } }
    return report
  }
}

extension Omission {
  fileprivate var sentence: String {
    let label =
      if kind == .model {
        "unavailable"
      } else if kind == .conditional {
        "conditional"
      } else {
        "left out \(noun)"
      }
    return "\(location.map { "\($0): " } ?? "")\(label) \(name): \(reason)"
  }

  fileprivate var noun: String {
    switch kind {
    case .statement: "top-level statement"
    case .logCall: "log call"
    default: kind.rawValue
    }
  }
}

extension [CompiledModels] {
  fileprivate var omissions: [Omission] { flatMap(\.omissions).uniqued(by: \.sentence) }
}

extension Shell {
  var modelsReport: Report {
    let names = models.directory.decodable.map(\.spelling)
    var report = Report(value: .strings(names))
    report.asides.remarks = modelRemarks
    report.asides.areRoutine = models.slices.omissions.isEmpty && !names.isEmpty
    let details = models.slices.omissions.map { omission in
      JSONValue.fields([
        "kind": .string(omission.kind.rawValue), "name": .string(omission.name),
        "file": omission.location.map { .string($0.file) },
        "line": omission.location.map { .number($0.line) }, "reason": .string(omission.reason),
      ])
    }
    if !details.isEmpty { report.asides.fields = [("leftOut", .array(details))] }
    return report
  }

  /// One line for the types, and one for what was left out.
  var modelRemarks: [String] {
    guard !models.sources.batches.isEmpty else { return ["no models are loaded"] }
    let omissions = Dictionary(grouping: models.slices.omissions, by: \.kind)
    let parts = Omission.Kind.allCases.compactMap { kind -> String? in
      guard let left = omissions[kind], kind != .conditional else { return nil }
      let names = left.map(\.name).uniqued()
      switch kind {
      case .import: return "import \(names.listed(limit: 4))"
      case .model: return "\(names.listed(limit: 4)), which \(names.count == 1 ? "is" : "are") unavailable"
      case .member: return "parts of \(names.count.counting("member"))"
      default: return left.count.counting(left[0].noun)
      }
    }
    let leftOut = parts.isEmpty ? [] : ["left out \(parts.joined(separator: "; ")) (`models --details` says why)"]
    return [typesRemark] + leftOut
      + (omissions[.conditional].map { [Self.remark(onConditionals: $0.map(\.name).uniqued())] } ?? [])
  }

  private static func remark(onConditionals names: [String]) -> String {
    "\(names.listed(limit: 4)): under an #if that the project does not settle, so the app may decode differently"
  }

  private var typesRemark: String {
    let names = models.directory.decodable.map(\.spelling)
    let files = models.sources.batches.flatMap(\.files).filter { $0.origin != .dependency }
    guard !names.isEmpty else {
      let others = models.directory.onlyEncodable
      return "the models have no Decodable types"
        + (others.isEmpty ? "" : "; `encode` takes \(others.listed("or", limit: 4))")
    }
    guard names.count > 8, files.contains(where: { $0.origin == .found }) else {
      return "\(names.count.counting("model")): \(names.listed(limit: 8))"
    }
    let paths = models.sources.batches.compactMap(\.selection).flatMap(\.paths).map(\.name)
    let modules = models.directory.project.ownModules.count
    return "\(paths.listed(limit: 3)): \(files.count.counting("Swift file")), \(modules.counting("module")), "
      + names.count.counting("Decodable type")
  }
}
