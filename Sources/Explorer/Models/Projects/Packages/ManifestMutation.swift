/// Applies the statements of a manifest that change a variable, a target or the package.
struct ManifestMutation {
  private static let methods: Set<String> = [
    "append", "insert", "remove", "removeAll", "removeFirst", "removeLast", "popLast",
  ]

  private let walk: ManifestWalk
  private var tokens: TokenList { walk.tokens }

  init(in walk: ManifestWalk) {
    self.walk = walk
  }

  /// Nil for a statement that changes nothing, and false for one that cannot be followed.
  func apply(_ statement: Range<Int>) -> Bool? {
    let line = tokens[statement.lowerBound].line
    let outer = tokens.outermost(in: statement)
    if let sign = outer.first(where: isAssignment) {
      let new = walk.value(of: sign + 1..<statement.upperBound)
      guard sign > statement.lowerBound, tokens.text(sign - 1) == "+" else {
        return assign(new, to: statement.lowerBound..<sign)
      }
      let place = statement.lowerBound..<sign - 1
      return add(new, to: place, line: line)
    }
    guard outer.count > 3, case let method = outer[outer.count - 2], Self.methods.contains(tokens.text(method)) else {
      return nil
    }
    let place = statement.lowerBound..<method - 1
    guard tokens.text(method + 1) == "(", ["append", "insert"].contains(tokens.text(method)),
      let argument = tokens.arguments(at: method + 1).first
    else { return add(.unknown(line: line), to: place, line: line) }
    let new = walk.value(of: argument.value)
    return add(argument.label == "contentsOf" ? new : .list([new]), to: place, line: line)
  }

  /// After a statement that was passed over, the variables that it may have changed are no longer known in full.
  func spoilVariables(changedIn statement: Range<Int>) {
    for index in statement where tokens.isWord(index) && tokens.text(index - 1) != "." {
      let isChanged =
        isAssignment(index + 1) || (tokens.text(index + 1) == "+" && isAssignment(index + 2))
        || (tokens.text(index + 1) == "." && Self.methods.contains(tokens.text(index + 2)))
        || (tokens.text(index - 1) == "&" && tokens.text(index - 2) != "&")
      guard isChanged, !["let", "var"].contains(tokens.text(index - 1)), let old = walk.scope[tokens.text(index)]
      else { continue }
      let line = tokens[index].line
      _ = walk.scope.assign(old.adding(.unknown(line: line), line: line), to: tokens.text(index))
    }
  }

  private func isAssignment(_ index: Int) -> Bool {
    tokens.text(index) == "=" && tokens.text(index + 1) != "="
      && !(["=", "!", "<", ">"].contains(tokens.text(index - 1)) && tokens.touchesPrevious(index))
  }

  private func add(_ new: ManifestValue, to place: Range<Int>, line: Int) -> Bool {
    let old = walk.value(of: place)
    // `swiftSettings?.append` does nothing to a target that has none.
    return old.isAbsent || assign(old.adding(new, line: line), to: place)
  }

  private func assign(_ value: ManifestValue, to place: Range<Int>) -> Bool {
    let place = ["?", "!"].contains(tokens.text(place.upperBound - 1)) ? place.dropLast() : place
    let name = tokens.text(place.upperBound - 1).withoutBackticks
    guard place.count > 1 else { return name == "_" || walk.scope.assign(value, to: name) }
    guard tokens.text(place.upperBound - 2) == "." else { return false }
    let owner = walk.value(of: place.dropLast(2))
    owner.item?.fields[name] = value
    return owner.item != nil || owner.isAbsent
  }
}
