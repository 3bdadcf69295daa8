/// A property or a method that a manifest uses, of PackageDescription's, the standard library's or its own.
struct ManifestMember {
  /// `Target.type`, for each of the functions that make a target.
  static let targetTypes: [String: String] = [
    "target": "regular", "executableTarget": "executable", "testTarget": "test", "macro": "macro", "plugin": "plugin",
    "systemLibrary": "system", "binaryTarget": "binary",
  ]

  let name: String
  /// Nil for a property.
  let arguments: [ManifestValue.Argument]?
  let line: Int
  let walk: ManifestWalk

  private var argument: ManifestValue { arguments?.first?.value ?? .absent }

  func value(on receiver: ManifestValue) -> ManifestValue {
    // An ordinary build sets none of the variables that a manifest looks for.
    if name == "environment" { return .list([]) }
    if name == "self" { return receiver }
    let known: ManifestValue? =
      switch receiver {
      case .type(let type): walk.use(name, with: arguments, on: receiver) ?? made(by: type)
      case .item(let item): arguments == nil ? field(of: item) : nil
      case .list(let elements): value(onList: elements)
      case .text(let text): value(onText: text)
      case .unknown: receiver
      default: nil
      }
    return known ?? walk.use(name, with: arguments, on: receiver) ?? .unknown(line: line)
  }

  private func made(by type: String) -> ManifestValue? {
    guard name.first?.isUppercase != true || arguments != nil else { return .type(name) }
    if ["Set", "Array"].contains(name) { return arguments?.isEmpty == true ? .list([]) : argument }
    // These ask the system, and are no plain names for something.
    if ["Context", "CommandLine", "FileManager", "URL", "String"].contains(where: [type, name].contains) {
      return nil
    }
    let item = ManifestValue.Item(name, arguments ?? [], line: line)
    if name == "Package" { walk.package = item }
    return .item(item)
  }

  private func field(of item: ManifestValue.Item) -> ManifestValue? {
    if let given = item.fields[name] { return given }
    guard Self.targetTypes[item.name] != nil || item === walk.scope["package"]?.item else { return nil }
    switch name {
    case "type": return Self.targetTypes[item.name].map { .item(ManifestValue.Item($0, line: line)) }
    case "isTest": return .flag(item.name == "testTarget")
    case "targets", "exclude", "dependencies", "products": return .list([])
    case "swiftSettings", "sources", "path", "platforms", "swiftLanguageModes", "swiftLanguageVersions": return .absent
    default: return nil
    }
  }

  private func value(onText text: String) -> ManifestValue? {
    switch name {
    case "hasPrefix", "starts": argument.text.map { .flag(text.hasPrefix($0)) }
    case "hasSuffix": argument.text.map { .flag(text.hasSuffix($0)) }
    case "contains": argument.text.map { .flag(text.contains($0)) }
    default: nil
    }
  }

  private func value(onList elements: [ManifestValue]) -> ManifestValue? {
    let isWhole = ManifestValue.list(elements).wholeList != nil
    guard case .closure(let block) = argument else {
      switch name {
      case "indices": return .list(elements.indices.map { .text(String($0)) })
      case "keys" where elements.isEmpty: return .list([])
      case "isEmpty" where isWhole: return .flag(elements.isEmpty)
      case "contains":
        let matches = elements.map { $0.equals(argument) }
        return matches.contains(true) || !matches.contains(nil) ? .flag(matches.contains(true)) : nil
      default: return nil
      }
    }
    if !isWhole { ManifestMutation(walk: walk).spoilVariables(changedIn: block.content) }
    let apply = { (element: ManifestValue) in
      element.unknownLine == nil ? walk.call(closure: block, with: element) : element
    }
    let isKept = { (element: ManifestValue) in element.unknownLine != nil || walk.isTrue(apply(element), line: line) }
    switch name {
    case "map", "forEach": return .list(elements.map(apply))
    case "compactMap": return .list(elements.map(apply).filter { !$0.isAbsent })
    case "flatMap": return elements.reduce(.list([])) { $0.adding(apply($1), line: line) }
    case "filter": return .list(elements.filter(isKept))
    case "first": return elements.first(where: isKept) ?? .absent
    default: return nil
    }
  }
}
