import ExplorerCore
import ExplorerSyntax

/// The members of one type, or the functions of one file, that store a value of any type.
struct StorageHelper {
  private let owner: DeclaredType?
  private let members: [Declaration]
  /// Where they name their coders.
  private let calls: Set<SourceLocation>

  /// `coders` are those of the calls in a file that store something.
  static func all(among coders: [Snippet], in file: SwiftFile, of directory: ModelDirectory) -> [StorageHelper] {
    let placed = coders.compactMap { coder in
      file.declarations(around: coder.start).last.map { (member: $0, call: file.location(of: coder.start)) }
    }
    return placed.map(\.member.owner).uniqued().compactMap { name in
      let owner = name.flatMap { name in
        directory.project.ownModules.lazy.flatMap { directory.project.declarations(of: name, in: $0) }.first
      }
      let isOpen = owner.map { $0.entry.keyword == .protocol || !$0.entry.genericParameters.isEmpty } ?? false
      let own = placed.filter { $0.member.owner == name && (isOpen || $0.member.declaration.takesAnyType) }
      return own.isEmpty
        ? nil : StorageHelper(owner: owner, members: own.map(\.member.declaration), calls: Set(own.map(\.call)))
    }
  }

  /// The places that give it a type.
  func uses(in files: [SourceFile], of directory: ModelDirectory) throws -> [StorageUse] {
    var found: [(typeNames: [String], location: SourceLocation)] = []
    for member in members.uniqued(by: \.tokens) where member.takesAnyType {
      for source in files where source.mayContain(member.name) {
        let file = try source.parsed()
        let calls = file.tokens.tokens(named: member.name).compactMap(\.call).filter(member.mayBeCalled(by:))
        found += calls.map { (Self.typeNames(at: $0, in: file), file.location(of: $0.nameToken)) }
      }
    }
    if let owner, owner.entry.keyword == .protocol {
      let conforming = directory.decodable.map(\.type).filter { directory.conforms($0, to: owner.name) }
      found += conforming.map { ([$0.name.lastName], calls.min { $0.line < $1.line } ?? $0.location) }
    } else if let owner, !owner.entry.genericParameters.isEmpty {
      for source in files where source.mayContain(owner.name.lastName) {
        found += Self.arguments(of: owner.name.lastName, in: try source.parsed())
      }
    }
    return found.map { StorageUse(typeNames: $0, location: $1, helperCalls: calls) }
  }

  private static func typeNames(at call: FunctionCall, in file: SwiftFile) -> [String] {
    let around = file.declarations(around: call.nameToken)
    let passed = call.arguments.compactMap(\.value.metatype?.text)
    let values = call.arguments.compactMap { EncodingCall.type(of: $0.value, in: around, of: file) }
    let member = around.last?.declaration
    // What a call gives has the type of the constant that takes it, or else that of the declaration around it.
    let wanted = call.withTry.receivingAssignment?.annotation ?? member?.result ?? member?.bindings.first?.type
    let written = passed.isEmpty ? values + [wanted?.text].compactMap { $0 } : passed
    return written.flatMap { Snippet($0).dottedNames.map(\.lastName) }
  }

  /// As in `Store<Order>`, or for a property wrapper `@Store var order: Order`.
  private static func arguments(of name: String, in file: SwiftFile) -> [([String], SourceLocation)] {
    let written = file.tokens.tokens(named: name).map { ($0.writtenType.arguments.flatMap(\.tokens.words), $0) }
    let wrapped = file.everyDeclaration.map(\.declaration).filter { $0.attributes.contains { $0.name == name } }
    return (written + wrapped.map { ($0.typeWords, $0.keywordToken) }).map { ($0, file.location(of: $1)) }
  }
}

extension Declaration {
  /// Those of a variable's type, or else of its value.
  var typeWords: [String] { bindings.flatMap { ($0.type?.tokens ?? $0.value)?.words ?? [] } }

  fileprivate var takesAnyType: Bool {
    !genericParameters.isEmpty || parameters.contains { Set($0.type.tokens.words).includesEncodable }
  }

  fileprivate func mayBeCalled(by call: FunctionCall) -> Bool {
    let given = call.labels.map { $0 ?? "_" }
    return given.allSatisfy(parameters.map(\.label).contains)
      && parameters.allSatisfy { $0.defaultValue != nil || given.contains($0.label) }
  }
}
