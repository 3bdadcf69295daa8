import ExplorerCore

/// Works out the values of a manifest's expressions.
struct ManifestExpression {
  /// From the loosest to the tightest.
  private static let operators: [String] = ["||", "&&", "==", "!=", "??", "+"]

  private let tokens: TokenList
  private let walk: ManifestWalk

  /// The tokens are the manifest's, or those of a condition or an interpolation in it.
  init(_ tokens: TokenList, in walk: ManifestWalk) {
    self.tokens = tokens
    self.walk = walk
  }

  func value(of range: Range<Int>) -> ManifestValue {
    guard !range.isEmpty else { return .unknown(line: tokens.last?.line ?? 1) }
    let line = tokens[range.lowerBound].line
    return walk.withinLimits { operation(range, line: line) } ?? .unknown(line: line)
  }

  // MARK: Operators

  private func operation(_ range: Range<Int>, line: Int) -> ManifestValue {
    let outer = tokens.outermost(in: range)
    if let mark = outer.first(where: isTernaryMark) {
      let colon = tokens.first(of: ":", in: mark..<range.upperBound)
      guard colon < range.upperBound else { return .unknown(line: line) }
      let isTrue = walk.isTrue(value(of: range.lowerBound..<mark), line: line)
      return value(of: isTrue ? mark + 1..<colon : colon + 1..<range.upperBound)
    }
    let signs = outer.dropFirst().compactMap { index in sign(at: index).map { (index: index, text: $0) } }
    if let loosest = Self.operators.first(where: signs.map(\.text).contains) {
      let cuts = signs.filter { $0.text == loosest }.map(\.index)
      let starts = [range.lowerBound] + cuts.map { $0 + loosest.count }
      let operands = zip(starts, cuts + [range.upperBound]).map { value(of: min($0, $1)..<$1) }
      return operands.dropFirst().reduce(operands[0]) { Self.combine($0, loosest, $1, line: line) }
    }
    if let cast = outer.first(where: { tokens.text($0) == "as" }) { return value(of: range.lowerBound..<cast) }
    if readsAbsentFile(range) { return .absent }
    guard tokens.text(range.lowerBound) == "!" else { return chain(range, line: line) }
    return value(of: range.dropFirst()).flag.map { .flag(!$0) } ?? .unknown(line: line)
  }

  /// A manifest may take settings from a file of the developer's own, with `try? String(contentsOf: …)`.
  private func readsAbsentFile(_ range: Range<Int>) -> Bool {
    guard range.prefix(4).map(tokens.text) == ["try", "?", "String", "("] else { return false }
    let names = range.compactMap(tokens.literal)
    return names.count == 1 && !names[0].hasPrefix("/") && !Files.exists("\(walk.builder.folder)/\(names[0])")
  }

  private func isTernaryMark(_ index: Int) -> Bool {
    tokens.text(index) == "?" && !tokens.touchesPrevious(index) && tokens.text(index + 1) != "?"
  }

  private func sign(at index: Int) -> String? {
    guard tokens.symbol(index) != 0 else { return nil }
    let pair = tokens.text(index) + (tokens.touchesPrevious(index + 1) ? tokens.text(index + 1) : "")
    return Self.operators.first { $0 == pair || $0 == tokens.text(index) }
  }

  private static func combine(_ left: ManifestValue, _ sign: String, _ right: ManifestValue, line: Int) -> ManifestValue
  {
    switch sign {
    case "+": return left.adding(right, line: line)
    case "??": return left.isAbsent ? right : left
    case "==", "!=": return left.equals(right).map { .flag($0 == (sign == "==")) } ?? .unknown(line: line)
    default:
      let deciding = sign == "||"
      if left.flag == deciding || right.flag == deciding { return .flag(deciding) }
      return left.flag == nil || right.flag == nil ? .unknown(line: line) : .flag(!deciding)
    }
  }

  // MARK: Names, calls and literals

  /// A name or a literal, and the members and subscripts after it.
  private func chain(_ range: Range<Int>, line: Int) -> ManifestValue {
    var index = range.lowerBound
    var result: ManifestValue
    if tokens.text(index) == "." {
      result = .type("")
    } else if tokens.isWord(index) {
      let name = tokens.text(index).withoutBackticks
      index += 1
      result = named(name, with: takeArguments(at: &index, limit: range.upperBound), line: line)
    } else {
      result = literal(at: index, line: line)
      index = tokens.after(index)
    }
    while index < range.upperBound {
      let line = tokens[index].line
      switch (tokens.text(index), result) {
      case ("?", .absent): return .absent
      case ("?", _), ("!", _): index += 1
      case (".", _):
        let name = tokens.text(index + 1).withoutBackticks
        index += 2
        let arguments = takeArguments(at: &index, limit: range.upperBound)
        result = ManifestMember(name: name, arguments: arguments, line: line, walk: walk).value(on: result)
      case ("[", .list(let elements)):
        let arguments = tokens.arguments(at: index).map { value(of: $0.value) }
        result = Self.element(of: elements, at: arguments) ?? .unknown(line: line)
        index = tokens.after(index)
      case ("(", .list):
        // The list was a type, as in `[SwiftSetting]()`.
        result = .list(takeArguments(at: &index, limit: range.upperBound)?.first?.value.elements ?? [])
      case ("(", .closure(let brace)):
        result = walk.call(
          closure: brace, with: takeArguments(at: &index, limit: range.upperBound)?.first?.value ?? .absent)
      default: return .unknown(line: line)
      }
    }
    return result
  }

