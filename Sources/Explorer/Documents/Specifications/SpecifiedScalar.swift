import ExplorerCore
import Foundation

/// Values for a string or a number, within the bounds that a specification sets.
struct SpecifiedScalar {
  private static let textsByFormat: [String: [String]] = [
    "date-time": [
      PlausibleValue.dateText, "2024-01-15T09:30:00.000Z", "2024-01-15T09:30:00+00:00", "2024-01-15T09:30:00.000+00:00",
      "2024-01-15T09:30:00.000000Z",
    ],
    "date": ["2024-01-15"], "time": ["09:30:00Z"], "duration": ["PT5M"], "uuid": [PlausibleValue.uuid.lowercased()],
    "uri": [PlausibleValue.url], "url": [PlausibleValue.url], "uri-reference": [PlausibleValue.url],
    "iri": [PlausibleValue.url], "email": [PlausibleValue.email], "hostname": ["example.com"], "ipv4": ["192.0.2.1"],
    "ipv6": ["2001:db8::1"], "byte": [PlausibleValue.data.base64EncodedString()], "int32": ["1001"], "int64": ["1001"],
    "decimal": ["9.75"],
  ]
  /// A `Double` holds every integer below this.
  private static let exactLimit: Double = 0x1p53
  /// No string is padded beyond this.
  private static let lengthLimit: Double = 10_000

  /// The usual one comes first.
  private(set) var values: [JSONTree] = []
  /// For an integer, the ends that are stated, which a narrow type may not hold.
  private(set) var extremes: [JSONTree] = []
  /// Set if no value was found that it allows.
  private(set) var unmet: SpecNode?
  /// Whether the format says all that there is to say of the value.
  private(set) var isWhollyStated: Bool = false

  private let schemas: Conjunction

  /// Whether the bounds allow one of an enum's values.
  static func allows(_ value: JSONTree, in schemas: Conjunction) -> Bool {
    let scalar = SpecifiedScalar(within: schemas)
    if case .number(let text) = value { return Double(text).map(scalar.fits) ?? true }
    return value.string.map { scalar.hasFittingLength($0) } ?? true
  }

  private init(within schemas: Conjunction) { self.schemas = schemas }

  init(_ type: String, under key: String, of schemas: Conjunction) {
    self.schemas = schemas
    let examples =
      (schemas.values("example") + schemas.values("examples").flatMap(\.elements) + schemas.values("default"))
    let plausible = PlausibleValue(for: key)
    let (all, fitting, bounds): ([JSONTree], [JSONTree], [String])
    if type == "string" {
      let texts = texts(like: plausible.text, examples: examples.compactMap(\.string))
      all = texts.map(JSONTree.string)
      fitting = fittingTexts(among: texts).map(JSONTree.string)
      bounds = ["pattern", "minLength", "maxLength"]
    } else {
      let usual = type == "integer" ? Double(plausible.integer) : Double(plausible.fraction) ?? 0
      let numbers = numbers(near: usual).filter { $0.isFinite && (type == "number" || $0 == $0.rounded()) }
      all = numbers.map(Self.tree(of:))
      fitting = numbers.filter { fits($0) && abs($0) < Self.exactLimit }.prefix(1).map(Self.tree(of:))
      let wide: [Double] = schemas.values("format").first?.string == "int64" ? [5_000_000_000] : []
      let ends = (limits("minimum") + limits("maximum") + wide).filter {
        fits($0) && $0 == $0.rounded() && abs($0) < Self.exactLimit
      }
      if type == "integer" { extremes = ends.map(Self.tree(of:)) }
      bounds = ["multipleOf", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]
    }
    values = fitting.isEmpty ? [all[0]] : fitting.uniqued()
    unmet = fitting.isEmpty ? bounds.flatMap(schemas.values).first : nil
  }

  private func limits(_ keyword: String) -> [Double] { schemas.values(keyword).compactMap(\.number) }

  // MARK: Strings

  private mutating func texts(like plausible: String, examples: [String]) -> [String] {
    let format = schemas.values("format").first?.string
    if let texts = format.flatMap({ Self.textsByFormat[$0] }) {
      isWhollyStated = format == "date" || format == "date-time"
      return texts + (isWhollyStated ? [] : examples)
    }
    // Digits would suggest that it always holds a number.
    let usual = Double(plausible) == nil ? plausible : "a" + plausible
    let least = Int(max(0, min(limits("minLength").max() ?? 0, Self.lengthLimit)))
    let most = Int(max(0, min(limits("maxLength").min() ?? Self.lengthLimit, Self.lengthLimit)))
    let sized = { (text: String) in
      String((text + String(repeating: text.suffix(1).description, count: max(0, least - text.count))).prefix(most))
    }
    return [sized(usual)] + examples
      + (schemas.has("pattern") ? PlausibleValue.formats + ["A", "a1", "1001"].map(sized) : [])
  }

  private func fittingTexts(among texts: [String]) -> [String] {
    let patterns = schemas.values("pattern").compactMap(\.string)
    return texts.filter { text in hasFittingLength(text) && patterns.allSatisfy(text.fits(pattern:)) }
  }

  private func hasFittingLength(_ text: String) -> Bool {
    let length = Double(text.unicodeScalars.count)
    return limits("minLength").allSatisfy { length >= $0 } && limits("maxLength").allSatisfy { length <= $0 }
  }

  // MARK: Numbers

  private func numbers(near usual: Double) -> [Double] {
    let low = (limits("minimum") + limits("exclusiveMinimum")).max()
    let high = (limits("maximum") + limits("exclusiveMaximum")).min()
    let step = limits("multipleOf").first ?? 1
    let ends = [low, high].compactMap { $0 }
    let inner = ends.count == 2 ? [(ends[0] + ends[1]) / 2] : []
    let multiples = ([usual] + ends).flatMap { near in [0, 1, -1, 2, -2].map { ((near / step).rounded() + $0) * step } }
    let beside: [Double] = ends.flatMap { end -> [Double] in [end + 0.5, end - 0.5] }
    return Array([[usual], beside, inner, multiples, ends].joined())
  }

  private func fits(_ number: Double) -> Bool {
    // Older versions make a bound exclusive with a flag beside it.
    let flagged = { (bound: String, flag: String) in
      schemas.parts.filter { $0[flag]?.isTrue == true }.compactMap { $0[bound]?.number }
    }
    return limits("minimum").allSatisfy { number >= $0 } && limits("maximum").allSatisfy { number <= $0 }
      && (limits("exclusiveMinimum") + flagged("minimum", "exclusiveMinimum")).allSatisfy { number > $0 }
      && (limits("exclusiveMaximum") + flagged("maximum", "exclusiveMaximum")).allSatisfy { number < $0 }
      && limits("multipleOf").allSatisfy { (number / $0).rounded() == number / $0 }
  }

  private static func tree(of number: Double) -> JSONTree {
    .number(Int64(exactly: number).map(String.init) ?? number.description)
  }
}

extension String {
  /// A pattern that takes long to decide, or cannot be read, does not fit.
  func fits(pattern: String) -> Bool {
    var (isFound, reportCount) = (false, 0)
    let expression = try? NSRegularExpression(pattern: pattern)
    expression?.enumerateMatches(in: self, options: .reportProgress, range: NSRange(location: 0, length: utf16.count)) {
      match, _, stop in
      isFound = match != nil
      reportCount += 1
      if isFound || reportCount > 20 { stop.pointee = true }
    }
    return isFound
  }
}
