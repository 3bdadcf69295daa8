import ExplorerCore
import ExplorerModels

/// Compares what a revision makes of its own document with what another makes of it.
///
/// Names may have changed, and a migration may reshape a value. So only a property that both have is compared by
/// value, and one that is gone counts as lost only if nothing reads its key.
struct ValueLosses {
  struct Loss {
    enum Cause {
      case changed(from: String, to: String)
      /// Its key is not read, and this property is new.
      case renamed(to: Revision.Property)
      case removed
    }

    let path: JSONPath
    /// As the revision that has saved it declares it. Nil for the root.
    let written: Revision.Property?
    /// As the one that reads it does.
    let read: Revision.Property?
    let cause: Cause
    /// The key that the value is under, if nothing reads it.
    var unreadKey: String?
    var detail: String = ""
    /// The place of the payload around it, if the parts of that have been paired by their positions.
    var payload: JSONPath?

    func mayComeOfValue(at other: JSONPath) -> Bool {
      guard case .changed = cause else { return false }
      return path.isWithin(other) || other.isWithin(path) || payload == other.parent
    }
  }

  private struct Place {
    var node: Node
    var written: Revision.Property?
    var read: Revision.Property?
    /// The reader's types around it.
    var owners: [String] = []
    var payload: Node?
  }

  private let writer: Revision
  private let reader: Revision
  private let document: Document
  /// The keys that the writer reads, and the reader does not.
  private let unread: Set<PathPattern>
  private var losses: [Loss] = []
  private var gone: [(place: Place, value: Snapshot, owner: String)] = []
  private var gained: [(property: Revision.Property, owner: String)] = []

  init(from writer: Revision, to reader: Revision, in document: Document, unread: Set<PathPattern>) {
    self.writer = writer
    self.reader = reader
    self.document = document
    self.unread = unread
  }

  mutating func between(_ saved: Snapshot, and read: Snapshot) -> [Loss] {
    compare(saved, read, at: Place(node: document.root))
    gained = gained.uniqued { Pair($0.property.name, $0.owner) }
    for (place, value, owner) in gone {
      guard let written = place.written, let key = unreadKey(at: place.node) else { continue }
      let heir = heir(of: written, holding: value, in: owner)
      losses.append(
        Loss(
          path: document.path(to: place.node), written: written, read: heir,
          cause: heir.map(Loss.Cause.renamed) ?? .removed, unreadKey: key))
    }
    return losses
  }

  private func unreadKey(at node: Node) -> String? {
    let path = document.path(to: node)
    let isUnread = unread.contains {
      $0.steps.count == path.steps.count && $0.leads(into: path)
    }
    return isUnread ? path.steps.last?.key : nil
  }

  /// The new property that may have taken the place of one that is gone.
  private func heir(of lost: Revision.Property, holding value: Snapshot, in owner: String) -> Revision.Property? {
    let alike = gained.filter { $0.owner == owner && isAlike($0.property, lost) }.map(\.property)
    let words = SwiftName.wordSet(of: lost.declaration.name)
    let named = alike.first { !SwiftName.wordSet(of: $0.declaration.name).isDisjoint(with: words) }
    return named ?? gained.map(\.property).first { hasMoved(lost, holding: value, to: $0) } ?? alike.first
  }

  /// Whether their types are the same, or one has been renamed to the other.
  private func isAlike(_ new: Revision.Property, _ lost: Revision.Property) -> Bool {
    new.declaration.swiftType.unwrapped == lost.declaration.swiftType.unwrapped
      || !writer.members(ofTypeOf: lost, unknownTo: reader).isDisjoint(
        with: reader.members(ofTypeOf: new, unknownTo: writer))
  }

  /// Whether a property has gone into a nested type, or come out of one.
  private func hasMoved(_ lost: Revision.Property, holding value: Snapshot, to new: Revision.Property) -> Bool {
    let name = lost.declaration.name
    if new.declaration.name == name { return true }
    if case .instance(_, let parts) = value, parts.contains(where: { $0.name == new.declaration.name }) { return true }
    let type = new.declaration.swiftType.unwrapped.description
    let spellings = [new.name.enclosingName.map { "\($0).\(type)" }, type].compactMap { $0 }
    return spellings.contains { reader.property(named: name, of: $0) != nil }
  }

