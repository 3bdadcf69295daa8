import ExplorerCore
import ExplorerDocuments

/// Specifications leave keys out, so one that the type requires and the schema lacks is seldom a fault.
extension SpecCheck {
  mutating func note(_ keys: [SchemaFitter.UnknownKey]) {
    let top = keys.filter {
      $0.trial.parent == nil && $0.fault.path.parent == $0.trial.start && unions[$0.object] == nil
    }
    if let first = top.first, let full, let object = specified.notes[first.object],
      top.count > object.keys.keys.count(where: { !full.passesOver(full.start.appending(.key($0))) })
    {
      var fault = first.fault
      fault.explanation.overrule(by: .unrelatedSchema(type: run.type.description, missingKeys: top.count))
      (lapses, isMismatched) = (
        [Lapse(finding: fault, statement: object.statement, input: first.trial.input, mention: "")], true
      )
      return
    }
    for key in keys { note(key) }
  }

  private mutating func note(_ key: SchemaFitter.UnknownKey) {
    guard let object = specified.notes[key.object], let name = key.fault.path.steps.last?.key else { return }
    guard !isUnmatched(key) else { return }
    if unions[key.object]?.contains(where: { specified.notes[$0]?.keys[name] != nil }) == true {
      // A tag beside the union decides its branch, and the specification has not said how.
      let holder =
        key.fault.path.parent.steps.last?.key == nil ? nil : key.trial.form(around: key.fault.path.parent.parent)
      guard hasTag(key.object, withValues: 1) || holder.map({ holdsTag($0.id, besides: key.object) }) != true else {
        return
      }
      var fault = key.fault
      fault.explanation.note("only another branch of the spec has that key")
      lapses.append(
        Lapse(finding: fault, statement: object.statement, input: key.trial.input, mention: "no key at all"))
    } else if object.listsRequired {
      warn(
        of: key.fault, "the model requires \(name.quoted), which the spec does not have in a response",
        at: key.fault.path, object.statement, in: key.trial.input)
    } else {
      unchecked.append("\(key.fault.pattern): the model requires \(name.quoted), which the spec does not mention")
    }
  }

  /// Whether it lies in a branch that no tag has been found for, which is listed as not checked.
  private func isUnmatched(_ key: SchemaFitter.UnknownKey) -> Bool {
    let holders = [key.fault.path.parent, key.fault.path.parent.parent].compactMap { key.trial.form(around: $0)?.id }
    return holders.contains(where: unmatched.contains)
  }

  /// Itself, or in an object under one of its keys, as `meta.type` is.
  private func holdsTag(_ holder: Schema.FormID, besides branch: Schema.FormID) -> Bool {
    let inner = specified.schema.forms[holder].parts.flatMap(specified.schema.branches(of:)).filter {
      unions[$0] != unions[branch]
    }
    return ([holder] + inner).contains { hasTag($0, withValues: 2) }
  }

  /// Whether an object has a key whose values are at least so many listed strings or numbers.
  private func hasTag(_ object: Schema.FormID, withValues least: Int) -> Bool {
    specified.schema.forms[object].parts.contains { field in
      specified.schema.branches(of: field).count { id in
        if case .value(let value, _) = specified.schema.forms[id] {
          value.kind != .bool && specified.notes[id]?.isListed == true
        } else {
          false
        }
      } >= least
    }
  }
}
