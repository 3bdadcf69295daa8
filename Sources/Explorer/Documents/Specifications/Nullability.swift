import ExplorerCore

/// Finds whether a schema says outright that null may come.
///
/// The four spellings often contradict each other, as when a nullable type's `enum` lacks null. Then the author has meant
/// null, so any one of them counts, and a schema's own word goes before that of its parts.
final class Nullability {
  private enum Answer {
    case allowed(SpecStatement)
    case refused, unsaid

    var statement: SpecStatement? { if case .allowed(let statement) = self { statement } else { nil } }
    var isRefused: Bool { if case .refused = self { true } else { false } }
  }

  private let specification: Specification
  private var known: [SpecNode: Answer] = [:]

  init(in specification: Specification) { self.specification = specification }

  /// For schemas that must all be fitted.
  func statement(in schemas: [SpecNode]) -> SpecStatement? {
    Self.joined(schemas.map { answer(of: $0, depth: 0) }).statement
  }

  private static func joined(_ answers: [Answer]) -> Answer {
    answers.first(where: \.isRefused) ?? answers.first { $0.statement != nil } ?? .unsaid
  }

  private func answer(of schema: SpecNode, depth: Int) -> Answer {
    if let answer = known[schema] { return answer }
    guard depth < Specification.chainLimit else { return .unsaid }
    // This is the answer inside a circle.
    known[schema] = .unsaid
    let answer = freshAnswer(of: schema, depth: depth + 1)
    known[schema] = answer
    return answer
  }

  private func freshAnswer(of schema: SpecNode, depth: Int) -> Answer {
    let parts = schema["allOf"]?.elements ?? []
    let markers = parts.filter {
      $0["type"] == nil && $0["properties"] == nil && $0["$ref"] == nil && $0["allOf"] == nil
    }
    if let own = ([schema] + markers).lazy.compactMap(Self.ownStatement).first { return .allowed(own) }
    if schema["type"] != nil || schema["enum"] != nil || schema["const"] != nil || schema.isFalse { return .refused }
    let target = schema["$ref"].flatMap { try? specification.target(of: $0) }
    let unions = [schema["oneOf"], schema["anyOf"]].compactMap { $0?.elements }.map { branches in
      let answers = branches.map { answer(of: $0, depth: depth) }
      return answers.first { $0.statement != nil } ?? (answers.allSatisfy(\.isRefused) ? .refused : .unsaid)
    }
    // An object that adds keys to a nullable one says nothing of null.
    let own: [Answer] = schema["properties"] == nil ? [] : [.refused]
    return Self.joined(own + unions + ([target].compactMap { $0 } + parts).map { answer(of: $0, depth: depth) })
  }

  private static func ownStatement(of schema: SpecNode) -> SpecStatement? {
    let flag = [schema["nullable"], schema["x-nullable"]].first { $0?.isTrue == true } ?? nil
    let type = schema["type"]?.each.first { $0.string == "null" || $0.kind == .null }
    let value = ((schema["enum"]?.elements ?? []) + [schema["const"]].compactMap { $0 }).first { $0.kind == .null }
    return (flag ?? type ?? value).map { SpecStatement($0, in: schema) }
  }
}
