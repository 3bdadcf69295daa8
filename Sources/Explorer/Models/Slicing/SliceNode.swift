import ExplorerCore
import ExplorerSyntax

/// A file that a slice has looked into.
final class SliceFile {
  let place: Project.Place
  let swift: SwiftFile
  let nameHash: UInt64
  private(set) var nodes: [SliceNode] = []
  /// What has been changed in answer to the compiler's errors.
  var repairs: [Splice] = []
  var conditionals: Conditionals

  init(_ place: Project.Place, in project: Project) throws {
    self.place = place
    nameHash = place.file.name.stableHash
    swift = try place.file.parsed()
    conditionals = Conditionals(of: swift, judge: ConditionJudge(of: place.module, in: project))
    nodes = swift.declarations.filter(isInSomeBuild).map { SliceNode($0, in: self, parent: nil) }
  }

  /// Its own imports, and those that another file exports to the whole module.
  var imports: [String] { (place.file.summary.imports + place.module.exportedImports).uniqued() }
  var isKept: Bool { nodes.contains(where: \.isKept) }
  var keptNodes: [SliceNode] { nodes.flatMap(\.keptNodes) }

  /// The name of the copy that is compiled, which no other file has.
  var copyName: String { "Model\(nameHash).swift" }

  /// What no build has stays in the copy as it is, where the compiler passes over it.
  fileprivate func isInSomeBuild(_ declaration: Declaration) -> Bool {
    conditionals.isInSomeBuild(declaration.keywordToken)
  }

  /// The innermost declaration that holds a token.
  func node(at token: Token) -> SliceNode? {
    var found: SliceNode?
    while let next = (found?.children ?? nodes).first(where: { $0.declaration.tokens.contains(token) }) { found = next }
    return found
  }
}

/// A declaration, and how much of it a slice has.
final class SliceNode {
  let declaration: Declaration
  unowned let file: SliceFile
  unowned let parent: SliceNode?
  private(set) var children: [SliceNode] = []
  let qualifiedName: String
  /// The type that it declares or extends.
  unowned var type: SliceType?
  /// How far it is from what the decode is sure to run; nil if it is left out.
  var distance: Int?
  /// Whether its code is compiled too. A kept function that is not open has only its signature.
  var isOpen: Bool = false
  /// The statements of its code that only write to a log.
  var logCalls: [Snippet] = []
  /// Those of them that are not compiled, because of all that they would need.
  var leftOutLogCalls: [Snippet] = []
  private var knownUses: (isOpen: Bool, uses: [NameUse])?

  init(_ declaration: Declaration, in file: SliceFile, parent: SliceNode?) {
    self.declaration = declaration
    self.file = file
    self.parent = parent
    qualifiedName = declaration.qualifiedName(in: parent?.qualifiedName)
    children = declaration.members.filter(file.isInSomeBuild).map { SliceNode($0, in: file, parent: self) }
  }

  var isKept: Bool { distance != nil }
  var keptNodes: [SliceNode] { isKept ? [self] + children.flatMap(\.keptNodes) : [] }
  /// The type that it is a member of.
  var owner: SliceType? { parent?.type }
  /// The type that it declares or extends, or else the one that it is a member of.
  var subject: SliceType? { type ?? owner }
  var isExtension: Bool { declaration.keyword == .extension }
  var location: SourceLocation { file.swift.location(of: declaration.keywordToken) }
  /// The same in every slice, and after most edits to its file.
  private(set) lazy var identifier: String =
    "\(file.place.file.name)#\(parent?.qualifiedName ?? "").\(declaration.overloadName)"

  /// False if the copy has it under an `#if` that is false.
  var isActive: Bool { file.conditionals.mayCompile(declaration.keywordToken) }

  /// Lines that are compiled exactly when it is.
  func guarding(_ lines: [String]) -> [String] { file.conditionals.guarding(lines, as: declaration.keywordToken) }

  var position: (file: UInt64, token: Token) { (file.nameHash, declaration.keywordToken) }

  var isPrivate: Bool { declaration.isPrivate || (parent?.isExtension == true && parent?.isPrivate == true) }

  /// Whether other modules can use it.
  var isExported: Bool {
    if declaration.has(.public, .open, .package) { return true }
    guard let parent else { return [.operator, .precedencegroup].contains(declaration.keyword) }
    let takesParentsAccess = parent.isExtension || parent.declaration.keyword == .protocol
    return (takesParentsAccess || declaration.keyword == .case) && parent.isExported
  }

