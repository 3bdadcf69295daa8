import Foundation

/// What is decided once for a type, and then checked in each of its objects.
struct TypeChecks {
  let isDictionary: Bool
  /// The optional properties whose default an absent key replaces with nil.
  private(set) var lostDefaults: [(key: String, cause: LossCause)] = []
  /// The keys whose number the type turns into a `Date` by hand, and how.
  private(set) var handMadeDates: [(key: String, format: DateFormat)] = []

  init(of record: TypeRecord, in evidence: Evidence) {
    isDictionary = record.isDictionary
    if !record.missedKeys.isEmpty, let facts = evidence.knowledge.facts(of: record.type), facts.initializer == nil {
      lostDefaults = record.missedKeys.compactMap { key in
        guard let property = facts.property(forKey: key), let value = property.defaultValue else { return nil }
        return (key, .defaultLost(key: key, property: property.name, value: value.abridged(to: 30)))
      }
    }
    // The decoder never sees a `Date` that an initializer makes from a number, so the type's first value is examined.
    let document = evidence.document
    guard let (example, node) = record.example, document.kind(of: node) == .object, !isDictionary else { return }
    for case let date as Date in Reflection.properties(of: example).map(\.value) {
      for member in document.members(of: node).prefix(Evidence.memberLimit)
      where evidence.session.marks[member.value].isRead {
        guard let number = document.double(at: member.value),
          let format = DateFormat.named.first(where: { $0.isNumeric && $0.date(fromNumber: number) == date })
        else { continue }
        handMadeDates.append((document.text(at: member.key), format))
      }
    }
  }
}
