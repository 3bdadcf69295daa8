import ExplorerCore
import ExplorerSyntax

/// The targets that a manifest gives, with each condition in it taken one way.
struct PackageReading {
  private let file: SwiftFile
  private let home: String
  private let toolsVersion: Toolchain.Version?
  private let platforms: [BuildSettings.Platform]
  /// By whether it is for Linux, since a manifest may ask what system it is run on.
  private let walks: [Bool: ManifestWalk]
  /// The walk for the platform that is compiled.
  private let walk: ManifestWalk

  init(_ file: SwiftFile, builder: ManifestBuilder, flipping line: Int? = nil) {
    self.file = file
    home = builder.folder
    toolsVersion = builder.toolsVersion
    let here = ManifestWalk(file.tokens, builder: builder, flipping: line)
    var other = builder
    other.isLinux.toggle()
    let mayAsk = !file.conditionalBlocks.isEmpty
    let elsewhere = mayAsk ? ManifestWalk(file.tokens, builder: other, flipping: line) : here
    walks = [builder.isLinux: here, other.isLinux: elsewhere]
    platforms = PackageSettings.platforms(of: here.package)
    walk = (platforms[0] == .linux) == builder.isLinux ? here : elsewhere
  }

  var unsettledLines: [Int] { walk.unsettledLines }

  /// The line that keeps the package's list of targets from being known in full.
  private var unreadListLine: Int? {
    guard let package = walk.package else { return 1 }
    let unread = package["targets"].elements.first { $0.item?["name"].text == nil }
    return unread.map { $0.unknownLine ?? $0.item?.line ?? package.line }
  }

  var listedTargets: [BuildTarget] { Self.items(in: walk).compactMap { target(for: $0, isListed: true) } }

  /// Every `.target(…)` that the text spells out, even where the walk did not come.
  var spelledTargets: [BuildTarget] {
    let listed = Set(Self.items(in: walk).compactMap { $0["name"].text })
    let calls = file.tokens.calls.filter { $0.nameToken.isMember && ManifestMember.targetTypes[$0.name] != nil }
    // One inside another is a dependency.
    let outer = calls.filter { call in !calls.contains { $0.argumentList?.contains(call.nameToken) == true } }
    return outer.filter { !listed.contains($0.arguments.first?.value.start.literal?.text ?? "") }.compactMap { call in
      let item = walk.value(of: call.withoutReceiver).item
      return item.flatMap { $0["condition"].isAbsent ? target(for: $0, isListed: false) : nil }
    }
  }

  /// For a folder in the usual place that the manifest does not seem to have.
  func guessedTarget(at path: String, isTest: Bool) -> BuildTarget {
    var target = BuildTarget(
      name: BuildTarget.moduleName(for: Files.name(of: path)), home: home, paths: [path], isTest: isTest,
      isFromPackage: true, isGuessed: true)
    fillSettings(of: &target, from: nil, isListed: false, unreadLine: nil)
    return target
  }

  func assumption(about target: BuildTarget, line: Int) -> Assumption {
    Assumption(
      kind: .projectFile,
      message: "the part of the manifest that could not be read leaves the files and settings of \(target.name) alone",
      location: SourceLocation(file: file.name, line: line))
  }

  private static func items(in walk: ManifestWalk?) -> [ManifestValue.Item] {
    walk?.package?["targets"].elements.compactMap(\.item) ?? []
  }

  private func target(for item: ManifestValue.Item, isListed: Bool) -> BuildTarget? {
    guard let name = item["name"].text, !["systemLibrary", "binaryTarget"].contains(item.name) else { return nil }
    let isTest = item.name == "testTarget"
    guard let folder = item["path"].text.map({ "\(home)/\($0)" }) ?? usualFolder(of: name, isTest: isTest) else {
      return nil
    }
    let paths = { (field: String) in item[field].elements.compactMap(\.text) }
    let under = { (path: String) in Files.standardized("\(folder)/\(path)") }
    var target = BuildTarget(
      name: BuildTarget.moduleName(for: name), home: home,
      paths: (item["sources"].wholeList == nil ? ["."] : paths("sources")).map(under),
      excluded: paths("exclude").map(under), isTest: isTest, isFromPackage: true)
    let unread = ["path", "sources", "exclude"].flatMap { item[$0].elements }.first { $0.text == nil }
    fillSettings(of: &target, from: item, isListed: isListed, unreadLine: unread.map { $0.unknownLine ?? item.line })
    return target
  }

  private func usualFolder(of name: String, isTest: Bool) -> String? {
    let parents = (isTest ? ["Tests"] : []) + ["Sources", "Source", "src", "srcs", "Plugins"]
    if let usual = parents.map({ "\(home)/\($0)/\(name)" }).first(where: Files.isFolder) { return usual }
    // The only target of its kind may have the whole of the folder, whatever that has in it.
    let whole = home + (isTest ? "/Tests" : "/Sources")
    let kinds = isTest ? ["testTarget"] : ["target", "executableTarget", "macro"]
    let isAlone = unreadListLine == nil && Self.items(in: walk).count { kinds.contains($0.name) } == 1
    let hasLooseFiles = !isTest && Files.entries(in: whole).contains { $0.hasSuffix(".swift") }
    return (isAlone && Files.isFolder(whole)) || hasLooseFiles ? whole : nil
  }

  private func fillSettings(
    of target: inout BuildTarget, from item: ManifestValue.Item?, isListed: Bool, unreadLine: Int?
  ) {
    var unreadLine = unreadLine ?? walk.skippedLine ?? (isListed ? nil : unreadListLine)
    var builds: [BuildSettings.Build] = []
    let name = item?["name"].text
    for platform in platforms {
      let walk = walks[platform == .linux]
      let own = Self.items(in: walk).first { $0["name"].text == name && name != nil } ?? item
      for isDebug in [false, true] {
        let settings = PackageSettings(
          of: own, in: walk?.package, toolsVersion: toolsVersion, for: platform, isDebug: isDebug)
        builds.append((platform, settings.flags))
        unreadLine = unreadLine ?? settings.unreadLine
      }
    }
    target.settings = BuildSettings(builds)
    target.settings.hasFormatStyles =
      walk.skippedLine == nil
      && walks.allSatisfy { isLinux, walk in isLinux || PackageSettings.hasFormatStyles(walk.package) }
    target.settings.predatesAny = toolsVersion.map { $0 < Toolchain.Version(major: 5, minor: 6) } == true
    target.settings.listsEveryDefine = isListed && unreadLine == nil
    target.assumptions = unreadLine.map { [assumption(about: target, line: $0)] } ?? []
  }
}
