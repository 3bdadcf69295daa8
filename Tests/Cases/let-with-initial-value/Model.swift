import Foundation

struct Voucher: Codable, Identifiable {
  let id = UUID()
  let code: String
  let currency: String = "USD"
  let amount: Int
}
