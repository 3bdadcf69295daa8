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
          || words.contains(node.owner?.name.lastName ?? ""),
        let condition = node.file.swift.conditions(around: node.declaration.keywordToken).first, condition.count == 1,
        Self.holdsOnApple(condition[0])
      else { continue }
      let directives = node.file.swift.directivesWithoutElse(reading: condition[0])
      guard attempt(forKey: "\(node.file.swift.name) \(condition[0])") == 0 else { continue }
      for directive in directives { replace(directive..<directive + 1, in: node.file, with: "#if true") }
    }
  }

  private static func holdsOnApple(_ directive: String) -> Bool {
    let atoms = directive.dropFirst("#if".count).split { "|&".contains($0) }.map(\.trimmed)
    return atoms.allSatisfy { atom in
      guard let match = atom.wholeMatch(of: #/(canImport|os)\((\w+)\)/#) else { return false }
      return match.1 == "os" ? match.2.hasSuffix("OS") : SystemFrameworks.names.contains(String(match.2))
    }
  }
}

extension SwiftFile {
  /// The `#if` directives with this text that have one branch only.
  fileprivate func directivesWithoutElse(reading text: String) -> [Int] {
    var open: [(start: Int, hasElse: Bool)] = []
    var found: [Int] = []
    for index in tokens.indices where tokens[index].kind == .directive {
      if tokens.text(index).hasPrefix("#if") {
        open.append((index, false))
      } else if let last = open.popLast() {
        if !tokens.text(index).hasPrefix("#endif") {
          open.append((last.start, true))
        } else if !last.hasElse, tokens.text(last.start) == text {
          found.append(last.start)
        }
      }
    }
    return found
  }
}
