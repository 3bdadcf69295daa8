import ExplorerCore
import Foundation

/// Tells objects whose keys are data, such as IDs and dates, from those whose keys are field names.
struct MapDetector {
  let document: Document
  let recogniser: DateRecogniser

  func keyFormat(of objects: [Node]) -> Shape.KeyFormat? {
    let members = objects.prefix(100).flatMap { Array(document.members(of: $0).prefix(400)) }.prefix(2000)
    let keys = members.map { document.text(at: $0.key) }.uniqued()
    guard !keys.isEmpty else { return nil }
    if keys.allSatisfy({ UUID(uuidString: $0) != nil }) { return .uuid }
    if keys.allSatisfy({ Int($0).map(String.init) == $0 }) { return .integer }
    if keys.prefix(50).allSatisfy({ recogniser.format(of: $0) != nil }) { return .date }
    if isNamedLikeMap(objects[0], values: members.map(\.value)) { return .name }
    guard keys.count >= 2, areAlike(members.map(\.value)) else { return nil }
    if keys.count(where: Self.looksLikeID) * 10 >= keys.count * 7 { return .identifier }
    // Codes such as currencies and languages, or more different names than any record has.
    let areCodes =
      keys.count >= (keys.allSatisfy { $0 == $0.uppercased() && $0.count > 1 } ? 3 : 8)
      && Set(keys.map(\.utf8.count)).count == 1 && keys[0].utf8.count <= 3
    let areObjects = members.allSatisfy { document.kind(of: $0.value) == .object }
    let areRare = objects.count >= 5 && keys.count >= 20 && members.count < keys.count * 2
    let areNames = keys.count(where: SwiftName.isIdentifier) * 2 > keys.count
    let isNumberedFamily = keys.count < 200 && keys.count { $0.utf8.last?.isDigit == true } * 2 > keys.count
    // A model can have many scalar properties, but rarely many that are all objects.
    let scalarLimit = areNames ? 100 : 12
    let areTooMany = keys.count >= (areObjects ? 8 : scalarLimit) && !isNumberedFamily
    return areCodes || areRare || areTooMany ? .name : nil
  }

  /// Some keys hold maps by convention, however few entries a sample has.
  private func isNamedLikeMap(_ object: Node, values: [Node]) -> Bool {
    guard let key = document.path(to: object).steps.last?.key, let word = SwiftName.words(in: key).last?.lowercased(),
      Set(values.map(document.kind(of:))).count == 1
    else { return false }
    let areSchemas = {
      values.allSatisfy { value in ["type", "$ref"].contains { document.value(forKey: $0, in: value) != nil } }
    }
    return ["dependencies", "rates", "definitions", "translations", "headers", "versions"].contains(word)
      || (word == "properties" && areSchemas())
  }

  private static func looksLikeID(_ key: String) -> Bool {
    let digits = key.utf8.count(where: \.isDigit)
    let isMixed = key.utf8.count >= 12 && digits >= 2 && key.utf8.split(whereSeparator: \.isDigit).count >= 3
    return isMixed || (digits >= 3 && digits * 4 >= key.utf8.count)
      || (digits > 0 && key.utf8.allSatisfy { $0.isDigit || $0 == .dot })
      || key.contains("://") || (key.contains("@") && key.contains("."))
  }

  /// Whether values are of one kind and, if they are objects, mostly have the same keys.
  private func areAlike(_ values: [Node]) -> Bool {
    let present = values.filter { !document.isNull($0) }
    guard Set(present.map(document.kind(of:))).count == 1 else { return false }
    let keySets = present.prefix(50).map { Set(document.keys(of: $0, limit: 100)) }
    let all = keySets.reduce(into: Set<String>()) { $0.formUnion($1) }
    return keySets.reduce(0) { $0 + $1.count } * 10 >= all.count * keySets.count * 6
  }
}
