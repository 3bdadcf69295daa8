import ExplorerCore
import ExplorerResources
import ExplorerSyntax

extension ModelStore {
  /// Makes a hint's edits in the loaded models. No file is written, and a template is changed in a copy of its own.
  /// Returns the names of the files that now differ from the disk.
  package func tryOut(_ edits: [SwiftEdit]) throws -> [String] {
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
      if let file = sources.file(named: name) {
        texts[name] = try Self.text(of: file.parsed(), after: own)
      } else if let template, let source = EmbeddedTemplates.sources[template.name] {
        let text = try Self.text(of: SwiftFile(name: name, text: source), after: own)
        copies.append(SourceFile(name: SourceID.typed(template.name).name, text: text))
      }
    }
    guard !places.isEmpty, texts.count + copies.count == places.count else {
      throw RequestError("this belongs in a type whose source is not loaded", hint: "add it to that type by hand")
    }
    var changed = sources.replacing(texts)
    if !copies.isEmpty { changed.add(ModelSources.Batch(origin: .typed, files: copies)) }
    try replaceSources(with: changed)
    return places.filter { sources.file(named: $0)?.path.isEmpty == false }
  }

  private static func text(of file: SwiftFile, after edits: [SwiftEdit]) throws -> String {
    do {
      return try SourcePatcher(file).text(after: edits)
    } catch {
      throw RequestError("the hint cannot be put into \(file.name)", hint: "`edit` opens the type")
    }
  }
}
