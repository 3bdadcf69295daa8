import ExplorerCore

/// A name that kept code uses, with as much as the source shows about what it may mean.
struct Mention: Hashable {
  enum Receiver: Hashable {
    /// After a dot, on a type or a value whose type does not show.
    case unknown
    /// The same, on what is surely a value, so that nothing static is meant.
    case value
    /// After the name of a type.
    case type(ObjectIdentifier)
    /// A bare name: a global, or a member of the type that the code is in.
    case enclosing(ObjectIdentifier?)
  }

  /// How a function is called.
  struct Call: Hashable {
    var labels: [String?]
    var hasTrailingClosure: Bool = false
    /// Whether an argument is a literal or starts with a dot, and so takes whichever type the function asks for.
    var hasUntypedArgument: Bool = false

    /// Whether the call is likely to suit this function.
    func mayMean(_ function: Declaration) -> Bool { fits(function, takesClosure: \.mayBeClosure) }

    /// False only if the call cannot be one of this function. Leaving out such an overload changes nothing.
    func fitsLabels(of function: Declaration) -> Bool { fits(function, takesClosure: \.mayBeAliasOfClosure) }

    private func fits(_ function: Declaration, takesClosure: (Declaration.Parameter) -> Bool) -> Bool {
      let declared = function.parameters.map { parameter in
        // A subscript's parameter has a label only if it has two names.
        parameter.label == "_" || (function.keyword == "subscript" && parameter.label == parameter.name)
          ? nil : parameter.label
      }
      guard labels.allSatisfy({ declared.contains($0) || function.keyword == "subscript" && declared.contains(nil) })
      else { return false }
      guard function.keyword != "subscript" else { return true }
      return zip(function.parameters, declared).allSatisfy { parameter, label in
        parameter.defaultValue != nil || parameter.isVariadic || labels.contains(label)
          || (hasTrailingClosure && takesClosure(parameter))
      }
    }
  }

  var name: String
  var receiver: Receiver
  /// Nil when any overload may be meant.
  var call: Call?
  /// The module whose internal declarations it can mean; nil for those of any.
  var module: ObjectIdentifier?
  /// Set when Swift uses the member without the source naming it.
  var isImplied: Bool = false

  var isOperator: Bool { name.first?.isLetter == false && name.first != "_" }
}

/// A use of a dotted name in a stretch of code.
struct NameUse {
  var parts: [String]
  /// Whether something that is no name comes before its first dot.
  var followsDot: Bool
  /// Whether that is a value, as in `items[0].name`, and not nothing, as in `.name`.
  var followsValue: Bool = false
  /// How its last part is called, if it is.
  var call: Mention.Call?
  var token: Int
}

extension TokenList {
  private static let operatorBytes: Set<UInt8> = Set("/=-+!*%<>&|^~?".utf8)
  private static let declaringWords: Set<String> = ["func", "typealias", "associatedtype"]
  /// Keywords, but for those that stand for a type or a member.
  private static let skippedWords: Set<String> = SwiftName.keywords.subtracting(["self", "Self", "super", "init"])

  /// The names, subscripts and operators that a range of code uses.
  func nameUses(in range: Range<Int>) -> [NameUse] {
    var uses: [NameUse] = []
    var index = range.lowerBound
    while index < range.upperBound {
      let start = index
      if isWord(start) {
        let parts = dottedName(at: start)
        index += 2 * parts.count - 1
        guard isUse(start, parts: parts) else { continue }
        let followsDot = symbol(start - 1) == .dot && symbol(start - 2) != .dot
        let name = parts.map { $0.hasPrefix("$") ? String($0.dropFirst()) : $0 }
        let followsValue =
          followsDot && touchesPrevious(start - 1) && [")", "]", "?", "!", "}"].contains(text(start - 2))
        uses.append(
          NameUse(
            parts: name, followsDot: followsDot, followsValue: followsValue,
            call: isResultType(start) ? nil : call(at: index), token: start))
      } else if Self.operatorBytes.contains(symbol(start)) {
        repeat {
          index += 1
        } while index < range.upperBound && Self.operatorBytes.contains(symbol(index))
          && touchesPrevious(index)
        uses.append(NameUse(parts: [source(start..<index)], followsDot: true, token: start))
      } else {
        index += 1
        guard symbol(start) == .openBracket, touchesPrevious(start), endsExpression(start - 1) else { continue }
        let call = Mention.Call(labels: arguments(at: start).map(\.label))
        uses.append(NameUse(parts: ["subscript"], followsDot: true, call: call, token: start))
      }
    }
    for (offset, code) in interpolated(in: range) {
      uses += code.nameUses(in: code.indices).map {
        var use = $0
        use.token = self.index(atOffset: offset)
        return use
      }
    }
    return uses
  }

  /// Whether a type is the target of `as?`, `as!` or `is`.
  func followsCast(_ index: Int) -> Bool {
    var before = index - 1
    while ["any", "(", "[", "?", "!"].contains(text(before)) { before -= 1 }
    return text(before) == "as" || text(before) == "is"
  }

  private func isUse(_ index: Int, parts: [String]) -> Bool {
    guard symbol(index - 1) != .dot else { return true }
    guard parts.count == 1 else { return true }
    let isLabel = symbol(index + 1) == .colon && (text(index - 1) == "(" || text(index - 1) == ",")
    // In `[a: 1, b: 2]` what looks like a label is a name.
    if isLabel, text(index - 1) == "(" || !isInsideSquareBrackets(index) { return false }
    return !Self.skippedWords.contains(text(index)) && !Self.declaringWords.contains(text(index - 1))
      && text(index) != "init" && !bytes[self[index].range.lowerBound].isDigit
  }

  private func isInsideSquareBrackets(_ token: Int) -> Bool {
    // Past this many tokens it is cheaper to take the word as a name.
    let nearby = Swift.max(0, token - 200)..<token
    return nearby.last { (self[$0].partner ?? 0) > token }.map { symbol($0) == .openBracket } ?? true
  }

  /// A brace after such a name starts a body, and is no trailing closure.
  private func isResultType(_ index: Int) -> Bool { ["->", "some", "any", "is", "as"].contains(text(index - 1)) }

  private func endsExpression(_ index: Int) -> Bool { isWord(index) || [")", "]", "?", "!"].contains(text(index)) }

  private func call(at start: Int) -> Mention.Call? {
    var index = start
    if text(index) == "<", touchesPrevious(index) {
      index = endOfAngles(at: index, limit: Swift.min(count, index + 64))
    }
    if text(index) == "{" { return Mention.Call(labels: [], hasTrailingClosure: true) }
    guard text(index) == "(", !self[index].startsLine, self[index].partner != nil else { return nil }
    // `make(id:name:)` names a function without calling it.
    if text(after(index) - 2) == ":" {
      return Mention.Call(labels: words(in: inside(index)).map { $0 == "_" ? nil : $0 })
    }
    let arguments = arguments(at: index)
    let isUntyped = { (first: Int) in
      self[first].kind == .string || [".", "[", "nil", "true", "false"].contains(text(first))
        || bytes[self[first].range.lowerBound].isDigit
    }
    return Mention.Call(
      labels: arguments.map(\.label), hasTrailingClosure: text(after(index)) == "{",
      hasUntypedArgument: arguments.compactMap(\.value.first).contains(where: isUntyped))
  }
}
