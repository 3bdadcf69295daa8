// swift-tools-version: 5.9
import PackageDescription

let package = Package(name: "Diary", targets: [.target(name: "Diary")])
