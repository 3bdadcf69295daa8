/// What a remedy may do. As they start, no element is dropped, no number is rounded and no default is made up.
package struct Liberties: Codable, Equatable, Sendable {
  package var changesTypes: Bool = true
  package var changesSettings: Bool = true
  /// Whether a default may stand for a value that is not there, and a fraction be rounded.
  package var makesUpValues: Bool = false
  /// Whether every fault is to be mended by dropping the element around it.
  package var dropsElements: Bool = false
  /// Whether each element of the document's root is a response of its own.
  package var hasSeveralSamples: Bool = false

  package init() {}
}
