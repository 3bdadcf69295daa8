/// A stand-in for a plain value from Apple's frameworks, with only the initializers that cannot fail. Models often make
/// these from what they decode. Any other use does not compile, and so is a hole.
struct AppleValue {
  let name: String
  /// Importing any of these brings it.
  let modules: [String]
  /// The other stand-ins that its code names.
  var needs: [String] = []
  /// Takes the statement with which its initializers say that they have run.
  let code: (_ note: String) -> String

  static func named(_ name: String) -> AppleValue? {
    let location = ["CoreLocation", "MapKit"]
    switch name {
    case "Color": return AppleValue(name: name, modules: ["SwiftUI"], code: swiftUIColour)
    case "UIColor": return AppleValue(name: name, modules: ["UIKit", "SwiftUI"]) { colour(name, $0) }
    case "NSColor": return AppleValue(name: name, modules: ["AppKit", "Cocoa", "SwiftUI"]) { colour(name, $0) }
    case "CLLocationCoordinate2D": return AppleValue(name: name, modules: location, code: coordinate)
    case "CLLocation": return AppleValue(name: name, modules: location, needs: ["CLLocationCoordinate2D"], code: place)
    case "CLLocationDegrees", "CLLocationDistance", "CLLocationDirection", "CLLocationSpeed", "CLLocationAccuracy":
      return AppleValue(name: name, modules: location) { _ in "public typealias \(name) = Swift.Double" }
    default: return nil
    }
  }

  private static func colour(_ name: String, _ note: String) -> String {
    """
    public final class \(name): Foundation.NSObject, @unchecked Swift.Sendable {
      private let red, green, blue, alpha: Foundation.CGFloat
      public init(red: Foundation.CGFloat, green: Foundation.CGFloat, blue: Foundation.CGFloat, alpha: Foundation.CGFloat) {
        \(note)
        (self.red, self.green, self.blue, self.alpha) = (red, green, blue, alpha)
      }
    }
    """
  }

  private static func swiftUIColour(_ note: String) -> String {
    """
    public struct Color: Swift.Hashable, Swift.Sendable {
      public enum RGBColorSpace: Swift.Sendable { case sRGB, sRGBLinear, displayP3 }
      private let red, green, blue, opacity: Swift.Double
      public init(_: RGBColorSpace = .sRGB, red: Swift.Double, green: Swift.Double, blue: Swift.Double, opacity: Swift.Double = 1) {
        \(note)
        (self.red, self.green, self.blue, self.opacity) = (red, green, blue, opacity)
      }
    }
    """
  }

  private static func coordinate(_ note: String) -> String {
    """
    public struct CLLocationCoordinate2D: Swift.Sendable {
      public var latitude, longitude: Swift.Double
      public init() { self.init(latitude: 0, longitude: 0) }
      public init(latitude: Swift.Double, longitude: Swift.Double) {
        \(note)
        (self.latitude, self.longitude) = (latitude, longitude)
      }
    }
    """
  }

  private static func place(_ note: String) -> String {
    """
    public final class CLLocation: Foundation.NSObject, @unchecked Swift.Sendable {
      private let latitude, longitude: Swift.Double
      public var coordinate: CLLocationCoordinate2D { CLLocationCoordinate2D(latitude: latitude, longitude: longitude) }
      public init(latitude: Swift.Double, longitude: Swift.Double) {
        \(note)
        (self.latitude, self.longitude) = (latitude, longitude)
      }
    }
    """
  }
}
