import ExplorerCore

/// Says which targets compile the file at a path.
struct TargetMembership {
  private let targets: [BuildTarget]
  private var targetsByPath: [String: [Int]] = [:]
  /// The Xcode targets that are modules in their own right, though a package may list some of their files too.
  private var independent: Set<Int> = []
  /// For an Xcode target that builds a package's module again, the package's target.
  private var twins: [Int: Int] = [:]

  /// `paths` are those of all the user's own files.
  init(_ targets: [BuildTarget], paths: [String]) {
    self.targets = targets
    for (index, target) in targets.enumerated() {
      for path in target.paths { targetsByPath[path, default: []].append(index) }
    }
    let packageModules = Set(targets.filter(\.isListedByPackage).map(\.name))
    guard !packageModules.isEmpty, targets.contains(where: { !$0.isFromPackage }) else { return }
    for claims in paths.map(claims(on:)) where !claims.contains(where: { targets[$0].isListedByPackage }) {
      independent.formUnion(claims.filter { !targets[$0].isFromPackage && !packageModules.contains(targets[$0].name) })
    }
    for (index, target) in targets.enumerated() where !target.isFromPackage && packageModules.contains(target.name) {
      let isTwin = { (other: BuildTarget) in
        other.isListedByPackage && other.name == target.name && other.home == target.home
      }
      twins[index] = targets.firstIndex(where: isTwin)
    }
  }

  /// A file may be in several of Xcode's targets, and in one of a package's. An Xcode target that only builds the
  /// package's code again does not count. A checkout's files are only for the targets inside it.
  func targets(of path: String, inCheckout checkout: String?) -> [BuildTarget] {
    let claims = claims(on: path).filter { checkout.map(targets[$0].home.isWithin) ?? true }
    let ofXcode = claims.filter { !targets[$0].isFromPackage }
    let nearest = claims.first { targets[$0].isFromPackage }
    guard let nearest, targets[nearest].isListedByPackage || ofXcode.isEmpty else {
      return ofXcode.map { targets[twins[$0] ?? $0] }
    }
    return ([nearest] + ofXcode.filter(independent.contains)).map { targets[$0] }
  }

  private func claims(on path: String) -> [Int] {
    path.ancestry.flatMap { targetsByPath[$0] ?? [] }.filter { !targets[$0].excludes(path) }
  }
}

extension BuildTarget {
  fileprivate var isListedByPackage: Bool { isFromPackage && !isGuessed }
}

extension String {
  /// This path, and each folder above it.
  package var ancestry: some Sequence<String> {
    sequence(first: self) { path in
      path.utf8.lastIndex(of: .slash).flatMap { $0 == path.startIndex ? nil : String(path[..<$0]) }
    }
  }
}
