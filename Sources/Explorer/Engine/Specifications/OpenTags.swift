import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// Gives an object the type's own tags, where the specification says only that the tag is some string or number.
///
/// An object keeps each tag under which the type finds its keys. A branch of a union keeps only those that read most of it.
struct OpenTags {
  private struct Site {
    let object: Schema.FormID
    let fields: [Schema.Field]
    /// The position of the tag among the fields.
    let tag: Int
    let values: [JSONTree]
    let path: JSONPath
    let document: JSONTree
  }

  /// Each round goes one union deeper.
  private static let roundLimit: Int = 4
  /// Each tag that is kept has its object checked again.
  private static let valueLimit: Int = 60

  private(set) var specified: SpecifiedSchema
  /// The branches that no tag suits.
  private(set) var unmatched: Set<Schema.FormID> = []
  private let run: WitnessRun
  private var settled: Set<Schema.FormID> = []

  init(of specified: SpecifiedSchema, for run: WitnessRun) {
    self.specified = specified
    self.run = run
  }

  mutating func fill() throws {
    guard specified.notes.values.contains(where: { $0.freedom != .none }), let model = try run.tracedModel(),
      model.hasTags
    else { return }
    for _ in 0..<Self.roundLimit {
      let (sites, unions) = (try sites(for: model), specified.unions)
      guard !sites.isEmpty else { return }
      for site in sites {
        let isBranch = unions[site.object] != nil
        if isBranch || !split(site, by: unions) { try settle(site, isBranch: isBranch) }
      }
    }
  }

  private func sites(for model: DocumentMaker) throws -> [Site] {
    let witnesses = try DocumentMaker(specified.schema).witnesses(with: [.branch], activity: run.models.activity)
    guard let start = try witnesses.first.map({ try run.input(for: $0.tree).start }) else { return [] }
    var seen = settled
    return witnesses.flatMap { witness in
      witness.forms.sorted { $0.key.description < $1.key.description }.compactMap { path, id -> Site? in
        guard path.isWithin(start), case .object(let fields) = specified.schema.forms[id], !seen.contains(id) else {
          return nil
        }
        let tags = model.tags(at: path.steps.dropFirst(start.steps.count))
        guard let tag = fields.firstIndex(where: { tags[$0.key] != nil && isOpen($0.form) }) else { return nil }
        seen.insert(id)
        let own = witness.tree[path.appending(.key(fields[tag].key)).steps]
        let values = tags[fields[tag].key, default: []].filter { $0.kind == own?.kind }.prefix(Self.valueLimit)
        return Site(object: id, fields: fields, tag: tag, values: Array(values), path: path, document: witness.tree)
      }
    }
  }

  private func isOpen(_ id: Schema.FormID) -> Bool {
    let branches = specified.schema.branches(of: id).filter { !specified.schema.isNull($0) }
    return branches.only.flatMap { specified.notes[$0] }.map { $0.freedom != .none } ?? false
  }

  /// An object with a union beside its tag becomes one object for each branch, so that each can have a tag of its own.
  private mutating func split(_ site: Site, by unions: [Schema.FormID: [Schema.FormID]]) -> Bool {
    let branches = site.fields.map { specified.schema.branches(of: $0.form).filter { unions[$0] != nil } }
    guard let index = branches.firstIndex(where: { $0.count > 1 }) else { return false }
    let forms = branches[index].map { keepingNull(of: site.fields[index].form, with: $0) }
    _ = replace(site, field: index, with: forms)
    return true
  }

  private mutating func settle(_ site: Site, isBranch: Bool) throws {
    settled.insert(site.object)
    let place = site.path.appending(.key(site.fields[site.tag].key))
    let inputs = try site.values.map { value in
      var tree = site.document
      tree[place.steps] = value
      return try run.input(for: tree)
    }
    let tallies = try inputs.compactMap(run.keys(in:))
    guard tallies.count == inputs.count else { return }
    let ranks = tallies.map {
      isBranch ? (-$0.found, $0.missing, $0.faulty) : ($0.missing, -($0.missing > 0 ? $0.found : 0), 0)
    }
    guard let least = ranks.min(by: <), let first = ranks.firstIndex(where: { $0 == least }) else { return }
    let lacksKeys = tallies[first].missing > 0
    let best = ranks.indices.filter { ranks[$0] == least }
    // The first of several that all miss their keys would be blamed for a branch that is meant for none of them.
    let isUnmatched = lacksKeys && best.count > 1 && isBranch
    if isUnmatched, let place = specified.notes[site.object]?.statement.schema {
      specified.notes[site.object]?.omissions.append(
        SpecifiedSchema.Omission(
          reason: "no tag of the model's suits this branch, and the spec names none", place: place))
    }
    let open = site.fields[site.tag].form
    let note = specified.schema.branches(of: open).first { !specified.schema.isNull($0) }.flatMap {
      specified.notes[$0]
    }
    let forms = best.prefix(lacksKeys ? 1 : best.count).map { index in
      let form = specified.schema.add(.value(site.values[index]))
      specified.notes[form] = note
      return keepingNull(of: open, with: form)
    }
    let copies = replace(site, field: site.tag, with: forms)
    settled.formUnion(copies)
    if isUnmatched { unmatched.formUnion(copies) }
  }

  private mutating func keepingNull(of whole: Schema.FormID, with part: Schema.FormID) -> Schema.FormID {
    let nulls = specified.schema.branches(of: whole).filter(specified.schema.isNull)
    return nulls.isEmpty ? part : specified.schema.add(.choice([part] + nulls))
  }

  /// The object becomes a choice of copies, each with another form for one field. Returns the copies.
  private mutating func replace(_ site: Site, field: Int, with forms: [Schema.FormID]) -> [Schema.FormID] {
    let copies = forms.map { form in
      var fields = site.fields
      fields[field].form = form
      let copy = specified.schema.add(.object(fields))
      specified.notes[copy] = specified.notes[site.object]
      return copy
    }
    specified.schema.forms[site.object] = .choice(copies)
    return copies
  }
}
