/// Works out the plainest Swift type that some values all have, with a struct for each kind of object among them.
struct NaturalType {
  let session: DecodingSession
  private(set) var structs: [NewStruct] = []
  private var document: Document { session.document }

  /// Anything larger is a job for `infer`.
  private static let structLimit: Int = 4
  private static let fieldLimit: Int = 24
  private static let sampleSize: Int = 2000

  init(session: DecodingSession) {
    self.session = session
  }

  mutating func type(of nodes: [Node], named name: String, depth: Int = 0) -> SwiftType? {
    let present = nodes.filter { !document.isNull($0) }
    let kinds = present.map(document.kind(of:)).uniqued()
    guard kinds.count <= 1, depth < 8 else { return nil }
    let natives = present.map { document.native(at: $0).map(\.typeName) }.uniqued()
    let type: SwiftType?
    switch kinds.first {
    case .string where natives != [nil]: type = natives.count == 1 ? natives[0]?.map(SwiftType.named) : nil
    case .bool: type = .named("Bool")
    case .number: type = .named(document.exactType(ofNumbers: present))
    case .array: type = self.type(of: children(of: present), named: name, depth: depth + 1).map(SwiftType.array)
    case .object: type = record(of: present, named: name, depth: depth)
    default: type = .named("String")
    }
    return present.count < nodes.count ? type?.asOptional : type
  }

  private func children(of nodes: [Node]) -> [Node] {
    Array(nodes.lazy.flatMap(document.children(of:)).prefix(Self.sampleSize))
  }

  private mutating func record(of objects: [Node], named name: String, depth: Int) -> SwiftType? {
    let keys = objects.flatMap { document.keys(of: $0, limit: Self.fieldLimit + 1) }.uniqued()
    guard (1...Self.fieldLimit).contains(keys.count) else { return nil }
    var fields: [NewStruct.Field] = []
    for field in KeyCase.cases(for: keys) {
      let key = field.key
      let values = objects.map { document.value(forKey: key, in: $0) ?? .absent }
      guard let type = type(of: values, named: name + SwiftName.type(for: key), depth: depth + 1) else { return nil }
      fields.append(NewStruct.Field(name: field.name, key: session.spelledForModels(key), type: type))
    }
    return add(NewStruct(name: name, fields: fields))
  }

  /// A struct with a field for each position, for arrays that all have one length.
  mutating func tuple(of arrays: [Node], named name: String) -> SwiftType? {
    let lengths = arrays.map(document.count(of:)).uniqued()
    guard lengths.count == 1, (2...Self.fieldLimit).contains(lengths[0]) else { return nil }
    var fields: [NewStruct.Field] = []
    for position in 0..<lengths[0] {
      let values = arrays.compactMap { document.child(at: position, of: $0) }
      guard let type = type(of: values, named: "\(name)Field\(position + 1)", depth: 1) else { return nil }
      fields.append(NewStruct.Field(name: "field\(position + 1)", key: nil, type: type))
    }
    return add(NewStruct(name: name, fields: fields))
  }

  private mutating func add(_ new: NewStruct) -> SwiftType? {
    structs.append(new)
    return structs.count > Self.structLimit ? nil : .named(new.name)
  }
}
