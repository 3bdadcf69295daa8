import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// `FILE#SCHEMA`, which stands for the documents that a schema allows. It is read when it is first needed.
package final class SpecifiedSource {
  package struct Address {
    let fileName: String
    package let path: String
    package let selector: String

    /// Nil unless the word is a file's name, a `#` and more. `path` is the word as the system needs it.
    package init?(_ word: String, at path: String) {
      guard !Files.exists(path) else { return nil }
      let marks = word.indices.filter { word[$0] == "#" }
      let isFile = { (mark: String.Index) in Files.exists(String(path.dropLast(word[mark...].count))) }
      let looksLikeOne = { (mark: String.Index) in [".yaml", ".yml", ".json"].contains(where: word[..<mark].hasSuffix) }
      guard let mark = marks.first(where: { $0 > word.startIndex && (isFile($0) || looksLikeOne($0)) }) else {
        return nil
      }
      self.init(
        fileName: String(word[..<mark]), path: String(path.dropLast(word[mark...].count)),
        selector: String(word[mark...].dropFirst()))
    }

    init(fileName: String, path: String, selector: String) {
      self.fileName = fileName
      self.path = path
      self.selector = selector
    }
  }

  package let address: Address
  private let activity: Activity
  private var files: SpecificationFiles?
  private var known: SpecifiedSchema?

  package init(_ address: Address, activity: Activity) {
    self.address = address
    self.activity = activity
  }

  convenience init(_ address: Address, in files: SpecificationFiles, activity: Activity) {
    self.init(address, activity: activity)
    self.files = files
  }

  package var name: String { "\(address.fileName)#\(address.selector)" }

  func openFiles() throws -> SpecificationFiles {
    let opened = try files ?? SpecificationFiles(named: address.fileName, at: address.path, activity: activity)
    files = opened
    return opened
  }

  func schema() throws -> SpecifiedSchema {
    if let known { return known }
    let specification = try openFiles().specification
    let roots = try specification.schemas(called: address.selector)
    let reader = SchemaReader(of: specification, activity: activity)
    try reader.read(roots)
    let result = reader.result
    let ends = result.schema.branches(of: result.schema.root).compactMap { result.notes[$0] }
    if ends.allSatisfy({ $0.freedom == .any }), !ends.isEmpty {
      throw RequestError(
        "\(name) is no schema, or one that allows any value", details: ends.flatMap(\.omissions).sentences)
    }
    guard DocumentMaker(result.schema).canMake(result.schema.root) else {
      throw RequestError(
        "\(roots[0].location): no document can be made for \(name); what it requires is contradictory, endless or huge")
    }
    known = result
    return result
  }

  /// What the documents do not honour.
  package func omissions() throws -> [String] { try schema().omissions.sentences }

  package func fullDocument() throws -> Document {
    try (DocumentMaker(schema().schema).full ?? .null).document(named: name)
  }
}

/// A specification, and the paths of the files that it has opened.
final class SpecificationFiles {
  private let first: Document
  private let activity: Activity
  private var documents: [String: Result<Document, RequestError>] = [:]
  private var paths: [ObjectIdentifier: String] = [:]

  private(set) lazy var specification: Specification = Specification(first) { [unowned self] in try open($0, beside: $1)
  }

  init(_ document: Document, at path: String, activity: Activity) {
    first = document
    self.activity = activity
    paths[ObjectIdentifier(document)] = path
    documents[Files.resolved(path) ?? path] = .success(document)
  }

  convenience init(named name: String, at path: String, activity: Activity) throws {
    self.init(try Self.read(name, at: path, activity: activity), at: path, activity: activity)
  }

  private static func read(_ name: String, at path: String, activity: Activity) throws -> Document {
    try LoadedDocument(ByteBuffer(contentsOf: path, activity: activity), name: name, activity: activity).document
  }

  func path(of document: Document) -> String { paths[ObjectIdentifier(document)] ?? "" }

  private func open(_ reference: String, beside holder: Document) throws -> Document {
    let beside = { (other: String) in
      reference.hasPrefix("/") || !other.contains("/")
        ? reference : "\(Files.folder(of: other))/\(reference.trimmingPrefix("./"))"
    }
    let (name, path) = (String(beside(holder.source.name).trimmingPrefix("./")), beside(path(of: holder)))
    let identity = Files.resolved(path) ?? path
    if let known = documents[identity] { return try known.get() }
    var result = Result<Document, RequestError>.failure(RequestError("there is no file \(name)"))
    if Files.isOrdinary(path) {
      let document = try Self.read(name, at: path, activity: activity)
      paths[ObjectIdentifier(document)] = path
      result = .success(document)
    }
    documents[identity] = result
    return try result.get()
  }
}
