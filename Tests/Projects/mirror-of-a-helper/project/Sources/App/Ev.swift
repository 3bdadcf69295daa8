import Foundation

final class Conf {
  var a = 1
  var b = 2
}
enum H {
  static func one() -> Int { two() }
  static func two() -> Int { three() }
  static func three() -> Int { Mirror(reflecting: Conf()).children.count }
}
struct Ev: Decodable {
  let n: Int
  init(from d: any Decoder) throws { n = H.one() }
}
