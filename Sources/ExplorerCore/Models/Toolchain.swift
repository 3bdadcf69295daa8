import Foundation

/// The user's Swift compiler.
struct Toolchain {
  private let command: [String]
  private let environment: [String: String]
  /// Changes whenever the compiler does, and costs no run of it.
  let identity: String

  static func isInstalled(on host: Host) -> Bool { (try? Toolchain(host: host)) != nil }

  init(host: Host) throws(RequestError) {
    guard let path = Files.program(named: "swiftc", searchPath: host.environment["PATH"]) else {
      throw RequestError(
        "your own models need the Swift compiler, and there is no swiftc on the PATH",
        hint:
          "install Xcode's command line tools or a toolchain from swift.org; templates and everything else work without"
      )
    }
    #if os(macOS)
      // Run directly, a toolchain's compiler does not know where the SDK is.
      command = ["/usr/bin/xcrun", "--sdk", "macosx", path]
    #else
      command = [path]
    #endif
    environment = host.environment
    // On macOS, and under a version manager, `swiftc` is a launcher, and these choose what it launches.
    let selectors = ["DEVELOPER_DIR", "TOOLCHAINS", "SDKROOT", "SWIFTLY_HOME_DIR"].map { host.environment[$0] ?? "" }
    let files = [
      path, Files.folder(of: Files.resolved(path) ?? path) + "/swift-frontend", "/var/db/xcode_select_link",
      host.executablePath ?? "",
    ]
    identity = (selectors + files.map(Self.fingerprint(of:))).joined(separator: "\n")
  }

  private static func fingerprint(of path: String) -> String {
    guard let resolved = Files.resolved(path),
      let attributes = try? FileManager.default.attributesOfItem(atPath: resolved)
    else { return "" }
    return
      "\(resolved) \(attributes[.size] ?? "") \((attributes[.modificationDate] as? Date)?.timeIntervalSince1970 ?? 0)"
  }

  func run(_ arguments: [String], temporaryFolder: String, activity: Activity) throws -> (text: String, succeeded: Bool)
  {
    let common = ["-swift-version", "5", "-enable-bare-slash-regex", "-diagnostic-style=llvm", "-no-color-diagnostics"]
    return try ChildProcess.output(
      of: command + common + arguments, environment: environment.merging(["TMPDIR": temporaryFolder]) { $1 },
      activity: activity)
  }
}
