import ExplorerCore

/// A line that a patch leaves as it is, and that may no longer compile.
package struct AffectedUse {
  package let location: SourceLocation
  /// What has changed.
  package let cause: String
  package let code: String
}

/// Finds such lines by their words, since the rest of an app cannot be compiled here.
struct UseFinder {
  private let directory: ModelDirectory
  private let patched: [String: String]
  private var sources: [SourceFile] { directory.project.ownModules.flatMap(\.files).uniqued() }

  init(in directory: ModelDirectory, patched: [String: String]) {
    self.directory = directory
    self.patched = patched
  }

  /// `holders` are the names of the properties whose type is the target's.
  func uses(of target: ReadTarget, nowOfType newType: SwiftType, heldIn holders: [String]) throws -> [AffectedUse] {
    let name = target.name
    let owner = target.type.lastName
    let files = try sources.filter { $0.mayContain(name) }.map { try $0.parsed() }
    let declarations = files.flatMap(\.everyDeclaration).filter {
      $0 != nil && $1.isVariable && $1.names.contains(name)
    }
    let inherited = directory.type(withIdentifier: target.identifier).map(directory.project.ancestors(of:)) ?? []
    let receivers = Set(holders + [owner]).map { $0.lowercased() }
    return files.flatMap { file in
      let tokens = file.tokens
      // Where other types have a property of this name, something else must point to this one.
      let isLikely = declarations.count == 1 || tokens.contains { $0.text == owner }
      let mentions = mentions(of: target, in: file, isOnlyOptional: newType.unwrapped == target.writtenType?.unwrapped)
      let protocols = file.declarations.filter { $0.keyword == "protocol" && inherited.contains($0.name) }
      let requirements = protocols.flatMap(\.tokens).filter { tokens.text($0) == name && tokens.text($0 - 1) == "var" }
      let indexes = mentions.filter { isLikely || receivers.contains(tokens.text($0 - 2).lowercased()) } + requirements
      return uses(at: indexes, in: file, cause: "\(target.type).\(name) is now \(newType)")
    }
  }

  private func mentions(of target: ReadTarget, in file: SwiftFile, isOnlyOptional: Bool) -> [Int] {
    let name = target.name
    let tokens = file.tokens
    let own = file.everyDeclaration.filter { $0.owner == target.type && !$0.declaration.namesType }.map(\.declaration)
    return tokens.indices.filter { index in
      let isInterpolated = tokens[index].kind == .string && tokens.allWords(in: index..<index + 1).contains(name)
      guard tokens.text(index).withoutBackticks == name || isInterpolated else { return false }
      let member = own.first { $0.tokens.contains(index) }
      if isInterpolated { return member != nil || tokens.text(index).contains("." + name) }
      // The proof has compiled these.
      if let member, member.keyword == "init" || member.isEncodingFunction || member.names.contains(name) {
        return false
      }
      if tokens.text(index + 1) == ":" {
        return !isOnlyOptional && isArgument(index, ofCallTo: target.type.lastName, in: tokens)
      }
      guard tokens.text(index - 1) == ".", tokens.text(index - 2) != "self" else { return member != nil }
      return isMemberAccess(index, in: tokens) && !(isOnlyOptional && takesOptional(after: index, in: tokens))
    }
  }

  private func isMemberAccess(_ index: Int, in tokens: TokenList) -> Bool {
    let hasReceiver = tokens.touchesPrevious(index - 1) && !["(", "[", ","].contains(tokens.text(index - 2))
    return hasReceiver && tokens.text(index + 1) != "(" && tokens.text(index - 2) != "CodingKeys"
  }

  /// An assignment to it and a test of equality compile for an optional too.
  private func takesOptional(after index: Int, in tokens: TokenList) -> Bool {
    let isCompared = tokens.text(index - 4) == "XCTAssertEqual" && tokens.text(index + 1) == ","
    return isCompared || ["=", "?", "!"].contains(tokens.text(index + 1))
  }

  private func isArgument(_ label: Int, ofCallTo type: String, in tokens: TokenList) -> Bool {
    let opener = (0..<label).last { tokens.text($0) == "(" && tokens.inside($0).contains(label) }
    return opener.map { tokens.text($0 - 1) == type } ?? false
  }

  /// The switches that name every case of an enum, and have no default.
  func switches(overEnum name: String, in fileName: String) throws -> [AffectedUse] {
    guard let type = directory.type(withIdentifier: TypeID(file: fileName, name: name)) else { return [] }
    let cases = Set(try directory.facts(of: type).enumCases)
    guard let rarest = cases.max(by: { ($0.count, $0) < ($1.count, $1) }) else { return [] }
    return try sources.filter { $0.mayContain(rarest) }.map { try $0.parsed() }.flatMap { file in
      let tokens = file.tokens
      let indexes = tokens.indices.filter { index in
        guard tokens.text(index) == "switch" else { return false }
        let block = tokens.first(of: "{", in: index..<tokens.count)
        guard block < tokens.count else { return false }
        let inside = tokens.inside(block)
        let outermost = Array(sequence(first: block + 1, next: tokens.after).prefix(while: inside.contains))
        let labels = outermost.filter { tokens.text($0) == "case" }.map {
          $0 + 1..<tokens.first(of: ":", in: $0..<inside.upperBound)
        }
        let named = Set(labels.filter { !$0.isEmpty }.flatMap(tokens.words(in:)))
        return named.subtracting([name.lastName]) == cases && !outermost.contains { tokens.text($0) == "default" }
      }
      return uses(at: indexes, in: file, cause: "\(name) has new cases")
    }
  }

  private func uses(at indexes: [Int], in file: SwiftFile, cause: String) -> [AffectedUse] {
    guard !indexes.isEmpty else { return [] }
    let lines = file.text.lines
    let rewritten = patched[file.name].map { LineDifference(from: file.text, to: $0).removedLines } ?? []
    return indexes.map(file.location(of:)).filter { !rewritten.contains($0.line - 1) }.map { location in
      AffectedUse(location: location, cause: cause, code: lines[location.line - 1].trimmed)
    }
  }
}
