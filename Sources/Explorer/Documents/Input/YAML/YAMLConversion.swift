import ExplorerCore
import Foundation

/// Writes YAML as JSON whose positions are those of the YAML.
struct YAMLConversion {
  private static let specificationKeys: [String] = ["openapi", "swagger"].flatMap {
    [$0 + ":", "\"\($0)\":", "'\($0)':"]
  }

  private let tree: YAMLTree
  private var text: String = ""
  private var stretches: [(start: Int, source: Int)] = []

  /// By its name, or by the key that a specification has. What starts as JSON does is taken for JSON.
  static func isMeant(for source: SourceText) -> Bool {
    if [".yaml", ".yml"].contains(where: source.name.lowercased().hasSuffix) { return true }
    let bytes = source.buffer.bytes.dropFirst(source.firstOffset)
    guard let first = bytes.first(where: { !$0.isSpace }), !"{[".utf8.contains(first) else { return false }
    var start = bytes.startIndex
    while start < bytes.endIndex {
      // Prose or a log line is no key.
      let line = bytes[start...].prefix { !$0.isLineBreak }
      if let lead = line.first, "{[`/".utf8.contains(lead) { return false }
      if specificationKeys.contains(where: { line.starts(with: $0.utf8) }) { return true }
      start = line.endIndex + 1
    }
    return false
  }

  /// Several documents in one stream become an array, as JSON Lines do.
  static func document(from source: SourceText, activity: Activity) throws -> Document {
    var conversion = YAMLConversion(tree: try YAMLTree(source, activity: activity))
    // A stream often ends with a bare `---`.
    for root in conversion.tree.roots where conversion.tree.scalar(root)?.text != "" {
      conversion.write(root)
      conversion.text += "\n"
    }
    guard !conversion.text.isEmpty else {
      throw UnreadableText(
        source: source, code: .emptyInput, bytes: 0..<0, message: "the YAML has no value", hint: "check the file")
    }
    let host = SourceText.Host(source, stretches: conversion.stretches)
    let json = SourceText(name: source.name, buffer: try ByteBuffer(conversion.text), host: host)
    return try Document(source: json, recipe: Document.Recipe(), activity: activity)
  }

  private mutating func write(_ index: Int, isKey: Bool = false) {
    let value = tree.values[index]
    stretches.append((text.utf8.count, value.bytes.lowerBound))
    switch value.content {
    case .scalar(let scalar): text += isKey ? scalar.text.quoted : scalar.json
    case .sequence(let elements):
      text += "["
      for (position, element) in elements.enumerated() {
        if position > 0 { text += "," }
        write(element)
      }
      text += "]"
    case .mapping(let members):
      text += "{"
      for (position, member) in members.enumerated() {
        let isKey = position.isMultiple(of: 2)
        if position > 0 { text += isKey ? "," : ":" }
        write(member, isKey: isKey)
      }
      text += "}"
    }
    stretches.append((text.utf8.count, value.bytes.upperBound))
  }
}
