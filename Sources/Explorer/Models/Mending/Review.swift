import ExplorerCore
import ExplorerSyntax

/// What a proof cannot show, and whoever merges the patch should know.
struct Review {
  private let applied: [AppliedProposal]
  private let before: Trial
  private let after: Trial
  private let encoding: EncodingChanges
  private var proposals: [Proposal] { applied.map(\.proposal) }

  init(of applied: [AppliedProposal], before: Trial, after: Trial, encoding: EncodingChanges) {
    self.applied = applied
    self.before = before
    self.after = after
    self.encoding = encoding
  }

  func cautions() throws -> [String] {
    let loosened = try sharedTypes() + sharedWrappers()
    let written = try encoding.sentences()
    return try loosened + openRoot() + retypedProperties + renamedKeys + written + subclasses + sharedDecoder
      + untriedDecoders + zones + absentKeys()
  }

  /// `decode(Int?.self, forKey:)` takes null and no absent key, and the read that replaces it may take both.
  private func absentKeys() throws -> [String] {
    let directory = before.store.directory
    let loosened = try applied.filter { applied in
      guard applied.proposal.reading?.changes.isEmpty == false, let target = applied.proposal.target,
        let type = directory.type(withIdentifier: target.identifier),
        let read = target.read(in: try directory.facts(of: type))
      else { return false }
      return read.key != nil && read.method == "decode" && read.type?.isOptional == true
        && read.isUnconditional
    }
    let subjects = loosened.map(\.edit.subject).uniqued()
    return subjects.isEmpty ? [] : ["an absent key may no longer be an error for \(subjects.listed(limit: 4))"]
  }

  private var zones: [String] {
    let subjects = AssumedZones(first: before, edits: applied.map(\.edit)).subjects
    return subjects.isEmpty ? [] : ["a date without a zone is taken for UTC by \(subjects.listed(limit: 4))"]
  }

  private var untriedDecoders: [String] {
    let isOwnError = after.outcomes.flatMap(\.faults).contains { $0.kind == .thrown || $0.kind == .crash }
    guard isOwnError, after.draft.decoder == nil,
      (try? before.store.directory.uses(of: .jsonDecoder).coders)?.contains(where: { !$0.isComplete }) == true
    else { return [] }
    return ["the model may need `userInfo` from the app; `decoders` lists what to fill in for `set decoder`"]
  }

  /// The types that are loosened for every property that holds them, although some of those never fail.
  private func sharedTypes() throws -> [String] {
    let directory = before.store.directory
    return try proposals.compactMap(\.target?.identifier).uniqued().compactMap(directory.type(withIdentifier:))
      .compactMap { type in
        let own = proposals.filter { $0.target?.identifier == type.identifier }
        let findings = own.flatMap(\.findings)
        let places = own.flatMap { proposal in
          proposal.findings.map(\.finding.pattern).map { pattern in
            // A single value is the whole of its type.
            proposal.target?.key == nil && pattern.steps.last??.key != nil ? pattern : pattern.parent
          }
        }.uniqued()
        let holders = try directory.properties(holding: type).filter { directory.isDecodable($0.owner) }
        // The place of a second decoder's fault is that of its whole document, and names no holder. Nor does the root.
        guard findings.allSatisfy({ $0.finding.secondDecode == nil }), !places.allSatisfy(\.steps.isEmpty) else {
          let names = holders.map { "\($0.owner.name).\($0.property.name)" }
          let isShared = names.count > (findings.contains { $0.finding.secondDecode != nil } ? 1 : 0)
          return isShared ? "\(type.name) is shared: it changes for \(names.listed(limit: 4))" : nil
        }
        let sound = try holders.filter { owner, property in
          let facts = try directory.facts(of: owner)
          return !places.contains { $0.lastKey.flatMap(facts.property(forKey:)) == property }
        }
        guard !sound.isEmpty else { return nil }
        let names = sound.map { "\($0.owner.name).\($0.property.name)" }
        return
          "\(type.name) is shared: it fails only at \(places.map { $0.steps.isEmpty ? "the root" : $0.description }.listed(limit: 3)), and changes for "
          + "\(names.listed(limit: 4)) too; a type of its own where it fails would keep \(names.count == 1 ? "that" : "those") strict"
      }
  }

  /// The error that a reply of another kind used to give may be all that has told the app of it.
  private func openRoot() throws -> [String] {
    guard case .named = before.request.type, let name = before.request.type.names.only,
      let type = try before.store.model(named: name),
      proposals.contains(where: { $0.target?.identifier == type.identifier }),
      try after.decodeEmptyObject(as: type)?.decodes == true,
      try before.decodeEmptyObject(as: type)?.faults.isEmpty == false
    else { return [] }
    return [
      "\(type.name) no longer requires any key, so an error reply would decode as one; check the HTTP status first"
    ]
  }

  private func sharedWrappers() throws -> [String] {
    let sharers = try proposals.compactMap(WiderEffects(directory: before.store.directory).sharers(ofWrapperIn:))
    return sharers.filter { !$0.others.isEmpty }.map { own, others in
      "@\(own.wrappers[0]) is shared: \(others.map(\.name).listed(limit: 4)) may now be absent too"
    }
  }

  private var retypedProperties: [String] {
    let retyped = proposals.filter { $0.remedy.givesUpDeclaredForm }
    guard !retyped.isEmpty else { return [] }
    return [
      "no sample has the declared form of \(retyped.map(\.subject).listed(limit: 4)); "
        + "if that still occurs, name such a document with --also, or use --keep-types"
    ]
  }

  private var renamedKeys: [String] {
    proposals.filter { $0.findings[0].finding.code == .missingKey }.compactMap { proposal in
      proposal.reading?.newKeys.first.map {
        "\($0.quoted) is taken for \(proposal.subject); check that it means the same"
      }
    }
  }

  private var subclasses: [String] {
    let types = proposals.filter { $0.reading?.callsSuper == true }.compactMap(\.target?.type)
    return types.uniqued().map { "\($0) no longer inherits its superclass's other initializers" }
  }

  private var sharedDecoder: [String] {
    guard applied.contains(where: \.editsDecoder) else { return [] }
    return [
      "the decoder has changed for every type that it reads, and only those with a sample or a fixture were tried"
    ]
  }
}

extension UseCheck {
  private static let warningLimit: Int = 5

  var cautions: [String] {
    let place = { (location: SourceLocation) in String(location.description.trimmingPrefix("./")) }
    let exported = changes.properties.filter(\.isPublic).map(\.qualifiedName)
    let all: [(Bool, String)] = [
      (
        !exported.isEmpty, "the public type of \(exported.listed(limit: 4)) changes, which other projects may depend on"
      ),
      (
        !retyped.isEmpty,
        "check that \(retyped.map(place).listed(limit: 4)) still \(retyped.count == 1 ? "means" : "mean") the same with the new type"
      ),
      (
        !listsOfCases.isEmpty,
        "`allCases` has the new cases too, at \(listsOfCases.uniqued().map(place).listed(limit: 4))"
      ),
      (
        !associatedTypes.isEmpty,
        "the type of \(associatedTypes.listed(limit: 4)) changes too; check the generic code that uses it"
      ),
    ]
    return all.filter(\.0).map(\.1)
      + warned.prefix(Self.warningLimit).map { "\(place($0.location)) gets a warning: \($0.cause)" }
  }
}
