import ExplorerCore

/// The symbols that a link has failed for. Each function among them can become a hole.
struct UndefinedSymbols {
  let names: [String]

  /// As gold, lld and Apple's linker name them.
  init(in output: String) {
    let patterns = [
      #/undefined reference to [`']([^' ]+)'/#, #/hidden symbol [`']([^' ]+)' is/#,
      #/undefined (?:hidden |protected )?symbol: (\S+)/#,
      #/"_([^" ]+)", referenced from/#,
    ]
    names = patterns.flatMap { output.matches(of: $0).map { String($0.1) } }.uniqued()
  }

  /// How the mangled names of functions, accessors and initializers end.
  private static let endingsOfCode: [String] = ["F", "vg", "vs", "vM", "ig", "is", "fC", "fc", "vau", "Ma"]

  /// False if one is data, for which code cannot stand.
  var areAllCode: Bool {
    !names.isEmpty
      && names.allSatisfy { name in
        !name.hasPrefix("$s") || Self.endingsOfCode.contains { name.hasSuffix($0) || name.hasSuffix($0 + "Z") }
      }
  }

  static func stub(for name: String, hole: Int) -> String {
    "@_silgen_name(\(name.swiftLiteral)) public nonisolated func __undefined\(name.stableHash)() { \(HoleCode.trap(hole)) }"
  }
}
