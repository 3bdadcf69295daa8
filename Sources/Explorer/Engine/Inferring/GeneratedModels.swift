import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// Types that have been chosen, and what their decoder must be able to read.
struct InferredModels {
  var root: InferredType
  var dateFormats: [DateFormat] = []
  var dateFormatsByKey: [String: Set<DateFormat>] = [:]
  var hasFractionalDates: Bool = false
  var allowsJSON5: Bool = false
  var caveats: [String] = []
}

/// The Swift for some sample values, or for a schema.
package struct GeneratedModels {
  struct Options {
    var style: ModelStyle = ModelStyle()
    var overrides: ShapeOverrides = ShapeOverrides()
    /// Values that are to stay a `String` or an `Int`, whatever they look like.
    var plainValues: Set<Node> = []
    var choices: Set<Node> = []
    /// Set when the models are to join those that are loaded.
    var reusable: ReusableTypes?
  }

  package let source: String
  /// The one that they are read with, which may be in the source.
  package let decoder: CoderChoice
  /// The loaded types that they use.
  package let reused: [String]
  package let caveats: [String]

  init(named name: String, for samples: [Node], in document: Document, options: Options, activity: Activity) throws {
    var builder = ShapeBuilder(document: document, activity: activity, overrides: options.overrides)
    builder.needsDistinctVariants = true
    let inference = Inference(builder, options: options)
    let root = try inference.type(of: samples, named: name)
    let inferred = InferredModels(
      root: root, dateFormats: inference.dateFormats, dateFormatsByKey: inference.dateFormatsByKey,
      hasFractionalDates: inference.hasFractionalDates,
      allowsJSON5: document.irregularities.contains { $0.kind.needsJSON5 },
      caveats: inference.caveats)
    try self.init(inferred, named: name, options: options)
  }

  init(_ inferred: InferredModels, named name: String, options: Options) throws {
    try Self.check(name: name)
    let root = inferred.root
    var (style, caveats) = (options.style, inferred.caveats)
    var conversion = style.convertsKeys ? KeyConversion(for: root.declarations, isCodable: style.isCodable) : nil
    if let obstacle = conversion?.obstacle {
      if let loaded = options.reusable?.decoder {
        throw RequestError("\(loaded.choice) converts keys, and \(obstacle)", hint: "`set decoder` names another")
      }
      caveats.append(
        "the models spell their keys out, since \(obstacle); decode them under `set keys default`")
      style.convertsKeys = false
      conversion = nil
    }
    let coderName = Self.coderName(for: name)
    self.caveats = caveats + (options.reusable?.caveats ?? [])
    reused = options.reusable?.usedNames ?? []
    let configuration = CoderConfiguration(
      name: coderName, style: style, dateFormats: Self.ordered(inferred.dateFormats, isCodable: style.isCodable),
      dateFormatsByKey: inferred.dateFormatsByKey, hasFractionalDates: inferred.hasFractionalDates,
      allowsJSON5: inferred.allowsJSON5, keyConversion: conversion)
    // A plain decoder is left unwritten, so that a later endpoint can bring the one that they all share.
    let known = options.reusable.flatMap { $0.decoder?.choice ?? (configuration.isPlain ? .plain : nil) }
    decoder = known ?? CoderChoice(inferred: "JSONDecoder.\(SwiftName.escaped(coderName))")
    source = try ModelWriter(root: root, named: name, style: style, beside: options.reusable?.takenNames)
      .source(followedBy: known == nil ? configuration.source : [])
  }

  private static func check(name: String) throws(RequestError) {
    guard SwiftName.isIdentifier(name), !SwiftName.keywords.contains(name), name != "_" else {
      throw RequestError(
        "\(name.quoted) cannot be the name of a Swift type", hint: "use letters and digits, as in `infer OrderPage`")
    }
    guard !Namespace.reservedTypes.contains(name) else {
      throw RequestError(
        "a type called \(name) would hide one that the models need",
        hint: "choose another name, such as \(name)Response")
    }
  }

  private static func coderName(for type: String) -> String {
    let first = SwiftName.words(in: type).first ?? ""
    let lowered = type.hasPrefix(first) ? first.lowercased() + type.dropFirst(first.count) : type
    return SwiftName.unusableMembers.contains(lowered) ? lowered + "Models" : lowered
  }

  /// DateFormatter is lenient enough to read a date by a shorter pattern, so the longer ones go first.
  private static func ordered(_ formats: [DateFormat], isCodable: Bool) -> [DateFormat] {
    let all = isCodable && formats.count > 1 ? ([.iso8601] + formats).uniqued() : formats
    return all.sorted { $0.pattern?.count ?? .max > $1.pattern?.count ?? .max }
  }
}
