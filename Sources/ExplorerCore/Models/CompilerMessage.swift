/// One error that `swiftc` printed.
struct CompilerMessage {
  /// The position of the working copy; nil for generated code, and for errors with no place.
  var copy: Int?
  var line: Int = 0
  var column: Int = 0
  var text: String

  /// The copies are compiled under these names, so that two files of one name cannot clash.
  static func fileName(ofCopy index: Int) -> String { "Model\(index).swift" }

  static func copy(named name: some StringProtocol) -> Int? {
    name.hasPrefix("Model") && name.hasSuffix(".swift") ? Int(name.dropFirst(5).dropLast(6)) : nil
  }

  static func errors(in output: String) -> [CompilerMessage] {
    output.lines.compactMap { line in
      guard let mark = line.range(of: "error: "), !line.hasPrefix(" ") else { return nil }
      let place = line[..<mark.lowerBound].split(separator: ":").map(\.trimmed).filter { !$0.isEmpty }.suffix(3)
      var message = CompilerMessage(text: String(line[mark.upperBound...]))
      if place.count == 3, let row = Int(place[place.startIndex + 1]), let column = Int(place[place.startIndex + 2]) {
        (message.copy, message.line, message.column) = (
          copy(named: Files.name(of: place[place.startIndex])), row, column
        )
      } else if !place.isEmpty, place.first != "<unknown>", !line.hasPrefix("clang") {
        return nil
      }
      return message
    }
  }

  func description(in copies: [WorkingCopy]) -> String {
    copy.map { "\(copies[$0].file.name):\(line):\(column): error: \(text)" } ?? "error: \(text)"
  }
}
