import ExplorerCore
import ExplorerDocuments
import ExplorerModels

/// Lets a type choose whatever a specification leaves open, so that the faults which remain are the specification's own word.
struct SchemaFitter {
  /// A key that the type requires, and that the specification does not have.
  struct UnknownKey {
    let fault: Finding
    let object: Schema.FormID
    let trial: WitnessRun.Trial
  }

  /// Each round tries one more value at each place, or goes one level deeper.
  private static let roundLimit: Int = 16

  private(set) var specified: SpecifiedSchema
  private(set) var unknownKeys: [UnknownKey] = []
  private let run: WitnessRun
  /// For each open form that has been refused, the values that are left. The last is the one that it had at first.
  private var untried: [Schema.FormID: ArraySlice<Schema.Form>] = [:]
  private var changed: Set<Schema.FormID> = []
  private var lacking: [UnknownKey] = []

  init(_ specified: SpecifiedSchema, for run: WitnessRun) {
    self.specified = specified
    self.run = run
  }

  mutating func fit() throws {
    for changes in [[], [DocumentMaker.Witness.Change.branch]] {
      for _ in 0..<Self.roundLimit {
        (changed, lacking) = ([], [])
        try run.forEachTrial(of: specified.schema, with: changes) { trial in
          for fault in trial.newFaults { try adjust(to: fault, in: trial) }
        }
        // Until then, a key may be asked for only by what an initializer falls back on.
        if changed.isEmpty { for key in lacking { try supply(key) } }
        if changed.isEmpty { break }
      }
    }
  }

  private mutating func adjust(to fault: Finding, in trial: WitnessRun.Trial) throws {
    guard fault.code != .dictionaryKeys else { return try renameEntry(around: fault.path, in: trial) }
    guard let (id, path) = trial.form(around: fault.path), let note = specified.notes[id] else { return }
    if note.freedom != .none || !note.alternatives.isEmpty {
      guard fault.code != .fractionInInteger || note.freedom == .any else { return }
      return try tryNextValue(for: id, at: path, in: trial)
    }
    if case .object(let fields) = specified.schema.forms[id], fault.kind == .keyNotFound, path == fault.path.parent {
      return require(fault, of: id, among: fields, in: trial)
    }
    // An initializer that tries alternatives, or checks them together, hides which value it has refused.
    guard !fault.isOfKind else { return }
    for (inner, form) in trial.witness.forms where inner.isWithin(path) && inner != path {
      guard let note = specified.notes[form], note.freedom != .none || !note.alternatives.isEmpty else { continue }
      try tryNextValue(for: form, at: inner, in: trial)
    }
  }

  private mutating func tryNextValue(for id: Schema.FormID, at path: JSONPath, in trial: WitnessRun.Trial) throws {
    guard !changed.contains(id), let note = specified.notes[id] else { return }
    if untried[id] == nil {
      let kind = trial.witness.tree[path.steps]?.kind
      let own = try (note.freedom == .none ? [] : run.ownValues(at: path, in: trial)).filter { value in
        let isWhole = if case .number(let text) = value { Int(text) != nil } else { true }
        return note.freedom == .any || (value.kind == kind && (isWhole || !note.isInteger))
      }
      let all: [JSONTree] = Array(own.prefix(1)) + note.alternatives + own
      let values = all.uniqued().prefix(Self.roundLimit / 2).map { Schema.Form.value($0) }
      untried[id] = values.isEmpty ? [] : ArraySlice(values + [specified.schema.forms[id]])
    }
    guard let next = untried[id]?.popFirst() else { return }
    specified.schema.forms[id] = next
    changed.insert(id)
  }

  /// The innermost value of a recursion has only the keys that are required.
  private mutating func require(
    _ fault: Finding, of id: Schema.FormID, among given: [Schema.Field], in trial: WitnessRun.Trial
  ) {
    var fields = given
    let key = KeyName(fault.path.steps.last?.key ?? "")
    let present = Set(trial.witness.tree[fault.path.parent.steps]?.members.map(\.key) ?? [])
    guard let index = fields.firstIndex(where: { KeyName($0.key) == key && !present.contains($0.key) }) else {
      if !fault.isOfSpelling { lacking.append(UnknownKey(fault: fault, object: id, trial: trial)) }
      return
    }
    guard !fields[index].isRequired else { return }
    fields[index].isRequired = true
    specified.schema.forms[id] = .object(fields)
    guard DocumentMaker(specified.schema, root: id).canMake(id) else {
      specified.schema.forms[id] = .object(given)
      return
    }
    changed.insert(id)
  }

  /// With a value of the type's own, so that it hides nothing else.
  private mutating func supply(_ lack: UnknownKey) throws {
    let key = lack.fault.path.steps.last?.key ?? ""
    guard case .object(let fields) = specified.schema.forms[lack.object],
      !unknownKeys.contains(where: { $0.object == lack.object && $0.fault.path.steps.last?.key == key })
    else { return }
    unknownKeys.append(lack)
    guard let value = try run.ownValues(at: lack.fault.path, in: lack.trial).first else { return }
    let field = Schema.Field(key: key, name: key, form: specified.schema.add(.value(value)), isRequired: true)
    specified.schema.forms[lack.object] = .object(fields + [field])
    changed.insert(lack.object)
  }

  /// The keys of a map are as open as a string is.
  private mutating func renameEntry(around place: JSONPath, in trial: WitnessRun.Trial) throws {
    for path in [place, place.parent] {
      guard let id = trial.form(around: path)?.id, case .object(var fields) = specified.schema.forms[id],
        let index = fields.firstIndex(where: { $0.name == nil }),
        let key = try run.ownValues(at: path, in: trial).first?.members.first?.key,
        !fields.contains(where: { $0.key == key })
      else { continue }
      fields[index].key = key
      specified.schema.forms[id] = .object(fields)
      changed.insert(id)
    }
  }
}

extension Finding {
  /// Whether the document has the key, under another spelling or inside an envelope.
  var isOfSpelling: Bool {
    [
      .nearMissKey, .snakeCaseKey, .acronymKey, .snakeCaseCodingKey, .punctuatedKey, .observableKeys, .dottedKey,
      .envelope,
    ].contains(code)
  }

  /// Whether any value of the same kind would be refused.
  var isOfKind: Bool {
    code == .fractionInInteger
      || ([.typeMismatch, .valueNotFound].contains(kind)
        && ![.rejectedByModel, .noAlternativeFits, .dictionaryKeys].contains(code))
  }
}
