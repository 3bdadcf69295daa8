extension Scratch {
  /// Two revisions of one file, in the folders `old` and `new`.
  static func revisions(_ old: String, _ new: String) throws -> Scratch {
    try Scratch(["old/M.swift": "import Foundation\n" + old, "new/M.swift": "import Foundation\n" + new])
  }
}
