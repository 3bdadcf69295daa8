/// Where a remedy can add to a type's declaration, and what that must not clash with.
package struct EditPlaces: Codable, Equatable, Sendable {
  package struct KeyEnum: Codable, Equatable, Sendable {
    package let name: String
    /// The empty place before the first type that it inherits from, if none of them is a raw type.
    package let placeForRawType: SourceSpan?
    package let closingBrace: SourcePart
    /// Each case with its raw value, by its name.
    package let cases: [String: SourceSpan]

    package init(name: String, placeForRawType: SourceSpan?, closingBrace: SourcePart, cases: [String: SourceSpan]) {
      self.name = name
      self.placeForRawType = placeForRawType
      self.closingBrace = closingBrace
      self.cases = cases
    }
  }

  package var placeForRawType: SourceSpan?
  package var encodingSwitch: CaseSwitch?
  package var closingBrace: SourcePart?
  package var keyEnums: [KeyEnum] = []
  /// The raw values that an enum spells out, by the names of their cases.
  package var rawValues: [String: SourceSpan] = [:]
  /// Whether its own braces hold an initializer, so that the compiler writes none but `init(from:)`.
  package var hasOwnInitializer: Bool = false
  package var declaresEmptyInitializer: Bool = false
}

/// The switch with which an enum's `init(from:)` chooses its case, or its `encode(to:)` writes it.
package struct CaseSwitch: Codable, Equatable, Sendable {
  /// The last `case`, with its statements.
  let lastArm: SourcePart
  /// The names of the decoder or the encoder, and of the container that the arms write to.
  let coder: String
  let container: String?

  package init(lastArm: SourcePart, coder: String, container: String? = nil) {
    self.lastArm = lastArm
    self.coder = coder
    self.container = container
  }
}
