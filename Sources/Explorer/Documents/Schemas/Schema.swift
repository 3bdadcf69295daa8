import ExplorerCore

/// The documents that a type takes, or that a specification allows. Forms refer to each other, and may do so in a circle.
package struct Schema: Codable, Equatable, Sendable {
  package typealias FormID = Int

  package struct Field: Codable, Equatable, Sendable {
    package let key: String
    /// The key as a model asks for it, behind its decoder's strategy. Nil if any key will do, as in a dictionary.
    package let name: String?
    package let form: FormID
    package let isRequired: Bool

    package init(key: String, name: String?, form: FormID, isRequired: Bool) {
      self.key = key
      self.name = name
      self.form = form
      self.isRequired = isRequired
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

    var parts: [FormID] {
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

  func isNull(_ id: FormID) -> Bool { forms[id] == .value(.null) }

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

  /// How deep the smallest value of each form is. A form that has no value, or only an endless one, is left out.
  func heights(under start: FormID) -> [FormID: Int] {
    let order = forms(under: start)
    var heights: [FormID: Int] = [:]
    let above = { (parts: [FormID]) -> Int? in
      let known = parts.compactMap { heights[$0] }
      return known.count == parts.count ? (known.max() ?? 0) + 1 : nil
    }
    var hasChanged = true
    while hasChanged {
      hasChanged = false
      for id in order {
        let height: Int? =
          switch forms[id] {
          case .value: 0
          case .unknown: nil
          case .object(let fields): above(fields.filter(\.isRequired).map(\.form))
          case .list(let element, let least): above(least > 0 ? [element] : [])
          case .tuple(let parts): above(parts)
          case .choice(let options): options.compactMap { heights[$0] }.min().map { $0 + 1 }
          }
        guard let height, height < heights[id] ?? .max else { continue }
        heights[id] = height
        hasChanged = true
      }
    }
    return heights
  }
}
