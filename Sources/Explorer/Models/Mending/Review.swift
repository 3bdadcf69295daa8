import ExplorerCore
import ExplorerSyntax

/// What a proof cannot show, and whoever merges the patch should know.
struct Review {
  private let applied: [AppliedProposal]
  private let before: Trial
  private let after: Trial

  init(of applied: [AppliedProposal], before: Trial, after: Trial) {
    self.applied = applied
    self.before = before
    self.after = after
  }

  var cautions: [String] {
    sharedTypes + retypedProperties + renamedKeys + subclasses + sharedDecoder + untriedDecoders
  }

  private var untriedDecoders: [String] {
    let isOwnError = after.outcomes.flatMap(\.faults).contains { $0.kind == .thrown || $0.kind == .crash }
    guard isOwnError, after.draft.decoder == nil,
      (try? before.store.directory.decoderUses().decoders)?.contains(where: { !$0.isComplete }) == true
    else { return [] }
    return ["the model may need `userInfo` from the app; `decoders` lists what to fill in for `set decoder`"]
  }

  /// The properties whose type is another, or a collection of it, as `Order.customer`.
  private func holders(of type: String) -> [String] {
    let names = before.store.slices.flatMap(\.facts.values).flatMap { facts in
      facts.properties.filter { spelling($0.type ?? "", in: facts, names: type) }.map { "\(facts.name).\($0.name)" }
    }
    return names.uniqued().sorted()
  }

  /// `Order.Line` does not name `Order`, and each type may have a `Kind` of its own.
  private func spelling(_ text: String, in owner: TypeFacts, names type: String) -> Bool {
    let directory = before.store.directory
    let uses = Snippet(text).nameUses.filter { $0.parts.last == type.lastName }
    guard !uses.isEmpty,
      let declared = directory.type(withIdentifier: TypeID(file: owner.location.file, name: owner.name))
    else {
      return false
    }
    let place = Project.Place(module: declared.module, file: declared.file)
    return uses.contains { use in
      directory.project.lookUp(use.parts.joined(separator: "."), within: owner.name, at: place).contains {
        $0.name == type
      }
    }
  }

  /// A type that several properties hold, and that fails in only one of them.
  private var sharedTypes: [String] {
    applied.compactMap(\.proposal.target?.type).uniqued().compactMap { type in
      let holders = holders(of: type)
      let findings = applied.map(\.proposal).filter { $0.target?.type == type }.flatMap(\.findings)
      let places = findings.map(\.finding.path.parent.pattern).uniqued()
      guard holders.count > 1, places.count == 1 else { return nil }
      return "\(type) is shared by \(holders.listed(limit: 4)), and fails only at \(places[0]); "
        + "a type of its own there would keep the others strict"
    }
  }

  private var retypedProperties: [String] {
    let retyped = applied.map(\.proposal).filter { $0.reading?.changes.contains(where: \.isDeclaredFormUnseen) == true }
    guard !retyped.isEmpty else { return [] }
    return [
      "no sample has the declared form of \(retyped.map(\.subject).listed(limit: 4)); "
        + "if that still occurs, name such a document with --also, or use --keep-types"
    ]
  }

  private var renamedKeys: [String] {
    applied.map(\.proposal).filter { $0.findings[0].finding.code == .missingKey }.compactMap { proposal in
      proposal.reading?.newKeys.first.map {
        "\($0.quoted) is taken for \(proposal.subject); check that it means the same"
      }
    }
  }

  private var subclasses: [String] {
    let types = applied.filter { $0.proposal.reading?.callsSuper == true }.compactMap(\.proposal.target?.type)
    return types.uniqued().map { "\($0) no longer inherits its superclass's other initializers" }
  }

  private var sharedDecoder: [String] {
    guard applied.contains(where: { $0.proposal.isOfDecoder && $0.edit.location != nil }) else { return [] }
    return ["the decoder has changed for every type that it reads, and only \(before.request.type) was tried"]
  }

  func affectedUses() throws -> [AffectedUse] {
    let finder = UseFinder(in: before.store.directory, patched: try after.draft.finishedTexts)
    var uses: [AffectedUse] = []
    for item in applied {
      if let target = item.proposal.target, let type = item.newType {
        uses += try finder.uses(of: target, nowOfType: type, heldIn: holders(of: target.type).map(\.lastName))
      } else if case .addCases = item.proposal.remedy,
        let file = item.edit.location?.file
      {
        uses += try finder.switches(overEnum: item.proposal.subject, in: file)
      }
    }
    return uses.uniqued(by: \.location).sorted {
      ($0.location.file, $0.location.line) < ($1.location.file, $1.location.line)
    }
  }
}
