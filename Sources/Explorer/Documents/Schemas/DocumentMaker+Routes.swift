import ExplorerCore

extension DocumentMaker {
  /// A full document that has a value at the end of some coding path.
  package struct Route {
    package var tree: JSONTree
    /// In the document's own keys.
    package var path: JSONPath
    package let form: Schema.FormID
  }

  /// A path may lead through many choices, and a few ways are enough.
  private static let routeLimit: Int = 8
  /// An index beyond this is not worth a document of that length.
  package static let indexLimit: Int = 10_000

  /// The ways to follow a model's keys, or a document's, from a form. Any key leads into a dictionary.
  package func routes(along steps: ArraySlice<JSONPath.Step>, from id: Schema.FormID) -> [Route] {
    let branches = schema.branches(of: id).filter(canMake).lazy
    guard let step = steps.first else {
      return branches.compactMap { form in full(form).map { Route(tree: $0, path: .root, form: form) } }
    }
    var found: [Route] = []
    for branch in branches where found.count < Self.routeLimit {
      guard let (inner, written, holder) = entry(for: step, in: branch) else { continue }
      found += routes(along: steps.dropFirst(), from: inner).prefix(Self.routeLimit).map { route in
        var tree = holder
        tree[[written]] = route.tree
        return Route(tree: tree, path: JSONPath(steps: [written] + route.path.steps), form: route.form)
      }
    }
    return found
  }

  /// Those that the schema has at the end of a coding path.
  package func values(at steps: ArraySlice<JSONPath.Step>) -> [JSONTree] {
    routes(along: steps, from: schema.root).compactMap { $0.tree[$0.path.steps] }
  }

  /// For each object that may be at the end of a coding path, a number for what it asks of its own keys. A type that was
  /// traced twice has two forms, and one such number.
  package func objects(at steps: ArraySlice<JSONPath.Step>) -> [Int] {
    forms(at: steps).compactMap { id -> Int? in
      guard case .object(let fields) = schema.forms[id] else { return nil }
      var hasher = Hasher()
      for field in fields {
        hasher.combine(Pair(field.key, field.isRequired))
        for branch in schema.branches(of: field.form) {
          if case .value(let value, _) = schema.forms[branch] { hasher.combine(value) }
        }
      }
      return hasher.finalize()
    }.uniqued()
  }

  /// The keys whose values tell apart the objects that may be at the end of a coding path, with those values.
  package func tags(at steps: ArraySlice<JSONPath.Step>) -> [String: [JSONTree]] { tags(of: forms(at: steps)) }

  package var hasTags: Bool { schema.forms.indices.contains { !tags(of: schema.branches(of: $0)).isEmpty } }

  private func tags(of objects: [Schema.FormID]) -> [String: [JSONTree]] {
    var choices: [String: [[JSONTree]]] = [:]
    for case .object(let fields) in objects.map({ schema.forms[$0] }) {
      for field in fields where field.name != nil {
        let values = schema.branches(of: field.form).compactMap { id -> JSONTree? in
          if case .value(let value, _) = schema.forms[id], [.string, .number].contains(value.kind) {
            value
          } else {
            nil
          }
        }
        if !values.isEmpty { choices[field.key, default: []].append(values) }
      }
    }
    return choices.filter { Set($1).count > 1 }.mapValues { $0.joined().uniqued() }
  }

  private func forms(at steps: ArraySlice<JSONPath.Step>) -> [Schema.FormID] {
    steps.reduce(schema.branches(of: schema.root)) { forms, step in
      forms.flatMap { id -> [Schema.FormID] in
        guard case .object(let fields) = schema.forms[id] else { return step.key == nil ? schema.forms[id].parts : [] }
        return fields.filter { $0.key == step.key || $0.name == nil }.map(\.form)
      }.flatMap(schema.branches(of:)).uniqued()
    }
  }

  /// The form that a step leads to, the step as a document has it, and a value with room for it.
  private func entry(for step: JSONPath.Step, in id: Schema.FormID) -> (Schema.FormID, JSONPath.Step, JSONTree)? {
    switch (schema.forms[id], step) {
    case (.object(let fields), _):
      let key = if case .index(let number) = step { String(number) } else { step.key ?? "" }
      guard
        let field = fields.first(where: { $0.name == key }) ?? fields.first(where: { $0.key == key && $0.name != nil })
          ?? fields.first(where: { $0.name == nil }),
        var holder = full(id)
      else { return nil }
      if field.name == nil { holder[[.key(field.key)]] = nil }
      return (field.form, .key(field.name == nil ? key : field.key), holder)
    case (.list(let element, let least), .index(let index)) where (0...Self.indexLimit).contains(index):
      return full(element).map { (element, step, .array(Array(repeating: $0, count: max(least, index + 1)))) }
    case (.tuple(let parts), .index(let index)) where parts.indices.contains(index):
      return full(id).map { (parts[index], step, $0) }
    default: return nil
    }
  }
}
