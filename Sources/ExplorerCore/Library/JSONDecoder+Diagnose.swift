import Foundation

extension JSONDecoder {
  /// Decodes as `decode(_:from:)` does, with this decoder's strategies, and reports every fault instead of throwing
  /// the first.
  ///
  ///     let diagnosis = JSONDecoder().diagnose(Order.self, from: data)
  ///     #expect(diagnosis.faults.isEmpty, "\(diagnosis)")
  ///
  /// To get past a fault, initializers are run again with stand-in values. One that traps on a value it does not
  /// expect, as `URL(string: text)!` does, takes the process with it; pass `findsEveryFault: false` for such models.
  public func diagnose<Value: Decodable>(
    _ type: Value.Type, from data: Data, name: String = "data", findsEveryFault: Bool = true
  ) -> Diagnosis<Value> {
    let activity = Activity()
    do {
      let document = try Document(
        exactly: ByteBuffer(data), name: name, bracesMayBeAbsent: assumesTopLevelDictionary, activity: activity)
      let passes = PassRunner(
        DecodeSubject(type, in: document), options: OptionSource(DecodingOptions(self)),
        search: findsEveryFault ? .everyFault : .firstFault, activity: activity)
      let (value, outcome) = try LargeStack.run(ifNeededFor: document) { try DecodeRun(passes).run() }
      return Diagnosis(
        value: value.flatMap { $0 as? Value }, outcome: outcome, source: document.source, document: document)
    } catch let text as UnreadableText {
      let outcome = DecodeOutcome(faults: [Finding(text)], foundation: .invalidJSON)
      return Diagnosis(value: nil, outcome: outcome, source: text.source, document: nil)
    } catch {
      return Diagnosis(refusal: (error as? RequestError)?.message ?? String(describing: error))
    }
  }
}
