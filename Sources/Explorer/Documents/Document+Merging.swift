import ExplorerCore

extension Document {
  /// Copies some documents into one, so that their values can be looked at together. Gives the root of each in it.
  package static func merging(_ documents: [Document], activity: Activity) throws -> (Document, roots: [Node]) {
    let texts = documents.map { document in
      guard document.isSequence else {
        return document.source.buffer.text(document.recipe.start..<document.source.buffer.count)
      }
      return Canvas.text { canvas in
        var printer = JSONPrinter(document, on: canvas)
        printer.isPretty = false
        printer.print(document.root)
      }
    }
    // The line break ends a comment of JSON5.
    let source = SourceText(
      name: "", buffer: try ByteBuffer("[" + texts.map { $0 + "\n" }.joined(separator: ",") + "]"))
    let recipe = Recipe(propertyList: mergedList(of: documents, whoseTextsAre: texts))
    let merged = try Document(source: source, recipe: recipe, activity: activity)
    return (merged, Array(merged.children(of: merged.root)))
  }

  /// Nil unless all are property lists.
  private static func mergedList(of documents: [Document], whoseTextsAre texts: [String]) -> PropertyList? {
    let lists = documents.compactMap(\.recipe.propertyList)
    guard lists.count == documents.count, var merged = lists.first.map({ PropertyList($0.format) }) else { return nil }
    var start = "[".count
    for (list, text) in zip(lists, texts) {
      merged.natives.merge(list.moving { $0 + start }.natives) { first, _ in first }
      start += text.utf8.count + "\n,".count
    }
    return merged
  }
}
