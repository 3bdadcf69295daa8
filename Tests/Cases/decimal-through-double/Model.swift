import Foundation

struct Wallet: Decodable {
  let balance: Decimal
  let reserved: Decimal
  let points: Float

  enum CodingKeys: String, CodingKey {
    case balance, reserved, points
  }

  init(from decoder: Decoder) throws {
    let c = try decoder.container(keyedBy: CodingKeys.self)
    balance = Decimal(try c.decode(Double.self, forKey: .balance))
    reserved = try c.decode(Decimal.self, forKey: .reserved)
    points = try c.decode(Float.self, forKey: .points)
  }
}