  /// `arguments` are a position, or a key and perhaps a default.
  private static func element(of elements: [ManifestValue], at arguments: [ManifestValue]) -> ManifestValue? {
    let fallback = arguments.dropFirst().first ?? .absent
    guard !elements.isEmpty else { return fallback }
    guard let key = arguments.first?.text else { return nil }
    let pairs = elements.compactMap(\.item).filter { $0["key"].text != nil }
    if pairs.count == elements.count { return pairs.first { $0["key"].text == key }?["value"] ?? fallback }
    return Int(key).flatMap { elements.indices.contains($0) ? elements[$0] : nil }
  }

  /// Nil where there is no call.
  private func takeArguments(at index: inout Int, limit: Int) -> [ManifestValue.Argument]? {
    var arguments: [ManifestValue.Argument]?
    if index < limit, tokens.text(index) == "(" {
      arguments = tokens.arguments(at: index).map { ($0.label, value(of: $0.value)) }
      index = tokens.after(index)
    }
    if index < limit, tokens.text(index) == "{" {
      arguments = (arguments ?? []) + [(nil, literal(at: index, line: tokens[index].line))]
      index = tokens.after(index)
    }
    return arguments
  }

  private func named(_ name: String, with arguments: [ManifestValue.Argument]?, line: Int) -> ManifestValue {
    if let variable = walk.scope[name] {
      guard let arguments else { return variable }
      if case .closure(let brace) = variable, arguments.count <= 1 {
        return walk.call(closure: brace, with: arguments.first?.value ?? .absent)
      }
    }
    let receiver = walk.scope["self"]
    if let own = walk.use(name, with: arguments, on: receiver) ?? receiver?.item?.fields[name] { return own }
    switch name {
    case "true", "false": return .flag(name == "true")
    case "nil", "getenv": return .absent
    default:
      if name.first?.isNumber == true { return .text(name) }
      guard name.first?.isUppercase == true else { return .unknown(line: line) }
      return ManifestMember(name: name, arguments: arguments, line: line, walk: walk).value(on: .type(""))
    }
  }

  private func literal(at index: Int, line: Int) -> ManifestValue {
    switch tokens.text(index) {
    case "[": return .list(tokens.split(tokens.inside(index)).compactMap { entry(at: $0, line: line) })
    case "(": return tokens.inside(index).isEmpty ? .absent : value(of: tokens.inside(index))
    case "{" where tokens.count == walk.tokens.count: return .closure(index)
    default: return (tokens.literal(index) ?? interpolatedText(at: index)).map { .text($0) } ?? .unknown(line: line)
    }
  }

  /// An element of an array or of a dictionary; nil for the colon of an empty one.
  private func entry(at range: Range<Int>, line: Int) -> ManifestValue? {
    let colon = tokens.first(of: ":", in: range)
    guard colon > range.lowerBound else { return nil }
    guard colon < range.upperBound, !tokens.outermost(in: range).contains(where: isTernaryMark) else {
      return value(of: range)
    }
    return .pair(value(of: range.lowerBound..<colon), value(of: colon + 1..<range.upperBound), line: line)
  }

  private func interpolatedText(at index: Int) -> String? {
    guard tokens.text(index).hasPrefix("\"") else { return nil }
    var text = ""
    var start = tokens[index].range.lowerBound + 1
    let plain = { (start: Int, end: Int) in String(decoding: tokens.bytes[start..<max(start, end)], as: UTF8.self) }
    for (offset, code) in tokens.interpolated(in: index..<index + 1) {
      guard offset > start, let part = ManifestExpression(code, in: walk).value(of: code.indices).text else {
        return nil
      }
      text += plain(start, offset - "\\(".count) + part
      start = min(offset + code.bytes.count + 1, tokens.bytes.count)
    }
    return text + plain(start, tokens[index].range.upperBound - 1)
  }
}

extension TokenList {
  /// The tokens of a range that are outside its brackets, with the opening brackets themselves.
  func outermost(in range: Range<Int>) -> [Int] {
    Array(sequence(first: range.lowerBound, next: after).prefix { $0 < range.upperBound })
  }
}
