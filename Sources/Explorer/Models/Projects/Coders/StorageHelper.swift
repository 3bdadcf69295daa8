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
    var called: [StorageUse] = []
    for member in members.uniqued(by: \.tokens) where member.takesAnyType {
      for source in files where source.mayContain(member.name) {
        let file = try source.parsed()
        for call in file.tokens.tokens(named: member.name).compactMap(\.call).filter(member.mayBeCalled(by:)) {
          found += Self.namesInValues(of: call, in: file).map { ($0, file.location(of: call.nameToken)) }
          called += Self.types(at: call, in: file).map { written in
            StorageUse(
              typeNames: written.dottedNames.map(\.lastName), location: file.location(of: call.nameToken),
              helperCalls: calls,
              type: SwiftType(written.asType).unwrapped)
          }
        }
      }
    }
    if let owner, owner.entry.keyword == .protocol {
      let all = directory.types(in: Set(files))
      for type in all.filter({ directory.conforms($0, to: owner.name) }).sorted(by: { $0.name < $1.name }) {
        // It stores itself, or else an associated type.
        let aliases = all.filter { $0.entry.keyword == .typealias && $0.name.enclosingName == type.name }
        let names = directory.isDecodable(type) ? [type.name] : aliases.flatMap(\.entry.members)
        found.append((names.map(\.lastName), type.location))
      }
    } else if let owner, !owner.entry.genericParameters.isEmpty {
      for source in files where source.mayContain(owner.name.lastName) {
        found += Self.arguments(of: owner.name.lastName, in: try source.parsed())
      }
    }
    return called + found.map { StorageUse(typeNames: $0, location: $1, helperCalls: calls) }
  }

  private static func types(at call: FunctionCall, in file: SwiftFile) -> [Snippet] {
    let around = file.declarations(around: call.nameToken)
    let passed = call.arguments.compactMap(\.value.metatype?.text)
    let values = call.arguments.compactMap { EncodingCall.type(of: $0.value, in: around, of: file) }
    let member = around.last?.declaration
    // What a call gives has the type of the constant that takes it, or else that of the declaration around it.
    let wanted = call.withTry.receivingAssignment?.annotation ?? member?.result ?? member?.bindings.first?.type
    let written = passed.isEmpty ? values + [wanted?.text].compactMap { $0 } : passed
    return written.map { Snippet($0) }
  }

  /// The types in the first values of the properties that it is given, as in `var users = [User]()`.
  private static func namesInValues(of call: FunctionCall, in file: SwiftFile) -> [[String]] {
    let around = file.declarations(around: call.nameToken)
    let untyped = call.arguments.map(\.value).filter { EncodingCall.type(of: $0, in: around, of: file) == nil }
    let names = untyped.compactMap(\.withoutSelf.dottedName?.only)
    return file.everyDeclaration.filter { $0.owner == around.last?.owner }.map(\.declaration)
      .filter { $0.isVariable && $0.names.contains(where: names.contains) }.map(\.typeWords)
  }

  /// As in `Store<Order>`, or for a property wrapper `@Store var order: Order`.
  private static func arguments(of name: String, in file: SwiftFile) -> [([String], SourceLocation)] {
    let written = file.tokens.tokens(named: name).map { ($0.writtenType.arguments.flatMap(\.tokens.words), $0) }
    let wrapped = file.everyDeclaration.map(\.declaration).filter { $0.attributes.contains { $0.name == name } }
    return (written + wrapped.map { ($0.typeWords, $0.keywordToken) }).map { ($0, file.location(of: $1)) }
  }
}

extension Declaration {
  /// The types that a variable's own is made of, or else that its value names. In `Row.Mode.large` that is `Mode`.
  var typeWords: [String] {
    bindings.flatMap { ($0.type?.tokens ?? $0.value)?.dottedNames ?? [] }.compactMap { name in
      sequence(first: name, next: \.enclosingName).map(\.lastName).first { $0.first?.isUppercase == true }
    }
  }

  fileprivate var takesAnyType: Bool {
    !genericParameters.isEmpty || parameters.contains { Set($0.type.tokens.words).includesEncodable }
  }

  /// By the labels. A trailing closure stands for a parameter whose label is left out.
  func mayBeCalled(by call: FunctionCall) -> Bool {
    let given = call.labels.map { $0 ?? "_" }
    let lacking = parameters.filter { $0.defaultValue == nil && !given.contains($0.label) }
    return given.allSatisfy(parameters.map(\.label).contains) && (lacking.isEmpty || call.trailingClosure != nil)
  }
}
