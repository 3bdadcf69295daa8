import Foundation
import Observation

@Observable
final class Kettle: Codable {
  var label = ""
  var litres = 0.0
  var note: String?
}
