import ExplorerCore
import ExplorerSyntax

extension SwiftFile {
  /// Where some code may read a date that has no zone as another zone's than UTC.
  func placesOfOtherZones(in code: Snippet) -> [SourceLocation] {
    guard code.mentions("timeZone") || code.mentions("dateFormat") else { return [] }
    let values = { (name: String) in code.assignments.filter { $0.name?.text == name }.map(\.value) }
    let zones = values("timeZone") + code.calls.compactMap { $0.argument(labelled: "timeZone") }
    // A formatter that is given no zone has the device's.
    let local = zones.isEmpty ? values("dateFormat").filter(\.mayLackZone) : []
    return (zones.filter { !$0.isUTC } + local).map { location(of: $0.start) }
  }
}

extension Snippet {
  /// As `.gmt`, `TimeZone(secondsFromGMT: 0)` and `TimeZone(identifier: "UTC")` are.
  fileprivate var isUTC: Bool {
    guard let argument = calls.first?.arguments.first?.value else { return end.text == "gmt" }
    return argument.text == "0" || ["UTC", "GMT", "Etc/UTC", "Etc/GMT"].contains(argument.start.literal?.text)
  }

  fileprivate var mayLackZone: Bool { (start.literal?.text).map(DatePattern.lacksZone) ?? true }
}
