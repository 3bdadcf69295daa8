import ExplorerCore

/// Where `swiftc` is, and what can be told of it without running it.
struct CompilerLocation {
  let path: String
  /// Changes when the compiler does, unless this is a launcher.
  let fingerprint: String
  /// Whether it is a program such as swiftly, which chooses a compiler by files and settings of its own.
  let isLauncher: Bool

  init(host: HostProgram) throws(RequestError) {
    guard let path = Files.program(named: "swiftc", searchPath: host.environment["PATH"]) else {
      throw RequestError(
        "your own models need the Swift compiler, and there is no swiftc on the PATH",
        hint:
          "install Xcode's command line tools or a toolchain from swift.org; templates and everything else work without"
      )
    }
    let developerFolder = try Self.developerFolder(on: host)
    let program = Files.resolved(path) ?? path
    self.path = path
    // Apple's launcher takes its compiler from the developer folder, unless it is told of another toolchain.
    let isApples = !developerFolder.isEmpty && program == "/usr/bin/swiftc" && host.environment["TOOLCHAINS"] == nil
    isLauncher = !isApples && !["swift-driver", "swift-frontend"].contains(Files.name(of: program))
    let selectors = ["DEVELOPER_DIR", "TOOLCHAINS", "SDKROOT"].map { host.environment[$0] ?? "" }
    let files = [
      path, Files.folder(of: program) + "/swift-frontend", developerFolder + "/../version.plist",
      developerFolder + "/usr/bin/swift-frontend",
    ]
    fingerprint = (selectors + [developerFolder] + files.map(Toolchain.fingerprint(of:))).joined(separator: "\n")
  }

  /// Empty except on a Mac, where `swiftc` exists without the developer tools too, and then opens an install dialog.
  private static func developerFolder(on host: HostProgram) throws(RequestError) -> String {
    let searchPath = (host.environment["PATH"] ?? "") + ":/usr/bin"
    guard let selector = Files.program(named: "xcode-select", searchPath: searchPath) else { return "" }
    let answer = try? ChildProcess.output(
      of: [selector, "-p"], environment: host.childEnvironment, activity: Activity())
    // Any warning comes before the answer.
    guard let answer, answer.succeeded, let folder = answer.text.trimmed.lines.last, Files.isFolder(folder) else {
      throw RequestError(
        "your own models need the Swift compiler, and Apple's developer tools are not installed",
        hint: "install Xcode, or run `xcode-select --install`; templates and everything else work without")
    }
    return folder
  }
}
