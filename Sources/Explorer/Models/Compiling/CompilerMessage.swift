import ExplorerCore

/// One error that `swiftc` printed.
struct CompilerMessage {
  /// The name of the file, without its folder; empty for an error with no place.
  var file: String = ""
  var line: Int = 0
  var column: Int = 0
  var text: String
  var kind: Diagnostic = .other
  var isOfUndeclaredName: Bool = false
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
    return errors + crashes(in: output)
  }

  static func isCrash(_ output: String) -> Bool { output.contains("Stack dump:") }

  /// A crash counts as an error in the innermost declaration or expression that the compiler says it was working on.
  private static func crashes(in output: String) -> [CompilerMessage] {
    guard isCrash(output), let place = output.matches(of: #/(Model\d+\.swift):(\d+):(\d+)/#).last else { return [] }
    return CompilerMessage("\(place.0): error: the compiler crashed here", label: "error: ").map { [$0] } ?? []
  }

  static func warnings(in output: String) -> [CompilerMessage] {
    output.lines.filter { !$0.hasPrefix(" ") }.compactMap { CompilerMessage($0, label: "warning: ") }
  }

  private init?(_ line: String, label: String) {
    guard let mark = line.range(of: label) else { return nil }
    let place = Array(line[..<mark.lowerBound].split(separator: ":").map(\.trimmed).filter { !$0.isEmpty }.suffix(3))
    let message = line[mark.upperBound...]
    let suffix = message.firstMatch(of: #/ \[([a-z][a-z0-9_]*)\]( \[\#\w+\])?$/#)
    text = String(message[..<(suffix?.range.lowerBound ?? message.endIndex)])
    let name = String(suffix?.1 ?? "")
    kind = Diagnostic(name: name, about: quotedNames.first)
    isOfUndeclaredName = Diagnostic.namesForUndeclared.contains(name)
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
    switch kind {
    case .absentType, .absentValue, .absentAttribute, .absentMacro, .unavailable: quotedNames.first
    case .absentMember: quotedNames.dropFirst().first
    case .unexpandedMacro: quotedNames.dropFirst().first.map { String($0.prefix { $0 != "(" }) }
    default: nil
    }
  }

  var isMissingType: Bool { [.absentType, .absentValue, .unavailable].contains(kind) }
  var isAboutConformance: Bool { [.nonconformance, .noInitializers, .missingRequiredInitializer].contains(kind) }

  /// The protocol that a type does not conform to, if that is the error.
  var unmetProtocol: String? { kind == .nonconformance ? quotedNames.last?.lastName : nil }
}
