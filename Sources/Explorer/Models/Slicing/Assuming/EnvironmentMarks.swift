import ExplorerCore

/// Marks the code that behaves as it does because of where it runs: in which process, and in which kind of build.
struct EnvironmentMarks {
  let marks: Marks

  /// What each of Foundation's doors to the running app gives there, and not here.
  private static let appState: [String: String] = [
    "Bundle": "the app's bundle has nothing that changes this, since json-explorer's own was read",
    "UserDefaults": "the app's defaults are empty, as they are here",
    "ProcessInfo": "the app's process has the environment that this one has",
    "NSLocalizedString": "the app has no translation for this text",
  ]

  private static let sharedObjects: [String] = ["main", "standard", "processInfo"]

  func make(in node: SliceNode) {
    for use in node.nameUses where !use.followsDot {
      let parts = Array(use.parts.drop { $0 == "Swift" || $0 == "Foundation" })
      guard let name = parts.first, parts.count > 1 || use.call != nil, parts != use.parts || isNotTheProjects(name)
      else { continue }
      mark(name, use, in: node)
    }
    // `bundle: Bundle = .main` names the type only in its signature.
    for value in node.values where node.tokens.text(value.lowerBound) == "." && node.compiledCode.contains(value) {
      let type = node.tokens.text(value.lowerBound - 2)
      if Self.appState[type] != nil {
        mark(type, NameUse(parts: [type], followsDot: false, token: value.lowerBound), in: node)
      }
    }
  }

  private func isNotTheProjects(_ name: String) -> Bool {
    marks.slicer.scope.nodesByName[name]?.contains(where: \.isKept) != true
  }

  private func mark(_ name: String, _ use: NameUse, in node: SliceNode) {
    let assumption = { (kind: Assumption.Kind, message: String) in
      Assumption(kind: kind, message: message, location: node.file.swift.location(of: use.token))
    }
    if let message = Self.appState[name] {
      // In a closure, only the very expression can tell whether it has run.
      guard use.parts.count > 1, use.parts[0] == name, Self.sharedObjects.contains(use.parts[1]),
        node.tokens.isWord(use.token)
      else { return marks.assume(assumption(.appState, message), at: use.token, in: node) }
      marks.assume(assumption(.appState, message), evaluating: use.token..<use.token + 3, in: node)
    } else if name == "NSClassFromString" {
      let message =
        "NSClassFromString is asked only for classes that the decoding code names, since no others are compiled"
      marks.assume(assumption(.leftOut, message), at: use.token, in: node)
    } else if ["assert", "assertionFailure", "_isDebugAssertConfiguration"].contains(name),
      node.tokens.isWord(use.token)
    {
      let callee = use.token..<use.token + 2 * use.parts.count - 1
      let isKnownToStop =
        name == "assertionFailure" || (name == "assert" && isHarmless(conditionAt: callee.upperBound, in: node))
      let effect = isKnownToStop ? "stops at this \(name)" : "has more to do here"
      let hole = marks.number(of: assumption(.debugOnly, "the app is a release build, since a debug build \(effect)"))
      let method = name == "assert" && !isKnownToStop ? "skip" : name
      marks.replace(callee, in: node, with: "\(HoleCode.debugOnly(hole)).\(method)")
    }
  }

  /// A release build does not work out an assertion's condition, so that is done only if it can neither trap nor
  /// change anything.
  private func isHarmless(conditionAt opener: Int, in node: SliceNode) -> Bool {
    let tokens = node.tokens
    guard tokens.text(opener) == "(", let condition = tokens.arguments(at: opener).first?.value else { return false }
    return condition.allSatisfy { token in
      let appliesToValue =
        token > condition.lowerBound && tokens.touchesPrevious(token) && !["!", "("].contains(tokens.text(token - 1))
      return !["{", "try", "/", "%"].contains(tokens.text(token))
        && !(appliesToValue && ["(", "[", "!"].contains(tokens.text(token)))
    }
  }
}
