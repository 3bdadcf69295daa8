import ExplorerCore
import ExplorerDocuments
import Foundation

/// One of Foundation's encoders, which writes every byte that `encode` shows.
enum FoundationEncoder {
  case json(JSONEncoder)
  case propertyList(PropertyListEncoder)

  init?(_ made: Any?) {
    guard let encoder = (made as? JSONEncoder).map(Self.json) ?? (made as? PropertyListEncoder).map(Self.propertyList)
    else { return nil }
    self = encoder
  }

  init(_ source: EncodeTask.Encoder, beside decoding: DecodingOptions, in runner: JobRunner, notes: inout [String])
    throws
  {
    switch source {
    case .derived: self.init(undoing: decoding, notes: &notes)
    case .plain(let kind): self.init(plain: kind)
    case .xml: self = .xml
    case .expression(let text):
      guard let encoder = FoundationEncoder(try runner.evaluate(text)) else {
        throw RequestError("`\(text.abridged(to: 80))` does not give an encoder")
      }
      self = encoder
    }
  }

  init(plain kind: CoderKind) {
    self = kind == .propertyListEncoder ? .propertyList(PropertyListEncoder()) : .json(JSONEncoder())
  }

  static var xml: FoundationEncoder {
    let list = PropertyListEncoder()
    list.outputFormat = .xml
    return .propertyList(list)
  }

  init(undoing decoding: DecodingOptions, notes: inout [String]) {
    let encoder = JSONEncoder()
    encoder.take(.keys(decoding.convertsSnakeCase ? .snake : .default))
    encoder.take(.dates(decoding.dateFormats?.first ?? .iso8601))
    if case .deferredToData = decoding.data { encoder.take(.data(.deferred)) }
    if case .convertFromString(let positive, let negative, let notANumber) = decoding.floats {
      encoder.take(.floats([positive, negative, notANumber]))
    }
    if decoding.dateFormats == nil {
      notes.append("a custom date strategy has no inverse, so dates are written in ISO 8601")
    }
    if !decoding.usesDefaultKeys, !decoding.convertsSnakeCase {
      notes.append("a custom key strategy has no inverse, so keys are the model's own")
    }
    self = .json(encoder)
  }

  var json: JSONEncoder? {
    if case .json(let encoder) = self { encoder } else { nil }
  }

  var userInfo: [CodingUserInfoKey: Any] {
    switch self {
    case .json(let encoder): encoder.userInfo
    case .propertyList(let encoder): encoder.userInfo
    }
  }

  func encode(_ value: some Encodable) throws -> Data {
    switch self {
    case .json(let encoder): try encoder.encode(value)
    case .propertyList(let encoder): try encoder.encode(value)
    }
  }

  /// The encoder may be a shared one, so its formatting is put back afterwards.
  func encode(_ value: some Encodable, with options: EncodingOptions, keepsFormatting: Bool) throws -> Data {
    guard let json else { return try encode(value) }
    let own = json.outputFormatting
    defer { json.outputFormatting = own }
    if !keepsFormatting { json.outputFormatting = [] }
    if options.isPretty { json.outputFormatting.insert(.prettyPrinted) }
    if options.sortsKeys { json.outputFormatting.insert(.sortedKeys) }
    if options.hasPlainSlashes { json.outputFormatting.insert(.withoutEscapingSlashes) }
    return try json.encode(value)
  }

  /// Another encoder that differs in one strategy. Nil for a property list, which has none.
  func taking(_ strategy: EncoderStrategy) -> FoundationEncoder? {
    guard let json else { return nil }
    let copy = JSONEncoder()
    copy.keyEncodingStrategy = json.keyEncodingStrategy
    copy.dateEncodingStrategy = json.dateEncodingStrategy
    copy.dataEncodingStrategy = json.dataEncodingStrategy
    copy.nonConformingFloatEncodingStrategy = json.nonConformingFloatEncodingStrategy
    copy.userInfo = json.userInfo
    copy.take(strategy)
    return .json(copy)
  }

  /// The key that is written for a model's. `codingPath` ends with that.
  func writtenKey(at codingPath: [any CodingKey]) -> String {
    let own = codingPath.last?.stringValue ?? ""
    switch json?.keyEncodingStrategy {
    case .custom(let convert)?: return convert(codingPath).stringValue
    case .convertToSnakeCase?:
      // Its rules differ from those for decoding, so Foundation is asked.
      let written = try? JSONDecoder().decode([String: Bool].self, from: encode(LoneKey(key: AnyKey(own))))
      return written?.keys.first ?? own
    default: return own
    }
  }

  private struct LoneKey: Encodable {
    let key: AnyKey

    func encode(to encoder: any Encoder) throws {
      var container = encoder.container(keyedBy: AnyKey.self)
      try container.encode(true, forKey: key)
    }
  }
}

extension JSONEncoder {
  /// Does what the strategy's Swift does.
  fileprivate func take(_ strategy: EncoderStrategy) {
    switch strategy {
    case .keys(let keys): keyEncodingStrategy = keys == .snake ? .convertToSnakeCase : .useDefaultKeys
    case .data(let format): dataEncodingStrategy = format == .base64 ? .base64 : .deferredToData
    case .floats(let names):
      nonConformingFloatEncodingStrategy = .convertToString(
        positiveInfinity: names[0], negativeInfinity: names[1], nan: names[2])
    case .dates(.deferred): dateEncodingStrategy = .deferredToDate
    case .dates(.iso8601): dateEncodingStrategy = .iso8601
    case .dates(.seconds): dateEncodingStrategy = .secondsSince1970
    case .dates(.milliseconds): dateEncodingStrategy = .millisecondsSince1970
    case .dates(.pattern(let pattern)): dateEncodingStrategy = .formatted(.posix(pattern))
    case .fractionalDates:
      dateEncodingStrategy = .custom { date, inner in
        try Date.ISO8601FormatStyle(includingFractionalSeconds: true).format(date + 0.0005).encode(to: inner)
      }
    }
  }
}

extension Document {
  /// What an encoder has written.
  static func encoded(_ data: Data, activity: Activity) throws -> Document {
    try LoadedDocument(ByteBuffer(data), name: "", activity: activity).document
  }
}
