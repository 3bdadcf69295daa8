import Foundation

struct Lesson: Decodable {
  var passages: [Passage] = []
  var quizzes: [Quiz] = []

  private enum CodingKeys: String, CodingKey { case blocks }
  private enum TagKey: String, CodingKey { case kind }

  init(from decoder: Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    var blocks = try container.nestedUnkeyedContainer(forKey: .blocks)
    while !blocks.isAtEnd {
      let header = try blocks.nestedContainer(keyedBy: TagKey.self)
      if try header.decode(String.self, forKey: .kind) == "quiz" {
        quizzes.append(try blocks.decode(Quiz.self))
      } else {
        passages.append(try blocks.decode(Passage.self))
      }
    }
  }
}

struct Passage: Decodable {
  let text: String
}

struct Quiz: Decodable {
  let text: String
  let points: Int?
}
