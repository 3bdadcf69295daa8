import ExplorerCore
import ExplorerSyntax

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
    let typed: [(TypeSyntax?, Snippet?)] =
      node.declaration.parameters.map { ($0.type, $0.defaultValue) }
      + node.declaration.bindings.map { ($0.type, $0.value) }
    for case (let type?, let value?) in typed where value.start.text == "." && node.compiledCode.contains(value) {
      guard let message = Self.appState[type.tokens.end.text] else { continue }
      let location = node.file.swift.location(of: value.start)
      marks.assume(Assumption(kind: .appState, message: message, location: location), at: value.start, in: node)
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
      guard use.parts.count > 1, use.parts[0] == name, Self.sharedObjects.contains(use.parts[1]), use.token.isWord
      else { return marks.assume(assumption(.appState, message), at: use.token, in: node) }
      marks.assume(assumption(.appState, message), evaluating: use.token.path(parts: 2), in: node)
    } else if name == "NSClassFromString" {
      let message =
        "NSClassFromString is asked only for classes that the decoding code names, since no others are compiled"
      marks.assume(assumption(.leftOut, message), at: use.token, in: node)
    } else if ["assert", "assertionFailure", "_isDebugAssertConfiguration"].contains(name), use.token.isWord {
      let callee = use.token.path()
      // A release build does not work out an assertion's condition, so that is done only if it is harmless.
      let isKnownToStop =
        name == "assertionFailure" || (name == "assert" && callee.end.call?.arguments.first?.value.isInert == true)
      let effect = isKnownToStop ? "stops at this \(name)" : "has more to do here"
      let hole = marks.number(of: assumption(.debugOnly, "the app is a release build, since a debug build \(effect)"))
      let method = name == "assert" && !isKnownToStop ? "skip" : name
      marks.replace(callee, in: node, with: "\(HoleCode.debugOnly(hole)).\(method)")
    }
  }
}
