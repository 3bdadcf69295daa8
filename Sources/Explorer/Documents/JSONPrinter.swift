import ExplorerCore

/// Prints part of a document as strict JSON: keys in order, and numbers and strings as written wherever JSON allows.
package struct JSONPrinter {
  /// How what is printed is to differ from the document.
  package struct Changes {
    /// Elements, and the values of members, to leave out.
    package var omitted: Set<Node> = []
    package var elementLimit: Int = .max
    /// The JSON to print in place of some scalars and keys.
    package var replacements: [Node: String] = [:]

    package init() {}
  }

  package let document: Document
  let canvas: Canvas
  package var isPretty: Bool = true
  /// Containers deeper than this are only described.
  package var maximumDepth: Int?
  package var isAbridging: Bool = false
  package var activity: Activity?
  package var changes: Changes = Changes()
  /// How many more lines an abridged value may take.
  private var room: Int = 80
  package private(set) var hasLeftOut: Bool = false

  package init(_ document: Document, on canvas: Canvas) {
    self.document = document
    self.canvas = canvas
  }

  package mutating func print(_ node: Node, depth: Int = 0) {
    let kind = document.kind(of: node)
    guard kind.isContainer else { return printScalar(node, kind) }
    let open = kind == .object ? "{" : "["
    let close = kind == .object ? "}" : "]"
    let count = document.count(of: node)
    if count > 0, depth >= maximumDepth ?? .max || (isAbridging && room <= 0) {
      hasLeftOut = hasLeftOut || depth < maximumDepth ?? .max
      // Where output is for a program it must stay JSON, so the description is a string.
      let summary = "\(open)… \(count.counting(kind == .object ? "key" : "element"))\(close)"
      return canvas.write(canvas.presentation.width == nil ? summary.quoted : summary, .faint)
    }
    canvas.raw(open.utf8)
    var index = -1
    for child in document.children(of: node) where changes.omitted.isEmpty || !changes.omitted.contains(child) {
      if kind == .array, index + 1 == changes.elementLimit { break }
      index += 1
      if index & 0xFFF == 0xFFF, activity?.isInterrupted == true { return }
      if index > 0 { canvas.raw(.comma) }
      if isPretty { canvas.newLine(indent: 2 * depth + 2) }
      if isAbridging, kind == .array ? index >= 20 || (index > 0 && room <= 20) : index >= 100 {
        hasLeftOut = true
        canvas.write("… \((count - index).grouped) more", .faint)
        break
      }
      room -= 1
      if kind == .object {
        printText(Node(index: child.index - 1), .key)
        canvas.raw(isPretty ? ": ".utf8 : ":".utf8)
      }
      print(child, depth: depth + 1)
    }
    if isPretty, index >= 0 { canvas.newLine(indent: 2 * depth) }
    canvas.raw(close.utf8)
  }

  private mutating func printScalar(_ node: Node, _ kind: JSONKind) {
    if kind == .string { return printText(node, .string) }
    if !changes.replacements.isEmpty, let text = changes.replacements[node] { return canvas.write(text) }
    guard kind == .number, !document.irregularities.isEmpty else {
      return canvas.raw(document.token(at: node), Span.Role(kind))
    }
    // JSON has no spelling for NaN, or for a number that is malformed.
    canvas.write(document.number(at: node)?.json ?? document.tokenText(at: node).quoted, .number)
  }

  private func isPlain(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    let isValid = document.isValidUTF8
    return bytes.allSatisfy { !$0.mayStartUnprintable && $0 != .backslash && (isValid || $0 < 0x80) }
  }

  private mutating func printText(_ node: Node, _ role: Span.Role) {
    if !changes.replacements.isEmpty, let text = changes.replacements[node] { return canvas.write(text) }
    let written = document.writtenText(at: node)
    if isAbridging, written.count > 400 {
      hasLeftOut = true
      canvas.write(document.text(at: node).abridged(to: 120).quoted, role)
    } else if written.first == .quote, isPlain(written) {
      canvas.raw(written, role)
    } else if written.first == .quote, document.strictString(at: node) != nil {
      canvas.write(String(decoding: written, as: UTF8.self), role)
    } else {
      canvas.write(document.text(at: node).quoted, role)
    }
  }
}

extension Document {
  package func printed(_ node: Node, _ changes: JSONPrinter.Changes = JSONPrinter.Changes(), isPretty: Bool = false)
    -> String
  {
    Canvas.text { canvas in
      var printer = JSONPrinter(self, on: canvas)
      printer.changes = changes
      printer.isPretty = isPretty
      printer.print(node)
    }
  }
}
