/// What is known of well-known frameworks and packages, for when they are not on this system.
enum SystemFrameworks {
  /// Apple's frameworks, which nobody can supply as source.
  static let names: Set<String> = Set(symbolPrefixes.map(\.module)).union([
    "Foundation", "Dispatch", "Network", "Security", "StoreKit", "WebKit", "WatchKit", "WidgetKit", "AppIntents",
    "Photos", "Contacts", "CryptoKit", "CommonCrypto", "Observation", "XCTest", "Testing", "Cocoa", "Darwin", "os",
    "UniformTypeIdentifiers", "UserNotifications", "CoreServices", "CoreTransferable", "ActivityKit", "Charts", "Glibc",
  ])

  private static let symbolPrefixes: [(prefix: String, module: String)] = [
    ("NSManaged", "CoreData"), ("NSEntity", "CoreData"), ("UI", "UIKit"), ("CL", "CoreLocation"), ("MK", "MapKit"),
    ("CG", "CoreGraphics"), ("AV", "AVFoundation"), ("CK", "CloudKit"), ("HK", "HealthKit"), ("OSLog", "OSLog"),
    ("NSColor", "AppKit"), ("NSImage", "AppKit"), ("NSFont", "AppKit"), ("ObservableObject", "Combine"),
    ("Published", "Combine"), ("AnyCancellable", "Combine"), ("PersistentModel", "SwiftData"),
    ("LocalizedStringKey", "SwiftUI"),
  ]

  /// The framework that a symbol's spelling points to.
  static func module(of symbol: String) -> String? {
    symbolPrefixes.first { prefix, _ in
      let next = symbol.dropFirst(prefix.count).first
      return symbol.hasPrefix(prefix) && (prefix.count > 2 || next?.isUppercase == true)
    }?.module
  }

  /// Attributes and macros that leave decoding as it is written, whoever writes `init(from:)`.
  static let inertAttributes: Set<String> = [
    "objc", "objcMembers", "nonobjc", "IBAction", "IBOutlet", "IBInspectable", "IBDesignable", "CasePathable",
    "MemberwiseInit", "ObservationIgnored",
  ]

  /// Attributes that store a value as it is given, so that they take no part in a hand-written `init(from:)`.
  static let storingAttributes: Set<String> = [
    "Published", "Model", "Attribute", "Relationship", "Transient", "Observable", "Perceptible", "ObservableState",
    "State", "NSCopying",
  ]

  /// Why a framework's types cannot be decoded without it, for those that take part in decoding.
  static func role(ofModule module: String) -> String? {
    switch module {
    case "RealmSwift", "Realm": "Realm's @Persisted and List take part in decoding"
    case "CoreData": "a Core Data class needs a managed object context to be decoded"
    case _ where module.hasPrefix("FirebaseFirestore"):
      "@DocumentID and @ServerTimestamp are meant for Firestore's own decoder"
    default: nil
    }
  }

  /// A protocol from an absent package may bring an `init(from:)` of its own, and its name tends to say so.
  static func suggestsDecoding(_ protocolName: String) -> Bool {
    let marks = ["codable", "decodable", "coding", "decoding", "default", "unknown", "fallback", "lossy", "json"]
    let name = protocolName.lowercased()
    return !name.hasPrefix("ns") && marks.contains(where: name.contains)
  }
}
