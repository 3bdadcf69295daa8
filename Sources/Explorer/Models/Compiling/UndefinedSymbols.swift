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
  private var areAllCode: Bool {
    names.allSatisfy { name in
      !name.hasPrefix("$s") || Self.endingsOfCode.contains { name.hasSuffix($0) || name.hasSuffix($0 + "Z") }
    }
  }

  /// Gives each symbol a function that traps. `otherwise` is thrown if the link has failed for another reason.
  func makeHoles(in changes: SliceChanges, otherwise: RequestError) throws {
    guard let first = names.first else { throw otherwise }
    let nodes = changes.slicer.keptFiles.flatMap(\.keptNodes)
    let stubs = names.compactMap { name -> String? in
      let declaring = nodes.first { node in
        node.declaration.attributes.contains { $0.tokens.literals.contains { $0.text == name } }
      }
      guard let location = (declaring ?? nodes.first { $0.distance == 0 })?.location else { return nil }
      let cause = MissingCause(kind: .symbol, symbol: name, location: location, reason: "the linker cannot find it")
      let code = HoleCode.trap(changes.hole(cause))
      return "@_silgen_name(\(name.swiftLiteral)) public nonisolated func __undefined\(name.stableHash)() { \(code) }"
    }
    guard areAllCode, !stubs.allSatisfy(changes.linkerStubs.contains) else {
      throw Unbuildable(reason: "the linker cannot find \(first)")
    }
    changes.linkerStubs = (changes.linkerStubs + stubs).uniqued()
  }
}
