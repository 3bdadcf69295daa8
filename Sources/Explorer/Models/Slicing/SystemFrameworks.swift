/// What is known of well-known frameworks and packages, for when they are not on this system.
enum SystemFrameworks {
  /// Apple's frameworks, which nobody can supply as source.
  static let names: Set<String> = Set(symbolPrefixes.map(\.module)).union(comeWithSwift).union(plumbing.keys).union(
    platforms.keys
  ).union([
    "Accelerate", "Accessibility", "AdServices", "AdSupport", "AppIntents", "AppTrackingTransparency", "AudioToolbox",
    "AuthenticationServices", "AVKit", "BackgroundTasks", "CallKit", "CFNetwork", "Charts", "CommonCrypto",
    "Compression", "Contacts", "ContactsUI", "CoreBluetooth", "CoreHaptics", "CoreImage", "CoreMedia", "CoreML",
    "CoreMotion", "CoreNFC", "CoreServices", "CoreSpotlight", "CoreTelephony", "CoreText", "CoreTransferable",
    "CoreVideo", "CryptoKit", "DeveloperToolsSupport", "DeviceCheck", "EventKit", "EventKitUI", "GameKit", "ImageIO",
    "Intents", "IntentsUI", "JavaScriptCore", "LinkPresentation", "LocalAuthentication", "MediaPlayer", "Metal",
    "MetalKit", "MetricKit", "MobileCoreServices", "NaturalLanguage", "Network", "NetworkExtension", "PassKit",
    "PDFKit", "PencilKit", "Photos", "PhotosUI", "QuartzCore", "QuickLook", "QuickLookThumbnailing", "RealityKit",
    "SafariServices", "SceneKit", "Security", "simd", "Social", "Speech", "SpriteKit", "SQLite3", "StoreKit",
    "SystemConfiguration", "TipKit", "Translation", "UniformTypeIdentifiers", "UserNotifications",
    "UserNotificationsUI", "AlarmKit", "ARKit", "CoreAudio", "CoreWLAN", "DeviceActivity", "FamilyControls",
    "FileProvider", "FoundationModels", "GameController", "GroupActivities", "HomeKit", "ManagedSettings",
    "ManagedSettingsUI",
    "MultipeerConnectivity", "MusicKit", "ScreenCaptureKit", "ServiceManagement", "ShazamKit", "WorkoutKit", "Vision",
    "VisionKit", "WeatherKit", "WidgetKit", "zlib",
  ])

  /// The modules that a toolchain has on every system.
  static let comeWithSwift: Set<String> = [
    "Swift", "_Concurrency", "_StringProcessing", "Foundation", "CoreFoundation", "Dispatch", "Observation",
    "RegexBuilder", "Synchronization", "XCTest", "Testing",
  ]

  /// The modules through which each system does the same low-level things, and the systems that have them.
  static let plumbing: [String: [BuildSettings.Platform]] = {
    let apple = BuildSettings.Platform.allCases.filter { $0 != .linux }
    return [
      "Darwin": apple, "ObjectiveC": apple, "Glibc": [.linux], "FoundationNetworking": [.linux],
      "FoundationXML": [.linux], "FoundationEssentials": [.linux], "FoundationInternationalization": [.linux],
      "Musl": [], "Android": [], "Bionic": [], "WinSDK": [], "ucrt": [], "WASILibc": [],
    ]
  }()

  /// The frameworks that code often tests for, because only some of Apple's systems have them.
  private static let platforms: [String: [BuildSettings.Platform]] = [
    "UIKit": [.iOS, .tvOS, .watchOS, .visionOS, .macCatalyst], "AppKit": [.macOS, .macCatalyst],
    "Cocoa": [.macOS], "WatchKit": [.watchOS], "ActivityKit": [.iOS, .macCatalyst],
    "WebKit": [.iOS, .macOS, .visionOS, .macCatalyst], "MessageUI": [.iOS, .visionOS, .macCatalyst],
    "WatchConnectivity": [.iOS, .watchOS, .macCatalyst], "CarPlay": [.iOS, .macCatalyst],
    "IOKit": [.macOS, .macCatalyst],
    "os": [.iOS, .macOS, .tvOS, .watchOS, .visionOS, .macCatalyst],
  ]

  /// Whether a system has a module; nil for one that is not a system's.
  static func isPresent(_ module: String, on platform: BuildSettings.Platform) -> Bool? {
    (plumbing[module] ?? platforms[module])?.contains(platform) ?? (names.contains(module) ? platform != .linux : nil)
  }

  private static let symbolPrefixes: [(prefix: String, module: String)] = [
    ("NSManaged", "CoreData"), ("NSEntity", "CoreData"), ("NSPersistent", "CoreData"), ("UI", "UIKit"),
    ("CL", "CoreLocation"), ("MK", "MapKit"),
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

  /// The first name after a class's colon is taken for its superclass, unless it is plainly a protocol's.
  static func suggestsProtocol(_ name: String) -> Bool {
    ["able", "ible", "ing", "Protocol", "Delegate", "ObservableObject", "Annotation"].contains(where: name.hasSuffix)
      && !suggestsDecoding(name)
  }

  /// A protocol from an absent package may bring an `init(from:)` of its own, and its name tends to say so.
  static func suggestsDecoding(_ protocolName: String) -> Bool {
    let marks = ["codable", "decodable", "coding", "decoding", "default", "unknown", "fallback", "lossy", "json"]
    let name = protocolName.lowercased()
    return !name.hasPrefix("ns") && marks.contains(where: name.contains)
  }
}
