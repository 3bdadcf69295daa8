import ExplorerCore
import ExplorerSyntax

/// A method of keyed containers that the project has already, and that takes nothing but a type and a key.
struct ProjectHelper {
  private enum Argument {
    case key(label: String)
    case type(label: String, SwiftType)
  }

  let name: String
  let isThrowing: Bool
  let result: SwiftType
  private let arguments: [Argument]
  private let genericName: String?
  /// The words of its code, which hint at what it can read.
  private let words: Set<String>

  /// Those that code in a file can call.
  static func all(at place: Project.Place, in project: Project) throws -> [ProjectHelper] {
    try ([place.module] + project.imports(at: place).filter { $0.role != .dependency }).flatMap { module in
      try module.containerExtensions.map(\.file).uniqued().flatMap { source -> [ProjectHelper] in
        let extensions = try source.parsed().declarations.filter {
          $0.keyword == .extension && $0.name.hasPrefix("KeyedDecodingContainer")
        }
        return extensions.flatMap { outer in
          outer.members.compactMap { member in
            let isHidden = (outer.isPrivate || member.isPrivate) && source.name != place.file.name
            let isShared =
              module === place.module || outer.has(.public) || member.has(.public, .package)
            return !isHidden && isShared ? ProjectHelper(member) : nil
          }
        }
      }
    }
  }

  private init?(_ function: Declaration) {
    guard function.keyword == .func, !function.isStatic, function.body != nil, let returned = function.result,
      function.genericParameters.count <= 1
    else { return nil }
    let required = function.parameters.filter { $0.defaultValue == nil }
    arguments = required.compactMap { parameter in
      if let type = parameter.type.instance { return .type(label: parameter.label, SwiftType(type)) }
      return ["Key", "K"].contains(parameter.type.tokens.end.text) ? .key(label: parameter.label) : nil
    }
    genericName = function.genericParameters.first?.name
    guard arguments.count == required.count, arguments.count == 2 || (arguments.count == 1 && genericName == nil) else {
      return nil
    }
    name = function.name
    isThrowing = function.isThrowing
    result = SwiftType(returned)
    words = Set(function.tokens.words.flatMap(SwiftName.words).map { $0.lowercased() })
  }

  /// The call without its receiver. Nil if the method does not give that type.
  func call(for type: SwiftType, key: String) -> String? {
    let generic = SwiftType.named(genericName ?? "")
    var binding = type
    if result.unwrapped == .array(generic), case .array(let element) = type {
      binding = element
    } else if result.unwrapped != generic, result.unwrapped != type {
      return nil
    }
    let labelled = { (label: String, value: String) in label == "_" ? value : "\(label): \(value)" }
    let list = arguments.map { argument in
      switch argument {
      case .key(let label): labelled(label, key)
      case .type(let label, generic): labelled(label, "\(binding).self")
      case .type(let label, .array(generic)): labelled(label, "[\(binding)].self")
      case .type(let label, let concrete): labelled(label, "\(concrete).self")
      }
    }
    return "\(name)(\(list.joined(separator: ", ")))"
  }

  /// Whether it is worth a compile to find out if it does what one of ours does. One that only swallows errors is not.
  func mayReplace(_ helper: NewHelper) -> Bool {
    if helper.name.hasPrefix(name) && name.count > "decodeIfPresent".count { return true }
    var signs = helper.change.forms.map(Self.signs(of:))
    if !helper.change.blanks.isEmpty { signs.append(["empty", "blank"]) }
    if helper.dropsBadElements { signs.append(["lossy", "compact", "skipping"]) }
    return signs.allSatisfy { !words.isDisjoint(with: $0) }
  }

  private static func signs(of form: ValueForm) -> [String] {
    switch form {
    case .integerAsText, .decimalAsText, .numberAsBool, .dateNumber, .fraction: ["int", "int64", "double", "decimal"]
    case .boolAsNumber, .boolAsText: ["bool"]
    case .loneElement: ["single", "one", "many", "array"]
    case .keyedByIndex, .keyedByName: ["values", "dictionary", "sorted"]
    case .timestamp: ["seconds", "timestamp"]
    default: ["string"]
    }
  }
}
