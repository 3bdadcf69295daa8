import ExplorerCore
import ExplorerSyntax
import Foundation

/// Xcode's build settings for one target in one configuration, with `$(inherited)` and other variables expanded.
struct SettingTable {
  struct Assignment {
    let name: String
    /// The patterns of `[sdk=iphoneos*]` and the like.
    let conditions: [(subject: String, pattern: String)]
    let value: String

    init(_ key: String, _ value: String) {
      let parts = key.split { "[], \t".contains($0) }
      name = String(parts.first ?? "")
      conditions = parts.dropFirst().map { part in
        (String(part.prefix { $0 != "=" }), String(part.drop { $0 != "=" }.dropFirst()))
      }
      self.value = value
    }
  }

  /// How many variables one setting may use, however indirectly. It ends those that refer to each other.
  private static let variableLimit: Int = 100

  let configuration: String
  /// Empty while the platform is not known yet.
  var sdk: String = ""
  private let assignments: [String: [Assignment]]

  /// A later assignment overrides an earlier one.
  init(_ assignments: [Assignment], configuration: String) {
    self.assignments = Dictionary(grouping: assignments, by: \.name)
    self.configuration = configuration
  }

  var names: [String] { assignments.keys.sorted() }

  /// Empty for a setting that has no value.
  subscript(name: String) -> String {
    var budget = Self.variableLimit
    return value(of: name, below: .max, budget: &budget).trimmed
  }

  /// A setting that is a list. Quotes only keep a word together, and no word that is used here has a space.
  func words(_ name: String) -> [String] {
    self[name].filter { $0 != "\"" && $0 != "'" }.split(whereSeparator: \.isWhitespace).map(String.init)
  }

  private func value(of name: String, below limit: Int, budget: inout Int) -> String {
    budget -= 1
    if name == "PLATFORM_NAME" { return sdk }
    guard budget > 0, let all = assignments[name], let level = all.prefix(limit).lastIndex(where: applies) else {
      return ""
    }
    var text = all[level].value
    // The last to open is the innermost, as in `$(FLAGS_$(CONFIGURATION))`.
    while let start = text.lastIndex(of: "$") {
      let rest = text[start...].dropFirst()
      guard rest.first == "(" || rest.first == "{", let end = rest.firstIndex(where: { $0 == ")" || $0 == "}" }) else {
        text.remove(at: start)
        continue
      }
      let parts = rest[..<end].dropFirst().split(separator: ":").map(String.init)
      let variable = parts.first == "inherited" ? name : parts.first ?? ""
      let found = value(of: variable, below: variable == name ? level : .max, budget: &budget)
      text.replaceSubrange(start...end, with: parts.dropFirst().reduce(found, Self.modified))
    }
    return text
  }

  private static func modified(_ value: String, by modifier: String) -> String {
    switch modifier {
    case "upper": value.uppercased()
    case "lower": value.lowercased()
    case "identifier", "c99extidentifier": BuildTarget.moduleName(for: value)
    default: value.isEmpty && modifier.hasPrefix("default=") ? String(modifier.trimmingPrefix("default=")) : value
    }
  }

  private func applies(_ assignment: Assignment) -> Bool {
    let facts = ["sdk": sdk, "config": configuration, "arch": "arm64", "variant": "normal"]
    return assignment.conditions.allSatisfy { fnmatch($0.pattern, facts[$0.subject] ?? "", 0) == 0 }
  }
}
