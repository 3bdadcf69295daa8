import ExplorerCore
import ExplorerDocuments

/// Where some values of a shape are, as a path that `shape` takes.
struct ShapePlace: Equatable, CustomStringConvertible {
  private let outer: String
  /// Whether a `[*]` ends it, in whose place a filter can go.
  private let isOfEach: Bool

  init(_ text: String) { self.init(text, isOfEach: false) }

  init(_ pattern: PathPattern) {
    let isOfEach = pattern.steps.last == .some(nil)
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
