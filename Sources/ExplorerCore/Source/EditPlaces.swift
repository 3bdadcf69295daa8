/// Where a remedy can add to a type's declaration, and what that must not clash with.
package struct EditPlaces: Codable, Equatable, Sendable {
  package struct KeyEnum: Codable, Equatable, Sendable {
    let name: String
    /// The empty place before the first type that it inherits from, if none of them is a raw type.
    let placeForRawType: SourceSpan?
    let closingBrace: SourcePart
    /// Each case with its raw value, by its name.
    let cases: [String: SourceSpan]

    package init(name: String, placeForRawType: SourceSpan?, closingBrace: SourcePart, cases: [String: SourceSpan]) {
      self.name = name
      self.placeForRawType = placeForRawType
      self.closingBrace = closingBrace
      self.cases = cases
    }
  }

  package var placeForRawType: SourceSpan?
  package var closingBrace: SourcePart?
  package var keyEnums: [KeyEnum] = []
  /// The raw values that an enum spells out, by the names of their cases.
  package var rawValues: [String: SourceSpan] = [:]
  /// Whether its own braces hold an initializer, so that the compiler writes none but `init(from:)`.
  package var hasOwnInitializer: Bool = false
  package var declaresEmptyInitializer: Bool = false
}
