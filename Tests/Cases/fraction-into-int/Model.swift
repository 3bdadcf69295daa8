import Foundation

struct Workout: Codable {
  let name: String
  let sets: [LiftSet]
}

struct LiftSet: Codable {
  let reps: Int
  let kilos: Int
  let restSeconds: Int?
  let effort: Double
}
