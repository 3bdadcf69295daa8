import ExplorerCore

/// The documents that a type takes, or that a specification allows. Forms refer to each other, and may do so in a circle.
package struct Schema: Codable, Equatable, Sendable {
  package typealias FormID = Int

  package struct Field: Codable, Equatable, Sendable {
    package var key: String
    /// The key as a model asks for it, behind its decoder's strategy. Nil if any key will do, as in a dictionary.
    package let name: String?
    package var form: FormID
    /// Whether even the smallest document has it.
    package var isRequired: Bool
    /// Whether a witness is made without it.
    package var mayBeLeftOut: Bool

    package init(key: String, name: String?, form: FormID, isRequired: Bool) {
      self.key = key
      self.name = name
      self.form = form
      self.isRequired = isRequired
      mayBeLeftOut = !isRequired
    }
  }

  /// Why no value can be made.
  package struct Gap: Codable, Hashable, Sendable {
    package let reason: String
    /// Set if it is code that could not be compiled.
    package var hole: Int?
    /// Whether a type has only been met inside itself, so that nothing is left untried.
    package var isRecursion: Bool = false
    package var location: SourceLocation?

    package init(_ reason: String, hole: Int? = nil, isRecursion: Bool = false, at location: SourceLocation? = nil) {
      self.reason = reason
      self.hole = hole
      self.isRecursion = isRecursion
      self.location = location
    }
  }

  package enum Form: Codable, Equatable, Sendable {
    /// With values of the same type that a narrower one would refuse, or a default would differ from.
    case value(JSONTree, unusual: [JSONTree] = [])
    case object([Field])
    case list(FormID, least: Int)
    case tuple([FormID])
    /// The first is the usual one. Null and the values of an enum are choices too.
    case choice([FormID])
    case unknown(Gap)

    package var parts: [FormID] {
      switch self {
      case .value, .unknown: []
      case .object(let fields): fields.map(\.form)
      case .list(let element, _): [element]
      case .tuple(let forms), .choice(let forms): forms
      }
    }
  }

  package var forms: [Form] = []
  package var root: FormID = 0

  package init() {}

  package mutating func add(_ form: Form) -> FormID {
    forms.append(form)
    return forms.count - 1
  }

  package func isNull(_ id: FormID) -> Bool { forms[id] == .value(.null) }

  /// The forms that a choice can end at, or the form itself.
  package func branches(of id: FormID) -> [FormID] {
    var seen: Set<FormID> = []
    var found: [FormID] = []
    var pending = [id]
    while let next = pending.popLast() {
      guard seen.insert(next).inserted else { continue }
      if case .choice(let options) = forms[next] { pending += options.reversed() } else { found.append(next) }
    }
    return found
  }

  /// Those inside a form, and then itself.
  package func forms(under start: FormID) -> [FormID] {
    var seen: Set<FormID> = [start]
    var order: [FormID] = []
    var stack = [(id: start, parts: forms[start].parts[...])]
    while let top = stack.indices.last {
      guard let part = stack[top].parts.popFirst() else {
        order.append(stack.removeLast().id)
        continue
      }
      if seen.insert(part).inserted { stack.append((part, forms[part].parts[...])) }
    }
    return order
  }

  /// How large the smallest value of each form is. A form that has none, or only an endless or a huge one, is left out.
  func extents(under start: FormID) -> [FormID: Extent] {
    let order = forms(under: start)
    var extents: [FormID: Extent] = [:]
    let around = { (parts: [FormID], times: Int) -> Extent? in
      let known = parts.compactMap { extents[$0] }
      guard known.count == parts.count else { return nil }
      return Extent(count: known.reduce(0) { $0 + $1.count } * times + 1, depth: (known.map(\.depth).max() ?? 0) + 1)
    }
    var hasChanged = true
    while hasChanged {
      hasChanged = false
      for id in order {
        let extent: Extent? =
          switch forms[id] {
          case .value: around([], 1)
          case .unknown: nil
          case .object(let fields): around(fields.filter(\.isRequired).map(\.form), 1)
          case .list(let element, let least): around(least > 0 ? [element] : [], least)
          case .tuple(let parts): around(parts, 1)
          case .choice(let options): smallest(of: options, by: extents).flatMap { around([$0], 1) }
          }
        guard let extent, extent.isWithinLimits, extent.count < extents[id]?.count ?? .max else { continue }
        extents[id] = extent
        hasChanged = true
      }
    }
    return extents
  }

  /// Of equals, it takes null.
  func smallest(of options: [FormID], by extents: [FormID: Extent]) -> FormID? {
    options.compactMap { id in extents[id].map { (id: id, rank: ($0.count, isNull(id) ? 0 : 1)) } }.min {
      $0.rank < $1.rank
    }?.id
  }

  struct Extent {
    let count: Int
    let depth: Int

    var isWithinLimits: Bool { count <= 100_000 && depth <= 400 }
  }
}
