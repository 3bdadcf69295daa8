import ExplorerCore
import ExplorerSyntax

/// The ways in which code can name a global or a member, as against a namesake.
struct VariableNames {
  let variable: SliceNode
  /// Its type, the subclasses that inherit it, and their aliases.
  private let owners: [String]
  /// The protocols and superclasses whose code may get to it by its bare name.
  private let ancestors: Set<String>
  /// What may stand before a static variable: the last part of an owner's name.
  private let qualifiers: Set<String>
  private var name: String { variable.declaration.name }

  init(of variable: SliceNode, in slicer: Slicer) {
    self.variable = variable
    let entries =
      variable.owner == nil ? [] : slicer.project.ownModules.flatMap { $0.types.values.joined() }.map(\.entry)
    owners = variable.owner.map { Self.family(of: $0.name, among: entries) } ?? []
    ancestors = variable.owner?.ancestors ?? []
    qualifiers = Set(owners.map(\.lastName))
  }

  /// The subclass that changes a variable need not be compiled with the model.
  private static func family(of type: String, among entries: [FileSummary.Entry]) -> [String] {
    let heirs = Dictionary(grouping: entries.filter { $0.keyword == .class || $0.keyword == .typealias }) {
      ($0.keyword == .class ? $0.inherited.first : $0.members.first)?.lastName
    }
    var family = [type]
    var next = 0
    while next < family.count {
      family += heirs[family[next].lastName, default: []].map(\.name).filter { !family.contains($0) }
      next += 1
    }
    return family
  }

  func isOwner(_ type: String?) -> Bool { type.map(owners.contains) == true }

  /// Outside its own type, a member is written with something before it.
  func mayBeIn(_ file: SourceFile) -> Bool {
    let scopes = qualifiers.union(ancestors)
    guard !owners.isEmpty, !file.summary.entries.contains(where: { scopes.contains($0.name.lastName) }) else {
      return file.mayContain(name)
    }
    let spellings =
      variable.isStoredProperty ? ["." + name] : qualifiers.flatMap { ["\($0).\(name)", "\($0) = .\(name)"] }
    return spellings.contains(where: file.mayContain)
  }

  /// `owner` is the type that the code is in.
  func isMeant(at token: Token, in file: SwiftFile, owner: String?) -> Bool {
    guard !token.isDeclared || token.isShortUnwrap else { return false }
    let qualifier = token.qualifier?.text
    guard !owners.isEmpty else { return qualifier == nil || qualifier == variable.file.place.module.importName }
    let isOwn = [nil, "self", "Self", "super"].contains(qualifier) || token.isMemberOfDynamicType
    if isOwn, isOwner(owner) || ancestors.contains(owner?.lastName ?? "") { return true }
    guard variable.isStoredProperty else {
      // `let decoder: JSONDecoder = .api` has its type in the annotation.
      return qualifiers.contains(token.qualifier?.assignment?.annotation?.text ?? qualifier ?? "")
    }
    // The shared object is often passed on, or given another name.
    return qualifier != nil && qualifier != "self" && qualifiers.contains(where: file.tokens.mentions)
  }

  /// Whether a bare name is surely that of a parameter, of a local, or of a member that hides a global.
  func isHidden(at token: Token, in user: SliceNode) -> Bool {
    guard !token.isMember, let body = user.declaration.codeBlock(around: token) else { return false }
    let earlier = ([body] + body.content.blocks).flatMap(\.runs).filter { $0.contains { $0.contains(token) } }
      .flatMap { $0.prefix { !$0.contains(token) } }
    let members = variable.owner == nil ? user.owner?.members.map(\.declaration).filter(\.isVariable) ?? [] : []
    return user.declaration.parameters.contains { $0.name == name }
      || earlier.contains { $0.declaredNames.contains(name) } || members.contains { $0.names.contains(name) }
  }
}
