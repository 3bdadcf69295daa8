import ExplorerCore
import Foundation

/// The user's Swift compiler.
package struct Toolchain {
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
  /// Changes whenever the compiler does, and costs no run of it.
  package let identity: String

  package static func isInstalled(on host: HostProgram) -> Bool { (try? Toolchain(host: host)) != nil }

  init(host: HostProgram) throws(RequestError) {
    guard let path = Files.program(named: "swiftc", searchPath: host.environment["PATH"]) else {
      throw RequestError(
        "your own models need the Swift compiler, and there is no swiftc on the PATH",
        hint:
          "install Xcode's command line tools or a toolchain from swift.org; templates and everything else work without"
      )
    }
    let developerFolder = try Self.developerFolder(on: host)
    compiler = path
    environment = host.environment
    // On macOS, and under a version manager, `swiftc` is a launcher, and these choose what it launches.
    let selectors = ["DEVELOPER_DIR", "TOOLCHAINS", "SDKROOT", "SWIFTLY_HOME_DIR"].map { host.environment[$0] ?? "" }
    let files = [
      path, Files.folder(of: Files.resolved(path) ?? path) + "/swift-frontend", developerFolder + "/../version.plist",
      developerFolder + "/usr/bin/swift-frontend",
      host.executablePath ?? "",
    ]
    identity = (selectors + [developerFolder] + files.map(Self.fingerprint(of:))).joined(separator: "\n")
  }

  /// Empty except on a Mac, where `swiftc` exists without the developer tools too, and then opens an install dialog.
  private static func developerFolder(on host: HostProgram) throws(RequestError) -> String {
    let searchPath = (host.environment["PATH"] ?? "") + ":/usr/bin"
    guard let selector = Files.program(named: "xcode-select", searchPath: searchPath) else { return "" }
    let answer = try? ChildProcess.output(of: [selector, "-p"], environment: host.environment, activity: Activity())
    guard let answer, answer.succeeded, Files.isFolder(answer.text.trimmed) else {
      throw RequestError(
        "your own models need the Swift compiler, and Apple's developer tools are not installed",
        hint: "install Xcode, or run `xcode-select --install`; templates and everything else work without")
    }
    return answer.text.trimmed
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

  package func run(_ arguments: [String], temporaryFolder: String, lineCount: Int, activity: Activity) throws -> (
    text: String, succeeded: Bool
  ) {
    let common = ["-diagnostic-style=llvm", "-no-color-diagnostics"]
    let variable = "JSON_EXPLORER_COMPILE_SECONDS"
    let usual = (Self.baseSeconds + Self.secondsPerLine * Double(lineCount)).rounded()
    let limit = environment[variable].flatMap(Double.init) ?? usual
    do {
      return try ChildProcess.output(
        of: Self.launcher + [compiler] + common + arguments,
        environment: environment.merging(["TMPDIR": temporaryFolder]) { $1 }, timeLimit: limit, activity: activity)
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
