import ExplorerCore
import ExplorerModels

extension Engine {
  /// Chooses the type for a value, as `survey` would. `source` is the document's, for what the tests say of it.
  package func chooseType(at path: JSONPath, in document: Document, from source: DocumentSources.Source?) throws
    -> Pairer.Answer
  {
    guard !models.directory.decodable.isEmpty else { return try chooseBuiltIn(at: path, in: document) }
    let source = path == .root ? source : nil
    let tests = try source.flatMap(tests(about:))
    let clues = source.flatMap { tests?.mention(of: $0).clues } ?? []
    var question = Pairer.Question(about: document, at: path, named: source?.name ?? "", clues: clues)
    question.helperDecoders = clues.isEmpty ? [] : tests?.helperDecoders ?? []
    question.takesPartialReader = true
    return try Pairer(in: models, settings: settings).answer(question)
  }

  private func tests(about source: DocumentSources.Source) throws -> TestReader? {
    switch source {
    case .file(_, let path): try TestReader(in: models, naming: [path]) { $0.mayContain(Files.stem(of: path)) }
    case .literal(_, let path): try TestReader(in: models, naming: []) { $0.path == Files.resolved(path) }
    case .reply, .specified: nil
    }
  }

  /// A template is only an example, so it must read most of the value.
  private func chooseBuiltIn(at path: JSONPath, in document: Document) throws -> Pairer.Answer {
    let input = DecodeRequest.Input(document: document, level: Level(path: path))
    let fits = try TypeRanking(on: input, in: models, settings: settings).fits
    let good = fits.filter { $0.readCount * 4 >= $0.totalCount * 3 && $0.readCount > $0.faultCount }
    let best = good.prefix { ($0.readCount, $0.faultCount) == (good[0].readCount, good[0].faultCount) }.map {
      Pairing(fit: $0, path: path)
    }
    if best.isEmpty { return .unpaired(fits.prefix(3).map { Pairing(fit: $0, path: path) }) }
    return best.count == 1 ? .paired(best[0]) : .closeCall(best)
  }
}
