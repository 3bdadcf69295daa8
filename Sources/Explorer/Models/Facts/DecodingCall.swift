import ExplorerCore
import ExplorerSyntax

/// A call that decodes a whole document: `decoder.decode(Order.self, from: data)`, or one that is handed a type and a
/// decoder, as Combine's `decode(type: Order.self, decoder: decoder)` is.
struct DecodingCall {
  let type: TypeSyntax
  /// The expression for the decoder.
  let decoder: Snippet
  /// The code that gives the document. That is the receiver, where the decoder is handed to it.
  let data: Snippet?

  /// The last part of each name in the type: `Page` and `Order` for `Page<[Shop.Order]>`.
  var typeNames: [String] { type.tokens.dottedNames.map(\.lastName) }
  /// `Shop` for the same.
  var qualifiers: [String] { type.tokens.dottedNames.compactMap(\.enclosingName?.lastName) }

  static func all(in code: Snippet) -> [DecodingCall] {
    (code.callsPassingTypes + code.tokens(named: "decode").compactMap(\.call)).uniqued(by: \.nameToken).compactMap(
      DecodingCall.init)
  }

  /// A `decode` that a project adds to `JSONDecoder` has another label, such as `fromResource`.
  static func decoder(of call: FunctionCall) -> Snippet? {
    if let handed = call.arguments.first(where: { $0.label?.isLabelOfDecoder == true }) { return handed.value }
    // As Moya has it.
    if call.name == "map", let handed = call.argument(labelled: "using") { return handed }
    // What comes `from` a decoder comes from a `Decoder`.
    if let handed = call.arguments.first(where: { $0.label != "from" && $0.value.looksLikeDecoder }) {
      return handed.value
    }
    let labels = call.labels
    let readsDocument = labels.count > 1 && labels[0] == nil && labels[1]?.hasPrefix("from") == true
    return call.name == "decode" && readsDocument && call.receiver?.isEmpty == false ? call.receiver : nil
  }

  private init?(_ call: FunctionCall) {
    // A function for any type hands on the one that it is given.
    let first = call.labels == [nil, "from"] ? call.arguments[0].value : nil
    let handed = first.flatMap { $0.count == 1 || $0.call?.name == "type" ? $0.asType : nil }
    guard let type = call.arguments.lazy.compactMap(\.value.metatype).first ?? handed,
      let decoder = Self.decoder(of: call)
    else { return nil }
    self.type = type
    self.decoder = decoder
    data = call.arguments.first { $0.label?.hasPrefix("from") == true }?.value ?? call.receiver
  }
}

extension Snippet {
  /// As `self.decoder`, `makeDecoder()` and `JSONDecoder.api` do.
  fileprivate var looksLikeDecoder: Bool {
    let names = outermostWords.map(\.text)
    guard metatype == nil, !names.contains("decode") else { return false }
    return names.last?.isLabelOfDecoder == true || names.first == CoderKind.jsonDecoder.className
  }
}

extension String {
  /// `decoder` or `jsonDecoder`.
  var isLabelOfDecoder: Bool { lowercased().hasSuffix("decoder") }
}
