import ExplorerCore
import ExplorerModels

/// Writes the container calls made at the prompt as a struct with its key enums and `init(from:)`.
package struct InitializerWriter {
  private let calls: [LoggedCall]
  private var members: Namespace = Namespace(reserving: Namespace.reservedMembers)
  private var locals: Namespace = Namespace(reserving: SwiftName.unusableMembers.union(["decoder"]))
  private var types: Namespace = Namespace(reserving: Namespace.reservedTypes.subtracting(["CodingKeys"]))
  /// The variable that each call's container or decoder is in, by the call's position.
  private var variables: [Int: String] = [:]
  private var keyEnums: [(call: Int, name: String, cases: [(name: String, key: String)], namespace: Namespace)] = []
  private var properties: [String] = []
  private var statements: [String] = []
  private var unions: [(type: TypeTerm, name: String)] = []
  private var usesSkip: Bool = false
  private var usesLossy: Bool = false

  package static func source(named name: String, for calls: [LoggedCall]) throws(RequestError) -> String {
    guard SwiftName.isIdentifier(name), !SwiftName.keywords.contains(name), !Namespace.reservedTypes.contains(name)
    else {
      throw RequestError(
        "\(name.quoted) cannot be the name of this type", hint: "use letters and digits, as in `code Order`")
    }
    guard calls.contains(where: { $0.call.operation.decodesValue || $0.call.operation == .decodeNil }) else {
      throw RequestError(
        "no value has been decoded from a container yet",
        hint: "open one with `keyed`, and read from it with `decode TYPE KEY`")
    }
    var writer = InitializerWriter(calls: calls)
    _ = writer.types.claim([name])
    for position in calls.indices where writer.isNeeded(position) { writer.add(position) }
    return writer.source(named: name)
  }

  private init(calls: [LoggedCall]) {
    self.calls = calls
  }

  /// Whether anything is read through a call. In an unkeyed container every call counts, since it moves the cursor.
  private func isNeeded(_ position: Int) -> Bool {
    let logged = calls[position]
    if logged.call.operation.decodesValue || logged.call.operation == .decodeNil {
      // A key that is read twice is one property, of the last type tried.
      return logged.container == .unkeyed
        || !calls[(position + 1)...].contains {
          $0.receiver == logged.receiver && $0.call.key == logged.call.key && $0.call.operation.decodesValue
            && (logged.call.key != nil || $0.call.type == logged.call.type)
        }
    }
    return isUsed(position)
      || (logged.container == .unkeyed && calls[(position + 1)...].contains { $0.receiver == logged.receiver })
  }

  private func isUsed(_ position: Int) -> Bool {
    calls.indices.contains { calls[$0].receiver == position && isNeeded($0) }
  }

  private mutating func add(_ position: Int) {
    let logged = calls[position]
    let call = calls[position].call
    let receiver = logged.receiver.flatMap { variables[$0] } ?? "decoder"
    let stem =
      call.key
      ?? logged.receiver.flatMap { calls[$0].call.key }.map {
        logged.container == .unkeyed ? Inflection.singular(of: SwiftName.type(for: $0)) : $0
      }
    var spelled = SwiftCall(call.operation, type: call.type.map { spelling(of: $0) })
    let key = logged.container == .keyed ? call.key.map { "." + keyCase(for: $0, in: logged.receiver) } : nil
    switch call.operation {
    case .decode, .decodeIfPresent, .decodeNil:
      let isWholeObject = logged.container == .keyed && call.key == nil
      let typeName =
        call.type?.hasUnion == true ? nil : call.type?.names.first?.lastName
      let base =
        if call.operation == .decodeNil {
          "is \(stem ?? "") nil"
        } else if isWholeObject || stem == nil {
          BuiltInTypes.standard.contains { $0.name == typeName } ? "value" : typeName ?? "value"
        } else {
          stem ?? ""
        }
      let outer = logged.receiver.flatMap { calls[$0].call.key }.map { SwiftName.property(for: $0 + " " + base) }
      let name = members.claim([SwiftName.property(for: base)] + (call.key == nil ? [] : outer.map { [$0] } ?? []))
      let type =
        call.operation == .decodeNil
        ? "Bool" : (spelled.type?.description ?? "") + (call.operation == .decodeIfPresent ? "?" : "")
      properties.append("let \(SwiftName.escaped(name)): \(type)")
      if logged.dropDepths == [1], case .array(let element) = call.type {
        usesLossy = true
        spelled.type = "Lossy<\(spelling(of: element))>"
        return statements.append("self.\(name) = try \(receiver).\(spelled.member(keyExpression: key)).elements")
      }
      if !logged.dropDepths.isEmpty {
        statements.append(
          "// At the prompt this needed --lossy. The type must drop its own bad elements, or this throws.")
      }
      let source =
        isWholeObject
        ? wholeValue(of: logged.receiver, as: spelled.type?.description ?? "")
        : "\(receiver).\(spelled.member(keyExpression: key))"
      statements.append("self.\(name) = try \(source)")
    case .skip:
      usesSkip = true
      statements.append("_ = try \(receiver).decode(Skip.self)")
    default:
      let isKeyed = call.operation == .keyed || call.operation == .nested
      let isRoot = logged.receiver == nil
      if isKeyed {
        spelled.keyType = types.claim([isRoot ? "CodingKeys" : SwiftName.type(for: stem ?? "element") + "Keys"])
        keyEnums.append((position, spelled.keyType, [], Namespace(reserving: Namespace.reservedMembers)))
      }
      let name = locals.claim([
        isRoot
          ? "container"
          : SwiftName.property(for: (stem ?? "element") + (call.operation == .superDecoder ? " decoder" : ""))
      ])
      variables[position] = SwiftName.escaped(name)
      // Only a decoder opens a single-value container, or gives the whole of an object again.
      let needsDecoder =
        !isRoot && logged.container != nil && call.operation != .superDecoder
        && (call.operation == .single || readsWholeObject(position))
      var source = "\(receiver).\(spelled.member(keyExpression: key))"
      if needsDecoder {
        statements.append("let \(name)Decoder = try \(receiver).\(SwiftCall(.superDecoder).member(keyExpression: key))")
        source =
          "\(name)Decoder." + (isKeyed ? "container(keyedBy: \(spelled.keyType).self)" : "singleValueContainer()")
      }
      let children = calls.indices.filter { calls[$0].receiver == position && isNeeded($0) }
      let isRead = children.contains {
        calls[$0].container != .keyed || calls[$0].call.key != nil || calls[$0].call.operation != .decode
      }
      let isUnkeyed = call.operation == .unkeyed || call.operation == .nestedUnkeyed
      statements.append((isRead ? "\(isUnkeyed ? "var" : "let") \(SwiftName.escaped(name))" : "_") + " = try \(source)")
    }
  }

  private func readsWholeObject(_ position: Int) -> Bool {
    calls.contains {
      $0.receiver == position && $0.container == .keyed && $0.call.key == nil && $0.call.operation == .decode
    }
  }

  private func wholeValue(of container: Int?, as type: String) -> String {
    let opener = container.map { calls[$0] }
    let decoder =
      opener?.container == nil
      ? opener?.receiver.flatMap { variables[$0] } ?? "decoder"
      : (container.flatMap { variables[$0] } ?? "").withoutBackticks + "Decoder"
    return "\(decoder).singleValueContainer().decode(\(type).self)"
  }

  private mutating func keyCase(for key: String, in container: Int?) -> String {
    guard let index = keyEnums.firstIndex(where: { $0.call == container }) else { return key }
    if let known = keyEnums[index].cases.first(where: { $0.key == key }) { return known.name }
    let name = keyEnums[index].namespace.claimMember(for: key)
    keyEnums[index].cases.append((name, key))
    return name
  }

  /// A type as Swift spells it, with an enum declared for each union.
  private mutating func spelling(of type: TypeExpression) -> String {
    type.spelled { spelling(of: $0) }
  }

  private mutating func spelling(of term: TypeTerm) -> String {
    switch term {
    case .path(let parts):
      return parts.map { $0.name.withArguments($0.arguments.map { spelling(of: $0) }) }.joined(separator: ".")
    case .union(let branches, _):
      if let known = unions.first(where: { $0.type == term }) { return known.name }
      for branch in branches { _ = spelling(of: branch.type) }
      let name = SwiftName.type(for: TypeExpression.named(term).names.joined(separator: " or "))
      unions.append((term, types.claim([name])))
      return unions[unions.count - 1].name
    }
  }

  private mutating func source(named name: String) -> String {
    var lines: SourceLines = []
    lines.append("import Foundation")
    lines.block("struct \(name): Decodable") { lines in
      lines += properties
      for keys in keyEnums { lines.keyEnum("private enum \(keys.name)", cases: keys.cases) }
      if usesSkip { lines += [""] + SupportingCode.skip }
      lines.block("init(from decoder: any Decoder) throws") { $0 += statements }
      if usesLossy { lines += [""] + SupportingCode.lossy.source(in: ModelStyle()) }
      for (type, name) in unions { writeUnion(type, named: name, to: &lines) }
    }
    return lines.file
  }

  private mutating func writeUnion(_ type: TypeTerm, named name: String, to lines: inout SourceLines) {
    guard case .union(let branches, let tagKey) = type else { return }
    var namespace = Namespace(reserving: Namespace.reservedMembers)
    let cases = branches.map {
      (name: namespace.claimMember(for: $0.tag ?? $0.type.names.first ?? ""), type: spelling(of: $0.type), branch: $0)
    }
    lines.block("enum \(name): Decodable") { lines in
      for (name, type, _) in cases { lines.append("case \(SwiftName.escaped(name))(\(type))") }
      if let tagKey { lines.keyEnum("private enum TagKey", cases: [("tag", tagKey)]) }
      lines.block("init(from decoder: any Decoder) throws") { lines in
        lines.append("let container = try decoder.singleValueContainer()")
        if tagKey != nil {
          lines.append("let tag = try decoder.container(keyedBy: TagKey.self).decode(String.self, forKey: .tag)")
        }
        let tried = cases.map { name, type, branch in
          guard tagKey != nil else {
            return ("let value = try? container.decode(\(type).self)", ["self = .\(name)(value)"])
          }
          let typeTag = KeyName(branch.type.names.first?.lastName ?? "").text
          let test =
            branch.tag.map { "tag == \($0.swiftLiteral)" }
            ?? "tag.lowercased().filter({ !\"_- \".contains($0) }) == \(typeTag.swiftLiteral)"
          return (test, ["self = .\(name)(try container.decode(\(type).self))"])
        }
        let refusal =
          #"throw DecodingError.dataCorruptedError(in: container, debugDescription: "None of the types fits.")"#
        lines += .choice(tried, otherwise: [refusal])
      }
    }
  }
}
