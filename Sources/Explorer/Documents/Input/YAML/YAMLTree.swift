import CYAML
import ExplorerCore

/// The values of a YAML text, as libyaml reads them. An alias is the same value again, and is not copied.
struct YAMLTree {
  struct Value {
    enum Content {
      case scalar(YAMLScalar)
      case sequence([Int])
      /// Keys and values in turn.
      case mapping([Int])
    }

    var content: Content
    var bytes: Range<Int>
    /// About how many bytes it takes once its aliases are written out, and how deep it then is.
    var weight: Int
    var depth: Int = 0
  }

  /// Aliases may add so many bytes to a text.
  static let aliasLimit: Int = 50_000_000
  private static let depthLimit: Int = 512

  private(set) var values: [Value] = []
  /// One for each document of the stream.
  private(set) var roots: [Int] = []
  private let source: SourceText
  private var marks: Marks
  private var anchors: [String: Int] = [:]
  private var open: [(start: Int, isMapping: Bool, anchor: String?, children: [Int])] = []
  private var aliasedWeight: Int = 0

  init(_ source: SourceText, activity: Activity) throws {
    self.source = source
    marks = Marks(in: source)
    guard let reader = cyaml_open(source.buffer.base + source.firstOffset, source.buffer.count - source.firstOffset)
    else {
      throw RequestError(
        "\(source.name) is YAML, and this program was built without libyaml",
        hint:
          "install it (`brew install libyaml`, or `apt install libyaml-dev`), run `make clean` and build again; or convert the file, as with `yq -o json`"
      )
    }
    defer { cyaml_close(reader) }
    while case let event = cyaml_next(reader), event.kind != cyaml_end {
      try activity.check()
      try take(event)
    }
  }

  private mutating func take(_ event: cyaml_event) throws {
    let start = event.offset >= 0 ? source.firstOffset + event.offset : marks.offset(of: event.start)
    let anchor = event.anchor.map { String(cString: $0) }
    switch event.kind {
    case cyaml_failure:
      throw fault("this is not YAML: " + (event.text.map { String(cString: $0) } ?? "it cannot be read"), at: start)
    case cyaml_scalar:
      let text = String(decoding: UnsafeBufferPointer(start: event.text, count: event.length), as: UTF8.self)
      let scalar = YAMLScalar(text, isPlain: event.is_plain, tag: event.tag.map { String(cString: $0) })
      let bytes = start..<max(start, marks.offset(of: event.end))
      try add(Value(content: .scalar(scalar), bytes: bytes, weight: event.length + 4), as: anchor)
    case cyaml_alias: try addAlias(of: anchor ?? "", at: start)
    case cyaml_sequence, cyaml_mapping:
      try checkDepth(1, at: start)
      open.append((start, event.kind == cyaml_mapping, anchor, []))
    case cyaml_closing:
      let (first, isMapping, anchor, children) = open.removeLast()
      let content: Value.Content = isMapping ? .mapping(try merged(children)) : .sequence(children)
      var value = Value(content: content, bytes: first..<max(first, marks.offset(of: event.end)), weight: 2)
      for child in children {
        value.weight += values[child].weight
        value.depth = max(value.depth, values[child].depth)
      }
      value.depth += 1
      try add(value, as: anchor)
    default: break
    }
  }

  private mutating func add(_ value: Value, as anchor: String?) throws {
    values.append(value)
    // A value inside this one may have taken the name over.
    if let anchor, anchors[anchor].map({ values[$0].bytes.lowerBound > value.bytes.lowerBound }) != true {
      anchors[anchor] = values.count - 1
    }
    try place(values.count - 1)
  }

  private mutating func addAlias(of anchor: String, at offset: Int) throws {
    guard let target = anchors[anchor] else {
      let isOpen = open.contains { $0.anchor == anchor }
      throw fault(
        isOpen ? "*\(anchor) is inside the value that it stands for" : "no anchor &\(anchor) comes before this alias",
        at: offset)
    }
    aliasedWeight += values[target].weight
    guard aliasedWeight <= Self.aliasLimit else {
      throw RequestError(
        "\(source.name):\(source.position(at: offset).line): its aliases expand to more than \(Self.aliasLimit / 1_000_000) MB"
      )
    }
    try checkDepth(values[target].depth, at: offset)
    try place(target)
  }

  private mutating func place(_ value: Int) throws {
    guard let top = open.indices.last else { return roots.append(value) }
    if open[top].isMapping, open[top].children.count.isMultiple(of: 2), scalar(value) == nil {
      throw fault("JSON has no key that is a list or a mapping", at: values[value].bytes.lowerBound)
    }
    open[top].children.append(value)
  }

  func scalar(_ value: Int) -> YAMLScalar? {
    if case .scalar(let scalar) = values[value].content { scalar } else { nil }
  }

  /// `<<` brings in the keys of other mappings, unless the mapping has them itself.
  private func merged(_ children: [Int]) throws -> [Int] {
    guard children.contains(where: { scalar($0)?.isMergeKey == true }) else { return children }
    let pairs = { (all: [Int]) in stride(from: 0, to: all.count, by: 2).map { (key: all[$0], value: all[$0 + 1]) } }
    var seen = Set(pairs(children).compactMap { scalar($0.key)?.text })
    return try pairs(children).flatMap { key, value -> [Int] in
      guard scalar(key)?.isMergeKey == true else { return [key, value] }
      let others = if case .sequence(let elements) = values[value].content { elements } else { [value] }
      return try others.flatMap { other -> [Int] in
        guard case .mapping(let members) = values[other].content else {
          throw fault("`<<` takes a mapping, or a list of them", at: values[key].bytes.lowerBound)
        }
        return pairs(members).filter { seen.insert(scalar($0.key)?.text ?? "").inserted }.flatMap { [$0, $1] }
      }
    }
  }

  private func checkDepth(_ added: Int, at offset: Int) throws {
    guard open.count + added > Self.depthLimit else { return }
    throw fault("it is nested more than \(Self.depthLimit) levels deep", at: offset, code: .tooDeep)
  }

  private func fault(_ message: String, at offset: Int, code: Code = .syntaxError) -> UnreadableText {
    UnreadableText(
      source: source, code: code, bytes: offset..<offset + 1, message: message, hint: "mend the YAML there")
  }
}

/// Turns libyaml's lines and columns into offsets. They come in order, so it goes on from the last.
private struct Marks {
  /// libyaml ends a line at these too.
  private static let wideBreaks: [[UInt8]] = ["\r\n", "\u{85}", "\u{2028}", "\u{2029}"].map { Array($0.utf8) }

  private let source: SourceText
  private var place: (line: Int, column: Int, offset: Int)

  init(in source: SourceText) {
    self.source = source
    place = (0, 0, source.firstOffset)
  }

  mutating func offset(of mark: cyaml_mark) -> Int {
    let buffer = source.buffer
    // The mark of an empty value may lie a little behind.
    while mark.line == place.line, mark.column < place.column {
      repeat { place.offset -= 1 } while buffer[place.offset].isContinuation
      place.column -= 1
    }
    while (place.line, place.column) < (mark.line, mark.column), place.offset < buffer.count {
      let byte = buffer[place.offset]
      let wide =
        byte == .carriageReturn || byte >= 0x80 ? Self.wideBreaks.first { buffer.has($0, at: place.offset) } : nil
      if wide != nil || byte.isLineBreak {
        place = (place.line + 1, 0, place.offset + (wide?.count ?? 1))
        continue
      }
      repeat { place.offset += 1 } while buffer[place.offset].isContinuation
      place.column += 1
    }
    return place.offset
  }
}
