import ExplorerCore

/// Makes the values that a schema allows: a full one, the smallest one, and the full one with one change at a time.
package struct DocumentMaker {
  /// A whole document, and how it has been come by.
  package struct Witness {
    package enum Change: Equatable, Sendable {
      case full
      /// Another choice than the usual one.
      case branch
      case null
      /// The key at the path is left out.
      case absent
      /// The object or the array at the path has nothing that it can do without.
      case bare
      /// The values under the path are unusual ones.
      case unusual
    }

    package var tree: JSONTree
    package let change: Change
    package let path: JSONPath
    /// The position of the witness that it is a change of.
    package let parent: Int?
    /// The form of each value in the changed part, by its whole path. For an absent key it is that of its object.
    package let forms: [JSONPath: Schema.FormID]
  }

  /// A form is always filled where it is first met. Met again, it is filled until so many values have been repeated.
  private static let repeatLimit: Int = 1000
  /// Deeper values are as small as they can be.
  private static let depthLimit: Int = 40
  package static let witnessLimit: Int = 5000
  /// Where repeats are changed together, so many places of one form are still changed alone, so that a swap of two shows.
  private static let aloneLimit: Int = 4

  package let schema: Schema
  /// Whether one witness changes all the later places of a form, and has the path of the first. The number of witnesses
  /// then follows the size of the schema, and not that of the document.
  package var changesRepeatsTogether: Bool = false
  private let root: Schema.FormID
  private let extents: [Schema.FormID: Schema.Extent]

  package init(_ schema: Schema, root: Schema.FormID? = nil) {
    self.schema = schema
    self.root = root ?? schema.root
    extents = schema.extents(under: self.root)
  }

  package func canMake(_ id: Schema.FormID) -> Bool { extents[id] != nil }

  package var full: JSONTree? { full(root) }
  package var minimal: JSONTree? {
    var filling = Filling()
    return canMake(root) ? minimal(root, at: .root, &filling) : nil
  }

  package func full(_ id: Schema.FormID) -> JSONTree? {
    var filling = Filling()
    return canMake(id) ? fill(id, at: .root, &filling) : nil
  }

  private func minimal(_ id: Schema.FormID, at path: JSONPath, _ filling: inout Filling) -> JSONTree {
    filling.forms[path] = id
    switch schema.forms[id] {
    case .value(let value, _): return value
    case .object(let fields):
      return .object(
        fields.filter(\.isRequired).map { .init($0.key, minimal($0.form, at: path.appending(.key($0.key)), &filling)) })
    case .list(let element, let least):
      return .array((0..<least).map { minimal(element, at: path.appending(.index($0)), &filling) })
    case .tuple(let parts):
      return .array(parts.enumerated().map { minimal($1, at: path.appending(.index($0)), &filling) })
    case .unknown: return .null
    case .choice(let options):
      let scalar = schema.branches(of: id).first { canMake($0) && schema.forms[$0].parts.isEmpty && !schema.isNull($0) }
      let chosen = (filling.avoidsNull ? scalar : nil) ?? schema.smallest(of: options, by: extents)
      return chosen.map { minimal($0, at: path, &filling) } ?? .null
    }
  }

  // MARK: Filling

  private struct Filling {
    /// A form that has been filled, and the containers around it.
    struct Place {
      let form: Schema.FormID
      let path: JSONPath
      let outer: [Schema.FormID]
    }

    var open: [Schema.FormID] = []
    var seen: Set<Schema.FormID> = []
    var repeatCount: Int = 0
    /// Null is a change of its own, so a full document has it only where a recursion must end.
    var avoidsNull: Bool = false
    var places: [Place] = []
    /// Those that have been kept as small as they can be.
    var small: [Place] = []
    var forms: [JSONPath: Schema.FormID] = [:]
  }

  private func fill(_ id: Schema.FormID, at path: JSONPath, _ filling: inout Filling) -> JSONTree {
    let form = schema.forms[id]
    let isRepeat = !filling.seen.insert(id).inserted
    if isRepeat { filling.repeatCount += 1 }
    let isScalar = schema.branches(of: id).allSatisfy { schema.forms[$0].parts.isEmpty }
    let isSpent = isRepeat && !isScalar && filling.repeatCount > Self.repeatLimit
    guard form.parts.isEmpty || !(isSpent || filling.open.contains(id) || path.steps.count > Self.depthLimit) else {
      filling.avoidsNull = true
      filling.small.append(Filling.Place(form: id, path: path, outer: filling.open))
      return minimal(id, at: path, &filling)
    }
    filling.forms[path] = id
    filling.places.append(Filling.Place(form: id, path: path, outer: filling.open))
    filling.open.append(id)
    defer { filling.open.removeLast() }
    switch form {
    case .value(let value, _): return value
    case .unknown: return .null
    case .choice(let options): return fill(usual(among: options), at: path, &filling)
    case .object(let fields):
      let filled = fields.filter { canMake($0.form) }
      return .object(filled.map { .init($0.key, fill($0.form, at: path.appending(.key($0.key)), &filling)) })
    case .list(let element, let least):
      guard canMake(element) else { return .array([]) }
      return .array(Array(repeating: fill(element, at: path.appending(.index(0)), &filling), count: max(least, 1)))
    case .tuple(let parts):
      return .array(parts.enumerated().map { fill($1, at: path.appending(.index($0)), &filling) })
    }
  }

  private func usual(among options: [Schema.FormID]) -> Schema.FormID {
    let possible = options.filter(canMake)
    return possible.first { !schema.isNull($0) } ?? possible[0]
  }

  // MARK: One change at a time

  /// The full document, and then the others that are wanted, at the places that are. It stops at `witnessLimit`.
  ///
  /// A value that is kept small, as in a recursion, is not varied. `readerAt` says what reads a place, so that such a value
  /// is filled after all if its reader has not met its form before.
  package func witnesses(
    with changes: [Witness.Change], activity: Activity, at isWanted: (JSONPath) -> Bool = { _ in true },
    readerAt reader: (JSONPath) throws -> [Int] = { _ in [] }
  ) throws -> [Witness] {
    guard canMake(root) else { return [] }
    var filling = Filling()
    var all: [Witness] = []
    var unvaried: [(witness: Int, places: [Filling.Place], small: [Filling.Place])] = []
    let graft = { (id: Schema.FormID, places: [(path: JSONPath, outer: [Schema.FormID])], parent: Int?) in
      (filling.places, filling.small, filling.forms) = ([], [], [:])
      var tree = parent.map { all[$0].tree } ?? .null
      for (path, outer) in places {
        filling.open = outer
        tree[path.steps] = fill(id, at: path, &filling)
      }
      let change: Witness.Change = parent == nil ? .full : schema.isNull(id) ? .null : .branch
      unvaried.append((all.count, filling.places, filling.small))
      all.append(Witness(tree: tree, change: change, path: places[0].path, parent: parent, forms: filling.forms))
    }
    graft(root, [(.root, [])], nil)
    var next = 0
    var met: Set<Pair<[Int], Schema.FormID>> = []
    var unregistered: [Filling.Place] = []
    while next < unvaried.count, all.count < Self.witnessLimit {
      try activity.check()
      let (parent, places, small) = unvaried[next]
      next += 1
      if changes.contains(.unusual) { all += unusual(all[parent], at: places, parent: parent) }
      for group in groups(of: places.filter { isWanted($0.path) }) {
        all += leaner(all[parent], at: group, parent: parent, changes: changes)
        guard case .choice(let options) = schema.forms[group[0].form] else { continue }
        for option in options where canMake(option) && option != usual(among: options) {
          if changes.contains(schema.isNull(option) ? .null : .branch) {
            graft(option, group.map { ($0.path, $0.outer + [$0.form]) }, parent)
          }
        }
      }
      unregistered += places.filter { !schema.forms[$0.form].parts.isEmpty }
      for place in small where changes.contains(.branch) && isWanted(place.path) {
        while let filled = unregistered.popLast() { met.insert(Pair(try reader(filled.path), filled.form)) }
        guard case let own = try reader(place.path), !own.isEmpty, met.insert(Pair(own, place.form)).inserted else {
          continue
        }
        filling.repeatCount = 0
        graft(place.form, [(place.path, [])], parent)
      }
    }
    return Array(all.prefix(Self.witnessLimit))
  }

  /// The places that one witness changes. Those of a group have the same form.
  private func groups(of places: [Filling.Place]) -> [[Filling.Place]] {
    guard changesRepeatsTogether else { return places.map { [$0] } }
    let byForm = Dictionary(grouping: places, by: \.form)
    return places.map(\.form).uniqued().flatMap { form -> [[Filling.Place]] in
      let own = byForm[form, default: []]
      let rest = Array(own.dropFirst(Self.aloneLimit))
      return own.prefix(Self.aloneLimit).map { [$0] } + (rest.isEmpty ? [] : [rest])
    }
  }

  private func leaner(_ witness: Witness, at group: [Filling.Place], parent: Int, changes: [Witness.Change])
    -> [Witness]
  {
    let first = group[0]
    let without = { (steps: [JSONPath.Step], change: Witness.Change, path: JSONPath) -> [Witness] in
      guard changes.contains(change), !steps.isEmpty else { return [] }
      var tree = witness.tree
      for place in group {
        for step in steps { tree[place.path.appending(step).steps] = nil }
      }
      return [Witness(tree: tree, change: change, path: path, parent: parent, forms: [path: first.form])]
    }
    switch schema.forms[first.form] {
    case .object(let fields):
      let optional = fields.filter { $0.mayBeLeftOut && canMake($0.form) }.map { JSONPath.Step.key($0.key) }
      return without(optional, .bare, first.path)
        + optional.flatMap { without([$0], .absent, first.path.appending($0)) }
    case .list(let element, least: 0) where canMake(element):
      return without([.index(0)], .bare, first.path)
    default: return []
    }
  }

  private func unusual(_ witness: Witness, at places: [Filling.Place], parent: Int) -> [Witness] {
    let others = places.compactMap { place -> (JSONPath, [JSONTree])? in
      if case .value(_, let unusual) = schema.forms[place.form], !unusual.isEmpty { (place.path, unusual) } else { nil }
    }
    let rounds = (0..<(others.map(\.1.count).max() ?? 0)).map { round in
      others.filter { round < $1.count }.map { ($0, $1[round]) }
    }
    // Any two values differ in one of these, so that a swap of them shows.
    let halves = (0..<(Int.bitWidth - max(0, others.count - 1).leadingZeroBitCount)).map { bit in
      others.enumerated().filter { $0.offset >> bit & 1 == 1 }.map { ($1.0, $1.1[$1.1.count - 1]) }
    }
    return (rounds + halves).map { changes in
      var tree = witness.tree
      for (path, value) in changes { tree[path.steps] = value }
      return Witness(tree: tree, change: .unusual, path: witness.path, parent: parent, forms: [:])
    }
  }

  // MARK: What is left out

  /// Each once, with the first place where a value is left out for it.
  package var gaps: [(path: JSONPath, gap: Schema.Gap)] {
    var seen: Set<Schema.FormID> = []
    var pending = [(id: root, path: JSONPath.root)][...]
    var found: [(path: JSONPath, gap: Schema.Gap)] = []
    while let (id, path) = pending.popFirst() {
      guard seen.insert(id).inserted else { continue }
      switch schema.forms[id] {
      case .value: continue
      case .unknown(let gap): found.append((path, gap))
      case .object(let fields): pending += fields.map { ($0.form, path.appending(.key($0.key))) }
      case .list(let element, _): pending.append((element, path.appending(.index(0))))
      case .tuple(let parts): pending += parts.enumerated().map { ($1, path.appending(.index($0))) }
      case .choice(let options): pending += options.map { ($0, path) }
      }
    }
    return found.uniqued(by: \.gap)
  }
}
