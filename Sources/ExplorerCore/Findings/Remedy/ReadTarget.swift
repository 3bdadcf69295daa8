/// The call of a model that a `Reading` is for, as plain values, so that its Swift can be written in another process.
package struct ReadTarget: Codable, Hashable, Sendable {
  /// The type that makes the call, and the file that declares it.
  package let type: String
  package let file: String
  package let key: String?
  /// The property's name, or one made from the key.
  package let name: String
  /// What the call gives now.
  package let writtenType: SwiftType?
  let isEncodable: Bool
  let propertyName: String?
  let readPosition: Int?

  package func property(in facts: TypeFacts) -> TypeFacts.Property? {
    facts.properties.first { $0.name == propertyName }
  }

  package func read(in facts: TypeFacts) -> InitializerFacts.Read? {
    readPosition.flatMap { facts.reads.dropFirst($0).first }
  }
}
