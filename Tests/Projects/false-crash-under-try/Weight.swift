public func lookUp(per unit: String) throws -> Int { try Scale().read(unit) }
final class Scale {
  func read(_ unit: String) throws -> Int { try Shelf().find(unit) }
}
final class Shelf {
  func find(_ unit: String) throws -> Int { Table.known[unit] ?? 0 }
}
final class Table {
  static let known: [String: Int] = {
    try! Table.build()
  }()
  static func build() throws -> [String: Int] {
    try Rule.demand(true)
    return ["kg": 1000]
  }
}
struct Rule {
  struct Broken: Error {}
  static func demand(_ ok: Bool) throws { if !ok { throw Broken() } }
}
struct Weight: Decodable {
  let grams: Int
  init(from decoder: any Decoder) throws {
    grams = try lookUp(per: decoder.singleValueContainer().decode(String.self))
  }
}
