import ExplorerCore
import ExplorerSyntax

/// Works out the values of a manifest's expressions.
struct ManifestExpression {
  let walk: ManifestWalk

  func value(of code: Snippet) -> ManifestValue {
    (code.isEmpty ? nil : walk.withinLimits { operation(code, line: code.line) }) ?? .unknown(line: code.line)
  }

  // MARK: Operators

  private func operation(_ code: Snippet, line: Int) -> ManifestValue {
    switch code.compound {
    case .ternary(let condition, let first, let second):
      return value(of: walk.isTrue(value(of: condition), line: line) ? first : second)
    case .infix(let sign, let parts):
      let operands = parts.map(value)
      return operands.dropFirst().reduce(operands[0]) { Self.combine($0, sign, $1, line: line) }
    case .cast(let operand): return value(of: operand)
    case .not(let operand): return value(of: operand).flag.map { .flag(!$0) } ?? .unknown(line: line)
    case nil: return readsAbsentFile(code) ? .absent : chain(code.links)
    }
  }

  /// A manifest may take settings from a file of the developer's own, with `try? String(contentsOf: …)`.
  private func readsAbsentFile(_ code: Snippet) -> Bool {
    guard code.tryKind == .optional, code.withoutTry.start.call?.name == "String" else { return false }
    let names = code.literals.compactMap(\.text)
    return names.count == 1 && !names[0].hasPrefix("/") && !Files.exists("\(walk.builder.folder)/\(names[0])")
  }

  private static func combine(_ left: ManifestValue, _ sign: Compound.Operator, _ right: ManifestValue, line: Int)
    -> ManifestValue
  {
    switch sign {
    case .plus: return left.adding(right, line: line)
    case .coalescing: return left.isAbsent ? right : left
    case .equal, .notEqual: return left.equals(right).map { .flag($0 == (sign == .equal)) } ?? .unknown(line: line)
    case .or, .and:
      let deciding = sign == .or
      if left.flag == deciding || right.flag == deciding { return .flag(deciding) }
      return left.flag == nil || right.flag == nil ? .unknown(line: line) : .flag(!deciding)
    }
  }

  // MARK: Names, calls and literals

  /// A name or a literal, and the members and subscripts after it.
  private func chain(_ links: [Link]) -> ManifestValue {
    var result = ManifestValue.type("")
    for link in links {
      let line = link.rest.line
      switch (link.kind, result) {
      case (.name(let name, let call), _): result = named(name.name, with: call.map(arguments), line: line)
      case (.string(let literal), _):
        result = (try? literal.text { value(of: $0).text }).map { .text($0) } ?? .unknown(line: line)
      case (.collection(let entries), _):
        result = .list(
          entries.map { key, code in key.map { .pair(value(of: $0), value(of: code), line: line) } ?? value(of: code) })
      case (.parenthesized(let code), _): result = code.isEmpty ? .absent : value(of: code)
      case (.closure(let block), _): result = .closure(block)
      case (.unwrap(isForced: false), .absent): return .absent
      case (.unwrap, _): continue
      case (.member(let name, let call), _):
        result = ManifestMember(name: name.name, arguments: call.map(arguments), line: line, walk: walk).value(
          on: result)
      case (.element(let arguments), .list(let elements)):
        result = Self.element(of: elements, at: arguments.map { value(of: $0.value) }) ?? .unknown(line: line)
      case (.application(let arguments), .list):
        // The list was a type, as in `[SwiftSetting]()`.
        result = .list(arguments.first.map { value(of: $0.value).elements } ?? [])
      case (.application(let arguments), .closure(let block)):
        result = walk.call(closure: block, with: arguments.first.map { value(of: $0.value) } ?? .absent)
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

  /// A trailing closure is the last of them.
  private func arguments(of call: FunctionCall) -> [ManifestValue.Argument] {
    call.arguments.map { ($0.label, value(of: $0.value)) } + (call.trailingClosure.map { [(nil, .closure($0))] } ?? [])
  }

  private func named(_ name: String, with arguments: [ManifestValue.Argument]?, line: Int) -> ManifestValue {
    if let variable = walk.scope[name] {
      guard let arguments else { return variable }
      if case .closure(let block) = variable, arguments.count <= 1 {
        return walk.call(closure: block, with: arguments.first?.value ?? .absent)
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
}
