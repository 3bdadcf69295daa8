import ExplorerCore
import Foundation
import Testing

@Suite struct DiagnoseTests {
  enum Plan: String, Decodable {
    case free
    @available(*, unavailable) case trial
    case paid = "PAID"
  }

  struct Account: Decodable {
    enum CodingKeys: CodingKey { case plan, seats }

    init(from decoder: any Decoder) throws {
      let container = try decoder.container(keyedBy: CodingKeys.self)
      switch try container.decode(Plan.self, forKey: .plan) {
      case .free, .paid: _ = try container.decode(Int.self, forKey: .seats)
      }
    }
  }

  /// A stand-in of the unavailable case would end this process in the `switch`.
  @Test func anUnavailableCaseIsNeitherUsedNorListed() {
    let diagnosis = JSONDecoder().diagnose(Account.self, from: Data(#"{"plan": "gold", "seats": "1"}"#.utf8))
    #expect(diagnosis.faults.map(\.pointer) == ["/plan", "/seats"])
    #expect(diagnosis.description.contains(#""free" and "PAID""#) && !diagnosis.description.contains("trial"))
  }

  struct Link: Decodable {
    enum CodingKeys: CodingKey { case url, size }

    init(from decoder: any Decoder) throws {
      let container = try decoder.container(keyedBy: CodingKeys.self)
      let url = try container.decode(String.self, forKey: .url)
      precondition(url.hasPrefix("ftp:"))
      _ = try container.decode(Int.self, forKey: .size)
    }
  }

  @Test func withoutTheSearchForEveryFaultNoInitializerGetsAStandIn() {
    let diagnosis = JSONDecoder().diagnose(Link.self, from: Data(#"{"size": "1"}"#.utf8), findsEveryFault: false)
    #expect(diagnosis.faults.map(\.pointer) == ["/url"])
    #expect(diagnosis.description.contains("nothing after the first fault was checked"))
  }

  final class Chain: Decodable {
    let id: Int
    let next: Chain?
  }

  @Test(arguments: [31, 32, 33, 200]) func aDeepDocumentFitsTheStackOfApplesWorkerThreads(depth: Int) async {
    let json =
      String(repeating: #"{"id": 1, "next": "#, count: depth - 1) + #"{"id": "1"}"#
      + String(repeating: "}", count: depth - 1)
    let codes: [String] = await withCheckedContinuation { continuation in
      let thread = Thread {
        continuation.resume(returning: JSONDecoder().diagnose(Chain.self, from: Data(json.utf8)).faults.map(\.code))
      }
      thread.stackSize = 512 * 1024
      thread.start()
    }
    #expect(codes == ["quoted-number"])
  }

  @MainActor @Test func aModelThatAssumesTheMainActorStaysOnIt() {
    struct Bound: Decodable {
      init(from decoder: any Decoder) throws { MainActor.assertIsolated() }
    }
    let json = String(repeating: "[", count: 40) + String(repeating: "]", count: 40)
    #expect(JSONDecoder().diagnose(Bound.self, from: Data(json.utf8)).value != nil)
  }

  @Test func theDecodersOwnStrategiesApply() {
    struct Row: Decodable { let madeAt: Date }
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    decoder.dateDecodingStrategy = .secondsSince1970
    let diagnosis = decoder.diagnose(Row.self, from: Data(#"{"made_at": 1700000000}"#.utf8))
    #expect(diagnosis.value?.madeAt == Date(timeIntervalSince1970: 1_700_000_000))
    #expect(diagnosis.description == "no faults and no warnings")
  }
}
