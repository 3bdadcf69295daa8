import Foundation

protocol Tolerant: RawRepresentable {}
extension Tolerant where RawValue == String, Self: Decodable {
  init(from d: any Decoder) throws {
    self = Self(rawValue: try d.singleValueContainer().decode(String.self)) ?? Self(rawValue: "unknown")!
  }
}
