import Foundation

/// Says in what other form than its type's own a value is written, if in any that can be converted.
struct FormFinder {
  let evidence: Evidence
  /// Whether a fraction counts as a form of a whole number.
  var roundsFractions: Bool = false
  private var document: Document { evidence.document }

  func form(of node: Node, for type: TypeRecord) -> ValueForm? {
    document.isPropertyList ? formInPropertyList(of: node, for: type) : formInJSON(of: node, for: type)
  }

  /// Its dates and data are no strings, and its decoder reads no `Decimal` from a number.
  private func formInPropertyList(of node: Node, for type: TypeRecord) -> ValueForm? {
    guard document.native(at: node) == nil else {
      return type.reading == .initializer ? document.documentKind(inDataAt: node).map(ValueForm.documentInData) : nil
    }
    let text = document.string(at: node)
    switch type.reading {
    case .url where text.flatMap(URL.init(string:)) != nil && text?.saysNoValue == false: return .urlText
    case .data where text.flatMap { Data(base64Encoded: $0) } != nil: return .base64Text
    case .decimal where document.kind(of: node) == .number: return .doubleAsDecimal
    default:
      let form = formInJSON(of: node, for: type)
      return form == .decimalAsText ? nil : form
    }
  }

  private func formInJSON(of node: Node, for type: TypeRecord) -> ValueForm? {
    let kind = document.kind(of: node)
    let text = document.string(at: node)
    if type.integerType != nil, roundsFractions, let number = document.double(at: node) {
      return number == number.rounded() ? nil : .fraction
    }
    if type.isNumber { return kind == .bool ? .boolAsNumber : text.flatMap { Self.quotedNumber($0, for: type) } }
    switch type.reading {
    case .string:
      if kind == .bool { return .boolAsText }
      guard let number = document.number(at: node) else { return nil }
      if number.form == .integer, number.integer(Int.self) != nil { return .integerAsText }
      return number.significand.digits.count <= 38 && number.decimal != nil ? .decimalAsText : nil
    case .bool:
      if kind == .number { return ["0", "1"].contains(document.tokenText(at: node)) ? .numberAsBool : nil }
      return text.flatMap(Self.wordAsBool)
    case .date: return dateForm(of: node)
    case .data: return text.flatMap(Self.dataForm)
    case .url: return nil
    default:
      if type.type == UUID.self { return text.map(Self.isRespellableUUID) == true ? .uuidWithoutHyphens : nil }
      return structuralForm(of: node, for: type)
    }
  }

  private static func quotedNumber(_ text: String, for type: TypeRecord) -> ValueForm? {
    func parses<Integer: FixedWidthInteger>(_: Integer.Type) -> Bool { Integer(text.trimmed) != nil }
    // A number would lose the zeros of a postcode.
    guard !(text.hasPrefix("0") && text.dropFirst().first?.isNumber == true) else { return nil }
    let isDecimal = Double(text.trimmed)?.isFinite == true && !text.lowercased().contains("x")
    guard type.integerType.map({ parses($0) }) ?? isDecimal else { return nil }
    return .quotedNumber(isPadded: text != text.trimmed)
  }

  private static let truthWords: [(yes: String, no: String)] = [
    ("1", "0"), ("true", "false"), ("yes", "no"), ("y", "n"), ("on", "off"),
  ]

  static func wordAsBool(_ text: String) -> ValueForm? {
    truthWords.first { [$0.yes, $0.no].contains(text.lowercased()) }.map { .wordAsBool([$0.yes: true, $0.no: false]) }
  }

  static func dataForm(of text: String) -> ValueForm? {
    let standard = text.replacing("-", with: "+").replacing("_", with: "/")
    let padding = String(repeating: "=", count: (4 - standard.utf8.count % 4) % 4)
    if Data(base64Encoded: standard + padding) != nil { return .base64URL }
    if text.contains(where: \.isNewline), Data(base64Encoded: text.filter { !$0.isWhitespace }) != nil {
      return .base64WithBreaks
    }
    let content = text.components(separatedBy: ";base64,").dropFirst().first
    return content.flatMap { Data(base64Encoded: $0) } == nil ? nil : .dataURL
  }

