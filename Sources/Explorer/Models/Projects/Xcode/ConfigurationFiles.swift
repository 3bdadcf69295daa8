import ExplorerCore
import Foundation

/// Reads a project's xcconfig files, each of them once.
struct ConfigurationFiles {
  struct Contents {
    /// In order, with those of the included files in their places.
    var assignments: [SettingTable.Assignment] = []
    /// The paths of the files that are needed, and are not there.
    var absent: [String] = []
  }

  /// Far more than a project has, and it bounds files that include each other many times over.
  private static let assignmentLimit: Int = 10_000

  private var known: [String: Contents] = [:]

  mutating func contents(of path: String) -> Contents {
    let path = Files.standardized(path)
    if let contents = known[path] { return contents }
    // A file that includes itself gets nothing by it.
    known[path] = Contents()
    let contents = read(path)
    known[path] = contents
    return contents
  }

  private mutating func read(_ path: String) -> Contents {
    guard let found = Files.onDisk(path), Files.isOrdinary(found),
      let data = FileManager.default.contents(atPath: found)
    else {
      // Many repositories leave their pods out, and this is the one condition that CocoaPods sets.
      guard path.contains("/Target Support Files/") else { return Contents(absent: [path]) }
      return Contents(assignments: [SettingTable.Assignment("OTHER_SWIFT_FLAGS", "$(inherited) -D COCOAPODS")])
    }
    var contents = Contents()
    let text = String(decoding: data, as: UTF8.self).lines.joined(separator: "\n").replacing("\\\n", with: " ")
    for whole in text.lines where contents.assignments.count < Self.assignmentLimit {
      let line = (whole.range(of: "//").map { String(whole[..<$0.lowerBound]) } ?? whole).trimmed
      if line.hasPrefix("#include"), let name = line.split(separator: "\"").dropFirst().first {
        let included = self.contents(of: name.hasPrefix("/") ? String(name) : "\(Files.folder(of: path))/\(name)")
        contents.assignments += included.assignments
        if !line.hasPrefix("#include?") { contents.absent = (contents.absent + included.absent).uniqued() }
      } else if let assignment = Self.assignment(in: line) {
        contents.assignments.append(assignment)
      }
    }
    return contents
  }

  private static func assignment(in line: String) -> SettingTable.Assignment? {
    var isInCondition = false
    let sign = line.firstIndex { character in
      if character == "[" || character == "]" { isInCondition = character == "[" }
      return character == "=" && !isInCondition
    }
    guard let sign else { return nil }
    let value = line[sign...].dropFirst().dropLast(line.hasSuffix(";") ? 1 : 0)
    return SettingTable.Assignment(String(line[..<sign]), String(value).trimmed)
  }
}
