import ExplorerCore

/// Writes inferred types as one Swift file that needs only Foundation.
///
/// A document's text only ever reaches the file through `SwiftName`, which keeps letters and digits, through
/// `swiftLiteral`, and through `commentLines`.
struct ModelWriter {
  let style: ModelStyle
  let names: ModelNames
  private let isNested: Bool
  private let rootName: String
  private let root: InferredType
  private let rootDeclaration: InferredDeclaration?
  private let declarations: [InferredDeclaration]
  private var support: Set<SupportingCode> = []

  /// With `neighbours`, the names of the types that the file is to join, its own are at the top level too.
  init(root: InferredType, named rootName: String, style: ModelStyle, beside neighbours: Set<String>?) {
    isNested = neighbours == nil
    self.root = root
    self.rootName = rootName
    self.style = style
    declarations = root.declarations
    rootDeclaration = declarations.first.flatMap { root == .declared($0) ? $0 : nil }
    names = ModelNames(
      for: declarations, root: rootDeclaration, named: rootName, style: style, avoiding: neighbours ?? [])
    if ([root] + declarations.flatMap(\.types)).contains(where: { $0.innermost == .anyValue }) {
      support.insert(.anyValue)
    }
    for declaration in declarations {
      if case .numberedRow = declaration.body { support.insert(.numberedKey) }
    }
    if style.hasLossyArrays { support.insert(.lossy) }
    support = support.filter { neighbours?.contains($0.name) != true }
  }

  /// Nested in the root type, the others clash with nothing in an app, or in another such file.
  func source(followedBy configuration: SourceLines) throws(RequestError) -> String {
    var lines: SourceLines = []
    lines.append("import Foundation")
    if let rootDeclaration {
      write(rootDeclaration, to: &lines) { if isNested { writeOthers(to: &$0) } }
    } else if isNested, !declarations.isEmpty || !support.isEmpty {
      // A collection has no room for nested types, so they get a namespace of their own.
      lines += ["", alias(qualifier: rootName + "Types.")]
      lines.block("\(style.access)enum \(rootName)Types", writeOthers)
    } else {
      lines += ["", alias(qualifier: "")]
    }
    if !isNested { writeOthers(to: &lines) }
    if !configuration.isEmpty { lines.gap() }
    lines += configuration
    try names.checkRenames()
    return lines.file
  }

  private func alias(qualifier: String) -> String {
    var spelled = names[root, qualifier: qualifier]
    if style.hasLossyArrays, case .array(let element) = root {
      spelled = "\(qualifier)Lossy<\(names[element, qualifier: qualifier])>"
    }
    return "\(style.access)typealias \(rootName) = \(spelled)"
  }

  private func writeOthers(to lines: inout SourceLines) {
    for declaration in declarations where declaration !== rootDeclaration { write(declaration, to: &lines) }
    for code in SupportingCode.allCases where support.contains(code) {
      lines.gap()
      lines += code.source(in: style)
    }
  }

  private func write(
    _ declaration: InferredDeclaration, to lines: inout SourceLines, nesting: (inout SourceLines) -> Void = { _ in }
  ) {
    let name = names[.declared(declaration)]
    lines.block(
      declaration.documentation.commentLines.map { $0 + "\n" }.joined() + style.access
        + header(of: declaration, named: name)
    ) { lines in
      switch declaration.body {
      case .structure(let properties):
        StructureWriter(properties, of: declaration, style: style, names: names).write(to: &lines)
      case .numberedRow(let columns):
        StructureWriter(columns, of: declaration, style: style, names: names).writeRow(to: &lines)
      case .tagged(let key, let variants): writeTagged(by: key, variants, to: &lines)
      case .part(let variants): writeCases(variants, unknown: "unknown", to: &lines)
      case .byKey(let kinds): writeByKey(kinds, to: &lines)
      case .alternatives(let alternatives): writeAlternatives(alternatives, to: &lines)
      case .choices(let values): writeChoices(values, to: &lines)
      }
      nesting(&lines)
    }
  }

  private func header(of declaration: InferredDeclaration, named name: String) -> String {
    let bareName =
      name + (style.otherConformances.isEmpty ? "" : ": " + style.otherConformances.joined(separator: ", "))
    let enumeration = { (declaration.holds(declaration, throughEnums: true) ? "indirect " : "") + "enum" }
    switch declaration.body {
    case .structure(let properties):
      let isIdentifiable =
        style.isIdentifiable && StructureWriter(properties, of: declaration, style: style, names: names).hasIdentity
      return "\(declaration.isClass ? "final class" : "struct") \(name): \(style.conformance)"
        + (isIdentifiable ? ", Identifiable" : "")
    case .numberedRow: return "struct \(bareName)"
    case .part: return "\(enumeration()) \(bareName)"
    case .tagged, .byKey, .alternatives: return "\(enumeration()) \(name): \(style.conformance)"
    case .choices:
      return "enum \(name): RawRepresentable, \(style.conformance)" + (style.isHashable ? "" : ", Hashable")
    }
  }
}

extension String? {
  private static let commentWidth: Int = 100

  /// A description as a documentation comment, which nothing in it can end.
  var commentLines: [String] {
    (self?.trimmed.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline) ?? []).filter { _ in
      self?.trimmed != ""
    }.flatMap { line in
      line.split(whereSeparator: \.isWhitespace).reduce(into: ["///"]) { lines, word in
        if lines[lines.count - 1].count + word.count >= Self.commentWidth, lines.last != "///" { lines.append("///") }
        lines[lines.count - 1] += " " + String(word).printable
      }
    }
  }
}
