/// How a report's findings came about, which decides whether they are a failure, and whether `faults` and `goto` turn
/// to them.
enum Occasion: Equatable {
  /// Met on the way, as in loading.
  case incidental
  /// Of `decode` or `decodeIfPresent`, with the commands to suggest if they would help.
  case decode(lossyCommand: String?, fixCommand: String?)
  /// Of a decode that another command made, such as `trace`.
  case otherDecode
  /// Of `compat`, which sums them up itself.
  case comparison
  /// Worked out by `why`.
  case pastedError
  /// Shown again by `goto`, under this number.
  case revisited(number: Int)

  /// Whether the findings are what the user asked to see, and so no failure.
  var isResult: Bool {
    switch self {
    case .pastedError, .revisited: true
    case .incidental, .decode, .otherDecode, .comparison: false
    }
  }

  /// Whether they take the place of the last decode's.
  var isRemembered: Bool {
    switch self {
    case .decode, .otherDecode, .pastedError: true
    case .incidental, .revisited, .comparison: false
    }
  }

  var isDecodeCommand: Bool {
    if case .decode = self { true } else { false }
  }
}
