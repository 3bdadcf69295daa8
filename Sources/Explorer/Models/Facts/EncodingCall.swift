import ExplorerCore
import ExplorerSyntax

/// A call that encodes a whole value: `encoder.encode(order)`, or one that is handed an encoder.
struct EncodingCall {
  /// Stands for the type of a value that only the compiler could tell.
  private static let anyType: String = "Encodable"

  /// The last part of each name in the value's type, as far as the code around it shows.
  let typeNames: [String]
  /// The expression for the encoder.
  let encoder: Snippet

  static func all(in file: SwiftFile) -> [EncodingCall] {
    guard file.tokens.contains(where: { $0.text.isLabelOfEncoder }) else { return [] }
    return file.tokens.calls.compactMap { call in
      guard let (encoder, value) = parts(of: call) else { return nil }
      let around = file.declarations(around: call.nameToken)
      // In there it is a container, or the `Encoder` that a type is given.
      guard around.last?.declaration.isEncodingFunction != true else { return nil }
      let names = value.flatMap { type(of: $0, in: around, of: file) }.map { Snippet($0).dottedNames.map(\.lastName) }
      return EncodingCall(typeNames: names ?? [anyType], encoder: encoder)
    }
  }

  private static func parts(of call: FunctionCall) -> (encoder: Snippet, value: Snippet?)? {
    if let handed = call.arguments.first(where: { $0.label?.isLabelOfEncoder == true }) { return (handed.value, nil) }
    guard call.name == "encode", call.labels == [nil], let receiver = call.receiver, !receiver.isEmpty else {
      return nil
    }
    return (receiver, call.arguments[0].value)
  }

  /// As it is written, where the code around a value shows it.
  static func type(of value: Snippet, in around: [SwiftFile.Member], of file: SwiftFile) -> String? {
    if let made = madeType(of: value) { return made }
    guard let (owner, member) = around.last else { return nil }
    if value.count == 1, value.keyword == .selfValue { return owner }
    guard let name = value.withoutSelf.dottedName?.only else { return nil }
    if value.count == 1 {
      if let local = member.tokens.upTo(value.start).tokens(named: name).last(where: \.isDeclared)?.assignment,
        local.value.dottedName != [name], !local.value.isEmpty
      {
        return local.annotation?.text ?? madeType(of: local.value)
      }
      if let parameter = member.parameters.first(where: { $0.name == name }) { return parameter.type.text }
      if name == "newValue", member.isVariable { return member.bindings.first?.type?.text }
    }
    let property = file.everyDeclaration.filter { $0.owner == owner }.flatMap(\.declaration.bindings).first {
      $0.name == name
    }
    return property.flatMap { $0.type?.text ?? $0.value.flatMap(madeType) }
  }

  private static func madeType(of value: Snippet) -> String? {
    value.withoutTry.call.flatMap { $0.nameToken.isCapitalized ? $0.callee.text : nil }
  }
}

extension String {
  /// `encoder`, `jsonEncoder` or `JSONEncoder`.
  var isLabelOfEncoder: Bool { utf8.count >= 7 && (hasSuffix("encoder") || hasSuffix("Encoder")) }
}
