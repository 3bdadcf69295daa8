/// Writes a decoded value of any type, as JSON and as Swift.
package struct ValueWriter {
  private static let lineWidth: Int = 100
  private let activity: Activity?
  private let isAbridging: Bool
  /// How many more scalars an abridged value may show.
  private var room: Int = 120
  private var hasLeftOut: Bool = false
  /// The objects that are being written, so that one that refers back to its parent ends.
  private var openObjects: Set<ObjectIdentifier> = []
  private var output: String = ""

  package static func json(of value: Any, activity: Activity? = nil) -> String {
    var writer = ValueWriter(activity: activity, isAbridging: false)
    writer.writeJSON(value)
    return writer.output
  }

  package static func swift(of value: Any, abridged: Bool, activity: Activity? = nil) -> (
    text: String, isAbridged: Bool
  ) {
    var writer = ValueWriter(activity: activity, isAbridging: abridged)
    return (writer.swiftLines(value, depth: 0, indent: 0).joined(separator: "\n"), writer.hasLeftOut)
  }

  /// A value in a few words, without looking inside it.
  package static func summary(of value: Any) -> String {
    switch Reflection(value) {
    case .scalar(let swift, _): swift.abridged(to: 60)
    case .list(let elements): "[\(elements.count.counting("element"))]"
    case .dictionary(let entries): "[\(entries.count.counting("entry", "entries"))]"
    case .instance(let type, _): "\(TypeName.display(type))(…)"
    case .enumCase(let name, let payload): ".\(name)\(payload.isEmpty ? "" : "(…)")"
    }
  }

  private mutating func writeJSON(_ value: Any) {
    guard activity?.isInterrupted != true else { return }
    switch Reflection(value) {
    case .scalar(_, let json): output += json
    case .list(let elements): writeJSONList(elements.lazy.map(\.value))
    case .dictionary(let entries): writeJSONObject(entries.map { ($0.text, $0.value) })
    case .instance(let type, let properties):
      guard enter(value, of: type) else {
        output += "null"
        return
      }
      writeJSONObject(properties)
      leave(value, of: type)
    case .enumCase(let name, let payload):
      guard !payload.isEmpty else {
        output += name.quoted
        return
      }
      output += "{\(name.quoted):"
      if payload.contains(where: { $0.label != nil }) {
        writeJSONObject(payload.enumerated().map { ($1.label ?? "_\($0)", $1.value) })
      } else if payload.count == 1 {
        writeJSON(payload[0].value)
      } else {
        writeJSONList(payload.map(\.value))
      }
      output += "}"
    }
  }

  private mutating func writeJSONList(_ elements: some Sequence<Any>) {
    output += "["
    for (index, element) in elements.enumerated() {
      if index > 0 { output += "," }
      writeJSON(element)
    }
    output += "]"
  }

  private mutating func writeJSONObject(_ members: [(label: String, value: Any)]) {
    output += "{"
    for (index, member) in members.enumerated() {
      output += (index > 0 ? "," : "") + member.label.quoted + ":"
      writeJSON(member.value)
    }
    output += "}"
  }

  private mutating func enter(_ value: Any, of type: Any.Type) -> Bool {
    !(type is AnyClass) || openObjects.insert(ObjectIdentifier(value as AnyObject)).inserted
  }

  private mutating func leave(_ value: Any, of type: Any.Type) {
    if type is AnyClass { openObjects.remove(ObjectIdentifier(value as AnyObject)) }
  }

  private mutating func swiftLines(_ value: Any, depth: Int, indent: Int) -> [String] {
    guard activity?.isInterrupted != true else { return [""] }
    switch Reflection(value) {
    case .scalar(let swift, _):
      room -= 1
      let limit = depth == 0 ? 2000 : 80
      guard isAbridging, swift.unicodeScalars.dropFirst(limit).first != nil else { return [swift] }
      hasLeftOut = true
      return [swift.abridged(to: limit) + swift.suffix(swift.hasSuffix("\")") ? 2 : 1)]
    case .list(let elements):
      return group("[", elements.lazy.map { ("", $0.value) }, "]", isList: true, depth: depth, indent: indent)
    case .dictionary(let entries):
      return entries.isEmpty
        ? ["[:]"]
        : group("[", entries.map { ($0.swift + ": ", $0.value) }, "]", isList: true, depth: depth, indent: indent)
    case .instance(let type, let properties):
      let name = TypeName.display(type)
      guard enter(value, of: type) else { return ["\(name)(…)"] }
      defer { leave(value, of: type) }
      return group(
        name + "(", properties.map { ($0.label + ": ", $0.value) }, ")", isList: false, depth: depth, indent: indent)
    case .enumCase(let name, let payload):
      guard !payload.isEmpty else { return [".\(name)"] }
      if payload.count == 1, payload[0].label == nil {
        var lines = swiftLines(payload[0].value, depth: depth, indent: indent + name.count + 3)
        lines[0] = ".\(name)(" + lines[0]
        lines[lines.count - 1] += ")"
        return lines
      }
      return group(
        ".\(name)(", payload.map { ($0.label.map { $0 + ": " } ?? "", $0.value) }, ")", isList: false, depth: depth,
        indent: indent)
    }
  }

  /// Puts the items on one line if they fit, and otherwise on a line each.
  private mutating func group(
    _ open: String, _ items: some Collection<(String, Any)>, _ close: String, isList: Bool, depth: Int, indent: Int
  )
    -> [String]
  {
    var parts: [[String]] = []
    for (label, value) in items {
      if isAbridging, isList ? parts.count >= 20 || (room <= 0 && !parts.isEmpty) : room < -200 || depth > 12 {
        hasLeftOut = true
        parts.append(["… \((items.count - parts.count).grouped) more"])
        break
      }
      var lines = swiftLines(value, depth: depth + 1, indent: 2 * depth + 2 + label.count)
      lines[0] = label + lines[0]
      parts.append(lines)
    }
    let width = parts.reduce(indent + open.count) { $0 + ($1.count > 1 ? Self.lineWidth : $1[0].count + 2) }
    guard width > Self.lineWidth, !parts.isEmpty else {
      return [open + parts.map { $0[0] }.joined(separator: ", ") + close]
    }
    for index in parts.indices.dropLast() { parts[index][parts[index].count - 1] += "," }
    return [open] + parts.joined().map { "  " + $0 } + [close]
  }
}
