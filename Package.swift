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
    .systemLibrary(name: "CCurl", path: "Sources/Explorer/Curl", providers: [.apt(["libcurl4-openssl-dev"])]),
    .systemLibrary(
      name: "CYAML", path: "Sources/Explorer/YAML", pkgConfig: "yaml-0.1",
      providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
    .target(name: "ExplorerCore"),
    .target(name: "ExplorerSyntax", path: "Sources/Explorer/Syntax"),
    .target(name: "ExplorerResources", path: "Sources/Explorer/Resources"),
    .target(name: "ExplorerDocuments", dependencies: ["CYAML", "ExplorerCore"], path: "Sources/Explorer/Documents"),
    .target(
      name: "ExplorerModels", dependencies: ["ExplorerDocuments", "ExplorerResources", "ExplorerSyntax"],
      path: "Sources/Explorer/Models"),
    .target(name: "ExplorerEngine", dependencies: ["ExplorerModels"], path: "Sources/Explorer/Engine"),
    .target(name: "ExplorerShell", dependencies: ["ExplorerEngine"], path: "Sources/Explorer/Shell"),
    .executableTarget(
      name: "Explorer", dependencies: ["CCurl", "CEdit", "ExplorerShell"], path: "Sources/Explorer/Terminal"),
    .testTarget(name: "ExplorerTests", dependencies: ["Explorer"]),
  ],
  swiftLanguageModes: [.v6]
)

// The fuzzer has no `main`, and links only with the flags that `make fuzz` passes.
if Context.environment["JSON_EXPLORER_FUZZ"] != nil {
  package.targets.append(.executableTarget(name: "Fuzz", dependencies: ["ExplorerShell"], path: "Tests/Fuzz"))
}
