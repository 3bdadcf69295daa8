/// Why a key that the model asks for is not found. `seen` is a key as the decoder's strategy hands it to a model.
package enum KeyCause: Codable, Equatable, Sendable {
  case nearMiss(written: String, seen: String, wanted: String, isSnakeCase: Bool)
  case convertedAlready(seen: String)
  case acronym(written: String, seen: String, wanted: String)
  case observable(written: String, seen: String)
  case punctuated(written: String, seen: String)
  case dotted(path: [String])
  case flattened(type: String)
  case oneLevelDown(holder: String, seen: [String])
  case oneLevelUp(at: JSONPath, in: String)
  case underSuper
  case defaultIgnored(value: String)
  case wrapperNotCalled(String)
  /// `keys` are those that the object has.
  case noneIsRead(by: String, keys: [String], isLone: Bool)
  case unguardedCall(keys: [String])
  case leftOut(guess: String?, isHandWritten: Bool, keys: [String])
  case required(by: NullTaker)
  // The user has asked for it at the prompt.
  case mistyped(guess: String?)
  case inNestedObject(holder: String)

  func meaning(seenAs symptom: Symptom) -> Cause.Meaning {
    switch self {
    case .nearMiss(let written, let seen, let wanted, let isSnakeCase):
      let contrast = symptom == .missingKey(wanted) ? "" : ", not \(wanted.quoted)"
      return Self.mapping(isSnakeCase ? .snakeCaseKey : .nearMissKey, to: seen, Self.spelled(written) + contrast)
    case .convertedAlready(let seen):
      return Self.mapping(
        .snakeCaseCodingKey, to: seen, ": convertFromSnakeCase has already turned it into \(seen.quoted)",
        because: "under that strategy a raw value must be the converted key")
    case .acronym(let written, let seen, let wanted):
      return Self.mapping(
        .acronymKey, to: seen,
        ": convertFromSnakeCase turns \(written.quoted) into \(seen.quoted), not \(wanted.quoted)",
        because: "the strategy knows no acronyms")
    case .observable(let written, let seen):
      return Self.mapping(
        .observableKeys, to: seen, Self.spelled(written),
        because: "@Observable stores each property under a name with an underscore, and the synthesized keys follow")
    case .punctuated(let written, let seen):
      return Self.mapping(.punctuatedKey, to: seen, Self.spelled(written), because: "no Swift name can be spelled so")
    case .dotted(let path):
      return .init(
        code: .dottedKey, reason: "a raw value with a dot is one key, not a path",
        hint: "use a nested struct or a nested container", need: .place(path))
    case .flattened(let type):
      return .init(
        code: .keyOneLevelUp, message: ": the keys of \(type) are in this object itself",
        reason: "an optional would lose them", hint: "fall back on \(type)(from: decoder)", need: .place([]))
    case .oneLevelDown(let holder, let seen):
      return .init(
        code: .keyOneLevelDown, message: ": it is one level down, in \(holder.quoted)",
        hint: "read it through a nested container", need: .place(seen))
    case .oneLevelUp(let path, let parent):
      return .init(
        code: .keyOneLevelUp, message: ": it is one level up, at \(path)",
        hint: "a type cannot read its parent's keys; move the property to \(parent)")
    case .underSuper:
      return .init(
        code: .missingKey, reason: "superDecoder() reads the key \"super\"",
        hint: "for keys in the same object, pass the decoder itself to super.init(from:)")
    case .defaultIgnored(let value): return Self.defaultIgnored(saying: "; the default \(value) is not used")
    case .wrapperNotCalled(let wrapper):
      return .init(
        code: .wrapperMissingKey, message: ", so the wrapper @\(wrapper) is never called",
        reason: "a synthesized init(from:) needs a wrapped property's key, even for an optional",
        hint: "add an overload for the wrapper")
    case .noneIsRead(let type, let keys, let isLone):
      return .init(
        code: .missingKey, reason: "none of this object's keys is one that \(type) reads",
        hint: "check the type, or rename the keys with CodingKeys", need: isLone ? .loneKey : nil,
        notes: Self.listing(keys))
    case .unguardedCall(let keys):
      return .init(
        code: .missingKey, reason: "it is left out here", hint: "ask `contains` before this call",
        notes: Self.listing(keys))
    case .leftOut(let guess, let isHandWritten, let keys):
      let doubt = guess.map { "if \($0.quoted) is meant, map it in CodingKeys; " } ?? ""
      return .init(
        code: .missingKey, reason: doubt + "it is left out here",
        hint: (isHandWritten ? NullTaker.call : .property).hint, need: .value, notes: Self.listing(keys))
    case .required(let taker): return .init(code: .missingKey, hint: taker.hint)
    case .mistyped(let guess?):
      return .init(code: .nearMissKey, hint: "did you mean `\(JSONPath.spelling(ofKey: guess))`?")
    case .mistyped(nil):
      return .init(code: .missingKey, hint: "`allKeys` lists the keys; `decodeIfPresent` gives nil for an absent one")
    case .inNestedObject(let holder):
      return .init(
        code: .envelope, reason: "it is one level down, in \(holder.quoted)",
        hint: "`nested \(JSONPath.spelling(ofKey: holder))` opens a container there")
    }
  }

  static func defaultIgnored(saying message: String) -> Cause.Meaning {
    .init(
      code: .defaultIgnored, message: message, reason: "a synthesized init(from:) ignores default values",
      hint: "write one that falls back on them", need: .defaultValue)
  }

  private static func mapping(_ code: Code, to key: String, _ message: String, because reason: String? = nil)
    -> Cause.Meaning
  {
    .init(code: code, message: message, reason: reason, hint: "map the key in CodingKeys", need: .place([key]))
  }

  private static func spelled(_ key: String) -> String { ": the document spells it \(key.quoted)" }

  private static func listing(_ keys: [String]) -> [String] {
    [keys.isEmpty ? "the object is empty" : "the object has \(keys.map(JSONPath.spelling(ofKey:)).listed(limit: 8))"]
  }
}

/// What would have to be optional for there to be no value.
package enum NullTaker: String, Codable, Sendable {
  case root, call, container, element, property

  var hint: String {
    switch self {
    case .root: "decode an optional, which takes null as nil"
    case .call: "read it with decodeIfPresent"
    case .container: "open the nested container only if there is one"
    case .element, .property: "make the \(rawValue) optional"
    }
  }
}