  private mutating func compare(_ saved: Snapshot, _ read: Snapshot, at place: Place) {
    switch (saved, read) {
    case (.none, _), (.unsteady, _): return
    case (.scalar("\"\"", _), .none): return
    case (_, .none): note(saved, becomes: read, at: place)
    case (.scalar(let one, let type), .scalar(let other, let otherType)):
      // A value of another type has been converted on purpose, unless its key is passed over.
      let isMeant =
        type != otherType && unreadKey(at: place.node) == nil
        && (NumberLiteral(one) == nil || NumberLiteral(other) == nil)
      if !isMeant, one != other, !NumberLiteral.areEqual(one, other) { note(saved, becomes: read, at: place) }
    case (.scalar, .unsteady): note(saved, becomes: read, at: place)
    case (.list(let one), .list(let other)):
      guard other.count >= one.count else { return note(saved, becomes: read, at: place) }
      for (index, pair) in zip(one, other).enumerated() { compare(pair.0, pair.1, at: moved(place, by: .index(index))) }
    case (.dictionary(let one), .dictionary(let other)):
      guard other.count >= one.count else { return note(saved, becomes: read, at: place) }
      for (own, entry) in zip(one, other) { compare(own.value, entry.value, at: moved(place, by: .key(own.name))) }
    case (.instance(let type, let one), .instance(let otherType, let other)):
      compare(one, of: type, with: other, of: otherType, at: place)
    case (.enumCase, .enumCase): compareCases(saved, read, at: place)
    default: if unreadKey(at: place.node) != nil { note(saved, becomes: read, at: place) }
    }
  }

  private mutating func compare(
    _ saved: [Snapshot.Part], of type: String, with read: [Snapshot.Part], of otherType: String, at place: Place
  ) {
    let names = Set(saved.map(\.name))
    gained += read.filter { !names.contains($0.name) }.compactMap { reader.property(named: $0.name, of: otherType) }
      .filter(\.isDecoded).map { ($0, otherType) }
    for part in saved {
      let written = writer.property(named: part.name, of: type)
      guard written?.isDecoded != false else { continue }
      // A migration gives a value the present version.
      if FormatVersion.isName(part.name), reader.lineage(of: otherType).first?.initializer != nil,
        read.contains(where: { $0.name == part.name && $0.value != .none }),
        unreadKey(at: moved(place, by: .key(written?.key ?? part.name)).node) == nil
      {
        continue
      }
      var inner = moved(place, by: .key(written?.key ?? part.name))
      inner.owners.append(otherType)
      inner.written = written ?? place.written
      guard let other = read.first(where: { $0.name == part.name }) else {
        if inner.node != place.node { gone.append((inner, part.value, otherType)) }
        continue
      }
      inner.read = reader.property(named: part.name, of: otherType) ?? place.read
      compare(part.value, other.value, at: inner)
    }
  }

  private mutating func compareCases(_ saved: Snapshot, _ read: Snapshot, at place: Place) {
    guard case .enumCase(let type, let name, let raw, let payload) = saved,
      case .enumCase(let otherType, let otherName, let otherRaw, let otherPayload) = read
    else { return }
    if name != otherName {
      let cases = { (revision: Revision, type: String) in revision.lineage(of: type).first?.enumCases ?? [] }
      let spelling = raw ?? document.string(at: place.node) ?? name
      let isRenamed = raw != nil && raw == otherRaw && !cases(writer, type).contains(otherName)
      let isMigrated =
        raw != otherRaw || raw == nil
        ? ([otherType] + place.owners.suffix(1)).contains { reader.spells(spelling, in: $0) } : false
      let isStillThere = cases(reader, otherType).contains(name)
      guard !isStillThere, isRenamed || isMigrated else { return note(saved, becomes: read, at: place, detail: name) }
    }
    let inner = moved(place, by: .key(name))
    for (index, part) in payload.enumerated() {
      let isPositional =
        otherPayload.count == payload.count && !payload.contains { $0.name == otherPayload[index].name }
      guard
        let other = otherPayload.first(where: { $0.name == part.name }) ?? (isPositional ? otherPayload[index] : nil)
      else { continue }
      var place = moved(inner, by: .key(part.name))
      if other.name != part.name || part.name.hasPrefix("_") { place.payload = inner.node }
      compare(part.value, other.value, at: place)
    }
  }

  /// The place stays where it is if the document has no such step, as when a wrapper writes only its value.
  private func moved(_ place: Place, by step: JSONPath.Step) -> Place {
    var inner = place
    let spelled = step.key.flatMap { key in
      document.members(of: place.node).first { KeyName(document.text(at: $0.key)) == KeyName(key) }
    }
    inner.node = document.child(step, of: place.node) ?? spelled?.value ?? place.node
    return inner
  }

  private mutating func note(_ saved: Snapshot, becomes read: Snapshot, at place: Place, detail: String = "") {
    let cause = Loss.Cause.changed(from: saved.summary, to: read.summary)
    losses.append(
      Loss(
        path: document.path(to: place.node), written: place.written, read: place.read, cause: cause,
        unreadKey: unreadKey(at: place.node), detail: detail, payload: place.payload.map(document.path(to:))))
  }
}

extension Snapshot {
  fileprivate var summary: String {
    switch self {
    case .none: "nil"
    case .unsteady: "a new value"
    case .scalar(let json, _): json.abridged(to: 40)
    case .list(let elements): elements.isEmpty ? "[]" : "[\(elements.count.counting("element"))]"
    case .dictionary(let entries): entries.isEmpty ? "[:]" : "[\(entries.count.counting("entry", "entries"))]"
    case .instance(let type, _): type + "(…)"
    case .enumCase(_, let name, _, let payload): "." + name + (payload.isEmpty ? "" : "(…)")
    }
  }
}
