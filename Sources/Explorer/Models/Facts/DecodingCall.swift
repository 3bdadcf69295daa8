import ExplorerCore
import ExplorerSyntax

/// A call that decodes a whole document: `decoder.decode(Order.self, from: data)`, or one that is handed a type and a
/// decoder, as Combine's `decode(type: Order.self, decoder: decoder)` is.
struct DecodingCall {
  /// The last part of each name in the type: `Page` and `Order` for `Page<[Shop.Order]>`.
  let typeNames: [String]
  /// The expression for the decoder.
  let decoder: Snippet

  static func all(in file: SwiftFile) -> [DecodingCall] { file.tokens.callsPassingTypes.compactMap(DecodingCall.init) }

  private init?(_ call: FunctionCall) {
    let handed = call.arguments.first { $0.label?.isLabelOfDecoder == true }?.value
    guard let type = call.arguments.lazy.compactMap(\.value.metatype).first,
      let decoder = handed ?? (call.name == "decode" && call.labels == [nil, "from"] ? call.receiver : nil)
    else { return nil }
    typeNames = type.tokens.dottedNames.map(\.lastName)
    self.decoder = decoder
  }
}

extension String {
  /// `decoder` or `jsonDecoder`.
  var isLabelOfDecoder: Bool { lowercased().hasSuffix("decoder") }
}
