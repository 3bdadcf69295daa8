import ExplorerCore

/// A type, and the place in a document that it decodes.
package struct Pairing {
  package let fit: TypeFit
  package let path: JSONPath
  /// What a test says of it, if one does.
  package var clue: TestClue?

  package var decoder: CoderChoice { fit.decoder?.choice ?? .plain }

  package init(fit: TypeFit, path: JSONPath, clue: TestClue? = nil) {
    self.fit = fit
    self.path = path
    self.clue = clue
  }
}

/// Finds the one type that a document is meant for, or says that it cannot tell.
package struct Pairer {
  package struct Question {
    package let document: Document
    package let path: JSONPath
    /// The name of its file, which may have a type's in it.
    package let name: String
    package let clues: [TestClue]
    /// Whether a type that reads only a small part of the value will do, as it will for someone who sees the answer.
    package var takesPartialReader: Bool = false
    /// Those that the tests may decode it with, whatever its type is.
    package var helperDecoders: [CoderChoice] = []

    package init(about document: Document, at path: JSONPath = .root, named name: String, clues: [TestClue] = []) {
      self.document = document
      self.path = path
      self.name = Files.stem(of: name)
      self.clues = clues
    }
  }

  package enum Answer {
    case paired(Pairing)
    /// Several fit equally well.
    case closeCall([Pairing])
    /// With the types that come nearest, best first.
    case unpaired([Pairing])
  }

  /// How many envelopes are looked through, as in GraphQL's `data.viewer.repositories`.
  private static let envelopeLimit: Int = 3
  /// An object with more keys than this is no mere envelope.
  private static let envelopeKeyLimit: Int = 8
  /// A type with this much of the best one's merit may be the right one as well.
  private static let rivalMerit: Double = 0.8
  private static let nearestLimit: Int = 5

  package let trials: TypeTrials
  private var store: ModelStore { trials.store }

  package init(in store: ModelStore, settings: DecodingSettings) {
    trials = TypeTrials(in: store, settings: settings)
  }

  /// Compiles for many questions at once.
  package func prepare(for questions: [Question]) throws {
    try trials.prepare(
      questions.flatMap { question in
        try store.activity.check()
        return try places(in: question).flatMap { try candidates(at: $0, in: question) }
      })
  }

  package func answer(_ question: Question) throws -> Answer {
    try prepare(for: [question])
    var nearest: [Pairing] = []
    for node in places(in: question) {
      let path = question.document.path(to: node)
      let input = DecodeRequest.Input(document: question.document, level: Level(path: path))
      let fits = try trials.fits(of: candidates(at: node, in: question), on: input).uniqued(by: \.identity)
      let ranked = fits.sorted { $0.keys.merit > $1.keys.merit }.map { Pairing(fit: $0, path: path) }
      if let named = namedByTest(among: ranked, in: question) { return .paired(named) }
      if let failing = decodedDirectly(among: ranked, in: question) { return .paired(failing) }
      if let answer = choose(among: ranked, in: question, where: { isSure($0, in: question) }) {
        // What is around a value is no mere envelope if some type reads most of that too.
        let readers = nearest.filter {
          !$0.fit.isIncomplete && $0.fit.keys.missing == 0 && $0.fit.keys.found > ranked[0].fit.keys.found
            && $0.fit.keys.shareOfValue >= 0.6
        }
        guard readers.contains(where: \.fit.isClean) else { return answer }
        guard let outer = choose(among: readers, in: question, where: \.isClean) else { break }
        return outer
      }
      nearest += ranked.filter { $0.fit.keys.found > 0 }
    }
    nearest.sort { $0.fit.keys.merit > $1.fit.keys.merit }
    let partial = question.takesPartialReader ? choose(among: nearest, in: question, where: \.isPossible) : nil
    return partial ?? .unpaired(Array(nearest.prefix(Self.nearestLimit)))
  }

  // MARK: What is tried

  /// The value, and then each that makes up most of the small object around it.
  private func places(in question: Question) -> [Node] {
    let document = question.document
    let payload = { (node: Node) -> Node? in
      guard document.kind(of: node) == .object, document.count(of: node) <= Self.envelopeKeyLimit else { return nil }
      let containers = document.children(of: node).filter(document.isContainer)
      let whole = containers.reduce(document.count(of: node)) { $0 + document.size(of: $1) }
      return containers.first { document.size(of: $0) * 2 > whole }
    }
    return Array(
      sequence(first: document.node(at: question.path) ?? .absent, next: payload).prefix(Self.envelopeLimit + 1))
  }

  private func candidates(at node: Node, in question: Question) throws -> [TypeTrials.Candidate] {
    let suggested = TypeSuggester(store.directory, in: question.document).types(for: [node])
    return try (question.clues.map(\.type) + suggested).uniqued().map { type in
      var candidate = try trials.candidate(for: type, in: question.document)
      guard candidate.decoders != nil else { return candidate }
      let clue = question.clues.first { $0.type == type }
      if clue != nil || candidate.decoders?.isShown == false {
        candidate.decoders?.fallbacks += question.helperDecoders
      }
      if let known = clue?.decoders { candidate.decoders = known }
      return candidate
    }
  }

  // MARK: Choosing

  /// A test may decode several documents, or change one first, so what it names must still be borne out.
  private func namedByTest(among ranked: [Pairing], in question: Question) -> Pairing? {
    let mostFound = ranked.map(\.fit.keys.found).max() ?? 0
    let named = ranked.compactMap { pairing -> Pairing? in
      let fit = pairing.fit
      guard let clue = question.clues.first(where: { $0.type == fit.type }) else { return nil }
      let isBorneOut = fit.keys.found > 0 && fit.keys.found * 2 >= mostFound && fit.keys.missing <= fit.keys.found
      let isTrusted = clue.isExact && (fit.isClean ? fit.keys.found > 0 || mostFound == 0 : isBorneOut)
      return isTrusted || (isBorneOut && (fit.isPossible || fit.isSure))
        ? Pairing(fit: fit, path: pairing.path, clue: clue) : nil
    }
    return named.first { $0.fit.isClean && $0.clue?.isExact == true } ?? named.first
  }

  /// A test that needs the document to decode as a type fails if it does not, however well another type fits.
  private func decodedDirectly(among ranked: [Pairing], in question: Question) -> Pairing? {
    guard let clue = question.clues.first(where: { $0.isExact && $0.isDirect && $0.excuse == nil }),
      let pairing = ranked.first(where: { $0.fit.type == clue.type && $0.fit.faultCount > 0 })
    else { return nil }
    return Pairing(fit: pairing.fit, path: pairing.path, clue: clue)
  }

  private func isSure(_ fit: TypeFit, in question: Question) -> Bool {
    fit.isSure || (fit.isPossible && nameLength(of: fit.type, in: question) > 0)
  }

  /// Nil unless the best is good enough.
  private func choose(among ranked: [Pairing], in question: Question, where isGood: (TypeFit) -> Bool) -> Answer? {
    var rivals = ranked.filter { pairing in
      let (keys, best) = (pairing.fit.keys, ranked[0].fit.keys)
      let isNamed = keys.score >= best.score && nameLength(of: pairing.fit.type, in: question) > 0
      // A response with many optionals has little merit, and may still read far more than its request does.
      let readsFarMore = keys.missing == 0 && keys.score * 2 >= best.score * 3
      return isNamed || readsFarMore || keys.merit >= best.merit * Self.rivalMerit
    }
    guard rivals.contains(where: { isGood($0.fit) }) else { return nil }
    let narrow = { (rivals: [Pairing], merit: (TypeFit) -> Int, slack: Int) in
      let best = rivals.map { merit($0.fit) }.max() ?? 0
      return rivals.filter { merit($0.fit) >= best - slack }
    }
    rivals = narrow(rivals, { nameLength(of: $0.type, in: question) }, 0)
    rivals = narrow(rivals, \.keys.score, 0)
    // One optional key more or less says little.
    rivals = narrow(rivals, { -$0.keys.absent }, 1)
    rivals = narrow(rivals, { store.directory.isDecodedByApp($0.type) ? 1 : 0 }, 0)
    guard rivals.count == 1 else { return .closeCall(rivals) }
    return isGood(rivals[0].fit) ? .paired(rivals[0]) : nil
  }

  /// How many words the innermost type's name has, if the document's name has them all in a row.
  private func nameLength(of type: TypeExpression, in question: Question) -> Int {
    let words = { (name: String) in
      SwiftName.words(in: name).map { $0.lowercased() }.map { $0.hasSuffix("s") ? String($0.dropLast()) : $0 }
    }
    let name = type.names.last ?? ""
    var own = words(name.lastName)
    // In ShopKit, `ShopOrder` is an order.
    if own.count > 1, own.first == (try? store.model(named: name)).flatMap({ words($0.module.name).first }) {
      own.removeFirst()
    }
    return words(question.name).contains(own) ? own.count : 0
  }
}

extension TypeFit {
  /// Whether the keys leave no doubt that the value is meant for the type, be it at fault or not.
  fileprivate var isSure: Bool {
    guard faultCount > 0 else {
      // A key or two, such as `id` and `name`, are shared by chance.
      if keys.found < 3 { return keys.unread == 0 && keys.absent <= (keys.found - 1) * 2 }
      // The more keys they have in common, the more of its own each may have.
      let overlap = keys.shareOfValue * keys.shareOfType
      return overlap >= (keys.found < 15 ? 0.3 : 0.1) || (keys.found >= 5 && keys.shareOfType >= 0.7 && overlap >= 0.15)
    }
    let hasFewFaults = keys.missing * 2 <= keys.found && keys.faulty * 2 <= keys.found
    return hasFewFaults && keys.found >= 2 && keys.shareOfValue >= (keys.found < 4 ? 0.75 : 0.6)
      && keys.shareOfType >= 0.5
  }

  /// Whether the value has most of what the type asks for, whatever else it has.
  fileprivate var isPossible: Bool {
    keys.found > 0 && keys.missing * 2 <= keys.found && (keys.shareOfType >= 0.6 || keys.shareOfValue >= 0.75)
  }
}
