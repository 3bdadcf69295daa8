import ExplorerCore
import ExplorerResources

/// A lesson, as read from its file. docs/lessons.md describes the format.
struct Lesson {
  /// One condition on what a command did, with the line that states it.
  struct Check: Equatable {
    var subject: String
    var rest: String
    var line: Int
  }

  /// A document that the learner does not see, and on which their command is run again.
  struct Unseen {
    var json: String
    var check: Check
    /// What to say if the check fails.
    var text: String
  }

  struct Task {
    enum Kind {
      case plain
      /// The learner writes or mends a model. Without a compiler it is passed over.
      case writing
      /// It needs a compiler too, and the lesson is complete without it.
      case extra
    }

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
    var kind: Kind = .plain
    var unseen: [Unseen] = []
    /// Swift to start from, which `edit` opens.
    var draft: String?
  }

  var title: String = ""
  var name: String = ""
  var introduction: [Block] = []
  /// The command or the JSON that opens the lesson's document.
  var opening: String = ""
  var tasks: [Task] = []
  var ending: [Block] = []
  var snippets: [(source: String, isAppleOnly: Bool)] = []

  /// Further documents, by the names that commands find them under.
  var files: [String: String] = [:]
  var format: Int = 1

  static let formats: ClosedRange<Int> = 1...3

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
