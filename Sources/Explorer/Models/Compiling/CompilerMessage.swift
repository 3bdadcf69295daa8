import ExplorerCore

/// One error that `swiftc` printed.
struct CompilerMessage {
  /// The name of the file, without its folder; empty for an error with no place.
  var file: String = ""
  var line: Int = 0
  var column: Int = 0
  var text: String
  /// The compiler's own name for this kind of message, which stays when the wording changes.
  var name: String = ""
  var notes: [CompilerMessage] = []

  static func errors(in output: String) -> [CompilerMessage] {
    var errors: [CompilerMessage] = []
    var isAfterError = false
    for line in output.lines where !line.hasPrefix(" ") {
      if let error = CompilerMessage(line, label: "error: ") {
        errors.append(error)
        isAfterError = true
      } else if let note = CompilerMessage(line, label: "note: "), isAfterError {
        errors[errors.count - 1].notes.append(note)
      } else if line.contains(": warning: ") {
        isAfterError = false
      }
    }
    return errors
  }

  private init?(_ line: String, label: String) {
    guard let mark = line.range(of: label) else { return nil }
    let place = Array(line[..<mark.lowerBound].split(separator: ":").map(\.trimmed).filter { !$0.isEmpty }.suffix(3))
    let message = line[mark.upperBound...]
    let suffix = message.firstMatch(of: #/ \[([a-z][a-z0-9_]*)\]( \[\#\w+\])?$/#)
    text = String(message[..<(suffix?.range.lowerBound ?? message.endIndex)])
    name = suffix.map { String($0.1) } ?? ""
    if place.count == 3, let row = Int(place[1]), let column = Int(place[2]) {
      file = Files.name(of: place[0])
      self.line = row
      self.column = column
    } else if !place.isEmpty, place.first != "<unknown>", !line.hasPrefix("clang") {
      return nil
    }
  }

  /// What the message has in single quotes.
  var quotedNames: [String] {
    let parts = text.split(separator: "'", omittingEmptySubsequences: false)
    return parts.indices.filter { !$0.isMultiple(of: 2) }.map { String(parts[$0]) }
  }

  /// The name that nothing here declares, if that is the error.
  var missingName: String? {
    if text.contains("has no member '") { return quotedNames.last }
    if text.hasPrefix("external macro implementation") {
      return quotedNames.dropFirst().first.map { String($0.prefix { $0 != "(" }) }
    }
    let starts = ["cannot find", "unknown attribute", "no macro named", "no type named"]
    let isMissing =
      starts.contains(where: text.hasPrefix) || text.contains("is not a member type") || text.contains("is unavailable")
    return isMissing ? quotedNames.first : nil
  }

  var isMissingType: Bool { missingName != nil && !text.contains("macro") && !text.contains("has no member '") }

  var isAboutConformance: Bool {
    (text.hasPrefix("type '") && text.contains("does not conform to protocol")) || text.contains("has no initializers")
  }

}
