import Foundation
import Testing

@testable import ExplorerCore

@Suite struct CauseTests {
  private func findings(_ type: any Decodable.Type, in document: Document) throws -> [Finding] {
    let passes = PassRunner(
      DecodeSubject(type, in: document), options: OptionSource(DecodingOptions()), limits: FaultLimits(unfolded: 1),
      activity: Activity())
    return Array(FindingList(try DecodeRun(passes).run().outcome.faults, in: document))
  }

  /// The first value's text is also in the words around it, where a search of the message would find it.
  @Test func aRepeatNamesItsOwnValue() throws {
    let document = try #require(Document(json: "[128, 127, 129, 130, 131]"))
    let messages = try findings([Int8].self, in: document).map(\.explanation.message)
    #expect(messages == [128, 129, 130, 131].map { "\($0) does not fit in Int8, which holds -128 to 127" })
  }

  @Test func onlyTheShellIsToldOfCommands() throws {
    let document = try #require(Document(json: #""[1]""#))
    let explanation = try #require(try findings([Int].self, in: document).first).explanation
    #expect(explanation.words(for: .shell).hint.contains("`unwrap`"))
    #expect(!explanation.words(for: .app).hint.contains("`unwrap`"))
  }

  @Test func aSwallowedErrorKeepsItsCause() {
    let cause = Cause.form(.quotedNumber, seenAs: .mismatch(expected: "Int"))
    let explanation = Explanation(.swallowed(cause, losing: nil), about: ValueMention())
    #expect(explanation.code == .swallowedError)
    #expect(explanation.cause.underlying == cause)
    #expect(explanation.need == .value)
    #expect(explanation.notes == ["cause: quoted-number"])
  }
}
