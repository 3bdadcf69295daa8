extension Remedy {
  /// What is done, as a clause.
  package var summary: String {
    switch self {
    case .read(let reading): reading.steps(subject: .alreadyNamed, isHandWritten: false).listedAsSteps
    case .addCases(let addition): addition.words
    case .setStrategy(let settings): settings.summary
    case .readDatesEverywhere: "read dates in a strategy that works on older systems too"
    case .correctFormatter(let pattern): "give the formatter the pattern \(pattern.quoted), in the POSIX locale"
    case .addWrapperOverload: "add an overload that gives the wrapper a value when its key is absent"
    case .giveRawType: "give the enum a raw type"
    case .conformKeyType(let key): "conform \(key) to CodingKeyRepresentable"
    case .decodeEnvelope(let key, _): "decode an envelope with \(key.quoted)"
    case .readPositions: "read the properties from the positions of an array"
    case .switchOnTag(let key): "choose the case by the value of \(key.quoted)"
    case .addTag(let tag): "add a case for the tag \(tag.quoted)"
    case .guardContainer(let key): "open the container under \(key.quoted) only if there is one"
    case .readProperties: "accept an object with its properties too"
    case .stepOverElement: "step over an element that fails"
    case .peekOnCopy: "peek on a copy of the container"
    case .readOwnKey(let name): "read it with its own key, .\(name)"
    case .encode(let remedy): remedy.summary
    }
  }
}

extension DecodingSettings {
  fileprivate var summary: String {
    if let dates { return "read dates as " + dates.map(\.prose).listed("or") }
    return "set " + assignments.map { "\($0.property) to \($0.value.lines.map(\.trimmed).joined())" }.listed()
  }
}

extension [String] {
  fileprivate var listedAsSteps: String {
    guard let last, count > 1 else { return joined() }
    return dropLast().joined(separator: ", ") + ", and " + last
  }
}

extension Reading {
  /// What holds the value, with the words for it.
  enum Subject: String, Codable {
    case property = "the property"
    case value = "the value"
    case element = "the element"
    /// In a summary, which follows the property's name.
    case alreadyNamed = "it"
  }

  /// What to do, as a clause.
  func words(subject: Subject, isHandWritten: Bool) -> String {
    let place = needsCode && !isHandWritten && subject == .property ? "in an init(from:) of your own, " : ""
    return place + steps(subject: subject, isHandWritten: isHandWritten).listedAsSteps
  }

  fileprivate func steps(subject: Subject, isHandWritten: Bool) -> [String] {
    var steps: [String] = []
    if let newKey {
      steps.append("map the key in CodingKeys" + (subject == .alreadyNamed ? " to \(newKey.quoted)" : ""))
    }
    if dropsBadElements { steps.append("drop the elements that fail") }
    if isRevived { steps.append("let \(subject.rawValue) be decoded") }
    steps += otherPlaces.map { path in
      path.isEmpty
        ? "when the key is absent, decode the value from this same object"
        : "when the key is absent, read \(path.joined(separator: ".").quoted)\(path.count > 1 ? " through a nested container" : "")"
    }
    if let defaultValue, defaultValue != outerChange?.substitute {
      steps.append("fall back on \(defaultValue.abridged(to: 30))")
    }
    for change in changes { steps += change.steps(subject: change.depth == 0 ? subject : .element) }
    let loosened = changes.filter { $0.depth == 0 && $0.makesOptional && $0.blanks.isEmpty }
    if loosened.contains(where: { isHandWritten || $0.takesNilAlready }) {
      steps.append("read it with decodeIfPresent")
    }
    return steps
  }
}

extension ValueChange {
  fileprivate func steps(subject: Reading.Subject) -> [String] {
    var steps: [String] = []
    if let newType {
      let isTuple = newStructs.contains { $0.fields.contains { $0.key == nil } }
      let manner =
        newStructs.contains(where: \.isChoice)
        ? ", an enum that takes both forms" : isTuple ? ", read from an unkeyed container" : ""
      let reason =
        isDeclaredFormUnseen && newStructs.isEmpty && subject != .alreadyNamed
        ? ", since no value here has the declared form" : ""
      steps.append("declare \(subject.rawValue) as \(newType)\(manner)\(reason)")
    }
    if !forms.isEmpty { steps.append("accept \(forms.map(\.noun).uniqued().listed()) too") }
    if !blanks.isEmpty {
      steps.append("read \(blanks.map(\.spelling).listed()) as \(areBlanksEmpty ? "empty" : "nil")")
    }
    if let substitute { steps.append("fall back on \(substitute.abridged(to: 30)) where there is no value") }
    if makesOptional, !takesNilAlready {
      steps.append("make \(steps.isEmpty || newType == nil ? subject.rawValue : "it") optional")
    }
    return steps
  }
}

extension ValueForm {
  var noun: String {
    switch self {
    case .quotedNumber: "a number in quotes"
    case .fraction: "a fraction, rounded,"
    case .boolAsNumber, .boolAsText: "a Boolean"
    case .integerAsText, .decimalAsText: "a number"
    case .numberAsBool: "0 or 1"
    case .wordAsBool(let words): words.keys.sorted().map(\.quoted).listed("or")
    case .dateText(let format): "a date as \(format.prose)"
    case .dateNumber(let format, let isQuoted): format.prose + (isQuoted ? " in quotes" : "")
    case .timestamp(_, let format, _): "an object with \(format.prose)"
    case .base64URL: "base64url"
    case .base64WithBreaks: "base64 with line breaks"
    case .dataURL: "a data: URL"
    case .uuidWithoutHyphens: "32 hexadecimal digits in another form"
    case .loneElement: "a lone element"
    case .keyedByIndex: "an object keyed by index"
    case .keyedByName: "a dictionary"
    case .jsonText: "JSON in a string"
    case .wrapped(let key): "an envelope with \(key.quoted)"
    case .urlText: "a string"
    case .base64Text: "base64 in a string"
    case .doubleAsDecimal: "a number"
    case .documentInData(let kind): "data that holds \(kind.rawValue)"
    }
  }
}

extension Blank {
  var spelling: String {
    switch self {
    case .text(let text): text.quoted
    case .falseValue: "false"
    case .emptyArray: "[]"
    case .emptyObject: "{}"
    }
  }
}

extension CaseAddition {
  var words: String {
    var steps: [String] = []
    if !newCases.isEmpty {
      steps.append("add \(newCases.count == 1 ? "a case" : "cases") for \(newCases.map(\.rawValue).listed(limit: 4))")
    }
    if !spellings.isEmpty {
      steps.append("accept \(spellings.map { "\($0.rawValue) as .\($0.name)" }.listed(limit: 4))")
    }
    if let correction { steps.append("give .\(correction.name) the raw value \(correction.rawValue)") }
    if let fallback {
      steps.append(
        "fall back on \(newFallback == nil ? "" : "a new case ")`\(fallback)` for whatever is added next")
    }
    return steps.listedAsSteps
  }
}
