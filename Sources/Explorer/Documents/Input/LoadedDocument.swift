import ExplorerCore
import Foundation

/// A document, and what had to be done to the input to get at it.
package struct LoadedDocument {
  package let document: Document
  /// The size of the input as it arrived.
  package let size: Int
  package let encoding: TextEncoding
  /// Whether it has the byte order mark of UTF-32LE, which `JSONDecoder` takes for that of UTF-16.
  package let hasRefusedMark: Bool
  /// What was taken off or converted, such as "a Markdown code fence". `JSONDecoder` would not have done this.
  package let conversions: [String]
  /// Those of them that were around the JSON.
  package private(set) var wrappings: [Wrapping] = []

  package init(_ input: ByteBuffer, name: String, activity: Activity) throws {
    size = input.count
    if input.has("bplist".utf8, at: 0) {
      let source = SourceText(name: name, buffer: input)
      document = try PropertyListConversion.document(from: input.data(from: 0), in: .binary, source: source, start: 0)
      encoding = .utf8
      hasRefusedMark = false
      conversions = [PropertyList.Format.binary.noun]
    } else {
      encoding = TextEncoding.detect(in: input).encoding
      hasRefusedMark = input.has([0xFF, 0xFE, 0, 0], at: 0)
      var taken: [Wrapping] = []
      let source = try SourceText.transcoded(input, name: name)
      let (document, form) =
        try Self.isYAML(source, activity: activity)
        ? (YAMLConversion.document(from: source, activity: activity), "YAML")
        : Self.unwrapping(source, of: input, noting: &taken, activity: activity)
      wrappings = taken
      self.document = document
      conversions = taken.map(\.name) + [form].compactMap { $0 }
    }
  }

  /// For a text that is meant to be JSON as it stands.
  package init(exactly source: SourceText, activity: Activity) throws {
    do {
      self.init(try Document(source: source, recipe: Document.Recipe(), activity: activity))
    } catch let stop as Indexer.Stop {
      throw SyntaxExplanation(source: source, start: 0, stop: stop).fault
    }
  }

  package init(_ document: Document) {
    self.document = document
    size = document.source.buffer.count
    encoding = .utf8
    hasRefusedMark = false
    let form = document.isSequence ? Self.sequenceName(of: document) : document.recipe.propertyList?.format.noun
    conversions = [form].compactMap { $0 }
  }

  /// JSON is YAML too, and needs no conversion.
  private static func isYAML(_ source: SourceText, activity: Activity) -> Bool {
    guard YAMLConversion.isMeant(for: source) else { return false }
    let json = try? Document(source: source, recipe: Document.Recipe(start: source.firstOffset), activity: activity)
    return json.map { $0.isSequence || $0.irregularities.contains { $0.kind.needsJSON5 } } ?? true
  }

  /// As in a fenced log line with a printed Optional of an escaped string.
  private static let wrappingLimit: Int = 5

  /// Indexes the text, taking off one wrapping after another for as long as it is not JSON. Names what is left, unless
  /// that is one JSON value.
  private static func unwrapping(
    _ whole: SourceText, of input: ByteBuffer, noting taken: inout [Wrapping], activity: Activity
  ) throws
    -> (Document, form: String?)
  {
    var source = whole
    var start = source.firstOffset
    // They would otherwise be read as numbers and values in turn.
    if let frames = SocketFrames.wrapping(in: source.buffer, at: start) {
      (source, start) = try takingOff(frames, from: source, noting: &taken)
    }
    while true {
      let stop: Indexer.Stop
      do {
        let document = try Document(source: source, recipe: Document.Recipe(start: start), activity: activity)
        guard let escaped = printedString(document, inside: taken) else {
          return (document, document.isSequence ? sequenceName(of: document) : nil)
        }
        (source, start) = try takingOff(escaped, from: source, noting: &taken)
        continue
      } catch let error as Indexer.Stop {
        stop = error
      }
      if let format = PropertyList.Format(ofText: source.buffer, at: start, named: source.name) {
        let data = taken.isEmpty ? input.data(from: 0) : source.buffer.data(from: start)
        return (try PropertyListConversion.document(from: data, in: format, source: source, start: start), format.noun)
      }
      guard taken.count < wrappingLimit,
        let wrapping = try Wrapping.around(source, from: start, stoppedAt: stop, activity: activity)
      else {
        throw SyntaxExplanation(source: source, start: start, stop: stop).fault
      }
      (source, start) = try takingOff(wrapping, from: source, noting: &taken)
    }
  }

  /// A string by itself is a document. One that was printed around JSON is not.
  private static func printedString(_ document: Document, inside wrappings: [Wrapping]) -> Wrapping? {
    guard wrappings.last?.holdsPrintedString == true, document.kind(of: document.root) == .string else { return nil }
    return EscapedText(in: document.source.buffer, at: document.offset(of: document.root))?.wrapping
  }

  private static func takingOff(_ wrapping: Wrapping, from source: SourceText, noting taken: inout [Wrapping]) throws
    -> (SourceText, start: Int)
  {
    if let absence = wrapping.absence {
      throw UnreadableText(
        source: source, code: .emptyInput, bytes: wrapping.content.prefix(1), message: absence,
        hint: "print the response's data as a string, or load its URL")
    }
    taken.append(wrapping)
    taken[taken.count - 1].rewritten = nil
    guard let bytes = wrapping.rewritten else {
      source.buffer.truncate(to: wrapping.content.upperBound)
      return (source, wrapping.content.lowerBound)
    }
    let rewritten = SourceText(
      name: source.name, buffer: try ByteBuffer(Data(bytes)), original: wrapping.keepsPlaces ? source.original : nil)
    return (rewritten, wrapping.content.lowerBound)
  }

  private static func sequenceName(of document: Document) -> String {
    let lines = document.children(of: document.root).prefix(2).map {
      document.source.position(at: document.offset(of: $0)).line
    }
    return lines[1] == lines[0] + 1 ? "JSON Lines" : "concatenated documents"
  }
}
