import ExplorerCore
import ExplorerDocuments

/// Where some values of a shape are, as a path that `shape` takes.
struct ShapePlace: Equatable, CustomStringConvertible {
  private let outer: String
  /// Whether a `[*]` ends it, in whose place a filter can go.
  private let isOfEach: Bool

  init(_ text: String) { self.init(text, isOfEach: false) }

  /// That of all the values which some typed steps lead to, from the path of one. Nil unless each step takes one or all.
  init?(of path: JSONPath, reachedBy typed: [PathQuery.Step]?) {
    guard let typed, typed.allSatisfy({ $0 == .every || ($0.isSingular && $0 != .parent) }),
      typed.count <= path.steps.count
    else { return nil }
    var pattern = PathPattern(steps: path.steps.dropLast(typed.count))
    pattern.steps += zip(typed, path.steps.suffix(typed.count)).map { $0 == .every ? nil : $1 }
    let isOfEach = typed.last == .every
    self.init((isOfEach ? pattern.parent : pattern).description, isOfEach: isOfEach)
  }

  private init(_ outer: String, isOfEach: Bool) {
    self.outer = outer
    self.isOfEach = isOfEach
  }

  var description: String { outer + (isOfEach ? "[*]" : "") }
  /// Of every element or entry.
  var each: ShapePlace { ShapePlace(description, isOfEach: true) }

  func inside(_ field: Shape.Field) -> ShapePlace {
    ShapePlace(description + JSONPath.Step.key(field.key).description + (field.numbers == nil ? "" : "N"))
  }

  func filtered(where key: String, is tag: String) -> ShapePlace {
    isOfEach ? ShapePlace(outer + "[?@\(JSONPath.Step.key(key))==\(tag.quoted)]") : self
  }
}