  static func isRespellableUUID(_ text: String) -> Bool { text.count <= 45 && text.count(where: \.isHexDigit) == 32 }

  func dateForm(of node: Node) -> ValueForm? {
    if document.kind(of: node) == .object { return timestampForm(of: node) }
    guard let text = document.string(at: node) else {
      return evidence.dateFormat(fitting: node).map { .dateNumber($0, isQuoted: false) }
    }
    if let format = evidence.dateFormat(fitting: node) { return .dateText(format) }
    return Double(text).flatMap(Plausibility.likelyFormat).map { .dateNumber($0, isQuoted: true) }
  }

  /// Firestore, Protocol Buffers, Rust, Java and MongoDB each write a moment as such an object.
  private func timestampForm(of object: Node) -> ValueForm? {
    guard document.count(of: object) <= 4 else { return nil }
    let numbers = document.members(of: object).filter { document.kind(of: $0.value) == .number }.map { member in
      let key = document.text(at: member.key)
      return (
        key: evidence.session.spelledForModels(key), word: KeyName(bare: key), value: member.value
      )
    }
    let named = { (words: Set<KeyName>) in Array(numbers).first { words.contains($0.word) } }
    let nanoseconds = named(["nanoseconds", "nanos", "nano", "nanossinceepoch", "nsec"])
    if let seconds = named(["seconds", "secs", "sec", "secssinceepoch", "epochsecond", "epochseconds"]) {
      // A duration has seconds too.
      guard nanoseconds != nil || document.double(at: seconds.value).flatMap(Plausibility.likelyFormat) == .seconds
      else { return nil }
      return .timestamp(key: seconds.key, format: .seconds, nanosecondsKey: nanoseconds?.key)
    }
    guard let time = named(["date", "millis", "milliseconds", "epoch", "timestamp", "time", "unix"]),
      let format = document.double(at: time.value).flatMap(Plausibility.likelyFormat)
    else { return nil }
    return .timestamp(key: time.key, format: format, nanosecondsKey: nil)
  }

  /// Nil if the keys are converted in a way that we cannot copy, since optional properties would then be lost in silence.
  private var innerSettings: DecodingSettings? {
    let options = evidence.session.options
    guard options.usesDefaultKeys || options.convertsSnakeCase else { return nil }
    let dates = options.dateFormats == [.deferred] ? nil : options.dateFormats
    return DecodingSettings(keys: options.convertsSnakeCase ? .snake : nil, dates: dates)
  }

  private func structuralForm(of node: Node, for type: TypeRecord) -> ValueForm? {
    if document.string(at: node)?.holdsJSONContainer == true { return innerSettings.map(ValueForm.jsonText) }
    let element = (type.type as? any ListType.Type)?.elementType
    guard document.kind(of: node) == .object else {
      return element.map { evidence.guesses.decodes($0, at: node) } == true ? .loneElement : nil
    }
    let members = Array(document.members(of: node).prefix(50))
    if let element {
      if members.allSatisfy({ Int(document.text(at: $0.key)) != nil }) { return .keyedByIndex }
      if evidence.guesses.resembles(element, at: node) { return .loneElement }
    }
    if let holder = members.first(where: {
      document.isContainer($0.value) && evidence.guesses.resembles(type.type, at: $0.value)
    }) {
      return .wrapped(key: evidence.session.spelledForModels(document.text(at: holder.key)))
    }
    return element.map { element in members.allSatisfy { evidence.guesses.resembles(element, at: $0.value) } } == true
      ? .keyedByName : nil
  }

  /// Makes one form of those that a single branch can read.
  static func merged(_ forms: [ValueForm]) -> [ValueForm] {
    var words: [String: Bool] = [:]
    var merged = forms.uniqued().filter { form in
      guard case .wordAsBool(let more) = form else { return true }
      words.merge(more) { first, _ in first }
      return false
    }
    if merged.contains(.quotedNumber(isPadded: true)) { merged.removeAll { $0 == .quotedNumber(isPadded: false) } }
    if merged.contains(.decimalAsText) { merged.removeAll { $0 == .integerAsText } }
    return merged + (words.isEmpty ? [] : [.wordAsBool(words)])
  }
}
