// swift-tools-version: 6.1
import PackageDescription

let package = Package(
  name: "Shop",
  targets: [
    .target(name: "Helpers"),
    .target(name: "App", dependencies: ["Helpers"], swiftSettings: [.enableUpcomingFeature("MemberImportVisibility")]),
  ])
