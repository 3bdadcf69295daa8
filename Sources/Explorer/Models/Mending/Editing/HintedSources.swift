import ExplorerCore
import ExplorerResources
import ExplorerSyntax

/// The loaded models with a hint's edits made. No file is written, and a template is changed in a copy of its own.
package struct HintedSources {
  package private(set) var sources: ModelSources
  /// The names of those that now differ from the disk.
  package let changedFiles: [String]

  package init(making edits: [SwiftEdit], in old: ModelSources) throws {
    var texts: [String: String] = [:]
    var copies: [SourceFile] = []
    let places = edits.compactMap(\.location?.file).uniqued()
    for name in places {
      let own = edits.filter {
        ($0.location?.file ?? places[0]) == name && ![.call, .decoder, .encoder].contains($0.place)
      }
      let template = BuiltInTypes.facts.values.first {
        $0.location.file == name && EmbeddedTemplates.sources[$0.name] != nil
      }
      if let file = old.file(named: name) {
        texts[name] = try Self.text(of: file.parsed(), after: own)
      } else if let template, let source = EmbeddedTemplates.sources[template.name] {
        let text = try Self.text(of: SwiftFile(name: name, text: source), after: own)
        copies.append(SourceFile(name: SourceID.typed(template.name).name, text: text))
      }
    }
    guard !places.isEmpty, texts.count + copies.count == places.count else {
      throw RequestError("this belongs in a type whose source is not loaded", hint: "add it to that type by hand")
    }
    changedFiles = places.filter { old.file(named: $0)?.path.isEmpty == false }
    sources = old.replacing(texts)
    if !copies.isEmpty { sources.add(ModelSources.Batch(origin: .typed, files: copies)) }
  }

  private static func text(of file: SwiftFile, after edits: [SwiftEdit]) throws -> String {
    do {
      return try SourcePatcher(file).text(after: edits)
    } catch {
      throw RequestError("the hint cannot be put into \(file.name)", hint: "`edit` opens the type")
    }
  }
}
