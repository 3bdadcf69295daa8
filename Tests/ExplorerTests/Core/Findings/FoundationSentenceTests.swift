import Foundation
import Testing

@testable import ExplorerCore

@Suite struct FoundationSentenceTests {
  enum Choice: Decodable { case only }
  private enum Size: String, Decodable { case small }
  private struct Row: Decodable { let id: Int }

  private func sentence(decoding type: any Decodable.Type, from json: String) -> FoundationSentence? {
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .iso8601
    guard case .failure(let error) = Result(catching: { try decoder.decode(type, from: Data(json.utf8)) }) else {
      return nil
    }
    return FoundationSentence(FoundationError(error).description)
  }

  @Test func eachThatFoundationThrowsIsKnown() {
    let cases: [(any Decodable.Type, String, FoundationSentence)] = [
      (Row.self, "{", .invalidJSON), (Row.self, "[]", .wrongKind), ([Int: Int].self, #"{"a": 1}"#, .textForIntKey),
      ([Bool: Int].self, "[true]", .oddPairs), (Choice.self, "{}", .notOneCase), (Row.self, #"{"id": ""}"#, .wrongKind),
      (Row.self, "{}", .missingKey), (Row.self, "null", .nullValue), (Row.self, #"{"id": null}"#, .nullValue),
      ([Int].self, "null", .nullValue), (Size.self, #""big""#, .unknownRawValue), (Date.self, #""x""#, .iso8601Date),
      (URL.self, #""""#, .url), (Data.self, #""x""#, .base64), (UUID.self, #""x""#, .uuid),
    ]
    for (type, json, expected) in cases { #expect(sentence(decoding: type, from: json) == expected, "\(type) \(json)") }
  }

  @Test(arguments: ["The given data has no currency code", "Expected a price", "Invalid URL string in the reply", ""])
  func aModelsOwnIsNone(description: String) {
    #expect(FoundationSentence(description) == nil)
  }
}
