import ExplorerCore

/// A path as the user typed it: JSONPath (RFC 9535), which may also be relative, go up, or be a JSON Pointer.
package struct PathQuery: Equatable {
  package enum Step: Equatable {
    /// A bare word: a key, or an index when it meets an array.
    case name(String)
    /// Found as `JSONDecoder` finds it, under any spelling that Unicode treats as equal.
    case key(String)
    case index(Int)
    case every
    case parent
    /// What any of some selectors take from a value's children.
    case children([Selector])
    /// The same from the value and from everything in it.
    case descendants([Selector])
  }

  package enum Selector: Equatable {
    /// Found only as it is spelled, as the RFC demands.
    case key(String)
    case index(Int)
    case every
    case slice(start: Int?, end: Int?, stride: Int)
    case filter(Filter)
  }

  package var isAbsolute: Bool = false
  package var steps: [Step] = []

  package init(isAbsolute: Bool = false, steps: [Step] = []) {
    self.isAbsolute = isAbsolute
    self.steps = steps
  }

  package init(parsing text: String) throws(RequestError) {
    var parser = QueryParser(text, isStrict: false)
    self = try parser.wholeQuery()
  }

  /// Refuses whatever RFC 9535 does not allow.
  package init(parsingStrictly text: String) throws(RequestError) {
    var parser = QueryParser(text, isStrict: true)
    self = try parser.wholeQuery()
  }

  package static var here: PathQuery { PathQuery() }

  package var matchesMany: Bool { !steps.allSatisfy(\.isSingular) }

  /// The same query from the root, for someone who stands at a path.
  package func starting(at path: JSONPath) -> PathQuery {
    guard !isAbsolute else { return self }
    let start = path.steps.map { step -> Step in
      switch step {
      case .key(let key): .key(key)
      case .index(let index): .index(index)
      }
    }
    return PathQuery(isAbsolute: true, steps: start + steps)
  }
}

extension PathQuery.Step {
  package var isSingular: Bool {
    switch self {
    case .name, .key, .index, .parent: true
    case .every, .descendants: false
    case .children(let selectors): selectors.count == 1 && selectors[0].text != nil
    }
  }
}

extension PathQuery.Selector {
  /// The key or the index, for a selector that names one.
  var text: String? {
    switch self {
    case .key(let key): key
    case .index(let index): String(index)
    case .every, .slice, .filter: nil
    }
  }
}
