import ExplorerCore

/// The known types, by how well they fit a value.
package struct TypeRanking {
  /// Up to this many of the user's types are all tried.
  private static let fewTypes: Int = 40
  private static let standard: [TypeExpression] = ["String", "Int", "Double", "Bool", "UUID", "Date"].map {
    TypeExpression(name: $0)
  }

  /// Best first.
  package private(set) var fits: [TypeFit] = []
  package private(set) var remarks: [String] = []
  package private(set) var assumed: [Assumption] = []

  private let store: ModelStore
  private let input: DecodeRequest.Input
  private var document: Document { input.document }
  private var node: Node { input.nodes[0] }

  /// The templates are tried only if none of the user's types fits.
  package init(on input: DecodeRequest.Input, in store: ModelStore, settings: DecodingSettings) throws {
    self.store = store
    self.input = input
    let trials = TypeTrials(in: store, settings: settings)
    trials.isThorough = true
    let suggested = TypeSuggester(store.directory, in: document).types(for: [node])
    let all = store.directory.decodable.map(\.spelling)
    let own = all.count <= Self.fewTypes ? all : suggested.flatMap(\.names).uniqued().filter(all.contains)
    if own.count < all.count {
      remarks = [
        "tried the \(own.count) of your \(all.count.grouped) types whose declared keys are most like the value's"
      ]
    }
    var tried: Set<TypeExpression> = []
    let attempt = { [self] (names: [String], tried: inout Set<TypeExpression>) in
      let types = (self.types(madeOf: names) + suggested).filter { tried.insert($0).inserted }
      return try trials.fits(of: types.map { try trials.candidate(for: $0, in: input.document) }, on: input).filter(
        Self.isWorthListing)
    }
    let templates = store.typeNames.dropFirst(all.count)
    let hasOwn = { (fit: TypeFit) in fit.type.names.contains(where: own.contains) }
    // A generic template around one of the user's types is theirs too.
    var found = try attempt(own + templates.filter(BuiltInTypes.genericTemplates.contains), &tried)
    if found.contains(where: { Self.isFitting($0) && hasOwn($0) }) {
      found.removeAll { !hasOwn($0) && $0.type.names.contains(where: templates.contains) }
    } else {
      found += try attempt(own + templates, &tried)
    }
    fits = found.sorted { Self.score($0) > Self.score($1) }.uniqued { Self.family(of: $0.type) }
    remarks = trials.remarks + remarks
    assumed = trials.assumed
    if trials.isSampled {
      remarks.append("counts are for the first \(TypeTrials.sampleSizes.thorough) elements of each array")
    }
  }

  private static func isWorthListing(_ fit: TypeFit) -> Bool {
    fit.hasNotRun ? fit.keys.found > 0 : fit.readCount > 0 || (fit.totalCount == 0 && fit.faultCount == 0)
  }

  private static func isFitting(_ fit: TypeFit) -> Bool { fit.faultCount == 0 && (fit.isClean || score(fit) > 0.5) }

  private static func score(_ fit: TypeFit) -> Double {
    if fit.hasNotRun { return fit.keys.shareOfValue * fit.keys.shareOfType * 0.9 }
    let read = Double(fit.readCount)
    let faults = Double(fit.faultCount)
    let share = (read + 0.01) / Double(max(fit.totalCount, 1))
    if faults > 0 { return share * (0.7 * read / (read + faults)) }
    return fit.isIncomplete ? share * 0.9 : share
  }

  /// Of a generic type or a dictionary with different arguments, only the best is listed.
  private static func family(of type: TypeExpression) -> TypeExpression {
    switch type {
    case .named: TypeExpression(name: type.names[0])
    case .dictionary(let key, _): .dictionary(key: key, key)
    case .array, .optional, .set: type
    }
  }

  private func types(madeOf names: [String]) -> [TypeExpression] {
    let model = { (name: String) in try? store.model(named: name) }
    let arity = { (name: String) in
      (model(name).map(store.directory.genericParameters) ?? BuiltInTypes.facts[name]?.genericParameters ?? []).count
    }
    let plain = names.filter { arity($0) == 0 }.map { TypeExpression(name: $0) }
    guard document.isContainer(node) else { return Self.standard + plain }
    let arguments = (plain + Self.standard) + (plain + Self.standard).map(TypeExpression.array)
    // The template of that name would fit any array.
    let generic = names.filter { arity($0) == 1 && ($0 != "LossyArray" || model($0) != nil) }
    var types = plain + (document.kind(of: node) == .array ? (Self.standard + plain).map(TypeExpression.array) : [])
    types += generic.flatMap { name in arguments.map { TypeExpression(name: name, $0) } }
    let kinds = Set(document.children(of: node).prefix(50).map(document.kind(of:)))
    if document.kind(of: node) == .object, kinds == [.object], document.count(of: node) > 2 {
      types += plain.map { .dictionary(key: TypeExpression(name: "String"), $0) }
    }
    return types
  }
}
