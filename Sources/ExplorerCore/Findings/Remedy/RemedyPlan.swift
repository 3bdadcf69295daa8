/// A remedy as it is advised for one finding: with its Swift, and with what its words depend on.
package struct RemedyPlan: Codable, Equatable, Sendable {
  /// What decoding again with a setting did.
  struct Effect: Codable, Equatable, Sendable {
    let removed: Int
    let added: Int
    let total: Int
    /// Warnings are counted when the decode succeeds already.
    let isOfWarnings: Bool

    var words: String {
      "it removes \(removed.grouped) of \(total.counting(isOfWarnings ? "warning" : "fault"))"
        + (added > 0 ? ", and uncovers \(added.grouped)" : "")
    }
  }

  let remedy: Remedy
  let edits: [SwiftEdit]
  /// For a remedy that reads a property in another way: which one, and what it is read by.
  package var target: ReadTarget?
  var subject: Reading.Subject = .property
  var isHandWritten: Bool = false
  /// The key that the document seems to use now, if that is why the remedy was chosen.
  var newName: String?
  /// For a setting that has been tried.
  var effect: Effect?
  /// What lets the shell decode on a system that is too old for the remedy to be needless.
  var stopgap: DecodingSettings?

  func hint(after meaning: Cause.Meaning, for audience: Audience) -> String {
    let reason = newName.map { "it seems to have been renamed to \($0.quoted)" } ?? meaning.reason
    let start = reason.map { $0 + "; " } ?? ""
    switch remedy {
    case .read(let reading): return start + reading.words(subject: subject, isHandWritten: isHandWritten)
    case .addCases, .addTag, .guardContainer, .conformKeyType: return start + remedy.summary
    case .setStrategy(let settings):
      guard let effect else { return "\(meaning.wholeHint): \(settings.spelling(for: audience))" }
      let otherwise = meaning.isLastResort ? "" : "; or \(meaning.wholeHint)"
      return "\(settings.spelling(for: audience)) (tried: \(effect.words))" + otherwise
    // Each of these is the one way of doing what its cause's own hint says.
    case .readDatesEverywhere, .correctFormatter, .addWrapperOverload, .giveRawType, .decodeEnvelope, .readPositions,
      .switchOnTag, .readProperties, .stepOverElement, .peekOnCopy, .readOwnKey, .encode:
      return meaning.wholeHint
    }
  }

  func notes(for audience: Audience) -> [String] {
    guard let stopgap, audience == .shell else { return [] }
    return ["to go on here, \(stopgap.spelling(for: audience))"]
  }
}

extension DecodingSettings {
  fileprivate func spelling(for audience: Audience) -> String {
    if audience == .shell { return "`\(commands.joined(separator: "; "))`" }
    let lines = swift.lines
    guard let formats = dates, lines.count > 1 else { return "`\(lines.map(\.trimmed).joined())`" }
    let noun = formats.count == 1 ? "format" : "formats"
    return "give `decoder.dateDecodingStrategy` the \(noun) \(formats.map(\.prose).listed())"
  }
}

extension RemedyPlan {
  package init(_ remedy: Remedy, edits: [SwiftEdit]) { self.init(remedy: remedy, edits: edits) }
}
