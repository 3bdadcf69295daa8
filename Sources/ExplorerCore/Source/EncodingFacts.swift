/// What a hand-written `encode(to:)` does, as far as its text shows.
package struct EncodingFacts: Codable, Equatable, Sendable {
  /// A call such as `container.encode(name, forKey: .name)` that is a statement of its own.
  package struct Write: Codable, Equatable, Sendable {
    package let method: SourceSpan
    package let value: SourceSpan
    package let keyCase: String?
    /// The property, if the value is no more than that.
    package let property: String?

    package init(method: SourceSpan, value: SourceSpan, keyCase: String?, property: String?) {
      self.method = method
      self.value = value
      self.keyCase = keyCase
      self.property = property
    }
  }

  package let location: SourceLocation
  package let encoderName: String
  package var writes: [Write] = []
  /// The variable of its keyed container, and the name of that one's keys.
  package var container: String?
  package var keyType: String?
  /// The empty place after its last statement, if every path through it gets there.
  package var end: SourceSpan?
  /// The `container.superEncoder()` that is given to the superclass.
  package var superEncoder: SourceSpan?
  package var words: Set<String> = []

  package init(at location: SourceLocation, encoderName: String) {
    self.location = location
    self.encoderName = encoderName
  }
}
