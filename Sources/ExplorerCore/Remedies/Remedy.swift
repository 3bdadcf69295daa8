/// What to change so that a finding goes away. It says nothing of the prompt, and its words and its Swift follow from it.
package enum Remedy: Codable, Hashable, Sendable {
  /// One property, or the root value, is to be read in another way.
  case read(Reading)
  case addCases(CaseAddition)
  case setStrategy(DecodingSettings)
  /// A `.custom` strategy that reads these formats on older systems too.
  case readDatesEverywhere([DateFormat])
  case correctFormatter(pattern: String)
  case addWrapperOverload
  case giveRawType
  case conformKeyType(String)
  case decodeEnvelope(key: String, payload: String)
  /// A struct is to take its properties from the positions of an array.
  case readPositions
  case stepOverElement
  case peekOnCopy
  /// A property is read with another's key, and is to be read with this case.
  case readOwnKey(String)

  /// Scripts depend on these.
  package var name: String {
    switch self {
    case .read(let reading): reading.name
    case .addCases: "add-case"
    case .setStrategy, .readDatesEverywhere: "set-strategy"
    case .correctFormatter: "correct-formatter"
    case .addWrapperOverload: "add-wrapper-overload"
    case .giveRawType: "give-raw-type"
    case .conformKeyType: "conform-key-type"
    case .decodeEnvelope: "decode-envelope"
    case .readPositions: "read-positions"
    case .stepOverElement: "step-over-element"
    case .peekOnCopy: "peek-on-copy"
    case .readOwnKey: "map-key"
    }
  }
}

/// Everything that is to change in how one property is read.
package struct Reading: Codable, Hashable, Sendable {
  /// The key to ask for in place of the present one.
  var newKey: String?
  /// Where to look when the key is absent: paths of keys from the same object. An empty one is the object itself.
  var otherPlaces: [[String]] = []
  var defaultValue: String?
  /// Whether the property is not decoded at all now, being a constant with a value or having no key.
  var isRevived: Bool = false
  var changes: [ValueChange] = []

  var name: String {
    let forms = changes.flatMap(\.forms)
    if newKey != nil { return "map-key" }
    if !otherPlaces.isEmpty { return "read-elsewhere" }
    if isRevived { return "decode-property" }
    if changes.contains(where: { $0.newType != nil }) { return "change-type" }
    if forms.contains(.loneElement) { return "one-or-many" }
    if forms.contains(.jsonText) { return "json-in-string" }
    if !forms.isEmpty { return "accept-also" }
    if changes.contains(where: { !$0.blanks.isEmpty }) { return "blank-as-nil" }
    return defaultValue == nil ? "make-optional" : "use-default"
  }

  /// Whether a declaration cannot say it, so that `init(from:)` must.
  var needsCode: Bool { !otherPlaces.isEmpty || defaultValue != nil || changes.contains(where: \.needsCode) }
}

/// What is to change for a property's value, or for the elements at some depth in it.
package struct ValueChange: Codable, Hashable, Sendable {
  var depth: Int
  var newType: SwiftType?
  /// The structs that `newType` names and the model does not have.
  var newStructs: [NewStruct] = []
  /// Whether no value has the form that is declared now.
  var isDeclaredFormUnseen: Bool = false
  var makesOptional: Bool = false
  var forms: [ValueForm] = []
  var blanks: [Blank] = []
  /// Whether `[]` or `{}` stands for an empty collection, and not for nil.
  var areBlanksEmpty: Bool = false

  var needsCode: Bool { !forms.isEmpty || !blanks.isEmpty }
}

/// A way of writing a value that its type does not read, and that can be converted without loss.
package enum ValueForm: Codable, Hashable, Sendable {
  case quotedNumber(isPadded: Bool)
  case boolAsNumber
  case integerAsText, decimalAsText, boolAsText
  case numberAsBool
  case wordAsBool([String: Bool])
  case dateText(DateFormat)
  case dateNumber(DateFormat, isQuoted: Bool)
  case timestamp(key: String, format: DateFormat, nanosecondsKey: String?)
  case base64URL, base64WithBreaks, dataURL
  case uuidWithoutHyphens
  case loneElement, keyedByIndex, keyedByName
  case jsonText
  case wrapped(key: String)
}

/// What a server writes for "no value".
package enum Blank: Codable, Hashable, Sendable {
  case text(String)
  case falseValue, emptyArray, emptyObject
}

package struct NewStruct: Codable, Hashable, Sendable {
  struct Field: Codable, Hashable, Sendable {
    let name: String
    /// Nil in a struct that is read from the positions of an array.
    let key: String?
    let type: SwiftType
  }

  let name: String
  let fields: [Field]
}

package struct CaseAddition: Codable, Hashable, Sendable {
  struct Case: Codable, Hashable, Sendable {
    let name: String
    /// As a Swift literal.
    let rawValue: String
  }

  var rawType: String
  var newCases: [Case] = []
  /// Other spellings of cases that there are.
  var spellings: [Case] = []
  /// The case for values yet to come. Nil if the enum has an `init(from:)` of its own.
  var fallback: String?
  var newFallback: Case?
}
