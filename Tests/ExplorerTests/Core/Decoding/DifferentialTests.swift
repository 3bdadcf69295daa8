import Foundation
import Testing

@testable import ExplorerCore
@testable import ExplorerModels
@testable import ExplorerShell

@Suite struct DifferentialTests {
  // An exit test that captures a value needs Swift 6.3, whose Foundation is the one that the decoder follows.
  #if compiler(>=6.3)
    /// `make soak` raises this.
    static let caseCount = ProcessInfo.processInfo.environment["DIFFERENTIAL_CASES"].flatMap(Int.init) ?? 6000

    /// Foundation crashes on a few inputs, so it answers from a child process, which is started again after a crash.
    private func foundationAnswers(for seeds: Range<Int>, withPlainZeros: Bool = false) async -> [String] {
      let result = await #expect(processExitsWith: .failure, observing: [\.standardOutputContent]) {
        [seeds = seeds as Range<Int>, withPlainZeros = withPlainZeros as Bool] in
        for seed in seeds {
          let item = DifferentialCase(seed: seed)
          Files.write("= " + (withPlainZeros ? item.withPlainZeros : item).foundationAnswer() + "\n", to: STDOUT_FILENO)
        }
        // Output is only handed over when the child ends as expected, so it always ends in failure.
        exit(1)
      }
      let output = result?.standardOutputContent ?? []
      return String(decoding: output, as: UTF8.self).lines.filter { $0.hasPrefix("= ") }.map {
        String($0.unicodeScalars.dropFirst(2))
      }
    }

    /// The differences that docs/decoder.md lists, as far as these cases can meet them.
    private func isDeliberate(_ ours: String, seed: Int) async -> Bool {
      let item = DifferentialCase(seed: seed)
      if isOfLaxJSON5(item) { return true }
      // A zero that Foundation refuses excuses nothing else: with a plain zero in its place, the answers must agree.
      guard item.withPlainZeros.text != item.text else { return false }
      return await foundationAnswers(for: seed..<seed + 1, withPlainZeros: true) == [ours]
    }

    private func isOfLaxJSON5(_ item: DifferentialCase) -> Bool {
      let words = item.text.split { " ,:[]{}\n".contains($0) }
      let hasLaxJSON5Number =
        item.settings.json5 == true
        && words.contains { word in
          word.first.map { "+-.IN0123456789".contains($0) } == true
            && (word.contains(where: \.isLetter) || "+.".contains(word.prefix(1)))
            && NumberLiteral(word.utf8, allowsJSON5: true) == nil
        }
      let isLoneJSON5Fraction = item.settings.json5 == true && NumberLiteral(item.text)?.form == .real
      return hasLaxJSON5Number || isLoneJSON5Fraction
    }

    @Test func weAgreeWithJSONDecoderOnValueErrorAndPath() async {
      var (seed, differences, deliberate, crashes) = (0, 0, 0, 0)
      while seed < Self.caseCount, differences < 10, crashes <= 3 + seed / 100 {
        let batch = seed..<min(seed + 20_000, Self.caseCount)
        let answers = await foundationAnswers(for: batch)
        for theirs in answers {
          let item = DifferentialCase(seed: seed)
          let ours = item.ourAnswer()
          if ours != theirs, await isDeliberate(ours, seed: seed) {
            deliberate += 1
          } else if ours != theirs, differences < 10 {
            differences += 1
            Issue.record(
              "seed \(seed): \(item.text.printable)\n\(item.settings.commands)\nours:   \(ours)\ntheirs: \(theirs)")
          }
          seed += 1
        }
        if answers.count < batch.count {
          _ = DifferentialCase(seed: seed).ourAnswer()
          (seed, crashes) = (seed + 1, crashes + 1)
        }
      }
      print(
        "\(seed) cases: \(differences) unexplained differences, \(deliberate) deliberate, \(crashes) crashes of Foundation"
      )
      #expect(seed >= Self.caseCount && deliberate * 50 < seed)
    }

    @Test func weAgreeWithPropertyListDecoderOnValueErrorAndPath() throws {
      var (differences, deliberate) = (0, 0)
      for seed in 0..<Self.caseCount where differences < 10 {
        let item = try PropertyListCase(seed: seed)
        let (ours, theirs) = (try item.ourAnswer(), item.foundationAnswer())
        guard ours != theirs else { continue }
        // In OpenStep, Foundation names the index of some null elements twice.
        let once = { (answer: String) in
          answer.replacing(#/(valueNotFound at [^ ]*?)([0-9]+)(?:/\2)+ /#) { "\($0.1)\($0.2) " }
        }
        if item.format == .openStep, once(ours) == once(theirs) {
          deliberate += 1
        } else {
          differences += 1
          let text = String(decoding: item.data, as: UTF8.self).printable
          Issue.record("seed \(seed): \(text)\nours:   \(ours)\ntheirs: \(theirs)")
        }
      }
      print("\(Self.caseCount) property lists: \(differences) unexplained differences, \(deliberate) deliberate")
      #expect(deliberate * 50 < Self.caseCount)
    }

    /// The excuse for a zero does not know which type reads it, so this holds the other types to Foundation's answer.
    @Test(arguments: ["0e1", "0e2", "-0e1", "0.0e2", "0e-400"])
    func aZeroWithAnExponentDiffersOnlyAsFloatingPoint(zero: String) {
      var item = DifferentialCase(seed: 0)
      item.text = "[\(zero)]"
      for (index, leaf) in DifferentialCase.leaves.enumerated() where leaf.samples == DifferentialCase.numbers {
        item.plan = .unkeyed([(call: 6, plan: .leaf(index))])
        // A date that is a number is read as a `Double`.
        let isFloatingPoint = leaf.type is any FloatingPoint.Type || leaf.type == Date.self
        #expect(item.ourAnswer() == (isFloatingPoint ? item.withPlainZeros : item).foundationAnswer(), "\(leaf.type)")
      }
    }

  #endif

  @Test func whereFoundationIsWrongWeAreRight() {
    #expect(Shell(json: "[0e1, 0.00E-5]")("decode [Double]").json == "[0.0,0.0]")
    #expect(Shell(json: "1" + String(repeating: "0", count: 200) + "e-182")("decode Int").json == "1000000000000000000")
    #expect(Shell(json: "1e+")("set json5 on", "decode Double").codes == ["malformed-number"])
  }

  @Test(arguments: [
    "user_ID", "userName_firstPart", "__a_b__", "a__b", "___", "sha_256sum", "a_b-c", "a_it's", "a_ßx", "a_中b", "URL",
    "v1_2",
  ])
  func snakeCaseIsFoundations(key: String) throws {
    struct Keys: Decodable {
      let names: [String]
      init(from decoder: any Decoder) throws {
        names = try decoder.container(keyedBy: AnyKey.self).allKeys.map(\.stringValue)
      }
    }
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    #expect(try decoder.decode(Keys.self, from: Data("{\(key.quoted): 1}".utf8)).names == [SnakeCase.camelCased(key)])
  }

  @Test func aContainerThatAModelKeepsStillReadsItsOwnObject() throws {
    struct Keeper: Decodable {
      let container: KeyedDecodingContainer<AnyKey>
      init(from decoder: any Decoder) throws { container = try decoder.container(keyedBy: AnyKey.self) }
    }
    let keepers = try #require(
      JSONDecoder().diagnose([Keeper].self, from: Data(#"[{"a":1},{"a":2},{"a":3}]"#.utf8)).value)
    #expect(try keepers.map { try $0.container.decode(Int.self, forKey: AnyKey("a")) } == [1, 2, 3])
  }

  @Test func customKeysAndTopLevelDictionariesFollowTheDecoder() throws {
    let decoder = JSONDecoder()
    decoder.assumesTopLevelDictionary = true
    decoder.keyDecodingStrategy = .custom { AnyKey($0[$0.count - 1].stringValue.lowercased()) }
    let data = Data(#""ID": 1, "NAME": "a""#.utf8)
    #expect(try decoder.diagnose(Song.self, from: data).value == decoder.decode(Song.self, from: data))
  }
}
