import ExplorerCore
import ExplorerSyntax

/// What a file declares and imports: enough to find the files that a type needs, without reading the others.
package struct FileSummary {
  /// A type, a protocol, a typealias or an extension.
  package struct Entry {
    package var keyword: Keyword
    /// Qualified by the enclosing types: `Order.Line`.
    package var name: String
    package var line: Int
    package var isPrivate: Bool
    package var inherited: [String]
    package var genericParameters: [String]
    /// The names of an extension's members, or the names in what a typealias stands for.
    package var members: [String]
    /// The keys of the key enums in it.
    var codingKeys: [String] = []
    /// Its stored properties, or its cases as a document spells them.
    var fields: [String] = []

    var isExtension: Bool { keyword == .extension }
    package var rootName: String { name.rootName }
  }

  var contentHash: UInt64 = 0
  var lineCount: Int = 0
  var imports: [String] = []
  /// The imports that whoever imports this file's module gets too.
  var exportedImports: [String] = []
  var testableImports: [String] = []
  /// Those that are under an `#if`.
  var conditionalImports: [String] = []
  package var entries: [Entry] = []
  /// Functions, variables, operators and macros at the top level.
  var globals: [String] = []
  var hasPublicCode: Bool = false
  var namedCoders: [CoderKind] = []
  /// The names in the types that it decodes whole documents as.
  var decodedNames: [String] = []
  /// The same for the values that it encodes.
  var encodedNames: [String] = []

  init(_ file: SwiftFile) {
    contentHash = file.bytes.stableHash
    lineCount = file.tokens.last?.line ?? 0
    namedCoders = CoderKind.allCases.filter { file.tokens.mentions($0.className) }
    encodedNames = EncodingCall.all(in: file).flatMap(\.typeNames).uniqued()
    decodedNames = DecodingCall.all(in: file.tokens).flatMap(\.typeNames).uniqued()
    for part in file.readableParts {
      for declaration in part.declarations { add(declaration, owner: nil, of: part) }
    }
    imports = imports.uniqued()
  }

  var codesDocuments: Bool { !decodedNames.isEmpty || !encodedNames.isEmpty }

  func typeNames(codedBy kind: CoderKind) -> [String] { kind.isEncoder ? encodedNames : decodedNames }

  /// Whether it has a type or a global of this name, or a member in an extension.
  func declares(_ name: String) -> Bool {
    globals.contains(name) || entries.contains { $0.isExtension ? $0.members.contains(name) : $0.name == name }
  }

  private mutating func add(_ declaration: Declaration, owner: String?, of file: SwiftFile, isPrivate: Bool = false) {
    if owner == nil, declaration.has(.public, .open, .package) { hasPublicCode = true }
    if declaration.keyword == .import { return add(import: declaration, of: file) }
    guard let keyword = declaration.keyword, declaration.namesType || keyword == .extension else {
      if owner == nil, declaration.keyword != nil { globals += declaration.names }
      return
    }
    let name = declaration.qualifiedName(in: owner)
    var entry = Entry(
      keyword: keyword, name: name, line: declaration.line, isPrivate: isPrivate || declaration.isPrivate,
      inherited: declaration.inherited.map(\.name), genericParameters: declaration.genericParameters.map(\.name),
      members: [])
    if entry.isExtension {
      entry.members = declaration.members.flatMap(\.names).uniqued()
    } else if declaration.keyword == .typealias {
      entry.members = declaration.inherited.flatMap(\.tokens.dottedNames)
    }
    entry.codingKeys = declaration.members.filter(\.isKeyEnum).flatMap(\.caseSpellings)
    entry.fields = declaration.caseSpellings + declaration.members.flatMap(\.storedProperties).map(\.name)
    // A macro from a package may add the conformance, and its name tends to say so.
    entry.inherited += declaration.attributes.map(\.name).filter { $0 == "Codable" || $0 == "Decodable" }
    entries.append(entry)
    for member in declaration.members {
      add(member, owner: name, of: file, isPrivate: entry.isExtension && entry.isPrivate)
    }
  }

  private mutating func add(import declaration: Declaration, of file: SwiftFile) {
    imports.append(declaration.name)
    if !file.conditions(around: declaration.keywordToken).isEmpty { conditionalImports.append(declaration.name) }
    let attributes = declaration.attributes.map(\.name)
    if attributes.contains("_exported") { exportedImports.append(declaration.name) }
    if attributes.contains("testable") { testableImports.append(declaration.name) }
  }
}

/// The form in which the cache keeps a summary. It is read for every file at every start, which `Codable` is several
/// times too slow for.
extension FileSummary {
  private static let entrySeparator: UInt8 = 0x1E
  private static let fieldSeparator: UInt8 = 0x1F
  private static let itemSeparator: UInt8 = 0x1D

  var encoded: [UInt8] {
    let flags = [hasPublicCode ? "p" : ""] + namedCoders.map(\.rawValue)
    let head = [
      [String(contentHash)], [String(lineCount)], flags, imports, exportedImports, testableImports, globals,
      decodedNames, conditionalImports, encodedNames,
    ]
    let rows = entries.map { entry in
      [
        [entry.keyword.rawValue], [entry.name], [String(entry.line)], entry.isPrivate ? ["p"] : [], entry.inherited,
        entry.genericParameters, entry.members, entry.codingKeys, entry.fields,
      ]
    }
    var bytes: [UInt8] = []
    for row in [head] + rows {
      for field in row {
        for item in field {
          bytes += item.utf8.lazy.filter { $0 >= .space }
          bytes.append(Self.itemSeparator)
        }
        bytes.append(Self.fieldSeparator)
      }
      bytes.append(Self.entrySeparator)
    }
    return bytes
  }

  init?(encoded bytes: ArraySlice<UInt8>) {
    let rows = Self.rows(in: bytes)
    guard let head = rows.first, head.count == 10, rows.dropFirst().allSatisfy({ $0.count == 9 }),
      let hash = head[0].first.flatMap({ UInt64($0) })
    else { return nil }
    contentHash = hash
    lineCount = head[1].first.flatMap { Int($0) } ?? 0
    hasPublicCode = head[2].contains("p")
    namedCoders = head[2].compactMap(CoderKind.init)
    imports = head[3]
    exportedImports = head[4]
    testableImports = head[5]
    globals = head[6]
    decodedNames = head[7]
    conditionalImports = head[8]
    encodedNames = head[9]
    entries = rows.dropFirst().map { row in
      Entry(
        keyword: row[0].first.flatMap { Keyword.bySpelling[$0] } ?? .struct, name: row[1].first ?? "",
        line: row[2].first.flatMap { Int($0) } ?? 0,
        isPrivate: !row[3].isEmpty, inherited: row[4], genericParameters: row[5], members: row[6], codingKeys: row[7],
        fields: row[8])
    }
  }

  private static func rows(in bytes: ArraySlice<UInt8>) -> [[[String]]] {
    var rows: [[[String]]] = []
    var row: [[String]] = []
    var field: [String] = []
    var start = bytes.startIndex
    for index in bytes.indices where bytes[index] < .space {
      switch bytes[index] {
      case itemSeparator: field.append(String(decoding: bytes[start..<index], as: UTF8.self))
      case fieldSeparator:
        row.append(field)
        field = []
      default:
        rows.append(row)
        row = []
      }
      start = index + 1
    }
    return rows
  }
}
