import ExplorerCore
import ExplorerSyntax

/// A call that codes a type in a function that uses some storage, or that hands the type to one.
struct StorageUse {
  enum Purpose {
    case storage
    /// The document is stored, and may be sent or received as well.
    case both
    /// Its function makes a request, and may use the storage only for something else, such as a token.
    case unknown
  }

  private static let storageWords: [String] = ["defaults", "keychain", "storage", "secitem", "ubiquitous"]

  let typeNames: [String]
  let location: SourceLocation
  /// Where the coders are named that serve it, if a helper for any type makes the calls.
  var helperCalls: Set<SourceLocation> = []
  /// The type that a call of such a helper is seen to have.
  var type: SwiftType?
  var purpose: Purpose = .storage

  static func all(in directory: ModelDirectory) throws -> [StorageUse] {
    let files = directory.appFiles.filter {
      $0.summary.codesDocuments || ["torage", "efaults", "eychain"].contains(where: $0.mayContain)
    }
    return try files.flatMap { all(in: try $0.parsed()) } + ofHelpers(in: directory)
  }

  static func ofHelpers(in directory: ModelDirectory) throws -> [StorageUse] {
    let files = directory.appFiles
    let coding = try files.filter(\.summary.codesDocuments).map { try $0.parsed() }
    let helpers = coding.flatMap { StorageHelper.all(among: storingCalls(in: $0).map(\.coder), in: $0, of: directory) }
    return try helpers.flatMap { try $0.uses(in: files, of: directory) }
  }

  private static func storingCalls(in file: SwiftFile) -> [(use: StorageUse, coder: Snippet)] {
    let coded: [(typeNames: [String], coder: Snippet, data: Snippet?)] =
      EncodingCall.all(in: file).map { ($0.typeNames, $0.encoder, nil) }
      + DecodingCall.all(in: file.tokens).map { ($0.typeNames, $0.decoder, $0.data) }
    // Of these, only bytes and text can hold a document.
    let stored = Set(
      storedProperties(in: file).filter { ["Data", "String"].contains(where: $0.tokens.mentions) }.flatMap(\.names))
    return coded.compactMap { typeNames, coder, data in
      guard let code = file.declarations(around: coder.start).last?.declaration.tokens,
        usesStorage(code) || !stored.isDisjoint(with: code.words)
      else { return nil }
      let flow = DataFlow(function: code, file: file, storedNames: stored)
      let purpose = data.map(flow.purpose(ofDecoding:)) ?? flow.purpose(ofEncodingBy: coder)
      return (StorageUse(typeNames: typeNames, location: file.location(of: coder.start), purpose: purpose), coder)
    }
  }

  /// Those with a wrapper such as `@AppStorage`.
  private static func storedProperties(in file: SwiftFile) -> [Declaration] {
    file.everyDeclaration.map(\.declaration).filter {
      $0.isVariable && $0.attributes.contains { namesStorage($0.name) }
    }
  }

  private static func all(in file: SwiftFile) -> [StorageUse] {
    let handed = file.tokens.callsPassingTypes.filter { $0.callee.words.contains(where: namesStorage) }.map { call in
      (call.arguments.compactMap(\.value.metatype).flatMap(\.tokens.dottedNames).map(\.lastName), call.tokens)
    }
    let properties = storedProperties(in: file).map { ($0.typeWords, $0.tokens) }
    let others = (handed + properties).map { StorageUse(typeNames: $0, location: file.location(of: $1.start)) }
    return storingCalls(in: file).map(\.use) + others
  }

  static func namesStorage(_ word: String) -> Bool { storageWords.contains(where: word.lowercased().contains) }

  static func usesStorage(_ code: Snippet) -> Bool {
    // What an app reads from its own bundle is replaced with it.
    let readsFile = !code.mentions("Bundle") && !code.mentions("bundle")
    // No server is sent a property list.
    return code.words.contains(where: namesStorage) || code.mentions(CoderKind.propertyListEncoder.className)
      || code.calls.contains { call in
        call.writesToStorage || (call.name == "data" && call.labels.last == "forKey")
          || (readsFile && call.name == "Data" && call.labels.first == "contentsOf")
      }
  }
}

extension FunctionCall {
  var writesToStorage: Bool {
    (name == "write" && ["to", "toFile"].contains(labels.first)) || name == "createFile"
      || (name == "set" && labels.last == "forKey")
  }
}

extension ModelDirectory {
  /// Where the app is seen to put some types into the defaults, the keychain or a file, or to take them out. Failing
  /// that, where it does so with a type that holds one.
  func storageUses(of names: Set<String>) throws -> [StorageUse] {
    let stored = try coding.storageUses()
    let own = stored.filter { !names.isDisjoint(with: $0.typeNames) }
    guard own.isEmpty, !stored.isEmpty else { return own }
    let holders = try uses(of: .jsonDecoder).holders(of: names, under: Set(stored.flatMap(\.typeNames)))
    return stored.filter { !holders.isDisjoint(with: $0.typeNames) }
  }

  package func placeOfStorage(of type: TypeExpression) throws -> SourceLocation? {
    // `Page<Order>` is not stored because `Order` is.
    guard let own = type.names.first(where: { !candidates(for: $0).isEmpty }) else { return nil }
    // What is stored under a type's new name is still read by its old one.
    let names = try [own, meaning(ofAlias: own)].compactMap { $0?.lastName }
    return try storageUses(of: Set(names)).first?.location
  }

  /// Nil for any other name.
  func meaning(ofAlias name: String) throws -> String? {
    guard let alias = candidates(for: name).first, alias.entry.keyword == .typealias else { return nil }
    return try parts(of: alias).first?.declaration.inherited.first.map { SwiftType($0).description }
  }
}
