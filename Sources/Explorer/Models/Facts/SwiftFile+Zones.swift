import ExplorerCore
import ExplorerSyntax

extension SwiftFile {
  /// Where some code may read a date that has no zone as another zone's than UTC.
  func placesOfOtherZones(in code: Snippet) -> [SourceLocation] {
    guard ["timeZone", "dateFormat", "DateComponents"].contains(where: code.mentions) else { return [] }
    let assignments = { (name: String) in code.assignments.filter { $0.name?.text == name } }
    let settings = assignments("timeZone")
    let zones = settings.map(\.value) + code.calls.compactMap { $0.argument(labelled: "timeZone") }
    // A formatter or a calendar that is given no zone has the device's.
    let patterns = assignments("dateFormat").filter { pattern in
      pattern.value.mayLackZone && !settings.contains { code.alwaysGives($0, with: pattern) }
    }
    let components = zones.isEmpty ? code.tokens(named: "DateComponents") : []
    return (zones.filter { !$0.isUTC }.map(\.start) + patterns.map(\.value.start) + components).map(location(of:))
  }
}

extension Snippet {
  /// As `.gmt`, `TimeZone(secondsFromGMT: 0)` and `TimeZone(identifier: "UTC")` are.
  fileprivate var isUTC: Bool {
    guard let argument = calls.first?.arguments.first?.value else { return end.text == "gmt" }
    return argument.text == "0" || ["UTC", "GMT", "Etc/UTC", "Etc/GMT"].contains(argument.start.literal?.text)
  }

  fileprivate var mayLackZone: Bool { (start.literal?.text).map(DatePattern.lacksZone) ?? true }

  /// Whether the formatter that gets a pattern has got a zone by the time that it reads a date with that.
  fileprivate func alwaysGives(_ zone: Assignment, with pattern: Assignment) -> Bool {
    let formatter = { (assignment: Assignment) in assignment.target.withoutSelf.words.dropLast() }
    let (given, start) = (zone.target.start, pattern.target.start)
    let isUnconditional = blocks.last { $0.content.contains(given) }?.content.contains(start) != false
    let isInTime = given < start || !from(start).upTo(given).calls.contains { $0.name == "date" }
    return formatter(zone) == formatter(pattern) && isUnconditional && isInTime
  }
}
