import ExplorerCore
import Foundation

/// The user's Swift compiler.
package struct Toolchain: Sendable {
  #if os(macOS)
    /// Run directly, a toolchain's compiler does not know where the SDK is.
    private static let launcher: [String] = ["/usr/bin/xcrun", "--sdk", "macosx"]
    /// The system's module cache has the SDK's modules already, and is trimmed.
    static let needsOwnModuleCache: Bool = false
    static let strictLinking: [String] = []
  #else
    private static let launcher: [String] = []
    static let needsOwnModuleCache: Bool = true
    /// Without this a library may have undefined symbols, which show only when it is loaded.
    static let strictLinking: [String] = ["-Xlinker", "-z", "-Xlinker", "defs"]
  #endif

  private let compiler: String
  private let environment: [String: String]
  private let cache: ModelCache
  /// Changes whenever the compiler does. What it has made of some text is good for any version of this program.
  package private(set) var identity: String
  /// Changes with this program, whose next version may slice the same sources in another way.
  let program: String
  /// A compiler that does not say is taken for the oldest that is supported.
  package private(set) var version: Version = Version(major: 6, minor: 0)

  /// To be raised when a run of the compiler leaves other products, or is stored in another way.
  private static let resultFormat: String = "1"

  package static func isInstalled(on host: HostProgram) -> Bool { (try? CompilerLocation(host: host)) != nil }

  init(host: HostProgram) throws {
    let location = try CompilerLocation(host: host)
    compiler = location.path
    environment = host.childEnvironment
    cache = try ModelCache(host: host)
    identity = location.fingerprint + "\n" + Self.resultFormat
    program = Self.fingerprint(of: host.executablePath ?? "")
    let banner = try banner(of: location)
    identity += "\n" + banner
    version = banner.firstRange(of: "Swift version ").flatMap { Version(banner[$0.upperBound...]) } ?? version
  }

  /// What `swiftc --version` says. Only a launcher has to be asked every time.
  private func banner(of location: CompilerLocation) throws -> String {
    let key = ModelCache.Key(["version", location.fingerprint])
    if !location.isLauncher, let known = cache.value(String.self, for: key) { return known }
    // The driver leaves a folder behind, even for this.
    let answer = try cache.withWorkFolder { folder in
      let environment = environment.merging(["TMPDIR": folder]) { $1 }
      return try output(of: ["--version"], environment: environment, seconds: Self.baseSeconds, activity: Activity())
    }
    let banner = answer.text.lines.filter { $0.contains("Swift version ") || $0.hasPrefix("Target:") }.joined(
      separator: "\n")
    if !location.isLauncher, answer.succeeded { try? cache.store(banner, for: key) }
    return banner
  }

  package static func fingerprint(of path: String) -> String {
    guard let resolved = Files.resolved(path),
      let attributes = try? FileManager.default.attributesOfItem(atPath: resolved)
    else { return "" }
    return
      "\(resolved) \(attributes[.size] ?? "") \((attributes[.modificationDate] as? Date)?.timeIntervalSince1970 ?? 0)"
  }

  /// What any module may take, and what each line adds. Real code needs about a quarter of that on a slow machine.
  private static let baseSeconds: Double = 45
  private static let secondsPerLine: Double = 0.01
  /// The first compile that imports one of the system's modules may have to build it, and SwiftUI takes minutes.
  private static let firstImportSeconds: Double = 240

  package func run(_ arguments: [String], temporaryFolder: String, lineCount: Int, activity: Activity) throws -> (
    text: String, succeeded: Bool
  ) {
    let common = ["-diagnostic-style=llvm", "-no-color-diagnostics"]
    let key = ModelCache.Key(["imported", identity])
    let known = cache.value(Set<String>.self, for: key) ?? []
    let new = Self.systemModules(importedBy: arguments).subtracting(known)
    let seconds =
      Self.baseSeconds + Self.secondsPerLine * Double(lineCount) + (new.isEmpty ? 0 : Self.firstImportSeconds)
    let result = try output(
      of: common + arguments, environment: environment.merging(["TMPDIR": temporaryFolder]) { $1 },
      seconds: seconds.rounded(), activity: activity)
    if !new.isEmpty, result.succeeded { try? cache.store(known.union(new), for: key) }
    return result
  }

  /// The modules of the system that the files among a compiler's arguments import.
  static func systemModules(importedBy arguments: [String]) -> Set<String> {
    guard !arguments.contains("-parse") else { return [] }
    var names: Set<String> = ["Swift"]
    for data in arguments.filter({ $0.hasSuffix(".swift") }).compactMap(FileManager.default.contents(atPath:)) {
      var start = data.startIndex
      while let keyword = data.range(of: Data("import ".utf8), in: start..<data.endIndex) {
        start = keyword.upperBound
        let name = String(decoding: data[start...].prefix { $0.isLetter }, as: UTF8.self)
        if name == "Foundation" || SystemFrameworks.names.contains(name) { names.insert(name) }
      }
    }
    return names
  }

  private func output(of arguments: [String], environment: [String: String], seconds: Double, activity: Activity) throws
    -> (text: String, succeeded: Bool)
  {
    let variable = "JSON_EXPLORER_COMPILE_SECONDS"
    let limit = environment[variable].flatMap(Double.init) ?? seconds
    do {
      return try ChildProcess.output(
        of: Self.launcher + [compiler] + arguments, environment: environment, timeLimit: limit, activity: activity)
    } catch is ChildProcess.TimedOut {
      throw RequestError(
        "swiftc did not finish in \(String(format: "%g", limit)) seconds, and was stopped",
        hint: "a type that is nested very deeply can keep it busy for ever; if it is only slow, raise \(variable)")
    }
  }

  /// Runs the `swift` beside the compiler, for as long as it takes.
  func runPackageManager(_ arguments: [String], activity: Activity) throws -> (text: String, succeeded: Bool) {
    let program = Files.folder(of: compiler) + "/swift"
    return try ChildProcess.output(
      of: Self.launcher + [program] + arguments, environment: environment, activity: activity)
  }
}
