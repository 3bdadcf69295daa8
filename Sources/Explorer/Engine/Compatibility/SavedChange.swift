import ExplorerCore
import ExplorerModels

/// What happens when one revision reads something that another has saved.
package struct SavedChange {
  /// Scripts depend on these names.
  package enum Effect: String, CaseIterable { case breaks, silent, narrower }
  package enum Direction: String {
    case oldToNew = "old-to-new"
    case newToOld = "new-to-old"
  }

  package let type: TypeExpression
  package let base: String
  package let direction: Direction
  package let effect: Effect
  package let path: JSONPath
  package let property: String?
  /// In the present source, wherever that has the property.
  package var model: SourceLocation?
  /// The line that has brought it about.
  package var changedLine: SourceLocation?
  package let message: String
  package let example: Document
  /// Set for a change inside an enum's payload, as `Shape.circle`.
  package var payloadCase: String?
  /// What tells it from another change of the same property, such as the case that is gone.
  var detail: String = ""

  package var isHarmful: Bool { effect != .narrower }

  var identity: [String] {
    let payload = payloadCase.map { "\($0) \(path.steps.last?.key ?? "")" }
    return [base, direction.rawValue, effect.rawValue, payload ?? property ?? "\(type) \(path.pattern)", detail]
  }
}
