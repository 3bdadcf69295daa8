import ExplorerCore
import ExplorerSyntax

extension TypeFacts {
  /// An enum that was meant to map a type's keys, and that synthesis passes over because of its name.
  package static func misspeltKeyEnum(in parts: [Part]) -> (name: String, location: SourceLocation)? {
    let enums = parts.flatMap { part in part.declaration.members.map { (member: $0, file: part.file) } }
    guard !enums.contains(where: { $0.member.name == "CodingKeys" }) else { return nil }
    for (member, file) in enums where member.keyword == .enum {
      let isMeant = member.isKeyEnum || Spelling.nearest(to: member.name, in: ["CodingKeys"]) != nil
      let useCount = parts.flatMap { $0.declaration.tokens.tokens(named: member.name) }.count
      if isMeant, useCount == 1 { return (member.name, file.location(of: member.keywordToken)) }
    }
    return nil
  }
}

extension SwiftFile {
  /// Of the types that it declares or extends, nested ones too.
  package var typeNames: [String] {
    everyDeclaration.filter { $1.isType || $1.keyword == .extension }.map { $1.qualifiedName(in: $0) }
  }
}
