/// Makes the user's files fit to be compiled together as a library, before the compiler has said anything.
struct Preparation {
  private(set) var copies: [WorkingCopy]
  private(set) var omissions: [Omission] = []

  init(_ sources: ModelSources) {
    copies = sources.batches.enumerated().flatMap { index, batch in batch.files.map { WorkingCopy($0, batch: index) } }
    addTemplates(namedIn: sources)
    removeRedefinitions()
    for index in copies.indices {
      removeTopLevelCode(from: index)
      adjustDeclarations(in: index)
      noteConditionalMembers(in: copies[index].file)
      copies[index].commit()
    }
  }

  /// A declaration typed at the prompt may use a template, so those that it names are compiled with it.
  private mutating func addTemplates(namedIn sources: ModelSources) {
    var declared = Set(copies.flatMap(\.file.declarations).filter(\.namesType).map(\.name))
    var unread = copies.filter { sources.batches[$0.batch].origin == .typed }.map(\.file)
    while let file = unread.popLast() {
      for name in file.tokens.map(\.text).uniqued() where !declared.contains(name) {
        guard let home = BuiltInTypes.facts[name]?.location.file,
          let text = Embedded.templates[String(home.dropLast(".swift".count))]
        else { continue }
        let copy = WorkingCopy(ModelSources.File(name: Self.templatePrefix + home, text: text), batch: -1)
        declared.formUnion(copy.file.declarations.map(\.name))
        copies.append(copy)
        unread.append(copy.file)
      }
    }
  }

  static let templatePrefix: String = "<template>/"

  private mutating func removeRedefinitions() {
    let identity = { (owner: String?, declaration: Declaration) in
      "\(owner ?? "") \(declaration.signature.isEmpty ? declaration.name : declaration.signature)"
    }
    var newest: [String: Int] = [:]
    for copy in copies {
      for (owner, declaration) in copy.file.everyDeclaration
      where !["", "import", "extension"].contains(declaration.keyword) {
        newest[identity(owner, declaration)] = max(copy.batch, newest[identity(owner, declaration)] ?? -1)
      }
    }
    for index in copies.indices {
      let batch = copies[index].batch
      let isReplaced = { (owner: String?, declaration: Declaration) in
        newest[identity(owner, declaration), default: -1] > batch
      }
      for declaration in copies[index].file.declarations where !["", "import"].contains(declaration.keyword) {
        if isReplaced(nil, declaration) {
          copies[index].remove(declaration)
        } else if declaration.keyword == "extension" {
          let replaced = declaration.members.filter { isReplaced(declaration.name, $0) }
          let isRestated = copies.contains { other in
            other.batch > batch
              && other.file.declarations.contains {
                $0.name == declaration.name && !$0.inherited.isEmpty
                  && $0.inherited.map(\.text) == declaration.inherited.map(\.text)
              }
          }
          if isRestated, let clause = declaration.inheritanceClause { copies[index].replace(clause) }
          for member in replaced { copies[index].remove(member) }
        }
      }
      copies[index].commit()
    }
  }

  /// Statements are not run. A global that one of them sets up goes too, since it would be left half configured.
  private mutating func removeTopLevelCode(from index: Int) {
    let file = copies[index].file
    let statements = file.declarations.filter { $0.keyword.isEmpty }
    let configured = Set(
      statements.filter { $0.tokens.count > 1 && [".", "=", "["].contains(file.tokens[$0.tokens.lowerBound + 1].text) }
        .map(\.name))
    for declaration in file.declarations {
      let isVariable = declaration.keyword == "let" || declaration.keyword == "var"
      let isPlayground =
        isVariable
        && declaration.bindings.contains {
          $0.value?.hasPrefix("try ") == true || $0.value?.hasPrefix("await ") == true
        }
      guard declaration.keyword.isEmpty || isPlayground || (isVariable && configured.contains(declaration.name)) else {
        continue
      }
      if isVariable, SwiftName.isIdentifier(declaration.name) {
        let reason = "top-level statements set it up, and those are not run"
        copies[index].replace(
          declaration.range,
          with:
            "@available(*, unavailable, message: \"\(reason)\") private var `\(declaration.name)`: Swift.Never { fatalError() }"
        )
      } else {
        copies[index].remove(declaration)
      }
      let location = SourceLocation(file: file.name, line: declaration.line)
      omissions.append(
        Omission(
          kind: .statement, name: file.text(declaration.range).lines[0].abridged(to: 40), location: location,
          reason: "top-level code is not run"))
    }
  }

  private mutating func noteConditionalMembers(in file: SwiftFile) {
    let directives = file.tokens.filter { $0.kind == .directive }
    guard !directives.isEmpty else { return }
    for (owner, member) in file.everyDeclaration where owner != nil {
      guard member.isDecodingInitializer || member.keyword == "case" || !member.storedProperties.isEmpty else {
        continue
      }
      var open: [String] = []
      for directive in directives.prefix(while: { $0.range.lowerBound < member.range.lowerBound }) {
        if directive.text.hasPrefix("#if") { open.append(directive.text.trimmed) }
        if directive.text.hasPrefix("#endif") { _ = open.popLast() }
      }
      guard let condition = open.last else { continue }
      omissions.append(
        Omission(
          kind: .conditional, name: member.qualifiedName(in: owner),
          location: SourceLocation(file: file.name, line: member.line),
          reason: "`\(condition)` is judged for this system, not for the app's"))
    }
  }

  private mutating func adjustDeclarations(in index: Int) {
    #if canImport(ObjectiveC)
      let needless: Set<String> = ["main", "UIApplicationMain", "NSApplicationMain"]
    #else
      let needless: Set<String> = [
        "main", "UIApplicationMain", "NSApplicationMain", "objc", "objcMembers", "nonobjc", "IBAction", "IBOutlet",
        "IBInspectable", "IBDesignable",
      ]
    #endif
    for (owner, declaration) in copies[index].file.everyDeclaration {
      if declaration.keyword == "import" {
        // SwiftUI brings @Observable with it, which exists without SwiftUI too.
        copies[index].imports += [declaration.name] + (declaration.name == "SwiftUI" ? ["Observation"] : [])
        copies[index].remove(declaration)
      }
      for attribute in declaration.attributes where needless.contains(attribute.text) {
        copies[index].replace(attribute.range)
      }
      // The lines that name each type are at the end of its file, from where a nested private one is out of sight.
      if owner != nil, declaration.namesType,
        !declaration.inherited.contains(where: { $0.text.hasSuffix("CodingKey") }),
        let modifier = declaration.modifiers.first(where: { $0.text == "private" })
      {
        copies[index].replace(modifier.range, with: "fileprivate")
      }
    }
  }
}
