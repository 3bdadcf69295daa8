import Foundation

struct SensorBatch: Decodable {
  let probe: String
  let ceiling: Double
  let readings: [Double]
}
