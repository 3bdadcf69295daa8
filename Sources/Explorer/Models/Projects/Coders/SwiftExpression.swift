import ExplorerCore
import ExplorerSyntax

/// Swift that gives a coder or a value, and the module in which its names mean what the user intends.
struct SwiftExpression {
  static let function: String = "__expression"

  /// Without the module that the user may have put before it.
  let code: String
  let home: Module
  /// The modules that declare its names, its home among them.
  let modules: [Module]
  let words: [String]

  /// The types after whose dot an expression for a coder may name a member without naming the type.
  private static let implicitOwners: [String] = [
    "CodingUserInfoKey", "DateDecodingStrategy", "KeyDecodingStrategy", "DataDecodingStrategy", "DateFormatter",
    "Formatter", "JSONDecoder", "Locale", "TimeZone", "Calendar", "DateEncodingStrategy", "KeyEncodingStrategy",
    "DataEncodingStrategy", "JSONEncoder",
  ]

  init(_ text: String, in project: Project) throws(RequestError) {
    let first = Snippet(text).start.dottedName
    let named = project.modules.first { $0.name == first[0] && text.hasPrefix($0.name + ".") }
    // A type may have the name of a module.
    let isType = first.count > 1 && project.ownModules.contains { Self.hasMember(first[1], of: first[0], in: $0) }
    let qualifier = isType ? nil : named
    let code = qualifier.map { String(text.dropFirst($0.name.count + 1)) } ?? text
    self.code = code
    let tokens = Snippet(code)
    words = tokens.words
    let uses = tokens.nameUses.filter { $0.parts[0].first?.isLetter == true }
    let declaring = uses.map { use in
      let found = project.ownModules.filter { Self.declares(use, $0) }
      let role = found.map(\.role).min()
      return found.filter { $0.role == role }
    }
    let candidates = declaring.joined().uniqued()
    let score = { (module: Module) in (module.isLoose ? 1 : 0, declaring.count { $0.contains(module) }) }
    let best = candidates.filter { module in !candidates.contains { score($0) > score(module) } }
    // Targets that share the files are no second meaning.
    let distinct = best.sorted { $0.size > $1.size }.uniqued { module in
      module.files.filter { file in uses.contains { file.declares($0) } }
    }
    guard qualifier != nil || distinct.count <= 1 else {
      throw RequestError(
        "`\(code.abridged(to: 60))` could be that of \(distinct.count) modules",
        hint: "write \(distinct.map { "`\($0.name).\(code.abridged(to: 60))`" }.listed("or", limit: 4))")
    }
    let chosen: Module = qualifier ?? distinct.first ?? project.loose
    home = chosen
    modules = ([chosen] + declaring.filter { !$0.contains(chosen) }.compactMap(\.first)).uniqued()
  }

  private static func hasMember(_ member: String, of type: String, in module: Module) -> Bool {
    member.first?.isUppercase == false ? module.types[type] != nil : module.types["\(type).\(member)"] != nil
  }

  private static func declares(_ use: NameUse, _ module: Module) -> Bool { module.files.contains { $0.declares(use) } }

  /// The file that is compiled for some expressions, each with its position among all those of a request.
  static func file(numbered number: Int, for expressions: [(offset: Int, element: SwiftExpression)]) -> SourceFile {
    let cases = expressions.map { index, expression in
      // Without a type to go by, a member by itself is a decoder's, as `set decoder .api` means it.
      let type = expression.code.hasPrefix(".") ? ": Foundation.JSONDecoder" : ""
      return "case \(index):\nlet __value\(type) = try \(expression.code)\nreturn Swift.Optional.some(__value as Any)"
    }
    let header = "@MainActor func \(function)(_ __index: Swift.Int) throws -> Any? {"
    let lines = [header, "switch __index {"] + cases + ["default: return nil", "}", "}"]
    return SourceFile(name: SourceID.expressions(number).name, text: lines.joined(separator: "\n"))
  }

  fileprivate static func isImplicitOwner(_ name: String) -> Bool { implicitOwners.contains(name.lastName) }
}

extension SourceFile {
  /// Whether a use of a name in an expression may mean something of this file.
  fileprivate func declares(_ use: NameUse) -> Bool {
    let name = use.parts[0]
    if use.followsDot {
      return summary.entries.contains {
        $0.isExtension && $0.members.contains(name) && SwiftExpression.isImplicitOwner($0.name)
      }
    }
    if summary.globals.contains(name) { return true }
    let member = use.parts.dropFirst().first ?? (use.call?.labels.isEmpty == false ? "init" : nil)
    return summary.entries.contains { entry in
      guard entry.name == name, entry.keyword != .typealias else { return false }
      guard !entry.isExtension else { return member.map(entry.members.contains) == true }
      guard let member, member != "init" else { return true }
      // Modules often have types of one name, and the member tells them apart.
      let members = (try? parsed())?.declarations.filter { $0.name == name }.flatMap(\.members) ?? []
      return members.contains { $0.names.contains(member) }
    }
  }
}
