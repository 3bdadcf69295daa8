import FirebaseFirestore
import Foundation

struct Badge: Identifiable, Codable {
  @DocumentID var id: String?
  var holder: String
  var level: Int
  @ServerTimestamp var issuedOn: Timestamp?
}
