// swift-tools-version: 6.0
import PackageDescription

let package: Package = Package(
  name: "json-explorer",
  platforms: [.macOS(.v13), .iOS(.v16)],
  products: [
    .executable(name: "json-explorer", targets: ["Explorer"]),
    .library(name: "ExplorerCore", targets: ["ExplorerCore"]),
  ],
  targets: [
    .systemLibrary(name: "CEdit", providers: [.apt(["libedit-dev"])]),
    .target(name: "ExplorerCore"),
    .executableTarget(name: "Explorer", dependencies: ["CEdit", "ExplorerCore"]),
    .testTarget(name: "ExplorerCoreTests", dependencies: ["ExplorerCore"]),
  ],
  swiftLanguageModes: [.v6]
)
