import ExplorerCore
import ExplorerSyntax

/// A declaration that is left out of a slice, written without its code, so that the compiler can still choose it.
struct Signature {
  private let node: SliceNode
  private let slicer: Slicer
  private var declaration: Declaration { node.declaration }

  /// These take part in choosing an overload.
  private static let attributes: Set<String> = ["_disfavoredOverload", "MainActor"]
  private static let modifiers: Set<Keyword?> = [.mutating, .prefix, .postfix, .nonisolated]

  /// Nil if the declaration would mean something else in another file, or names a type that the slice may not have.
  init?(of node: SliceNode, in slicer: Slicer) {
    self.node = node
    self.slicer = slicer
    guard declaration.isFunction || declaration.isVariable, !declaration.has(.override), node.isActive, !isUnavailable,
      !sequence(first: node, next: \.parent).contains(where: \.isPrivate),
      node.parent?.declaration.keyword != .protocol, declaration.bindings.allSatisfy({ $0.type != nil }),
      node.owner?.declared.map(slicer.isPlainlyNamed) != false, !hasOpaqueResult
    else { return nil }
    let parts = declaration.isVariable ? declaration.bindings.compactMap(\.type?.tokens) : partsOfHeader
    guard (parts + [constraints].compactMap { $0 }).joined().allSatisfy(canBeWritten) else { return nil }
  }

  /// The declaration on one line. Each function and accessor of it gets a symbol that starts with `symbol`.
  func text(symbol: String) -> String {
    var count = 0
    let label = {
      count += 1
      return "@_silgen_name(\"\(symbol)\(count)\")"
    }
    let accessors = { "{ \(label()) get {} \(self.declaration.keyword == .let ? "" : label() + " set {}") }" }
    let members =
      if declaration.isVariable {
        declaration.bindings.map { "\(prefix) var `\($0.name)`: \(written($0.type?.tokens)) \(accessors())" }
      } else if declaration.keyword == .subscript {
        ["\(prefix) \(header) \(accessors())"]
      } else {
        ["\(label()) \(prefix) \(header) {}"]
      }
    let text = members.joined(separator: "; ")
    // In an extension a class's member is called by its symbol, and not through the class's table.
    return extendedType.map { "extension \($0) \(written(constraints)) { \(text) }" } ?? text
  }

  private var prefix: String {
    var words = declaration.attributes.filter { Self.attributes.contains($0.name) }.map { written($0.tokens) }
    let ownerAttributes = node.owner?.declarations.flatMap(\.declaration.attributes) ?? []
    if ownerAttributes.contains(where: { $0.name == "objcMembers" }) { words.append("@nonobjc") }
    words += ["public"] + declaration.modifiers.filter { Self.modifiers.contains($0.keyword) }.map(\.tokens.text)
    if declaration.isStatic { words.append("static") }
    let isOfClass = node.owner?.keyword == .class || declaration.has(.convenience)
    if declaration.keyword == .initializer, isOfClass { words.append("convenience") }
    return words.joined(separator: " ")
  }

  /// The tokens from the keyword to the body, in runs between the default values.
  private var partsOfHeader: [Snippet] {
    declaration.signature.parts(around: declaration.parameters.compactMap(\.defaultValue))
  }

  private var header: String { partsOfHeader.map(written).joined(separator: " \(HoleCode.trappingValue(0))") }

  private var isUnavailable: Bool {
    declaration.attributes.contains { attribute in
      attribute.name == "available"
        && attribute.tokens.words.contains { $0 == "unavailable" || $0 == "obsoleted" }
    }
  }

  private var hasOpaqueResult: Bool {
    declaration.header.parts(around: declaration.parameters.map(\.type.tokens)).contains { $0.has(.opaque) }
  }

  private var extendedType: String? {
    guard let parent = node.parent, let owner = node.owner else { return nil }
    guard parent.isExtension, owner.declared == nil else { return owner.name.inBackticks }
    return written(parent.declaration.extendedType.tokens)
  }

  /// The `where` clause of the extension that it is in.
  private var constraints: Snippet? { node.parent.flatMap { $0.isExtension ? $0.declaration.constraints : nil } }

  // MARK: Names

  private func startsTypeName(_ token: Token) -> Bool {
    token.isWord && !token.isMember && token != declaration.nameToken
      && token.text.drop { $0 == "_" }.first?.isUppercase == true
  }

  private func types(named name: String) -> [DeclaredType] {
    slicer.project.lookUp(name, within: node.parent?.qualifiedName, at: node.file.place)
  }

  private func canBeWritten(_ token: Token) -> Bool {
    guard token.directive == nil else { return false }
    guard startsTypeName(token) else { return true }
    let parts = token.dottedName
    if declaration.genericParameters.contains(where: { $0.name == parts[0] }) { return true }
    let named = parts.indices.flatMap { types(named: parts[...$0].joined(separator: ".")) }
    guard named.isEmpty else { return named.allSatisfy(slicer.isPlainlyNamed) }
    return StandardNames.isAlwaysPresent(parts[0]) || slicer.mayBeGeneric(parts[0], in: node)
      || slicer.mentions[parts[0]] != nil
  }

  private func written(_ code: Snippet?) -> String { code?.oneLine(spelling: spelling).lines.joined() ?? "" }

  /// An extension of a nested type does not see the types beside it, as the type's own body does.
  private func spelling(of token: Token) -> String {
    let text = token.text
    guard startsTypeName(token), let outer = node.owner?.name.enclosingName, let type = types(named: text).first,
      let home = type.name.enclosingName, (outer + ".").hasPrefix(home + ".")
    else { return text }
    return type.name.inBackticks
  }
}

extension Slicer {
  /// Whether a type is kept, and its name means it in any file that can see it.
  fileprivate func isPlainlyNamed(_ type: DeclaredType) -> Bool {
    let declarations = scope.sliceType(for: type).declarations
    let isPrivate = declarations.contains { sequence(first: $0, next: \.parent).contains(where: \.isPrivate) }
    let namesakes = scope.nodesByName[type.name.rootName, default: []].filter {
      $0.isKept && $0.parent == nil && $0.declaration.namesType
    }
    return declarations.contains(where: \.isKept) && !isPrivate && Set(namesakes.map(\.file.place.module)).count <= 1
  }
}

extension String {
  /// A dotted name of which no part can be taken for a keyword.
  var inBackticks: String { split(separator: ".").map { "`\($0)`" }.joined(separator: ".") }
}
