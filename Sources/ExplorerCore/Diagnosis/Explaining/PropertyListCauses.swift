import Foundation

/// Finds the causes that only a property list has.
struct PropertyListCauses {
  let context: FaultContext
  private var document: Document { context.document }

  /// Nil if JSON would be refused for the same reason.
  func cause(of refusal: Refusal) -> Cause? {
    guard document.isPropertyList, context.found != .null, let cause = form(behind: refusal) else { return nil }
    return .propertyList(cause, seenAs: .mismatch(expected: context.declared?.name ?? "a container"))
  }

  private func form(behind refusal: Refusal) -> PropertyListCause? {
    switch document.native(at: context.node) {
    case .damaged: return .damaged
    case .reference: return .reference
    case .data where document.documentKind(inDataAt: context.node) != nil && !context.involves(String.self):
      return .documentInData
    case .date: return .native("Date")
    case .data: return .native("Data")
    case .real, nil: break
    }
    if case .misfit = refusal { return context.involves(Float.self) ? .inexactFloat : nil }
    guard !context.found.isContainer, context.text?.saysNoValue != true else { return nil }
    if context.involves(URL.self), context.found == .string { return .textForURL }
    if context.involves(Decimal.self), context.found == .number { return .numberForDecimal }
    if context.involves(Date.self) { return .noStrategy(for: "Date") }
    return context.involves(Data.self) ? .noStrategy(for: "Data") : nil
  }
}

extension Document {
  /// What sort of document some data holds, as `UserDefaults` keeps an encoded value.
  package func documentKind(inDataAt node: Node) -> EmbeddedKind? { data(at: node).flatMap(EmbeddedKind.init) }
}

package enum EmbeddedKind: String, Codable, Sendable {
  case json = "JSON"
  case propertyList = "a property list"

  package init?(_ data: Data) {
    let head = String(decoding: data.prefix(100), as: UTF8.self).trimmed
    if ["bplist", "<?xml", "<plist"].contains(where: head.hasPrefix) {
      self = .propertyList
    } else if head.hasPrefix("{") || head.hasPrefix("[") {
      self = .json
    } else {
      return nil
    }
  }
}
