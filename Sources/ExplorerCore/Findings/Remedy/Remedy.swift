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
  /// An enum is to choose its case by the value of this key.
  case switchOnTag(key: String)
  /// A hand-written switch on a tag is to know one more.
  case addTag(String)
  /// The nested container under this key is to be opened only if it has a value.
  case guardContainer(key: String)
  /// A `RawRepresentable` struct is to be read from its properties too.
  case readProperties
  case stepOverElement
  case peekOnCopy
  /// A property is read with another's key, and is to be read with this case.
  case readOwnKey(String)
  case encode(EncodingRemedy)

  package var changesType: Bool {
    if case .read(let reading) = self { reading.changesType } else { false }
  }

  /// Whether a value in the form that is declared now would no longer be read.
  package var givesUpDeclaredForm: Bool {
    if case .read(let reading) = self { reading.changes.contains(where: \.isDeclaredFormUnseen) } else { false }
  }

  /// The `DateFormatter` patterns that it reads with.
  package var datePatterns: [String] {
    switch self {
    case .setStrategy(let settings): settings.dates?.compactMap(\.pattern) ?? []
    case .read(let reading):
      reading.changes.flatMap(\.forms).compactMap { if case .dateText(let format) = $0 { format.pattern } else { nil } }
    default: []
    }
  }

  /// Whether it changes the decoder, and no model.
  var isSetting: Bool {
    switch self {
    case .setStrategy, .readDatesEverywhere: true
    default: false
    }
  }

  /// Scripts depend on these.
  package var name: String {
    switch self {
    case .read(let reading): reading.name
    case .addCases, .addTag: "add-case"
    case .switchOnTag: "switch-on-tag"
    case .guardContainer: "guard-container"
    case .readProperties: "accept-also"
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
    case .encode(let remedy): remedy.name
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
  /// Whether the type inherits its `init(from:)`, so that a new one must call that.
  package var callsSuper: Bool = false
  package var changes: [ValueChange] = []
  package var dropsBadElements: Bool = false

  var changesType: Bool { changes.contains { $0.newType != nil } }

  var name: String {
    let forms = changes.flatMap(\.forms)
    if dropsBadElements { return "drop-bad-elements" }
    if newKey != nil { return "map-key" }
    if !otherPlaces.isEmpty { return "read-elsewhere" }
    if isRevived { return "decode-property" }
    if changesType { return "change-type" }
    if forms.contains(.loneElement) { return "one-or-many" }
    if forms.contains(where: { $0.isDocument }) { return "json-in-string" }
    if !forms.isEmpty { return "accept-also" }
    if changes.contains(where: { !$0.blanks.isEmpty }) { return "blank-as-nil" }
    return defaultValue == nil && changes.allSatisfy { $0.substitute == nil } ? "make-optional" : "use-default"
  }

  /// Whether a declaration cannot say it, so that `init(from:)` must.
  package var needsCode: Bool {
    !otherPlaces.isEmpty || defaultValue != nil || dropsBadElements || callsSuper
      || changes.contains(where: \.needsCode)
  }

  /// The change of the property's own value, and not of its elements.
  package var outerChange: ValueChange? { changes.first { $0.depth == 0 } }

  /// The Swift for the value when there is none.
  package var fallback: String? { defaultValue ?? outerChange?.substitute }

  /// Whether the enum of keys changes, which encoding goes by too.
  package var changesKeys: Bool { newKey != nil || isRevived }

  /// The keys that are read and were not before.
  package var newKeys: [String] { [newKey].compactMap { $0 } + otherPlaces.compactMap(\.first) }
  package var readsOwnObject: Bool { otherPlaces.contains([]) }
}

/// What is to change for a property's value, or for the elements at some depth in it.
package struct ValueChange: Codable, Hashable, Sendable {
  package var depth: Int
  package var newType: SwiftType?
  /// The structs that `newType` names and the model does not have.
  package var newStructs: [NewStruct] = []
  /// Whether no value has the form that is declared now.
  package var isDeclaredFormUnseen: Bool = false
  package var makesOptional: Bool = false
  /// Whether only the call has to change for that, since what takes its result takes nil already.
  var takesNilAlready: Bool = false
  package var forms: [ValueForm] = []
  /// Whether the decoder's own strategy refuses the numbers that are converted to dates, and may read others.
  var mayReadOtherNumbers: Bool = false
  package var blanks: [Blank] = []
  /// Whether `[]` or `{}` stands for an empty collection, and not for nil.
  var areBlanksEmpty: Bool = false

  /// The Swift that stands for null, a blank and an absent key, where the type cannot become optional.
  var substitute: String?

  package init(depth: Int, newType: SwiftType? = nil) {
    self.depth = depth
    self.newType = newType
  }

  package var needsCode: Bool { !forms.isEmpty || !blanks.isEmpty || substitute != nil }
}

/// A way of writing a value that its type does not read, and that can be converted.
package enum ValueForm: Codable, Hashable, Sendable {
  case quotedNumber(isPadded: Bool)
  case boolAsNumber
  /// The one form that loses something: it is rounded.
  case fraction
  case integerAsText, decimalAsText, boolAsText
  case numberAsBool
  case wordAsBool([String: Bool])
  case dateText(DateFormat)
  case dateNumber(DateFormat, isQuoted: Bool)
  case timestamp(key: String, format: DateFormat, nanosecondsKey: String?)
  case base64URL, base64WithBreaks, dataURL
  case uuidWithoutHyphens
  case loneElement, keyedByIndex, keyedByName
  /// The second decoder is given the strategies of the first.
  case jsonText(DecodingSettings)
  case wrapped(key: String)
  // Only a property list needs these.
  case urlText, base64Text, doubleAsDecimal
  case documentInData(EmbeddedKind)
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

  package let name: String
  let fields: [Field]
  /// Whether it is an enum with a case for each field, of which the first that decodes is taken.
  package var isChoice: Bool = false

  package var fieldNames: [String] { fields.map(\.name) }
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
  /// A case that is to have another raw value.
  var correction: Case?
  /// The raw value that it takes the place of.
  package var correctedRawValue: String?
  /// Whether there are too many new values to give each a case.
  var hasTooManyValues: Bool = false
  var takenRawValues: Set<String> = []
  /// The case for values yet to come.
  var fallback: String?
  var newFallback: Case?

  package var changesRawValue: Bool { correction != nil }
  package var takesAnyValue: Bool { fallback != nil }
  /// As Swift literals.
  package var newRawValues: [String] { newCases.map(\.rawValue) }
}

extension ValueForm {
  fileprivate var isDocument: Bool {
    switch self {
    case .jsonText, .documentInData: true
    default: false
    }
  }
}
