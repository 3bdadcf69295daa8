import ExplorerCore
import ExplorerSyntax

/// A call that codes a type in a function that uses some storage, or that hands the type to one.
struct StorageUse {
  private static let storageWords: [String] = ["defaults", "keychain", "storage", "secitem", "ubiquitous"]

  let typeNames: [String]
  let location: SourceLocation

  static func all(in project: Project) throws -> [StorageUse] {
    let files = project.ownModules.filter { $0.role != .test }.flatMap(\.files).uniqued()
    let coding = files.filter {
      !$0.summary.decodedNames.isEmpty || !$0.summary.encodedNames.isEmpty || $0.mayContain("torage")
        || $0.mayContain("efaults") || $0.mayContain("eychain")
    }
    return try coding.flatMap { all(in: try $0.parsed()) }
  }

  private static func all(in file: SwiftFile) -> [StorageUse] {
    let coded =
      EncodingCall.all(in: file).map { ($0.typeNames, $0.encoder) }
      + DecodingCall.all(in: file.tokens).map { ($0.typeNames, $0.decoder) }
    let direct = coded.filter { _, coder in
      file.declarations(around: coder.start).last.map { usesStorage($0.declaration.tokens) } == true
    }
    let handed = file.tokens.callsPassingTypes.filter { $0.callee.words.contains(where: namesStorage) }.map { call in
      (call.arguments.compactMap(\.value.metatype).flatMap(\.tokens.dottedNames).map(\.lastName), call.tokens)
    }
    let wrapped = file.everyDeclaration.map(\.declaration).filter {
      $0.isVariable && $0.attributes.contains { namesStorage($0.name) }
    }
    let properties = wrapped.map { ($0.bindings.flatMap { ($0.type?.tokens ?? $0.value)?.words ?? [] }, $0.tokens) }
    return (direct + handed + properties).map { StorageUse(typeNames: $0, location: file.location(of: $1.start)) }
  }

  private static func namesStorage(_ word: String) -> Bool { storageWords.contains(where: word.lowercased().contains) }

  private static func usesStorage(_ code: Snippet) -> Bool {
    // What an app reads from its own bundle is replaced with it.
    let readsFile = !code.mentions("Bundle") && !code.mentions("bundle")
    // No server is sent a property list.
    return code.words.contains(where: namesStorage) || code.mentions(CoderKind.propertyListEncoder.className)
      || code.calls.contains { call in
        (call.name == "write" && ["to", "toFile"].contains(call.labels.first)) || call.name == "createFile"
          || (["set", "data"].contains(call.name) && call.labels.last == "forKey")
          || (readsFile && call.name == "Data" && call.labels.first == "contentsOf")
      }
  }
}
