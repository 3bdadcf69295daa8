import ExplorerCore

/// Which lines of one text are gone, and which of another are new.
struct LineDifference {
  enum Step: Equatable {
    /// Each has positions from zero.
    case kept(old: Int, new: Int)
    case removed(old: Int)
    case inserted(new: Int)
  }

  /// Each with its line ending. They are bytes, since two strings may be equal and spelled differently.
  let old: [ArraySlice<UInt8>]
  let new: [ArraySlice<UInt8>]
  private(set) var removedLines: Set<Int> = []
  private(set) var insertedLines: Set<Int> = []

  init(from old: String, to new: String) {
    self.old = Self.lines(of: Array(old.utf8))
    self.new = Self.lines(of: Array(new.utf8))
    for change in self.new.difference(from: self.old) {
      switch change {
      case .remove(let offset, _, _): removedLines.insert(offset)
      case .insert(let offset, _, _): insertedLines.insert(offset)
      }
    }
  }

  /// Only a line feed ends a line, as for git.
  private static func lines(of bytes: [UInt8]) -> [ArraySlice<UInt8>] {
    let ends = bytes.indices.filter { bytes[$0] == .newline || $0 == bytes.count - 1 }.map { $0 + 1 }
    return zip([0] + ends, ends).map { bytes[$0..<$1] }
  }

  /// Where lines are replaced, the removed ones come first.
  var steps: [Step] {
    var steps: [Step] = []
    var (oldPosition, newPosition) = (0, 0)
    while oldPosition < old.count || newPosition < new.count {
      if removedLines.contains(oldPosition) {
        steps.append(.removed(old: oldPosition))
        oldPosition += 1
      } else if insertedLines.contains(newPosition) {
        steps.append(.inserted(new: newPosition))
        newPosition += 1
      } else {
        steps.append(.kept(old: oldPosition, new: newPosition))
        oldPosition += 1
        newPosition += 1
      }
    }
    return steps
  }

  /// Counts from one. A new line is given the number of the old one before it.
  func oldLine(ofNew line: Int) -> Int {
    var last = 0
    for step in steps {
      switch step {
      case .kept(let old, line - 1): return old + 1
      case .inserted(line - 1): return max(last, 1)
      case .kept(let old, _), .removed(let old): last = old + 1
      case .inserted: continue
      }
    }
    return max(last, 1)
  }

  /// The hunks of a unified diff.
  var hunks: String {
    let steps = steps
    var ranges: [Range<Int>] = []
    for (index, step) in steps.enumerated() {
      if case .kept = step { continue }
      let range = max(0, index - Self.contextLines)..<min(steps.count, index + Self.contextLines + 1)
      if let last = ranges.last, last.upperBound >= range.lowerBound {
        ranges[ranges.count - 1] = last.lowerBound..<range.upperBound
      } else {
        ranges.append(range)
      }
    }
    return ranges.map { hunk(of: steps[$0], after: steps[..<$0.lowerBound]) }.joined()
  }

  private static let contextLines: Int = 3

  private func hunk(of steps: ArraySlice<Step>, after earlier: ArraySlice<Step>) -> String {
    // A side with no lines is placed by the line before it.
    let extent = { (isOnSide: (Step) -> Bool) in
      let count = steps.count(where: isOnSide)
      return "\(earlier.count(where: isOnSide) + min(count, 1)),\(count)"
    }
    let oldExtent = extent { if case .inserted = $0 { false } else { true } }
    let newExtent = extent { if case .removed = $0 { false } else { true } }
    let lines = steps.map { step in
      switch step {
      case .kept(let position, _): Self.line(old[position], marked: " ")
      case .removed(let position): Self.line(old[position], marked: "-")
      case .inserted(let position): Self.line(new[position], marked: "+")
      }
    }
    return "@@ -\(oldExtent) +\(newExtent) @@\n" + lines.joined()
  }

  private static func line(_ bytes: ArraySlice<UInt8>, marked mark: String) -> String {
    mark + String(decoding: bytes, as: UTF8.self) + (bytes.last == .newline ? "" : "\n\\ No newline at end of file\n")
  }
}
