struct Order: Decodable {
  let id: Int
  let coupon: String
  let note: String?
}
