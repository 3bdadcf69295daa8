import ExplorerCore
import ExplorerSyntax

/// Writes the copies of a slice's files that are compiled: what is not kept is blanked, and what is not open is a hole.
struct SliceWriter {
  let slicer: Slicer
  let holes: HoleTable
  let marks: Marks
  /// The declarations that a later batch has declared again.
  private var replaced: Set<ObjectIdentifier> = []
  private var exposed: Set<ObjectIdentifier> = []
  private var restatedConformances: Set<ObjectIdentifier> = []

  init(_ slicer: Slicer, holes: HoleTable, marks: Marks) {
    self.slicer = slicer
    self.holes = holes
    self.marks = marks
    findExposedDeclarations()
    if slicer.project.sources.batches.count > 1 { findReplacedDeclarations() }
  }

  private mutating func findReplacedDeclarations() {
    let nodes = slicer.keptFiles.flatMap(\.keptNodes).filter { $0.declaration.keyword != nil }
    let twins = Dictionary(grouping: nodes) { node -> String in
      let declaration = node.declaration
      let inherited = node.isExtension ? declaration.inherited.map(\.text).joined(separator: ",") : ""
      let name = declaration.isFunction ? declaration.overloadName : declaration.name
      return
        "\(node.file.place.module.name) \(node.parent?.qualifiedName ?? "") \(name) \(node.isExtension) \(inherited)"
    }
    for group in twins.values where group.count > 1 {
      let batches = group.map { slicer.project.batch(of: $0.file.place.file) }
      for (node, batch) in zip(group, batches) where batch != batches.max() && !node.isPrivate {
        if node.isExtension {
          restatedConformances.insert(ObjectIdentifier(node))
        } else {
          replaced.insert(ObjectIdentifier(node))
        }
      }
    }
  }

  func source(of file: SliceFile) -> EditedSource {
    EditedSource(
      file, edits: marks.edits(in: file) + file.nodes.flatMap(edits) + file.conditionals.edits + file.repairs)
  }

  private func edits(for node: SliceNode) -> [Splice] {
    let declaration = node.declaration
    guard node.isKept, !replaced.contains(ObjectIdentifier(node)) else { return [Splice(removing: declaration)] }
    var edits = declaration.attributes.filter { Self.needlessAttributes.contains($0.name) }.map {
      Splice($0.tokens.bytes, "")
    }
    edits += accessEdits(for: node)
    if restatedConformances.contains(ObjectIdentifier(node)), let clause = declaration.inheritanceClause {
      edits.append(Splice(clause.bytes, ""))
    }
    if declaration.isType { edits += addedMembers(of: node) }
    edits += node.isOpen ? node.logCalls.flatMap { logCallEdits($0, of: node) } : unopenedEdits(for: node)
    return edits + node.children.flatMap(self.edits)
  }

  /// These only matter to the app as a whole. Inlinable code could not call the functions that holes use.
  private static let needlessAttributes: Set<String> = {
    let common: Set<String> = [
      "main", "UIApplicationMain", "NSApplicationMain", "inlinable", "_alwaysEmitIntoClient", "_transparent",
      "backDeployed",
    ]
    #if canImport(ObjectiveC)
      return common
    #else
      return common.union(["objc", "objcMembers", "nonobjc", "IBAction", "IBOutlet", "IBInspectable", "IBDesignable"])
    #endif
  }()

  private func accessEdits(for node: SliceNode) -> [Splice] {
    let declaration = node.declaration
    guard let modifier = declaration.modifiers.first(where: { [.private, .fileprivate].contains($0.keyword) }) else {
      return []
    }
    if isNamedByExpression(node) { return [Splice(modifier.tokens.bytes, "")] }
    // The lines that name each type are at the end of its file, from where a nested private one is out of sight.
    let isHidden = node.parent != nil && declaration.namesType && !declaration.isKeyEnum
    return isHidden ? [Splice(modifier.tokens.bytes, "fileprivate")] : []
  }

  /// Whether a decoder's expression needs it, or something in it, so that it must not be private.
  private func isNamedByExpression(_ node: SliceNode) -> Bool {
    node.isExtension ? node.children.contains(where: isNamedByExpression) : exposed.contains(ObjectIdentifier(node))
  }

  /// What an expression names, and the types in the signatures of those.
  private mutating func findExposedDeclarations() {
    let expressions = slicer.keptFiles.filter { $0.place.file.id.isOfExpressions }
    let named = expressions.flatMap(\.keptNodes).flatMap(\.nameUses).flatMap { use in
      use.parts.flatMap { slicer.scope.nodesByName[$0] ?? [] }.filter { node in
        guard node.declaration.isFunction else { return true }
        return use.call?.fitsLabels(of: node.declaration) ?? (use.parts.count > 1 || !use.followsDot)
      }
    }
    let types = named.filter { $0.isKept && $0.isPrivate && $0.declaration.isFunction }.flatMap { function in
      function.declaration.header.words.flatMap { slicer.scope.nodesByName[$0] ?? [] }.filter {
        $0.declaration.namesType && $0.file === function.file
      }
    }
    exposed = Set((named + types).filter(\.isKept).map(ObjectIdentifier.init))
  }

