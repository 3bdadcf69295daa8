import ExplorerCore

/// The Unicode scalars that one place in a pattern accepts.
struct ScalarSet {
  enum Member {
    case range(ClosedRange<Unicode.Scalar>)
    case category(Unicode.GeneralCategory)
    case set(ScalarSet)

    var onlyScalar: Unicode.Scalar? {
      guard case .range(let range) = self, range.lowerBound == range.upperBound else { return nil }
      return range.lowerBound
    }
  }

  var members: [Member]
  var isInverted: Bool = false

  func contains(_ scalar: Unicode.Scalar) -> Bool {
    let isMember = members.contains { member in
      switch member {
      case .range(let range): range.contains(scalar)
      case .category(let category): scalar.properties.generalCategory == category
      case .set(let set): set.contains(scalar)
      }
    }
    return isMember != isInverted
  }
}

extension ScalarSet {
  private static let categories: [String: Unicode.GeneralCategory] = [
    "Lu": .uppercaseLetter, "Ll": .lowercaseLetter, "Lt": .titlecaseLetter, "Lm": .modifierLetter, "Lo": .otherLetter,
    "Mn": .nonspacingMark, "Mc": .spacingMark, "Me": .enclosingMark,
    "Nd": .decimalNumber, "Nl": .letterNumber, "No": .otherNumber,
    "Pc": .connectorPunctuation, "Pd": .dashPunctuation, "Ps": .openPunctuation, "Pe": .closePunctuation,
    "Pi": .initialPunctuation, "Pf": .finalPunctuation, "Po": .otherPunctuation,
    "Zs": .spaceSeparator, "Zl": .lineSeparator, "Zp": .paragraphSeparator,
    "Sm": .mathSymbol, "Sc": .currencySymbol, "Sk": .modifierSymbol, "So": .otherSymbol,
    "Cc": .control, "Cf": .format, "Co": .privateUse, "Cn": .unassigned,
  ]

  /// `Lu` is one category, and `L` all that start so.
  init?(category name: String, isInverted: Bool) {
    let named = Self.categories.filter { !name.isEmpty && $0.key.hasPrefix(name) }
    guard !named.isEmpty else { return nil }
    self.init(members: named.values.map(Member.category), isInverted: isInverted)
  }

  /// `\d`, `\w` and `\s` as JavaScript has them in ASCII, and their opposites in capitals.
  init?(shorthand letter: Unicode.Scalar) {
    let ranges: [ClosedRange<Unicode.Scalar>]
    switch letter {
    case "d", "D": ranges = ["0"..."9"]
    case "w", "W": ranges = ["0"..."9", "a"..."z", "A"..."Z", "_"..."_"]
    case "s", "S": ranges = ["\t"..."\r", " "..." "]
    default: return nil
    }
    self.init(members: ranges.map(Member.range), isInverted: letter.properties.isUppercase)
  }
}
