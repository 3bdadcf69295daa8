/// A method of keyed containers that carries out a `Reading`, so that any number of properties can share it.
package struct NewHelper: Hashable, Sendable {
  /// What tells it from another method of its name, as in `decodeOneOrMany2`.
  package var number: Int?
  package let comment: String
  package let givesOptional: Bool
  /// Whether it drops the elements of an array that fail, and otherwise what it converts.
  package let dropsBadElements: Bool
  package private(set) var change: ValueChange
  /// The type that it reads, in which `T` is generic.
  private let shape: SwiftType
  private let constraints: [String]
  /// The forms that it reads, as `Number` and `String`.
  private let nouns: [String]

  /// Nil where the reading has to know more than a container and a key.
  package init?(for reading: Reading, as type: SwiftType) {
    var change = reading.outerChange ?? ValueChange(depth: 0)
    let converts = !change.forms.isEmpty || !change.blanks.isEmpty
    guard converts || reading.dropsBadElements, reading.otherPlaces.isEmpty,
      !reading.changes.contains(where: { $0.depth > 0 && $0.needsCode })
    else { return nil }
    let traits = change.forms.compactMap(\.trait)
    guard traits.count == change.forms.count, let shape = Self.shape(of: type.unwrapped, traits, change) else {
      return nil
    }
    self.shape = shape
    constraints = (["Decodable"] + traits.compactMap(\.constraint)).uniqued()
    givesOptional = type.isOptional || reading.fallback != nil
    dropsBadElements = reading.dropsBadElements
    // Only what its code depends on is kept, so that two helpers are equal when their code is.
    (change.newType, change.newStructs, change.substitute) = (nil, [], nil)
    (change.makesOptional, change.takesNilAlready, change.isDeclaredFormUnseen) = (false, false, false)
    self.change = change
    let alternatives =
      traits.map(\.alternative) + change.blanks.map(\.name)
    nouns = dropsBadElements ? ["GoodElements"] : [traits.first?.noun ?? "Value"] + alternatives.uniqued()
    comment = dropsBadElements ? "Drops the elements that fail to decode." : Self.comment(on: change)
  }

  package var name: String { "decode" + stem(of: nouns) }

  private func stem(of nouns: [String]) -> String {
    nouns.joined(separator: "Or") + (givesOptional ? "IfPresent" : "") + (number.map(String.init) ?? "")
  }

  /// One helper that does the work of both, if that takes no more branches than either has.
  package func joined(with other: NewHelper) -> NewHelper? {
    var (joint, alike) = (self, other)
    joint.change.forms = FormFinder.merged(change.forms + other.change.forms)
    alike.change.forms = joint.change.forms
    return joint == alike && joint.change.forms.count == change.forms.count ? joint : nil
  }

  private static func shape(of type: SwiftType, _ traits: [ValueForm.Trait], _ change: ValueChange) -> SwiftType? {
    if let concrete = traits.lazy.compactMap(\.concreteType).first { return .named(concrete) }
    let needsCollection = change.areBlanksEmpty || traits.contains { ["One", "Array"].contains($0.noun) }
    switch type {
    case .named("Decimal"): return type
    case .array: return .array(.named("T"))
    case .dictionary(.named("String"), _): return .dictionary(key: .named("String"), .named("T"))
    default: return needsCollection ? nil : .named("T")
    }
  }

  private static func comment(on change: ValueChange) -> String {
    let forms = change.forms.map(\.noun).uniqued().listed()
    let blanks = change.blanks.map(\.spelling).listed()
    let sentences = [
      forms.isEmpty ? nil : "Accepts \(forms) too.",
      blanks.isEmpty ? nil : "Reads \(blanks) as \(change.areBlanksEmpty ? "empty" : "nil").",
    ]
    return sentences.compactMap { $0 }.joined(separator: " ")
  }

  /// The same code, which a `nonisolated` type can call though its module is on the main actor by default.
  package func code(isNonisolated: Bool) -> (method: [String], support: [String]) {
    let (method, support) = code
    guard isNonisolated else { return (method, support) }
    return (["nonisolated " + method[0]] + method.dropFirst(), support.map { "nonisolated " + $0 })
  }

  /// The method, and the private declarations that it needs outside the extension.
  package var code: (method: [String], support: [String]) {
    // The type that holds a timestamp gets that word at its end.
    var writer = ReadWriter(container: "", key: "key", stem: stem(of: nouns.filter { $0 != "Timestamp" }))
    let result = givesOptional ? shape.asOptional : shape
    let isGeneric = (shape.element ?? shape) == .named("T")
    let signature = "(_ type: \(shape).Type, forKey key: Key) throws -> \(result)"
    let header: [String] =
      if !isGeneric {
        ["func \(name)\(signature) {"]
      } else if constraints.count == 1 {
        ["func \(name)<T: Decodable>\(signature) {"]
      } else {
        ["func \(name)<T>\(signature)", "where T: \(constraints.joined(separator: " & ")) {"]
      }
    guard dropsBadElements else {
      let body = writer.body(for: Reading(changes: [change]), as: result)
      return (header + body.indented + ["}"], writer.helpers)
    }
    let box = writer.stem + "Box"
    let boxes = SwiftType.array(.named("\(box)<T>"))
    let read = writer.plainCall(givesOptional ? boxes.asOptional : boxes) + (givesOptional ? "?" : "")
    let initializer = ["value = try? decoder.singleValueContainer().decode(T.self)"].braced(
      after: "init(from decoder: any Decoder) throws")
    let declaration = (["let value: T?", ""] + initializer).braced(
      after: "private struct \(box)<T: Decodable>: Decodable")
    return (header + ["  try \(read).compactMap { $0.value }", "}"], [declaration.code])
  }
}

