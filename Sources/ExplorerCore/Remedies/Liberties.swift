/// What a remedy may do. As they start, no element is dropped, no number is rounded and no default is made up.
package struct Liberties: Codable, Equatable, Sendable {
  package var changesTypes: Bool = true
  package var changesSettings: Bool = true
  /// The properties, as `Order.total`, that keep their type if nothing need be made up for that. Public ones always do.
  package var sparedProperties: Set<String> = []
  /// Whether the declared form and key of a value still occur, although the document may not have them.
  package var keepsDeclaredForms: Bool = false
  /// The keys that an earlier revision has saved some properties under, as `Order.total`.
  package var formerKeys: [String: String] = [:]
  /// Whether the document is known to be of the type, however few of its keys are read.
  package var trustsSamples: Bool = false
  /// Whether an enum that gets new cases also gets one for whatever is added next.
  package var addsFallbackCases: Bool = true
  /// Whether a default may stand for a value that is not there, and a fraction be rounded.
  package var makesUpValues: Bool = false
  /// Whether every fault is to be mended by dropping the element around it.
  package var dropsElements: Bool = false
  /// Whether each element of the document's root is a response of its own.
  package var hasSeveralSamples: Bool = false

  package init() {}
}
