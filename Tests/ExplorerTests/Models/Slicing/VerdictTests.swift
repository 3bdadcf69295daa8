import Testing

@testable import ExplorerCore
@testable import ExplorerEngine
@testable import ExplorerModels
@testable import ExplorerShell

/// Decodes with the projects in Tests/Projects in which a slice could differ from the app without a sign.
@Suite struct VerdictTests {
  static let folder = projectFolder + "/Tests/Projects"

  private func shell(in project: String) -> Shell {
    let folder = "\(Self.folder)/\(project)"
    let entries = Files.entries(in: folder)
    let root = ["project", "App", "Tides"].first(where: entries.contains).map { "\(folder)/\($0)" } ?? folder
    let shell = Shell()
    shell("load \("\(folder)/\(entries.first { $0.hasSuffix(".json") } ?? "")".quoted)", "models \(root.quoted)")
    return shell
  }

  @Test(arguments: [
    ("default-initializer-in-another-module", "Order", #"{"status":"unknown"}"#),
    ("exported-import", "User", #"{"id":1,"avatar":null}"#),
    ("extension-of-unnamed-type", "Visit", #"{"seen":"2024-03-01T10:00:00Z"}"#),
    ("extension-through-typealias", "Ev", #"{"s":"unknown"}"#),
    ("false-crash-under-try", "Weight", #"{"grams":1000}"#),
    ("foundationxml", "Leaflet", #"{"isWellFormed":true}"#),
    ("indirect-import", "User", #"{"id":1,"avatar":null}"#),
    ("key-conformance-in-the-app", "Hours", #"{"open":{"mon":9}}"#),
    ("mirror-of-a-helper", "Ev", #"{"n":2}"#),
    ("nsmanaged-link-failure", "Badge", #"{"title":"gold"}"#),
    ("overload-on-a-protocol", "Ev", #"{"n":-5}"#),
    ("package-language-mode", "Order", #"{"status":"unknown"}"#),
    ("protocol-where-self", "Order", #"{"status":"unknown"}"#),
    ("uikit-uicolor", "Tag", #"{"name":"a","tint":null}"#),
    ("zeroed-initial-value", "Setting", #"{"value":1}"#),
  ])
  func theValueIsExact(project: String, type: String, value: String) {
    let report = shell(in: project)("decode \(type)")
    #expect(report.status == .ok && report.json == value, "\(report.text)")
    #expect(report.assumed.isEmpty)
  }

  @Test func aFormattersSubclassKeepsItsInitializer() {
    let report = shell(in: "formatter-subclass")("set decoder JSONDecoder.harbour", "decode Tide")
    #expect(report.json == #"{"high":"2024-05-06T07:08:00Z"}"#)
  }

  #if compiler(>=6.2)
    @Test func aTargetsDefaultIsolationIsUsed() {
      #expect(shell(in: "xcode-main-actor-decode")("decode Reading").json == #"{"height":1.5}"#)
    }

    @Test func aFileSeesOnlyTheExtensionsThatItImportsIfThePackageSaysSo() {
      #expect(shell(in: "package-upcoming-feature")("decode User").faultPointers == ["/avatar"])
    }
  #endif

  @Test func anOverloadBehindAnInterfaceThatIsNotImportedDoesNotHelp() {
    let report = shell(in: "spi-overload")("decode User")
    #expect(report.faultPointers == ["/avatar"] && report.assumed.isEmpty)
  }

  @Test(arguments: [
    ("absent-package", "User", Status.dataFault, [Assumption.Kind.absentModule], "Helpers"),
    ("absent-protocol-named-decodable", "Lamp", .dataFault, [.leftOut, .absentModule], "SocketDecodable"),
    ("assertion-failure", "Diary", .ok, [.debugOnly], "assertionFailure"),
    ("class-from-string", "Pet", .dataFault, [.leftOut], "NSClassFromString"),
    ("if-debug", "Order", .ok, [.condition], "`#if DEBUG` is false"),
    ("if-os-around-an-overload", "User", .dataFault, [.condition], "`#if os(iOS)` is false"),
    ("if-target-environment", "Order", .dataFault, [.condition], "`#if targetEnvironment(simulator)` is false"),
    ("type-under-os-ios", "OvenTimer", .ok, [.condition], "`#if os(iOS) && !targetEnvironment(macCatalyst)` is true"),
  ])
  func theReportSaysWhatItAssumed(
    project: String, type: String, status: Status, kinds: [Assumption.Kind], words: String
  ) {
    let report = shell(in: project)("decode \(type)")
    #expect(report.status == status, "\(report.text)")
    #expect(report.asides.assumed.map(\.kind) == kinds)
    #expect(report.asides.assumed.first?.message.contains(words) == true, "\(report.text)")
  }

  @Test(arguments: [
    ("assertion-failure", #"{"mood": "glad"}"#, "Diary"), ("if-debug", #"{"status": "open"}"#, "Order"),
    ("absent-package", #"{"id": 1}"#, "User"),
  ])
  func aDecodeThatDoesNotGetThereAssumesNothing(project: String, json: String, type: String) {
    let shell = shell(in: project)
    #expect(!shell("decode \(type)").assumed.isEmpty)
    let report = shell(json, "decode \(type)")
    #expect(report.status == .ok && report.assumed.isEmpty)
  }

  @Test(arguments: [
    ("bundle-main", "Photo", "the running app"), ("codable-macro", "Pin", "Expand Macro"),
    ("named-like-a-log-call", "Job", "Markup"),
  ])
  func thereIsNoVerdict(project: String, type: String, words: String) throws {
    let report = shell(in: project)("decode \(type)")
    let missing = try #require(report.outcome.missing.first, "\(report.text)")
    #expect(report.status == .badRequest && report.outcome.faults.isEmpty)
    #expect((missing.message + missing.hint).contains(words))
  }

  @Test(arguments: [
    ("compile-any-dictionary", "Sighting", "[String : Any]", "`infer NAME`"),
    ("compile-coding-keys-incomplete", "Kayak", "'seats'", "add `case seats`"),
    ("compile-protocol-property", "Cabin", "Heater", "a case for Radiator and Stove"),
  ])
  func aModelThatNoBuildTakesIsTheUsersError(project: String, type: String, cause: String, mend: String) {
    let report = shell(in: project)("decode \(type)")
    #expect(report.status == .badRequest && report.outcome.missing.isEmpty && report.answer.value == nil)
    #expect(report.text.contains(#/Model\.swift:\d+: \w+ does not conform to Decodable/#))
    #expect(report.text.contains(cause) && report.text.contains(mend), "\(report.text)")
  }

  @Test func anExtensionThatCannotWorkIsRefusedAsItIsTyped() {
    let report = shell(in: "typed-extension-dropped")("extension Draft: Decodable {}")
    #expect(report.status == .badRequest && report.text.contains("outside of file declaring"))
  }

  @Test func aLocationIsMadeFromItsComponents() {
    let report = shell(in: "cllocation")("decode Dock")
    #expect(report.status == .ok, "\(report.text)")
    #if !canImport(CoreLocation)
      #expect(report.json == #"{"place":{"latitude":1.5,"longitude":2.5}}"#)
      #expect(report.asides.assumed.map(\.kind) == [.standIn])
    #endif
  }

  #if !canImport(SwiftUI)
    /// `MacSDK` stands for a framework that a Mac has.
    @Test(arguments: [
      ("mac-core-data", "CoreData", "Note", 2, "Core Data"),
      ("mac-swiftui-uicolor", "SwiftUI", "Theme", 0, "UIColor(red: 0.1"),
    ])
    func aMacsFrameworksChangeNothing(project: String, module: String, type: String, code: Int32, words: String) throws
    {
      let run = try Scratch().sh(
        """
        cp -R '\(Self.folder)/\(project)/.' . && mkdir built &&
        swiftc -emit-library -static -emit-module -module-name \(module) MacSDK/*.swift -o built/lib\(module).a \\
          -module-cache-path $XDG_CACHE_HOME/whole &&
        json-explorer *.json -c "models App --swiftc-flag -I$PWD/built --swiftc-flag $PWD/built/lib\(module).a" -c 'decode \(type)'
        """)
      #expect(run.code == code && (run.out + run.err).contains(words), "\(run.out)\(run.err)")
    }
  #endif
}