  /// Whether it is a container's `decode` or `decodeIfPresent`, which synthesized code may call.
  var isDecodingOverload: Bool {
    StandardNames.decodingContainers.contains(owner?.name ?? "") && declaration.isFunction
      && ["decode", "decodeIfPresent"].contains(declaration.name)
  }

  var isStoredProperty: Bool { parent != nil && !declaration.storedProperties.isEmpty }

  /// Whether the `init(from:)` that the compiler writes gives this property its value.
  var isDecodedBySynthesis: Bool {
    guard let owner, owner.ancestors.includesDecodable, !owner.hasOwnDecodingInitializer, hasCodingKey else {
      return false
    }
    return declaration.keyword == .var || declaration.storedProperties.first?.value == nil
  }

  /// Whether it is a stored property that its type's `CodingKeys` do not leave out.
  var hasCodingKey: Bool {
    guard let owner, let binding = declaration.storedProperties.first else { return false }
    let keys = owner.members.first { $0.declaration.name == "CodingKeys" && $0.declaration.keyword == .enum }
    return keys?.declaration.members.contains { $0.names.contains(binding.name) } ?? true
  }

  var isDesignatedInitializer: Bool {
    declaration.keyword == .initializer && !declaration.has(.convenience) && parent?.isExtension == false
  }

  /// The blocks of code that the signature does without.
  var deferrableBlocks: [CodeBlock] {
    // What `some` stands for is known only from the code.
    let isOpaque = (declaration.result ?? declaration.bindings.first?.type)?.isOpaque == true
    return isOpaque && !declaration.parameters.contains(where: \.type.isOpaque) ? [] : declaration.codeBlocks
  }

  /// The initial values that are worked out on first use, and that the declared type does without.
  var deferrableValues: [Snippet] {
    guard declaration.isVariable, parent == nil || declaration.isStatic || declaration.has(.lazy) else { return [] }
    return declaration.bindings.filter { $0.type != nil }.compactMap(\.value)
  }

  /// Its initial values, or the default values of its parameters.
  var values: [Snippet] {
    declaration.isVariable
      ? declaration.bindings.compactMap(\.value).uniqued() : declaration.parameters.compactMap(\.defaultValue)
  }

  /// The blocks and the values that the copy has as they are written.
  var compiledCode: [Snippet] {
    let all = declaration.codeBlocks.map(\.content) + values
    return isOpen ? all : all.filter { !deferrableCode.contains($0) }
  }

  /// The names in its compiled code.
  var nameUses: [NameUse] {
    if let knownUses, knownUses.isOpen == isOpen { return knownUses.uses }
    let uses = compiledCode.flatMap(\.nameUses).filter { use in
      !leftOutLogCalls.contains { $0.contains(use.token) }
    }
    knownUses = (isOpen, uses)
    return uses
  }

  var deferrableCode: [Snippet] {
    (deferrableBlocks.map(\.content) + deferrableValues).sorted { $0.start < $1.start }
  }
}

/// A type of the project's, or someone else's that the project extends.
final class SliceType {
  /// Qualified by the types that it is in.
  let name: String
  /// Nil for someone else's.
  let declared: DeclaredType?
  /// There are several only under `#if`.
  var declarations: [SliceNode] = []
  var extensions: [SliceNode] = []
  /// The extensions that make someone else's type conform to this protocol.
  var foreignConformances: [SliceNode] = []
  /// The last part of the name of all that it inherits from.
  var ancestors: Set<String> = []
  /// How far from the decode a value of it is made; nil while compiled code only names the type.
  var valueDistance: Int?
  /// Whether a repair has made its `init(from:)` a hole.
  var isOpaque: Bool = false

  init(name: String, declared: DeclaredType?) {
    self.name = name
    self.declared = declared
  }

  var keyword: Keyword? { declared?.entry.keyword }
  var isKept: Bool { declarations.contains(where: \.isKept) }
  var isClass: Bool { keyword == .class || keyword == .actor }
  /// A struct or a class that no compiled code makes a value of needs no stored properties, and no code for its values.
  var isHollow: Bool { valueDistance == nil && (keyword == .struct || isClass) }
  var members: [SliceNode] { (declarations + extensions).flatMap(\.children) }
  var isDecodedBySynthesis: Bool { ancestors.includesDecodable && !hasOwnDecodingInitializer }
  /// Whether one raw value or one case makes all of it.
  var isChosenByValue: Bool { keyword == .enum || !ancestors.isDisjoint(with: ["RawRepresentable", "OptionSet"]) }
  var hasOwnDecodingInitializer: Bool { members.contains { $0.isKept && $0.declaration.isDecodingInitializer } }
}
