/// The place of one value, from the root, in the document's own keys.
package struct JSONPath: Hashable, Codable, Sendable, CustomStringConvertible {
  package enum Step: Hashable, Sendable {
    case key(String)
    case index(Int)
  }

  package var steps: [Step] = []

  package init(steps: [Step] = []) {
    self.steps = steps
  }

  package static let root: JSONPath = JSONPath()

  package var parent: JSONPath { JSONPath(steps: steps.dropLast()) }

  package func isWithin(_ outer: JSONPath) -> Bool { steps.starts(with: outer.steps) }

  package func appending(_ step: Step) -> JSONPath { JSONPath(steps: steps + [step]) }

  /// The form that commands accept: `$.results[0]["odd key"]`.
  package var description: String { "$" + steps.map(\.description).joined() }

  /// The RFC 6901 form: `/results/0`.
  package var pointer: String {
    steps.map { step in
      switch step {
      case .index(let index): "/\(index)"
      case .key(let key): "/" + key.unicodeScalars.map { $0 == "~" ? "~0" : $0 == "/" ? "~1" : String($0) }.joined()
      }
    }.joined()
  }

  /// The path with `[*]` for every index.
  package var pattern: PathPattern { PathPattern(steps: steps.map { $0.key == nil ? nil : $0 }) }

  /// Whether a key is made of letters, digits and underscores only, and so needs no quotes.
  package static func isBare(_ key: String) -> Bool {
    !key.isEmpty
      && key.unicodeScalars.allSatisfy { scalar in
        guard !scalar.isASCII else {
          return UInt8(scalar.value).isLetter || UInt8(scalar.value).isDigit || scalar == "_"
        }
        let category = scalar.properties.generalCategory
        return scalar.properties.isAlphabetic || [.decimalNumber, .nonspacingMark, .spacingMark].contains(category)
      }
  }

  /// One key as a command takes it: bare, or in quotes.
  package static func spelling(ofKey key: String) -> String { isBare(key) ? key : key.quoted }
}

extension JSONPath.Step: Codable, CustomStringConvertible {
  package var key: String? {
    if case .key(let key) = self { key } else { nil }
  }

  package var description: String {
    switch self {
    case .index(let index): "[\(index)]"
    case .key(let key): JSONPath.isBare(key) ? ".\(key)" : "[\(key.quoted)]"
    }
  }

  package init(from decoder: any Decoder) throws {
    let text = try String(from: decoder)
    self = Int(text).map(Self.index) ?? .key(String(text.unicodeScalars.dropFirst()))
  }

  /// A key is marked with a dot, which tells it from an index without a failed attempt.
  package func encode(to encoder: any Encoder) throws {
    switch self {
    case .index(let index): try String(index).encode(to: encoder)
    case .key(let key): try ".\(key)".encode(to: encoder)
    }
  }
}
