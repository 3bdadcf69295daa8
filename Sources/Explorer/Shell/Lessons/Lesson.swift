import ExplorerCore
import ExplorerModels

/// A lesson, as read from its file. docs/lessons.md describes the format.
struct Lesson {
  /// One condition on what a command did, with the line that states it.
  struct Check: Equatable {
    var subject: String
    var rest: String
    var line: Int
  }

  struct Task {
    var line: Int
    var blocks: [Block] = []
    var setUp: [String] = []
    var checks: [Check] = []
    var nudges: [(when: Check, text: String)] = []
    var hint: String = ""
    var solution: [String] = []
    /// Attempts that must not pass, which the tests make.
    var wrong: [String] = []
    var afterword: String = ""
    /// An extra needs a compiler, and the lesson is complete without it.
    var isExtra: Bool = false
  }

  var title: String = ""
  var name: String = ""
  var introduction: [Block] = []
  /// The command or the JSON that opens the lesson's document.
  var opening: String = ""
  var tasks: [Task] = []
  var ending: [Block] = []
  var snippets: [(source: String, isAppleOnly: Bool)] = []

  static let formatVersion: Int = 1

  /// The built-in lessons in order. They are tested, so one that does not parse cannot ship.
  static var builtIn: [Lesson] {
    Embedded.lessons.sorted { $0.key < $1.key }.compactMap { try? Lesson(parsing: $0.value, named: $0.key) }
  }
}

extension Lesson {
  init(parsing text: String, named file: String) throws(RequestError) {
    var parser = LessonParser(file: file)
    self = try parser.parse(text)
  }
}