  private func addedMembers(of node: SliceNode) -> [Splice] {
    guard let type = node.type, let body = node.declaration.body, node.declaration.keyword != .enum else { return [] }
    let isStruct = node.declaration.keyword == .struct
    let initializers = node.children.filter(\.isDesignatedInitializer)
    // A type whose own initializers or properties are left out must not get the implicit initializers in their place.
    let needsInitializer =
      (!initializers.isEmpty || (isStruct && type.isHollow)) && !initializers.contains(where: \.isKept)
    let members =
      (needsInitializer ? [Self.unusableInitializer(labelled: "__leftOut")] : [])
      + (isStruct ? unsynthesized(for: node, type) : unsynthesized(forClass: type))
    return members.isEmpty ? [] : [Splice(after: body.brace, members.map { " \($0);" }.joined())]
  }

  /// The holes that open what the compiler would write for every struct's conformances at once.
  static let synthesizedEncoding: String = "synthesized encoding"
  static let synthesizedEquality: String = "synthesized equality"

  /// Holes for members that the compiler would write. Writing them takes half its time, and few decodes run them.
  private func unsynthesized(for node: SliceNode, _ type: SliceType) -> [String] {
    let hole = { (declaration: String) in holes.number(of: .unopened(declaration: declaration)) }
    var members = unsynthesizedEncoding(of: type)
    if type.isHollow, type.isDecodedBySynthesis, !type.isOpaque {
      members.append("public init(from _: any Swift.Decoder) throws { \(HoleCode.throwing(hole(node.identifier))) }")
    }
    // A small struct is the likeliest to be in a set, and the cheapest to compare.
    guard node.children.count(where: { !$0.declaration.storedProperties.isEmpty }) > 3,
      !slicer.request.opened.contains(Self.synthesizedEquality)
    else { return members }
    let trap = HoleCode.trap(hole(Self.synthesizedEquality))
    if !type.ancestors.isDisjoint(with: ["Equatable", "Hashable"]), lacks("==", type) {
      members.append("public static func == (_: Self, _: Self) -> Swift.Bool { \(trap) }")
    }
    if type.ancestors.contains("Hashable"), lacks("hash", type) {
      members.append("public func hash(into _: inout Swift.Hasher) { \(trap) }")
    }
    return members
  }

  /// A class that inherits from another gets what that has, and may not have one written for it.
  private func unsynthesized(forClass type: SliceType) -> [String] {
    let isAlone = type.declarations.allSatisfy { node in
      node.declaration.has(.final)
        && node.declaration.inherited.first.map { first in
          slicer.scope.nodesByName[first.name.lastName]?.first?.declaration.keyword == .protocol
            || ["Codable", "Sendable"].contains(first.name)
        } == true
    }
    return isAlone ? unsynthesizedEncoding(of: type) : []
  }

  private func unsynthesizedEncoding(of type: SliceType) -> [String] {
    let isWanted = slicer.request.includesEncoding || slicer.request.opened.contains(Self.synthesizedEncoding)
    // A hand-written `init(from:)` may use the keys that the compiler writes for `encode(to:)`.
    let lendsKeys = type.hasOwnDecodingInitializer && !type.members.contains { $0.declaration.name == "CodingKeys" }
    guard type.isHollow || !(isWanted || lendsKeys), type.ancestors.includesEncodable,
      lacks("encode", type)
    else { return [] }
    // The hole must not hide that the compiler could not have written it.
    let held = type.members.filter { $0.isKept && $0.isStoredProperty }.flatMap { member in
      member.declaration.bindings.compactMap(\.type).flatMap { member.plainTypes(in: $0, of: slicer) }
    }
    guard !held.contains(where: { $0.lacks("Encodable") }) else { return [] }
    let hole = holes.number(of: .unopened(declaration: Self.synthesizedEncoding))
    return ["public func encode(to _: any Swift.Encoder) throws { \(HoleCode.throwing(hole)) }"]
  }

  private func lacks(_ function: String, _ type: SliceType) -> Bool {
    !slicer.scope.nodesByName[function, default: []].contains {
      $0.isKept && $0.declaration.isFunction && ($0.owner == nil || $0.owner === type)
    }
  }

  static func unusableInitializer(labelled label: String) -> String {
    "private init(\(label): Swift.Never) { Swift.fatalError() }"
  }

  private func unopenedEdits(for node: SliceNode) -> [Splice] {
    guard !node.deferrableCode.isEmpty else { return [] }
    let hole = holes.number(of: .unopened(declaration: node.identifier))
    let statement = node.declaration.isThrowing ? HoleCode.throwing(hole) : HoleCode.trap(hole)
    return node.deferrableBlocks.map { Splice(inside: $0, statement) }
      + node.deferrableValues.map { Splice($0.bytes, HoleCode.trappingValue(hole)) }
  }

  /// A log call says when it begins and ends, so that a hole inside the logger costs only the call.
  private func logCallEdits(_ call: Snippet, of node: SliceNode) -> [Splice] {
    let hole = holes.number(of: .logCall(node.file.swift.location(of: call.start)))
    guard !node.leftOutLogCalls.contains(call) else { return [Splice(call.bytes, HoleCode.note(hole))] }
    // As replacements, these go if a repair takes the whole call.
    return [
      Splice(call.start.bytes, HoleCode.beginLogCall(hole) + call.start.text),
      Splice(call.end.bytes, call.end.text + HoleCode.endLogCall),
    ]
  }
}
