/// Why `PropertyListDecoder` refuses a value, where the reason is its own and not one that JSON has too.
package enum PropertyListCause: Codable, Equatable, Sendable {
  case textForURL, numberForDecimal
  /// A `Date` or a `Data` is asked for, and the value is in a form that only a strategy could read.
  case noStrategy(for: String)
  /// The value is a date or data, and another type is asked for.
  case native(String)
  case documentInData
  case inexactFloat
  case damaged, reference

  func meaning(for audience: Audience) -> Cause.Meaning {
    let reading = { (reason: String, hint: String) in
      Cause.Meaning(code: .propertyListForm, reason: reason, hint: hint, need: .value)
    }
    switch self {
    case .textForURL:
      return reading(
        "PropertyListDecoder reads a URL only from a dictionary with the key \"relative\"",
        "decode a String and convert it")
    case .numberForDecimal:
      return reading(
        "PropertyListDecoder reads a Decimal only from a dictionary of its parts", "decode a Double and convert it")
    case .noStrategy(let type):
      return reading(
        "PropertyListDecoder has no strategies, and reads \(type) only from <\(type.lowercased())>",
        "decode what is there, and convert it")
    case .native(let type):
      return reading("in a property list, only \(type) reads this", "declare it as \(type)")
    case .documentInData:
      let command = audience == .shell ? " (`unwrap` shows it)" : ""
      return reading("the data holds a document of its own" + command, "decode Data, and that in a second step")
    case .inexactFloat:
      return reading("a binary property list gives a Float only if no digit is lost", "declare it as Double")
    case .damaged: return .init(code: .syntaxError, hint: "mend the value; `plutil -lint` checks a property list")
    case .reference:
      return .init(code: .propertyListForm, hint: "NSKeyedArchiver wrote this, so read it with NSKeyedUnarchiver")
    }
  }
}
