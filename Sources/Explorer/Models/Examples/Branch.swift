import ExplorerCore
import ExplorerDocuments

/// An attempt that has succeeded, and the other answers that lead the same way.
struct Branch {
  let attempt: Attempt
  /// These are all by the identifier of a place.
  var optional: Set<String> = []
  var nullable: Set<String> = []
  var equivalents: [String: [Probe.Answer]] = [:]
  /// Whether it is what a type does with a string that it does not know.
  var isFallback: Bool = false

  func form(of place: Probe.Place, in schema: inout Schema) -> Schema.FormID {
    let own = ownForm(of: place, in: &schema)
    return nullable.contains(place.id) ? schema.add(.choice([own, schema.add(.value(.null))])) : own
  }

  private func ownForm(of place: Probe.Place, in schema: inout Schema) -> Schema.FormID {
    let omitted = attempt.omissions.filter {
      $0.place.codingPath.count == place.codingPath.count + 1 && $0.place.id.hasPrefix(place.id)
    }
    let children = place.children.filter { !$0.isAbsent }
    switch place.content {
    case .open: return schema.add(.object([]))
    case .null: return schema.add(.value(.null))
    case .filled(let answer, _): return form(of: answer, or: equivalents[place.id] ?? [], in: &schema)
    case .array where place.isList && children.count <= 1:
      guard let element = children.first.map({ form(of: $0, in: &schema) }) ?? omitted.first?.form else {
        return schema.add(.tuple([]))
      }
      return schema.add(.list(element, least: children.allSatisfy { optional.contains($0.id) } ? 0 : 1))
    case .array:
      let tuple = schema.add(.tuple(children.map { form(of: $0, in: &schema) }))
      let mayBeEmpty = children.first.map { optional.contains($0.id) } == true
      let others = (mayBeEmpty ? [schema.add(.tuple([]))] : []) + omitted.map { schema.add(.tuple([$0.form])) }
      return others.isEmpty ? tuple : schema.add(.choice([tuple] + others))
    case .object:
      let present = children.map { ($0, form(of: $0, in: &schema), !optional.contains($0.id)) }
      let order = place.children.map(\.id)
      let all = (present + omitted.map { ($0.place, $0.form, false) }).sorted {
        order.firstIndex(of: $0.0.id) ?? .max < order.firstIndex(of: $1.0.id) ?? .max
      }
      return schema.add(
        .object(all.map { Schema.Field(key: $0.key?.written ?? "", name: $0.key?.asked, form: $1, isRequired: $2) }))
    }
  }

  private func form(of answer: Probe.Answer, or others: [Probe.Answer], in schema: inout Schema) -> Schema.FormID {
    switch answer.source {
    case .scalar(let tree):
      let unusual = others.compactMap { if case .scalar(let tree) = $0.source { tree } else { nil } }
      return schema.add(.value(tree, unusual: unusual))
    case .form(let own, let whole):
      let taken = [own] + others.compactMap { if case .form(let form, _) = $0.source { form } else { nil } }
      guard case .choice(let all) = schema.forms[whole] else { return own }
      let gaps = all.filter { if case .unknown = schema.forms[$0] { true } else { false } }
      return taken + gaps == all ? whole : schema.add(.choice(taken + gaps))
    }
  }
}
