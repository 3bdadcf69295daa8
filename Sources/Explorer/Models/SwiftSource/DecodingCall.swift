import ExplorerCore

/// A call that decodes a whole document: `decoder.decode(Order.self, from: data)`, or one that is handed a type and a
/// decoder, as Combine's `decode(type: Order.self, decoder: decoder)` is.
struct DecodingCall {
  /// The last part of each name in the type: `Page` and `Order` for `Page<[Shop.Order]>`.
  let typeNames: [String]
  /// The expression for the decoder.
  let decoder: Range<Int>
}

extension TokenList {
  var decodingCalls: [DecodingCall] { indices.compactMap(decodingCall(at:)) }

  private func decodingCall(at opener: Int) -> DecodingCall? {
    guard symbol(opener) == UInt8(ascii: "("), isWord(opener - 1) else { return nil }
    // Every file is indexed with this, and few calls have a type among their arguments.
    guard inside(opener).contains(where: isMetatypeMark) else { return nil }
    let arguments = arguments(at: opener)
    guard let type = arguments.first(where: { isMetatypeMark($0.value.upperBound - 1) })?.value else { return nil }
    let spelled = TokenList(source(type.dropLast(2)))
    let names = spelled.dottedNames(in: spelled.indices).map(\.lastName)
    if let handed = arguments.first(where: { $0.label?.isLabelOfDecoder == true }) {
      return DecodingCall(typeNames: names, decoder: handed.value)
    }
    let dot = opener - 2
    guard text(opener - 1) == "decode", symbol(dot) == .dot, arguments.map(\.label) == [nil, "from"] else { return nil }
    return DecodingCall(typeNames: names, decoder: startOfReceiver(before: dot)..<dot)
  }

  private func isMetatypeMark(_ index: Int) -> Bool { symbol(index - 1) == .dot && text(index) == "self" }

  /// Goes back over names and their arguments, as far as dots join them.
  private func startOfReceiver(before dot: Int) -> Int {
    var start = dot
    while symbol(start) == .dot {
      var part = start - 1
      if ["?", "!"].contains(text(part)) { part -= 1 }
      if text(part) == ")" { part = ((0..<part).last { self[$0].partner == part } ?? 0) - 1 }
      guard isWord(part) else { return start }
      guard symbol(part - 1) == .dot else { return part }
      start = part - 1
    }
    return start
  }
}

extension String {
  /// `decoder` or `jsonDecoder`.
  var isLabelOfDecoder: Bool { lowercased().hasSuffix("decoder") }
}
