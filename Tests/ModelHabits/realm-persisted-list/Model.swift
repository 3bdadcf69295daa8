import Foundation
import RealmSwift

final class Album: Object, Codable {
  @Persisted(primaryKey: true) var id: String
  @Persisted var note: String?
  @Persisted var tracks: List<Int>
}
