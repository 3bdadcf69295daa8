import ExplorerCore
import ExplorerModels
import ExplorerSyntax

/// A container call in its Swift spelling, such as an echo that has been pasted back.
struct ContainerStatement {
  private(set) var call: ContainerCall
  let isTried: Bool
  let isConstant: Bool
  /// The variable that it is called on.
  private(set) var receiver: String = ""

  private static let operations: [String: Call.Operation] = [
    "container": .keyed, "unkeyedContainer": .unkeyed, "singleValueContainer": .single, "nestedContainer": .nested,
    "nestedUnkeyedContainer": .nestedUnkeyed,
  ]

  /// Nil if the text does not look like Swift at all.
  init?(_ text: String) throws(RequestError) {
    // A name that is given a type may have been copied without its keyword.
    guard let line = SwiftLine.lines(in: Snippet(text).start.precedesColon ? "var " + text : text).only else {
      return nil
    }
    try self.init(line)
  }

  init?(_ line: SwiftLine) throws(RequestError) {
    isConstant = line.tokens.keyword == .let
    isTried = line.isTried
    var links = line.value.links[...]
    if links.count > 1, case .name(let name, nil) = links[0].kind, case .member = links[1].kind {
      receiver = name.name
      links.removeFirst()
    }
    guard let link = links.popFirst(), let name = link.name?.name else { return nil }
    let isCalled = link.call != nil || links.first?.rest.start.text == "("
    guard isCalled || !receiver.isEmpty else { return nil }
    guard let operation = Self.operations[name] ?? Call.Operation(rawValue: name) else {
      let known =
        Self.operations.keys.sorted() + ["decode", "decodeIfPresent", "decodeNil", "contains", "superDecoder"]
      guard isCalled, !name.hasPrefix("encode"), Spelling.nearest(to: name, in: known) != nil else { return nil }
      throw .unknown("container method", name, among: known, otherwise: "`help` lists the container commands")
    }
    call = ContainerCall(operation: operation)
    if let written = link.call { try read(argumentsOf: written) }
    if let rest = link.call?.trailingClosure?.tokens ?? links.first?.rest { throw Self.unexpected(rest) }
    if call.operation == .decode, call.type == TypeExpression(name: "Skip") { call = ContainerCall(operation: .skip) }
  }

  private mutating func read(argumentsOf written: FunctionCall) throws(RequestError) {
    var arguments = written.arguments[...]
    let hasKeyType = arguments.first?.label == "keyedBy"
    if hasKeyType || call.operation.decodesValue {
      guard hasKeyType || arguments.first?.label == nil else { throw Self.unexpected(written.tokens) }
      let type = try TypeParser.parse(arguments.popFirst()?.value.text ?? "")
      call.type = hasKeyType ? nil : type
    }
    if arguments.first?.label == "forKey" || call.operation == .contains {
      guard let code = arguments.popFirst()?.value, let key = try Self.key(code) else {
        throw Self.unexpected(written.tokens)
      }
      call.key = key
    }
    if !arguments.isEmpty { throw Self.unexpected(written.tokens) }
  }

  /// `.id`, `CodingKeys.id`, `.init(stringValue: "id")!`, or a key that is quoted as for a command.
  private static func key(_ code: Snippet) throws(RequestError) -> String? {
    var cursor = TextCursor(code.calls.first?.arguments.first?.value.text ?? code.text)
    return try cursor.takeQuoted() ?? code.dottedName?.last
  }

  private static func unexpected(_ code: Snippet) -> RequestError {
    RequestError(
      code.isUnfinished ? "the call is not finished" : "cannot read the call from `\(code.text.abridged(to: 30))`",
      hint: "one container call is understood, as in `try container.decode(Int.self, forKey: .id)`")
  }
}
