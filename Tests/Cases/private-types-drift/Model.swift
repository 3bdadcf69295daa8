import Foundation

private struct OrdersResponse: Decodable {
  let orders: [Order]
}

private struct Order: Decodable {
  let id: Int
  let total: Money
  let giftWrap: Bool
  let payment: Payment
  let lines: [Line]

  struct Line: Decodable {
    let sku: String
    let quantity: Int
  }
}

private struct Money: Decodable {
  let value: Decimal

  init(from decoder: Decoder) throws {
    let container = try decoder.singleValueContainer()
    let text = try container.decode(String.self)
    guard let value = Decimal(string: text) else {
      throw DecodingError.dataCorruptedError(in: container, debugDescription: "Not an amount: \(text)")
    }
    self.value = value
  }
}

private enum Payment: Decodable {
  case card(lastFour: String)
  case transfer(reference: String)

  private enum CodingKeys: String, CodingKey {
    case method, lastFour, reference
  }

  init(from decoder: Decoder) throws {
    let c = try decoder.container(keyedBy: CodingKeys.self)
    switch try c.decode(String.self, forKey: .method) {
    case "card":
      self = .card(lastFour: try c.decode(String.self, forKey: .lastFour))
    case "transfer":
      self = .transfer(reference: try c.decode(String.self, forKey: .reference))
    case let other:
      throw DecodingError.dataCorruptedError(forKey: .method, in: c, debugDescription: "Unknown method \(other)")
    }
  }
}
