struct Reading: Decodable {
  let height: Double
  let rising: Bool
}
