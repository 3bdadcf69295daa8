import ExplorerCore
import ExplorerModels

package struct SurveyResult {
  /// What became of one document.
  package struct Item {
    package let origin: DocumentSources.Origin
    package var outcome: Outcome
  }

  package enum Outcome {
    case paired(Pairing, isOK: Bool)
    case unpaired(Doubt)
  }

  /// Why a document has no type.
  package enum Doubt {
    /// With the types that come nearest.
    case noFit([TypeExpression])
    case closeCall([TypeExpression])
    case noVerdict(TypeExpression, reason: String)
    /// It fails as this type, which may be meant.
    case excused(TypeExpression, reason: String)
    case localType(String)
    case unreadable(reason: String)

    package var candidates: [TypeExpression] {
      switch self {
      case .noFit(let types), .closeCall(let types): types
      case .noVerdict(let type, _), .excused(let type, _): [type]
      case .localType, .unreadable: []
      }
    }

    package var message: String {
      switch self {
      case .noFit(let nearest): "no type fits" + (nearest.first.map { "; the nearest is \($0)" } ?? "")
      case .closeCall(let types): "\(types.map(\.description).listed(limit: 4)) fit equally well"
      case .noVerdict(let type, let reason): "no verdict as \(type): \(reason)"
      case .excused(let type, let reason): "it fails as \(type), but \(reason)"
      case .localType(let name): "its test decodes it as \(name), which only that test can name"
      case .unreadable(let reason): reason
      }
    }
  }

  package var items: [Item] = []
  /// The faults of the documents that are paired.
  package var batch: BatchFindings
  /// The types that no document has reached.
  package var untested: [String] = []
  package var passedOverCount: Int = 0
  package var notes: SideNotes = SideNotes()
}
