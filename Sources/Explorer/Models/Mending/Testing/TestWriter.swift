import ExplorerCore
import ExplorerSyntax

/// Writes a test that decodes a sample, and gives the text of its file.
struct TestWriter {
  private typealias Framework = TestPlace.Framework

  private let place: TestPlace
  private let draft: Draft
  let decoder: TestDecoder?
  private let file: SwiftFile?

  init(at place: TestPlace, for trial: Trial) throws {
    self.place = place
    draft = trial.draft
    decoder = try TestDecoder(of: trial, at: place)
    file = try place.existing.map { try trial.draft.file(named: $0.name) }
  }

  /// `topic` is the property that the sample is about, if it is about one.
  func text(decoding sample: TestSample, as type: TypeExpression, about topic: String?) throws -> String {
    let function = function(decoding: sample, as: type, about: topic)
    guard let file else {
      let style = try SourceStyle(place.module.files.first?.parsed() ?? SwiftFile(name: "", text: ""))
      return style.laidOut((imports(besides: []) + [""] + suite(with: function)).code, margin: "") + "\n"
    }
    let edit =
      ownSuite.map { SwiftEdit(place: .member(before: file.closingBrace(of: $0), type: $0.name), code: function.code) }
      ?? SwiftEdit(place: .file(file.name), code: suite(with: function).code)
    let extended = SwiftFile(name: file.name, text: try SourcePatcher(file).text(after: [edit]))
    let present = extended.declarations.filter {
      $0.keyword == .import && extended.conditions(around: $0.keywordToken).isEmpty
    }
    let needed = imports(besides: present)
    guard !needed.isEmpty else { return extended.text }
    let splice =
      present.last.map { Splice(at: extended.endOfStatement($0.tokens), "\n" + needed.code) }
      ?? Splice(at: 0, needed.code + "\n\n")
    return try SourcePatcher(extended).text(splicing: [splice])
  }

  private func imports(besides present: [Declaration]) -> SourceLines {
    let names = present.flatMap { $0.name == Framework.xcTest.rawValue ? [$0.name, "Foundation"] : [$0.name] }
    let testable =
      present.filter { $0.attributes.contains { $0.name == "testable" } }.map(\.name) + [place.module.importName]
    let own = ([place.home] + (decoder?.modules ?? [])).filter { !$0.isLoose }.map(\.importName).uniqued()
    return ["Foundation", place.framework.rawValue].filter { !names.contains($0) }.map { "import " + $0 }
      + own.filter { !testable.contains($0) }.map { "@testable import " + $0 }
  }

  /// The one suite of a file that is named for the type.
  private var ownSuite: Declaration? {
    let suites = file?.declarations.filter { $0.isType && $0.name.hasPrefix(place.stem) && $0.name.hasSuffix("Tests") }
    return suites?.only.flatMap { place.framework == .testing || !$0.inherited.isEmpty ? $0 : nil }
  }

  private func suite(with function: SourceLines) -> SourceLines {
    var names = Namespace(reserving: Set(place.module.types.keys))
    let name = names.claim([place.stem + "DecodingTests"])
    return function.braced(after: place.framework == .testing ? "struct \(name)" : "final class \(name): XCTestCase")
  }

  private func function(decoding sample: TestSample, as type: TypeExpression, about topic: String?) -> SourceLines {
    var locals = Namespace(reserving: Set(Snippet(decoder?.code ?? "").words))
    let (text, constant) = (sample.text, locals.claim([sample.isPropertyList ? "xml" : "json", "sample"]))
    var names = Namespace(reserving: Set(file?.tokens.words ?? []))
    let subject = topic.map { SwiftName.type(for: $0) } ?? place.stem
    let name = names.claim([(place.framework == .testing ? "decodes" : "testDecodes") + subject])
    let hashes =
      sequence(first: "#") { $0 + "#" }.first { !text.contains("\\" + $0) && !text.contains("\"\"\"" + $0) } ?? "#"
    var body =
      ["let \(constant) = \(hashes)\"\"\""] + [text.trimmed.replacing("\t", with: "  "), "\"\"\"" + hashes].indented
    // A global may have the constant's name already.
    if decoder?.code != "decoder" {
      body.append(
        "let decoder = " + (decoder?.code ?? (sample.isPropertyList ? "PropertyListDecoder()" : "JSONDecoder()")))
    }
    if !sample.isPropertyList, draft.settings != DecodingSettings() { body.append(draft.settings.swift) }
    let call = "try decoder.decode(\(type).self, from: Data(\(constant).utf8))"
    body +=
      place.framework == .testing
      ? ["_ = " + call].braced(after: "#expect(throws: Never.self)") : ["XCTAssertNoThrow(\(call))"]
    let attributes =
      (place.framework == .testing ? ["@Test"] : []) + (place.home.settings.isMainActorByDefault ? ["@MainActor"] : [])
    return body.braced(after: (attributes + ["func \(name)() throws"]).joined(separator: " "))
  }
}
