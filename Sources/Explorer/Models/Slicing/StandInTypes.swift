import ExplorerCore

/// The types and protocols that stand for absent ones, by module.
struct StandInTypes {
  private struct Entry {
    let name: String
    let code: String
    let cause: MissingCause
  }

  private var entries: [Module: [String: Entry]] = [:]

  func code(for module: Module) -> [String] { entries[module, default: [:]].values.map(\.code).sorted() }

  /// The Swift for the stand-in type of a type as it is written, with its generic arguments.
  mutating func type(for spelling: String, cause: MissingCause, in module: Module, holes: HoleTable) -> String {
    if let known = entries[module]?[spelling] { return "__Absent.`\(known.name)`" }
    let base = cause.symbol.lastName.filter { $0.isLetter || $0.isNumber || $0 == "_" }
    var names = Namespace(reserving: Set(entries[module, default: [:]].values.map(\.name)))
    let usable = SwiftName.isIdentifier(base) && !SwiftName.unusableMembers.contains(base) ? base : "Value"
    let name = names.claim([usable])
    let code = HoleCode.standInType(named: name, hole: holes.number(of: .missing(cause)))
    entries[module, default: [:]][spelling] = Entry(name: name, code: code, cause: cause)
    return "__Absent.`\(name)`"
  }

  /// The Swift for a protocol that requires nothing but what `refining` does.
  mutating func marker(for spelling: String, refining: String? = nil, cause: MissingCause, in module: Module) -> String
  {
    let name = "__Absent\(spelling.stableHash)"
    let code = "public protocol \(name)\(refining.map { ": " + $0 } ?? "") {}"
    entries[module, default: [:]][name] = entries[module]?[name] ?? Entry(name: name, code: code, cause: cause)
    return name
  }

  /// Returns false if the module has it already.
  mutating func declare(_ code: String, named name: String, cause: MissingCause, in module: Module) -> Bool {
    let key = "declared " + name
    guard entries[module]?[key] == nil else { return false }
    entries[module, default: [:]][key] = Entry(name: key, code: code, cause: cause)
    return true
  }

  /// The cause behind a stand-in type that a compiler's message names.
  func cause(namedIn message: String) -> MissingCause? {
    guard let match = message.firstMatch(of: #/__Absent\.`?(\w+)|(__Absent\d+)/#) else { return nil }
    let name = match.1 ?? match.2 ?? ""
    return entries.values.lazy.flatMap(\.values).filter { $0.name == name }.map(\.cause).min {
      $0.location.description < $1.location.description
    }
  }
}
