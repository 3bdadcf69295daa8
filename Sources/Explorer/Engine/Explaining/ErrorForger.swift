import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// Makes up a document on which a type throws a pasted error.
struct ErrorForger {
  struct Forgery {
    let type: TypeExpression
    let document: Document
    let result: JobResult
    let fault: Finding
    /// Whether the error's own words are the same too.
    let isExact: Bool
  }

  /// Where Foundation's path stops short of a value, so many keys of the object are tried.
  private static let memberLimit: Int = 100

  let error: PastedError
  let models: ModelStore
  let settings: DecodingSettings
  /// Nil for the one that is set.
  let decoder: CoderChoice?

  /// One for each property that can be at fault.
  func forgeries(for type: TypeExpression) throws -> [Forgery] {
    let traced = try models.run(ExampleTask(.schema, of: type), settings: settings, decoder: decoder)
    guard let examples = traced.examples, let schema = examples.schema else { return [] }
    let maker = DocumentMaker(schema)
    let changed = maker.routes(along: error.codingPath[...], from: schema.root).flatMap { changes(of: $0, in: schema) }
    let inputs = try changed.map {
      DecodeRequest.Input(document: try $0.tree.document(named: "made-up", isPropertyList: examples.isPropertyList))
    }
    var request = DecodeRequest(
      call: ContainerCall(operation: .decode, type: type), settings: settings, decoder: decoder?.expression)
    request.triesDecoders = false
    request.detail.wantsSnapshot = true
    let results = try models.decode(inputs, with: request)
    let found = changed.indices.compactMap { index -> Forgery? in
      let (outcome, change) = (results[index].outcome, changed[index])
      guard let thrown = outcome.foundation, isLike(thrown),
        let fault = outcome.faults.first(where: { $0.path == change.path }) ?? outcome.faults.first
      else { return nil }
      let isExact = error.hasReason(thrown.description)
      guard isExact || (!change.isBelow && (fault.path == change.path || thrown.codingPath == error.codingPath)) else {
        return nil
      }
      return Forgery(
        type: type, document: inputs[index].document, result: results[index], fault: fault, isExact: isExact)
    }
    return (found.contains(where: \.isExact) ? found.filter(\.isExact) : found).uniqued(by: \.fault.property)
  }

  private func isLike(_ thrown: FoundationError) -> Bool {
    guard thrown.kind == error.kind, thrown.key == error.key else { return false }
    return thrown.expectedType.map(error.mayExpect) ?? true
  }

  private func changes(of route: DocumentMaker.Route, in schema: Schema) -> [(
    tree: JSONTree, path: JSONPath, isBelow: Bool
  )] {
    let setting = { (value: JSONTree?, path: JSONPath) in
      var tree = route.tree
      tree[path.steps] = value
      return (tree: tree, path: path, isBelow: path != route.path && error.key == nil)
    }
    guard let own = route.tree[route.path.steps] else { return [] }
    if let key = error.key {
      guard case .object(let fields) = schema.forms[route.form] else { return [] }
      return fields.filter { $0.name == key }.map { setting(nil, route.path.appending(.key($0.key))) }
    }
    guard error.kind == .dataCorrupted else {
      return (error.kind == .valueNotFound ? [.null] : otherKinds(than: own)).map { setting($0, route.path) }
    }
    let members = own.members.prefix(Self.memberLimit).map { ($0.value, route.path.appending(.key($0.key))) }
    return ([(own, route.path)] + members).flatMap { value, path in badValues(for: value).map { setting($0, path) } }
  }

  /// Only that which the error says was found, if it does.
  private func otherKinds(than own: JSONTree) -> [JSONTree] {
    let text: String =
      if case .number(let number) = own { number } else if case .bool(let value) = own { String(value) } else { "text" }
    let all: [JSONTree] = [
      .string(text), .number("1"), .bool(true), own.elements.first { $0.kind == .object } ?? .object([]), .array([own]),
    ]
    return all.filter { $0.kind != own.kind && [nil, $0.kind].contains(error.foundKind) }
  }

  private func badValues(for own: JSONTree) -> [JSONTree] {
    let quoted = error.quotedValues
    switch own {
    case .string: return (quoted + ["not valid", ""]).map(JSONTree.string)
    case .number: return (quoted.filter { NumberLiteral($0) != nil } + ["1.5", "-1", "99999"]).map(JSONTree.number)
    default: return []
    }
  }
}
