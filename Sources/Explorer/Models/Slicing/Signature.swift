import ExplorerCore

/// A declaration that is left out of a slice, written without its code, so that the compiler can still choose it.
struct Signature {
  private let node: SliceNode
  private let slicer: Slicer
  private var declaration: Declaration { node.declaration }
  private var tokens: TokenList { node.tokens }

  /// These take part in choosing an overload.
  private static let attributes: Set<String> = ["_disfavoredOverload", "MainActor"]
  private static let modifiers: Set<String> = ["mutating", "prefix", "postfix", "nonisolated"]

  /// Nil if the declaration would mean something else in another file, or names a type that the slice may not have.
  init?(of node: SliceNode, in slicer: Slicer) {
    self.node = node
    self.slicer = slicer
    guard declaration.isFunction || declaration.isVariable, !declaration.has("override"), node.isActive, !isUnavailable,
      !sequence(first: node, next: \.parent).contains(where: \.isPrivate),
      node.parent?.declaration.keyword != "protocol", declaration.bindings.allSatisfy({ $0.type != nil }),
      node.owner?.declared.map(slicer.isPlainlyNamed) != false, !hasOpaqueResult
    else { return nil }
    let ranges = declaration.isVariable ? declaration.bindings.compactMap(\.type) : partsOfHeader
    guard (ranges + [constraints]).joined().allSatisfy(canBeWritten) else { return nil }
  }

  /// The declaration on one line. Each function and accessor of it gets a symbol that starts with `symbol`.
  func text(symbol: String) -> String {
    var count = 0
    let label = {
      count += 1
      return "@_silgen_name(\"\(symbol)\(count)\")"
    }
    let accessors = { "{ \(label()) get {} \(self.declaration.keyword == "let" ? "" : label() + " set {}") }" }
    let members =
      if declaration.isVariable {
        declaration.bindings.map { "\(prefix) var `\($0.name)`: \(written($0.type ?? 0..<0)) \(accessors())" }
      } else if declaration.keyword == "subscript" {
        ["\(prefix) \(header) \(accessors())"]
      } else {
        ["\(label()) \(prefix) \(header) {}"]
      }
    let text = members.joined(separator: "; ")
    // In an extension a class's member is called by its symbol, and not through the class's table.
    return extendedType.map { "extension \($0) \(written(constraints)) { \(text) }" } ?? text
  }

  private var prefix: String {
    var words = declaration.attributes.filter { Self.attributes.contains($0.text) }.map { written($0.tokens) }
    let ownerAttributes = node.owner?.declarations.flatMap(\.declaration.attributes) ?? []
    if ownerAttributes.contains(where: { $0.text == "objcMembers" }) { words.append("@nonobjc") }
    words += ["public"] + declaration.modifiers.map(\.text).filter(Self.modifiers.contains)
    if declaration.isStatic { words.append("static") }
    let isOfClass = node.owner?.keyword == "class" || declaration.has("convenience")
    if declaration.keyword == "init", isOfClass { words.append("convenience") }
    return words.joined(separator: " ")
  }

  /// The tokens from the keyword to the body, in runs between the default values.
  private var partsOfHeader: [Range<Int>] {
    let gaps = declaration.parameters.compactMap(\.defaultValue)
    let starts = [declaration.keywordToken] + gaps.map(\.upperBound)
    return zip(starts, gaps.map(\.lowerBound) + [declaration.header.upperBound]).map { $0..<max($0, $1) }
  }

  private var header: String { partsOfHeader.map(written).joined(separator: " \(HoleCode.trappingValue(0))") }

  private var isUnavailable: Bool {
    declaration.attributes.contains { attribute in
      attribute.text == "available"
        && tokens.words(in: attribute.tokens).contains { $0 == "unavailable" || $0 == "obsoleted" }
    }
  }

  private var hasOpaqueResult: Bool {
    declaration.header.contains { index in
      tokens.text(index) == "some" && !declaration.parameters.contains { $0.type.contains(index) }
    }
  }

  private var extendedType: String? {
    guard let parent = node.parent, let owner = node.owner else { return nil }
    guard parent.isExtension, owner.declared == nil else { return owner.name.inBackticks }
    let header = parent.declaration.keywordToken + 1..<parent.declaration.header.upperBound
    return written(header.lowerBound..<tokens.first(of: ":", "where", in: header))
  }

  /// The `where` clause of the extension that it is in.
  private var constraints: Range<Int> {
    guard let parent = node.parent, parent.isExtension else { return 0..<0 }
    let header = parent.declaration.header
    return tokens.first(of: "where", in: header)..<header.upperBound
  }

  // MARK: Names

  private func startsTypeName(_ index: Int) -> Bool {
    tokens.isWord(index) && tokens.symbol(index - 1) != .dot && tokens.text(index - 1) != "func"
      && tokens.text(index).drop { $0 == "_" }.first?.isUppercase == true
  }

  private func types(named name: String) -> [DeclaredType] {
    slicer.project.lookUp(name, within: node.parent?.qualifiedName, at: node.file.place)
  }

  private func canBeWritten(_ index: Int) -> Bool {
    guard tokens[index].kind != .directive else { return false }
    guard startsTypeName(index) else { return true }
    let parts = tokens.dottedName(at: index)
    if declaration.genericParameters.contains(where: { $0.name == parts[0] }) { return true }
    let named = parts.indices.flatMap { types(named: parts[...$0].joined(separator: ".")) }
    guard named.isEmpty else { return named.allSatisfy(slicer.isPlainlyNamed) }
    return StandardNames.isAlwaysPresent(parts[0]) || slicer.mayBeGeneric(parts[0], in: node)
      || slicer.mentions[parts[0]] != nil
  }

  private func written(_ range: Range<Int>) -> String {
    range.map { (tokens.touchesPrevious($0) ? "" : " ") + spelling(of: $0) }.joined().lines.joined()
  }

  /// An extension of a nested type does not see the types beside it, as the type's own body does.
  private func spelling(of index: Int) -> String {
    let text = tokens.text(index)
    guard startsTypeName(index), let outer = node.owner?.name.enclosingName, let type = types(named: text).first,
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
