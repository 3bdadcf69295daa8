import ExplorerCore

/// Writes inferred types as one Swift file that needs only Foundation.
///
/// A document's text only ever reaches the file through `SwiftName`, which keeps letters and digits, and through
/// `swiftLiteral`.
struct ModelWriter {
  let style: ModelStyle
  let names: ModelNames
  private let rootName: String
  private let root: InferredType
  private let rootDeclaration: InferredDeclaration?
  private let declarations: [InferredDeclaration]
  private var support: Set<SupportingCode> = []

  init(root: InferredType, named rootName: String, style: ModelStyle) {
    self.root = root
    self.rootName = rootName
    self.style = style
    declarations = root.declarations
    rootDeclaration = declarations.first.flatMap { root == .declared($0) ? $0 : nil }
    names = ModelNames(for: declarations, root: rootDeclaration, named: rootName, style: style)
    if ([root] + declarations.flatMap(\.types)).contains(where: { $0.core == .anyValue }) { support.insert(.anyValue) }
    for declaration in declarations {
      if case .numberedRow = declaration.body { support.insert(.numberedKey) }
    }
    if style.hasLossyArrays { support.insert(.lossy) }
  }

  /// Everything is nested in the root type, so that the file clashes with nothing in an app, or in another such file.
  func source(followedBy configuration: SourceLines) throws(RequestError) -> String {
    var lines: SourceLines = []
    lines.append("import Foundation")
    if let rootDeclaration {
      write(rootDeclaration, to: &lines, nesting: writeNested)
    } else if declarations.isEmpty, support.isEmpty {
      lines += ["", "\(style.access)typealias \(rootName) = \(names[root])"]
    } else {
      // A collection has no room for nested types, so they get a namespace of their own.
      var spelled = qualified(root)
      if style.hasLossyArrays, case .array(let element) = root {
        spelled = "\(rootName)Types.Lossy<\(qualified(element))>"
      }
      lines += ["", "\(style.access)typealias \(rootName) = \(spelled)"]
      lines.block("\(style.access)enum \(rootName)Types", writeNested)
    }
    lines.gap()
    lines += configuration
    try names.checkRenames()
    return lines.file
  }

  private func qualified(_ type: InferredType) -> String { names[type, qualifier: rootName + "Types."] }

  private func writeNested(to lines: inout SourceLines) {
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
    lines.block(style.access + header(of: declaration, named: name)) { lines in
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
    let bareName = name + (style.isSendable ? ": Sendable" : "")
    let enumeration = { (declaration.holds(declaration, throughEnums: true) ? "indirect " : "") + "enum" }
    switch declaration.body {
    case .structure: return "\(declaration.isClass ? "final class" : "struct") \(name): \(style.conformance)"
    case .numberedRow: return "struct \(bareName)"
    case .part: return "\(enumeration()) \(bareName)"
    case .tagged, .byKey, .alternatives: return "\(enumeration()) \(name): \(style.conformance)"
    case .choices: return "enum \(name): RawRepresentable, \(style.conformance), Hashable"
    }
  }
}
