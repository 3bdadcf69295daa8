import Foundation

class Animal: Decodable { let name: String }
struct Pet: Decodable {
  let kind: String
  enum CodingKeys: CodingKey { case type }
  init(from d: any Decoder) throws {
    let c = try d.container(keyedBy: CodingKeys.self)
    let t = try c.decode(String.self, forKey: .type)
    guard let cls = NSClassFromString("App." + t) as? Animal.Type else {
      throw DecodingError.dataCorruptedError(forKey: .type, in: c, debugDescription: "no class \(t)")
    }
    kind = String(describing: type(of: try cls.init(from: d)))
  }
}
