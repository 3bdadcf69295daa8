// swift-tools-version: 5.9
import PackageDescription

let package = Package(name: "Postal", targets: [.target(name: "Base")])
