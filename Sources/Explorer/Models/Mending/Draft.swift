import ExplorerCore
import ExplorerSyntax

/// The user's models and settings with the edits that have been made so far.
struct Draft {
  struct PlacedHelper {
    var helper: NewHelper
    let file: String
    let module: String
    /// Whether a type that uses it is marked so.
    var isNonisolated: Bool = false
  }

  let original: ModelSources
  /// The files that have changed, by name, without the helpers.
  var texts: [String: String] = [:]
  /// These go at the ends of their files, so that they move nothing, and can be taken out again.
  var helpers: [PlacedHelper] = []
  var settings: DecodingSettings
  var decoder: String?
  /// The types whose properties have changed.
  var changedTypes: [TypeID] = []
  /// The cases of the enums that have been added to hold a value in either of two forms.
  var choiceCases: Set<String> = []

  func file(named name: String) throws -> SwiftFile {
    if let text = texts[name] { return SwiftFile(name: name, text: text) }
    guard let source = original.file(named: name) else { throw RequestError("\(name) is not among the models") }
    return try source.parsed()
  }

  /// Where a line of this draft was before any edit.
  func originalLocation(of place: SourceLocation) throws -> SourceLocation {
    SourceLocation(file: place.file, line: try difference(in: place.file).oldLine(ofNew: place.line))
  }

  func hasWritten(_ place: SourceLocation) throws -> Bool {
    try difference(in: place.file).insertedLines.contains(place.line - 1)
  }

  func difference(in name: String) throws -> LineDifference {
    LineDifference(from: try original.file(named: name)?.parsed().text ?? "", to: try file(named: name).text)
  }

  /// Where a line of this draft is in a later one.
  func location(of place: SourceLocation, in later: Draft) throws -> SourceLocation {
    let difference = LineDifference(from: try later.file(named: place.file).text, to: try file(named: place.file).text)
    return SourceLocation(file: place.file, line: difference.oldLine(ofNew: place.line))
  }

  /// The files that have changed, with the helpers.
  var finishedTexts: [String: String] {
    get throws {
      var finished = texts
      for (name, placed) in Dictionary(grouping: helpers, by: \.file) {
        let file = try file(named: name)
        finished[name] = try SourcePatcher(file, among: original).text(after: Self.edits(adding: placed, to: file))
      }
      return finished
    }
  }

  private static func edits(adding helpers: [PlacedHelper], to file: SwiftFile) -> [SwiftEdit] {
    let code = helpers.map { $0.helper.code(isNonisolated: $0.isNonisolated) }
    let support = code.flatMap(\.support).map { SwiftEdit(place: .file(file.name), code: $0) }
    let methods = zip(helpers, code).map { ["/// " + $0.helper.comment] + $1.method }
    guard let last = file.declarations.last, file.isOpenContainerExtension(last) else {
      let members = Array(methods.joined(separator: [""]))
      return [SwiftEdit(place: .file(file.name), code: members.braced(after: "extension KeyedDecodingContainer").code)]
        + support
    }
    let place = SwiftEdit.Place.member(before: file.closingBrace(of: last), type: last.name)
    return methods.map { SwiftEdit(place: place, code: $0.code) } + support
  }

  var sources: ModelSources {
    get throws {
      var sources = original.replacing(try finishedTexts)
      sources.checkedTypes = changedTypes
      sources.sliceBuiltPackages()
      return sources
    }
  }
}

extension SwiftFile {
  /// Whether a method that is put in a declaration is one of every keyed container in its module, and no further.
  func isOpenContainerExtension(_ declaration: Declaration) -> Bool {
    declaration.keyword == .extension && declaration.name == "KeyedDecodingContainer" && declaration.modifiers.isEmpty
      && declaration.constraints.isEmpty && conditions(around: declaration.keywordToken).isEmpty
  }
}
