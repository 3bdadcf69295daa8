import ExplorerCore
import Foundation

/// An OpenAPI or JSON Schema document, and the files that it refers to.
package final class Specification {
  /// Opens a file whose name is relative to another's.
  package typealias Opener = (_ name: String, _ beside: Document) throws -> Document

  private static let collections: [String] = ["/components/schemas", "/definitions", "/$defs"]
  private static let methods: [String] = ["get", "put", "post", "delete", "patch", "options", "head", "trace"]
  /// A chain of references that is longer than this is taken to be endless.
  static let chainLimit: Int = 200

  package let root: SpecNode
  private let open: Opener
  private var targets: [SpecNode: SpecNode] = [:]
  private var names: [SpecNode: String] = [:]

  package init(_ document: Document, opening open: @escaping Opener) {
    root = SpecNode(rootOf: document)
    self.open = open
  }

  package static func describesAPI(_ document: Document) -> Bool {
    let root = SpecNode(rootOf: document)
    return (root["openapi"] ?? root["swagger"])?.kind.isContainer == false
      && (root["info"] ?? root["paths"] ?? root["components"]) != nil
  }

  private var fileName: String { root.document.source.name }

  private lazy var namedSchemas: [(key: String, value: SpecNode)] = Self.collections.flatMap {
    root.following($0)?.members ?? []
  }

  /// What a schema is called, if a name has led to it.
  package func name(of schema: SpecNode) -> String? { names[schema] }

  package func schema(named name: String) -> SpecNode? {
    let schema = Self.collections.lazy.compactMap { self.root.following($0)?[name] }.first
    if let schema { names[schema] = name }
    return schema
  }

  // MARK: References

  /// - Throws: `RequestError` with the reason why it leads nowhere.
  func target(of reference: SpecNode) throws -> SpecNode {
    if let known = targets[reference] { return known }
    let text = reference.string ?? ""
    guard !text.contains("://"), !text.hasPrefix("//"), !text.hasPrefix("urn:") else {
      throw RequestError("\(text.quoted) is a URL, and is not fetched")
    }
    let parts = text.split(separator: "#", maxSplits: 1, omittingEmptySubsequences: false).map {
      $0.removingPercentEncoding ?? String($0)
    }
    let (file, pointer) = (parts[0], parts.dropFirst().first ?? "")
    let top = SpecNode(rootOf: file.isEmpty ? reference.document : try open(file, reference.document))
    guard pointer.isEmpty || pointer.hasPrefix("/"), let target = top.following(pointer) else {
      throw RequestError("\(text.quoted) leads nowhere")
    }
    let steps = pointer.split(separator: "/")
    if steps.isEmpty {
      names[target] = file.split(separator: "/").last?.split(separator: ".").first.map(String.init)
    } else if steps.count == 1 || Self.collections.contains("/" + steps.dropLast().joined(separator: "/")) {
      names[target] = steps.last.map(String.init)
    }
    targets[reference] = target
    return target
  }

  /// For a response or a path, which is either written out or referred to.
  private func resolved(_ given: SpecNode) throws -> SpecNode {
    var node = given
    for _ in 0..<Self.chainLimit {
      guard let reference = node["$ref"] else { break }
      node = try target(of: reference)
    }
    return node
  }

  /// The named schemas that build on one with `allOf`.
  func heirs(of parent: SpecNode) -> [SpecNode] { heirsByParent[parent] ?? [] }

  private lazy var heirsByParent: [SpecNode: [SpecNode]] = namedSchemas.reduce(into: [:]) { heirs, named in
    names[named.value] = named.key
    for reference in named.value["allOf"]?.elements.compactMap({ $0["$ref"] }) ?? [] {
      if let parent = try? target(of: reference) { heirs[parent, default: []].append(named.value) }
    }
  }

  // MARK: Choosing a schema

  /// Each as `GET /orders`.
  private lazy var operations: [(name: String, operation: SpecNode)] = (root["paths"]?.members ?? []).flatMap {
    path, item in
    ((try? resolved(item))?.members ?? []).filter { Self.methods.contains($0.key) }.map {
      ("\($0.uppercased()) \(path)", $1)
    }
  }

  private lazy var operationsByName: [String: SpecNode] = Dictionary(operations) { first, _ in first }

  /// The operations, or where there are none, the named schemas.
  package var selectorsOfResponses: [String] { operations.isEmpty ? namedSchemas.map(\.key) : operations.map(\.name) }

  /// The JSON that it answers with when it succeeds.
  private func responses(of operation: SpecNode) throws -> [SpecNode] {
    let all = operation["responses"]?.members ?? []
    let successes = all.filter { $0.key.hasPrefix("2") }
    return try (successes.isEmpty ? all.filter { $0.key == "default" } : successes).compactMap { _, given in
      let response = try resolved(given)
      let json = response["content"]?.members.first { $0.key.lowercased().contains("json") || $0.key == "*/*" }
      return (json?.value ?? response)["schema"]
    }
  }

  /// For a schema's name, a JSON Pointer, an operation, or nothing. An operation may have several.
  package func schemas(called selector: String) throws -> [SpecNode] {
    if selector.isEmpty, !Self.describesAPI(root.document) { return [root] }
    if let schema = selector.hasPrefix("/") ? root.following(selector) : schema(named: selector),
      schema.kind == .object || schema.kind == .bool
    {
      return [schema]
    }
    let wanted = selector.prefix { $0 != " " }.uppercased() + selector.drop { $0 != " " }
    if let (name, operation) = operationsByName[wanted].map({ (wanted, $0) })
      ?? operations.first(where: { $0.operation["operationId"]?.string == selector })
    {
      let found = try responses(of: operation)
      guard !found.isEmpty else { throw RequestError("\(fileName) gives no JSON schema for a success of \(name)") }
      return found
    }
    let known = selector.contains(" ") ? operations.map(\.name) : namedSchemas.map(\.key)
    let listing = known.isEmpty ? "`load \(fileName)` opens the file itself" : "it has \(known.listed(limit: 6))"
    guard !selector.isEmpty else { throw RequestError("name a schema or an operation after the #", hint: listing) }
    throw RequestError.unknown(
      selector.contains(" ") ? "operation" : "schema", selector, among: known, otherwise: listing)
  }
}