extension ValueForm {
  /// What a form gives to its helper's name and signature.
  fileprivate struct Trait {
    let noun: String
    let alternative: String
    var concreteType: String?
    var constraint: String?

    init(_ noun: String, or alternative: String, where constraint: String? = nil) {
      self.noun = noun
      self.alternative = alternative
      self.constraint = constraint
      concreteType = ["String", "Bool", "Date", "Data", "UUID", "URL", "Decimal"].contains(noun) ? noun : nil
    }
  }

  fileprivate var trait: Trait? {
    switch self {
    case .quotedNumber: Trait("Number", or: "String", where: "LosslessStringConvertible")
    case .boolAsNumber: Trait("Number", or: "Bool", where: "ExpressibleByIntegerLiteral")
    case .fraction: Trait("Integer", or: "Fraction", where: "BinaryInteger")
    case .integerAsText, .decimalAsText: Trait("String", or: "Number")
    case .boolAsText: Trait("String", or: "Bool")
    case .numberAsBool: Trait("Bool", or: "Number")
    case .wordAsBool: Trait("Bool", or: "String")
    case .dateText: Trait("Date", or: "String")
    case .dateNumber: Trait("Date", or: "Number")
    case .timestamp: Trait("Date", or: "Timestamp")
    case .base64URL, .base64WithBreaks, .dataURL: Trait("Data", or: "LooseBase64")
    case .uuidWithoutHyphens: Trait("UUID", or: "Hex")
    case .loneElement: Trait("One", or: "Many")
    case .keyedByIndex, .keyedByName: Trait("Array", or: "Object")
    case .jsonText: Trait("Value", or: "JSONString")
    case .urlText: Trait("URL", or: "String")
    case .base64Text: Trait("Data", or: "Base64")
    case .doubleAsDecimal: Trait("Decimal", or: "Double")
    case .documentInData: Trait("Value", or: "Data")
    case .wrapped: nil
    }
  }
}

extension Blank {
  fileprivate var name: String {
    switch self {
    case .text(let text): text.isEmpty ? "EmptyString" : "Placeholder"
    case .falseValue: "False"
    case .emptyArray: "EmptyArray"
    case .emptyObject: "EmptyObject"
    }
  }
}
