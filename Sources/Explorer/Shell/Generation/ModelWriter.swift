import ExplorerCore
import ExplorerModels

/// Writes inferred types as one Swift file that needs only Foundation.
///
/// A document's text only ever reaches the file through `SwiftName`, which keeps letters and digits, and through
/// `swiftLiteral`.
struct ModelWriter {
  let rootName: String
  let isCodable: Bool
  let hasLossyArrays: Bool
  private let root: InferredType
  private(set) var names: [Int: String] = [:]
  /// The declarations in the order in which they are first used.
  private var declarations: [InferredDeclaration] = []
  private(set) var support: Set<SupportingCode> = []

  init(root: InferredType, named rootName: String, isCodable: Bool, hasLossyArrays: Bool) {
    self.root = root
    self.rootName = rootName
    self.isCodable = isCodable
    self.hasLossyArrays = hasLossyArrays
    var namespace = Namespace(reserving: Namespace.reservedTypes.union([rootName]))
    var pending = [root]
    var seen: Set<Int> = []
    while let type = pending.popLast() {
      if type.core == .anyValue { support.insert(.anyValue) }
      guard let declaration = type.declaration, seen.insert(declaration.number).inserted else { continue }
      declarations.append(declaration)
      pending += declaration.types.reversed()
      if case .numberedRow = declaration.body { support.insert(.numberedKey) }
      names[declaration.number] =
        root == .declared(declaration) ? rootName : namespace.claim(Self.suggestions(for: declaration))
    }
    if hasLossyArrays { support.insert(.lossy) }
  }

  /// A type that several keys share is named by what their names have in common: `Address` for billing and shipping.
  private static func suggestions(for declaration: InferredDeclaration) -> [String] {
    let places = stride(from: 0, to: declaration.suggestions.count, by: 2).map {
      SwiftName.words(in: declaration.suggestions[$0])
    }.uniqued()
    let common = places.dropFirst().reduce(places[0]) {
      zip($0.reversed(), $1.reversed()).prefix { $0 == $1 }.map(\.0).reversed()
    }.joined()
    let own = declaration.suggestions.prefix(3)
    let fallback = Namespace.reservedTypes.contains(own[own.count - 1]) ? [own[0] + "Info"] : []
    let names = Array(own.prefix(2)) + fallback
    guard places.count > 1 else { return names }
    let shared = SwiftName.isIdentifier(common) && common != "Item" ? common : declaration.neutralName
    return shared.map { [$0] + names } ?? names
  }

  private var conformance: String { isCodable ? "Codable" : "Decodable" }
  private var isRootDeclared: Bool { root.declaration.map { root == .declared($0) } ?? false }

  func name(of type: InferredType) -> String {
    switch type {
    case .named(let name): name
    case .declared(let declaration): names[declaration.number] ?? ""
    case .array(let element): "[\(name(of: element))]"
    case .dictionary(let key, let value): "[\(key): \(name(of: value))]"
    case .optional(let wrapped): name(of: wrapped) + "?"
    }
  }

  /// Everything is nested in the root type, so that the file clashes with nothing in an app, or in another such file.
  func source(followedBy configuration: String) -> String {
    var lines = SourceLines()
    lines.add("import Foundation")
    let isLossyRoot = hasLossyArrays && { if case .array = root { true } else { false } }()
    let writeNested = { (lines: inout SourceLines) in
      for declaration in declarations.dropFirst(isRootDeclared ? 1 : 0) { write(declaration, to: &lines) }
      for code in SupportingCode.allCases where support.contains(code) {
        lines.gap()
        lines.add(code.source(isCodable: isCodable))
      }
    }
    if isRootDeclared {
      write(declarations[0], to: &lines, nesting: writeNested)
    } else if declarations.isEmpty, support.isEmpty {
      lines.add("\ntypealias \(rootName) = \(name(of: root))")
    } else {
      // A collection has no room for nested types, so they get a namespace of their own.
      let element = { (type: InferredType) in
        name(of: type).replacing(
          name(of: type.core),
          with: (type.declaration != nil || type.core == .anyValue ? rootName + "Types." : "") + name(of: type.core),
          maxReplacements: 1)
      }
      let spelled =
        if case .dictionary(let key, let value) = root { "[\(key): \(element(value))]" } else { element(root) }
      lines.add(
        "\ntypealias \(rootName) = "
          + (isLossyRoot ? "\(rootName)Types.Lossy<\(spelled.dropFirst().dropLast())>" : spelled))
      lines.block("enum \(rootName)Types", writeNested)
    }
    lines.gap()
    lines.add(configuration)
    return lines.text
  }

  private func write(
    _ declaration: InferredDeclaration, to lines: inout SourceLines, nesting: (inout SourceLines) -> Void = { _ in }
  ) {
    let name = names[declaration.number] ?? ""
    let isIndirect = Self.reaches(declaration, from: declaration)
    let header =
      switch declaration.body {
      case .structure: "\(declaration.isClass ? "final class" : "struct") \(name): \(conformance)"
      case .numberedRow: "struct \(name)"
      case .tagged, .byKey, .alternatives: "\(isIndirect ? "indirect " : "")enum \(name): \(conformance)"
      case .choices: "enum \(name): RawRepresentable, \(conformance), Hashable"
      }
    lines.block(header) { lines in
      switch declaration.body {
      case .structure(let properties): writeStructure(properties, named: name, to: &lines)
      case .numberedRow(let columns): writeRow(columns, named: name, to: &lines)
      case .tagged(let key, let variants): writeTagged(by: key, variants, to: &lines)
      case .byKey(let kinds): writeByKey(kinds, to: &lines)
      case .alternatives(let alternatives): writeAlternatives(alternatives, to: &lines)
      case .choices(let values): writeChoices(values, to: &lines)
      }
      nesting(&lines)
    }
  }

  private static func reaches(_ target: InferredDeclaration, from start: InferredDeclaration) -> Bool {
    var pending = [start]
    var seen = Set<Int>()
    while let next = pending.popLast() {
      for case .declared(let inner) in next.types.map({ $0.wrapped ?? $0 }) where seen.insert(inner.number).inserted {
        pending.append(inner)
      }
    }
    return seen.contains(target.number)
  }
}
