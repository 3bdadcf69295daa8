import ExplorerCore
import ExplorerDocuments
import ExplorerModels

extension Engine {
  /// The document inside a property list's data, if that is what a type is meant for. An app gets the data from
  /// `UserDefaults`, and gives it to a decoder of its own. Nil for any other value, and for a type that reads the data.
  package func document(inDataAt input: DecodeRequest.Input, for type: TypeExpression) throws
    -> (input: DecodeRequest.Input, remark: String)?
  {
    guard input.selection == nil, let kind = input.document.documentKind(inDataAt: input.nodes[0]) else { return nil }
    let isDecodable = try type.names.compactMap { try models.model(named: $0) }.allSatisfy(models.directory.isDecodable)
    var decoding = request(toDecode: type)
    decoding.triesDecoders = false
    guard try !isDecodable || !models.decode([input], with: decoding)[0].outcome.faults.isEmpty else { return nil }
    return try LoadedDocument(heldBy: input.nodes[0], in: input.document, activity: activity).map {
      (
        DecodeRequest.Input(document: $0.document),
        "\(input.level.path) is data that holds \(kind.rawValue), which is decoded"
      )
    }
  }
}
