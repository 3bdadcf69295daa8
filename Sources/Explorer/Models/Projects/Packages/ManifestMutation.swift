import ExplorerSyntax

/// Applies the statements of a manifest that change a variable, a target or the package.
struct ManifestMutation {
  private static let methods: Set<String> = [
    "append", "insert", "remove", "removeAll", "removeFirst", "removeLast", "popLast",
  ]

  let walk: ManifestWalk

  /// Nil for a statement that changes nothing, and false for one that cannot be followed.
  func apply(_ statement: Snippet) -> Bool? {
    let line = statement.line
    if let assignment = statement.assignment {
      let new = walk.value(of: assignment.value)
      return assignment.isCompound
        ? assignment.sign.text == "+=" && add(new, to: assignment.target, line: line)
        : assign(new, to: assignment.target)
    }
    guard let call = statement.call, Self.methods.contains(call.name), let place = call.receiver, !place.isEmpty else {
      return nil
    }
    guard ["append", "insert"].contains(call.name), let argument = call.arguments.first
    else { return add(.unknown(line: line), to: place, line: line) }
    let new = walk.value(of: argument.value)
    return add(argument.label == "contentsOf" ? new : .list([new]), to: place, line: line)
  }

  /// After a statement that was passed over, the variables that it may have changed are no longer known in full.
  func spoilVariables(changedIn statement: Snippet) {
    for token in statement where token.isWord && !token.isMember && isChanged(token) {
      guard let old = walk.scope[token.text] else { continue }
      _ = walk.scope.assign(old.adding(.unknown(line: token.line), line: token.line), to: token.text)
    }
  }

  private func isChanged(_ variable: Token) -> Bool {
    switch variable.access {
    case .passedInout: true
    case .assignment(let assignment): assignment.target == variable.snippet
    case .read, .call: Self.methods.contains(variable.dottedName.dropFirst().first ?? "")
    }
  }

  private func add(_ new: ManifestValue, to place: Snippet, line: Int) -> Bool {
    let old = walk.value(of: place)
    // `swiftSettings?.append` does nothing to a target that has none.
    return old.isAbsent || assign(old.adding(new, line: line), to: place)
  }

  private func assign(_ value: ManifestValue, to place: Snippet) -> Bool {
    guard let last = (place.end.isWord ? place : place.upTo(place.end)).last, case let name = last.name else {
      return false
    }
    guard last != place.start else { return name == "_" || walk.scope.assign(value, to: name) }
    guard let owner = last.receiver.map(walk.value) else { return false }
    owner.item?.fields[name] = value
    return owner.item != nil || owner.isAbsent
  }
}
