import ExplorerCore

/// Repairs for code that is written for Apple's systems, when it is compiled on another.
extension Repairer {
  /// Plain values from Apple's frameworks, with only the initializers that cannot fail. Models often make them from
  /// what they decode. Any other use does not compile, and so is a hole.
  private static let plainValues: [String: (modules: [String], code: String)] = {
    let colour = { (name: String) in
      """
      public final class \(name): Foundation.NSObject, @unchecked Swift.Sendable {
        let red, green, blue, alpha: Foundation.CGFloat
        public init(red: Foundation.CGFloat, green: Foundation.CGFloat, blue: Foundation.CGFloat, alpha: Foundation.CGFloat) {
          (self.red, self.green, self.blue, self.alpha) = (red, green, blue, alpha)
        }
      }
      """
    }
    let swiftUIColour = """
      public struct Color: Swift.Hashable, Swift.Sendable {
        public enum RGBColorSpace: Swift.Sendable { case sRGB, sRGBLinear, displayP3 }
        private let red, green, blue, opacity: Swift.Double
        public init(_: RGBColorSpace = .sRGB, red: Swift.Double, green: Swift.Double, blue: Swift.Double, opacity: Swift.Double = 1) {
          (self.red, self.green, self.blue, self.opacity) = (red, green, blue, opacity)
        }
      }
      """
    let coordinate = """
      public struct CLLocationCoordinate2D: Swift.Sendable {
        public var latitude, longitude: Swift.Double
        public init() { (latitude, longitude) = (0, 0) }
        public init(latitude: Swift.Double, longitude: Swift.Double) { (self.latitude, self.longitude) = (latitude, longitude) }
      }
      """
    let location = ["CoreLocation", "MapKit"]
    return [
      "Color": (["SwiftUI"], swiftUIColour), "UIColor": (["UIKit", "SwiftUI"], colour("UIColor")),
      "NSColor": (["AppKit", "Cocoa", "SwiftUI"], colour("NSColor")), "CLLocationCoordinate2D": (location, coordinate),
      "CLLocationDegrees": (location, "public typealias CLLocationDegrees = Swift.Double"),
    ]
  }()

  func supplyPlainValue(for problem: Problem) {
    guard problem.text.hasPrefix("cannot find"), let name = problem.message.missingName,
      let value = Self.plainValues[name],
      let framework = absentImports(of: problem.file).first(where: value.modules.contains)
    else { return }
    let location = problem.file.swift.location(of: problem.token)
    let reason = "only the plain initializer of \(name) is known without \(framework)"
    let cause = MissingCause(kind: .symbol, symbol: name, module: framework, location: location, reason: reason)
    let module = problem.file.place.module
    guard attempt(forKey: "\(module.name) \(name)") == 0 else { return }
    placeholders.declare(value.code, named: name, cause: cause, in: module)
    causesByType[name] = cause
    noteChange()
  }

  /// Failing code may need a declaration that is under `#if canImport(SwiftUI)` or `#if os(iOS)` with no `#else`. The app
  /// has that declaration, so the condition is taken as true, and what is absent inside it becomes a hole in its turn.
  func enableAppleBranch(for problem: Problem) {
    let tokens = problem.file.tokens
    let statement = codeBlock(around: problem).flatMap { tokens.statements(around: problem.token, in: $0).last?.tokens }
    let words = problem.message.missingName.map { [$0] } ?? statement.map(tokens.words) ?? []
    for node in words.uniqued().flatMap({ slicer.scope.nodesByName[$0] ?? [] }) where node.isKept {
      guard
        node.declaration.keyword != "init" || node.owner === problem.node?.owner
          || words.contains(node.owner?.name.lastName ?? ""), slicer.activate(node)
      else { continue }
      noteChange()
    }
  }
}
