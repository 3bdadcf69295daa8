import Foundation

struct Rule: Decodable {
  let steps: [Step]
}

struct Keep: Decodable {
  let column: String?
}

struct Rename: Decodable {
  let from: String?
  let to: String?
}

enum Step: Decodable {
  case keep(Keep)
  case rename(Rename)

  init(from decoder: Decoder) throws {
    var errors: [Error] = []
    do {
      self = .keep(try Keep(from: decoder))
      return
    } catch { errors.append(error) }
    do {
      self = .rename(try Rename(from: decoder))
      return
    } catch { errors.append(error) }
    throw DecodingError.valueNotFound(
      Self.self, .init(codingPath: decoder.codingPath, debugDescription: "No schema fits: \(errors)"))
  }
}
