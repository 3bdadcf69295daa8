import ExplorerCore
import ExplorerSyntax

/// Finds the code that tries one type after another, which a loosened type could lead astray.
struct Alternatives {
  let directory: ModelDirectory

  /// The enums with an initializer of their own that hold a type, with the last names of all that each holds.
  func enumsChoosing(among held: DeclaredType) throws -> [(DeclaredType, Set<String>)] {
    let word = held.name.lastName
    let files = directory.appFiles.filter { $0.mayContain(word) }
    let enums = directory.types(in: Set(files)).filter {
      $0.entry.keyword == .enum && $0.entry.genericParameters.isEmpty
    }
    return try enums.filter(directory.isDecodable).sorted { $0.name < $1.name }.compactMap { holder in
      let facts = try directory.facts(of: holder)
      let payloads = Set(facts.payloads.values.joined().flatMap(\.type.leaves).map(\.lastName))
      return facts.initializer != nil && payloads.contains(word) ? (holder, payloads) : nil
    }
  }

  /// The types that a value is tried as once it has failed as one: by an initializer, or as the later arguments of a
  /// generic type such as `Either<Card, Bank>`.
  func types(triedAfter first: DeclaredType) throws -> [DeclaredType] {
    let word = first.name.lastName
    let files = directory.appFiles.filter { $0.mayContain(word) }
    var later: [DeclaredType] = []
    for owner in directory.types(in: Set(files)).sorted(by: { $0.name < $1.name }) {
      let members = try directory.parts(of: owner).flatMap(\.declaration.members)
      let tried = members.filter(\.isDecodingInitializer).flatMap { Self.names(triedAfter: word, in: $0.tokens) }
      let arguments = try members.flatMap(\.storedProperties).compactMap(\.type).flatMap {
        try laterArguments(than: word, in: $0)
      }
      later += (tried + arguments).compactMap {
        directory.project.lookUp($0, within: owner.name, at: owner.place).first
      }
    }
    return later.uniqued(by: \.identifier).filter { !$0.isSame(as: first) }
  }

  /// Only the reads of the same value count, and none under a `switch`, which may go by a tag.
  private static func names(triedAfter word: String, in code: Snippet) -> [String] {
    let reads = code.calls.compactMap { call -> (call: FunctionCall, type: String, key: String?)? in
      guard let type = call.labels == ["from"] ? call.callee.text : call.arguments.first?.value.metatype?.text else {
        return nil
      }
      return (call, type, call.arguments.first { $0.label == "forKey" }?.value.text)
    }
    let start = reads.firstIndex { $0.type.lastName == word && ($0.call.tryKind == .optional || code.has(.catch)) }
    guard let start, !code.has(.switch) else { return [] }
    return reads[(start + 1)...].filter { $0.key == reads[start].key }.map(\.type)
  }

  private func laterArguments(than word: String, in type: TypeSyntax) throws -> [String] {
    let inner = try (type.arguments + [type.wrapped].compactMap { $0 }).flatMap {
      try laterArguments(than: word, in: $0)
    }
    let later = type.arguments.drop { $0.name.lastName != word }.dropFirst().map(\.name)
    guard !later.isEmpty, let generic = directory.candidates(for: type.name).first else { return inner }
    let initializers = try directory.parts(of: generic).flatMap(\.declaration.members).filter(\.isDecodingInitializer)
    let parameters = generic.entry.genericParameters
    let isChoice = initializers.contains { initializer in
      parameters.contains { !Self.names(triedAfter: $0, in: initializer.tokens).isEmpty }
    }
    return inner + (isChoice ? later : [])
  }
}
