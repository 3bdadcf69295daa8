import ExplorerCore
import ExplorerEngine
import ExplorerModels

/// Making container calls, and keeping the stack of containers.
extension Shell {
  struct DecodeStyle {
    var isLossy: Bool = false
    var isQuiet: Bool = false
    var isWhole: Bool = false
    /// The command to suggest if a lossy decode would succeed.
    var lossyCommand: String?
    var fixCommand: String?
  }

  /// Makes a call on the innermost container, or, with `level`, on a value that has none open.
  func perform(
    _ call: ContainerCall, at other: Level? = nil, selection: [Node]? = nil, style: DecodeStyle = DecodeStyle()
  ) throws -> Report {
    let current = try current
    let level = other ?? current.top.level
    try checkState(for: call, level.container)
    let request = DecodeRequest(call: call, settings: workspace.settings, isLossy: style.isLossy)
    let input = DecodeRequest.Input(document: current.document, level: level, selection: selection)
    var (report, result) = try run(request, on: input, style: style)
    guard other == nil, level.container != nil || call.operation != .decode else { return report }
    let echo = ContainerEcho(call, on: current.top, among: current.stack)
    report.answer.echo = echo.swift
    if report.status == .ok { move { $0[$0.count - 1].apply(call, result, naming: echo.variable) } }
    return report
  }

  func decode(_ request: DecodeRequest, on input: DecodeRequest.Input, style: DecodeStyle) throws -> Report {
    try run(request, on: input, style: style).report
  }

  private func run(_ given: DecodeRequest, on input: DecodeRequest.Input, style: DecodeStyle) throws
    -> (report: Report, result: JobResult)
  {
    let operation = given.call.operation
    let isSilent = style.isQuiet || presentation.isJSON
    let extent: Job.Detail.Swift = style.isWhole ? .whole : .abridged
    var request = given
    request.detail = Job.Detail(
      swift: isSilent ? .none : extent, wantsJSON: (presentation.isJSON && !style.isQuiet) || !operation.decodesValue)
    request.detail.members = given.detail.members
    var result = try models.decode([input], with: request)[0]

    if !operation.decodesValue, !presentation.isJSON { result.outcome.foundation = nil }
    let occasion = Occasion.decode(lossyCommand: style.lossyCommand, fixCommand: style.fixCommand)
    var report = Report(result, in: input.document, occasion: operation.decodesValue ? occasion : .incidental)
    report.invocation.type = given.call.type
    if result.decoder != nil, let type = given.call.type {
      report.asides.fields.append(("type", .string(type.description)))
    }
    let keyFindings = (result.outcome.faults.filter { $0.kind == .keyNotFound } + result.outcome.warnings).prefix(20)
    let owners = keyFindings.compactMap { $0.property?.enclosingName }
    if !owners.isEmpty || !result.outcome.unread.isEmpty {
      report.asides.closingRemarks += remarksOnKeyEnums(of: owners + (given.call.type?.names ?? []))
    }
    guard report.status == .ok, let value = result.outcome.value else { return (report, result) }

    report.answer.value = style.isQuiet ? nil : value.json.map(JSONValue.raw)
    let abridgement: [Block] = value.isAbridged ? [.text("Abridged; --all shows the whole value.", .faint)] : []
    report.answer.blocks = isSilent ? [] : [.swift(value.swift)] + abridgement
    if operation == .allKeys, let keys = value.json.flatMap({ Document(json: $0) }) {
      let names = keys.children(of: keys.root).map { JSONPath.spelling(ofKey: keys.text(at: $0)) }
      report.answer.blocks = [.prose(names.joined(separator: " "))]
    }
    report.answer.whole = .decodedValue(json: value.json)
    lastValueRequest = (request, input)
    return (report, result)
  }

  /// All of an answer's value. A large decoded one is not written out until it is wanted, and is then decoded again.
  func wholeValue(of answer: Answer) throws -> JSONValue? {
    guard case .decodedValue(let json)? = answer.whole else { return answer.value }
    if let json { return .raw(json) }
    guard let (last, input) = lastValueRequest else { return nil }
    var request = last
    request.detail = Job.Detail(swift: .none, wantsJSON: true)
    request.detail.members = last.detail.members
    request.triesDecoders = false
    return .raw(try models.decode([input], with: request)[0].outcome.value?.json ?? "null")
  }

  private func checkState(for call: ContainerCall, _ container: Level.Container?) throws(RequestError) {
    let name = call.operation.rawValue
    let allowed: [Level.Container?] =
      switch call.operation {
      case .keyed, .unkeyed, .single, .codingPath, .decode: [nil, .keyed, .unkeyed, .single]
      case .nested, .nestedUnkeyed, .superDecoder, .decodeIfPresent: [.keyed, .unkeyed]
      case .decodeNil: [.keyed, .unkeyed, .single]
      case .contains, .allKeys: [.keyed]
      case .count, .currentIndex, .isAtEnd, .skip: [.unkeyed]
      }
    guard allowed.contains(container) else {
      let kinds = allowed.compactMap { $0?.rawValue }
      throw RequestError(
        "`\(name)` needs \(kinds[0] == "unkeyed" ? "an" : "a") \(kinds.listed("or")) container, and \(container.map { "the open one is \($0)" } ?? "none is open")",
        hint: "open one with \(kinds.map { "`\($0)`" }.listed("or"))")
    }
    if call.key != nil, container != .keyed {
      throw RequestError(
        "only a keyed container takes a key, and \(container.map { "the open one is \($0)" } ?? "none is open")",
        hint: container == .unkeyed
          ? "leave it out: an unkeyed container reads the element under its cursor" : "open one with `keyed`")
    }
    if call.key == nil, container == .keyed,
      [.nested, .nestedUnkeyed, .decodeIfPresent, .decodeNil].contains(call.operation)
    {
      throw RequestError("in a keyed container, `\(name)` needs a key", hint: "`allKeys` lists them")
    }
  }
}

extension OpenDocument {
  /// Moves the cursor, pushes or replaces a container, and logs the call.
  fileprivate mutating func apply(_ call: ContainerCall, _ result: JobResult, naming name: String) {
    guard ![.contains, .allKeys, .count, .currentIndex, .isAtEnd, .codingPath].contains(call.operation) else { return }
    let opened = Level.Container(rawValue: call.operation.rawValue)
    if opened != nil, stack.count == 1, callsRoot != top.level.path {
      calls = []
      callsRoot = top.level.path
    }
    // A container that replaces a nested one has no decoder to come from, so it is logged as the nested call again.
    if let opened, top.decoderName == nil, let original = top.containerCall {
      calls.append(calls[original])
      calls[calls.count - 1].call.operation =
        if opened == .keyed {
          .nested
        } else if opened == .unkeyed {
          .nestedUnkeyed
        } else {
          .single
        }
    } else {
      let receiver = opened == nil ? top.containerCall : top.decoderCall
      calls.append(
        LoggedCall(
          call: call, receiver: receiver, container: opened == nil ? top.level.container : nil,
          dropDepths: Set(
            result.outcome.dropped.depths(in: document).map {
              $0 - (result.target?.steps.count ?? 0)
            })))
    }
    if let opened {
      top.level = Level(path: top.level.path, container: opened)
      top.containerName = name
      top.isConstantCursor = false
      top.containerCall = calls.count - 1
      return
    }
    top.level.cursor = result.cursor
    guard let path = result.target, [.nested, .nestedUnkeyed, .superDecoder].contains(call.operation) else { return }
    stack.append(
      call.operation == .superDecoder
        ? Entry(level: Level(path: path), decoderName: name, decoderCall: calls.count - 1)
        : Entry(
          level: Level(path: path, container: call.operation == .nested ? .keyed : .unkeyed), containerName: name,
          decoderName: nil, containerCall: calls.count - 1))
  }
}

extension Report {
  init(_ result: JobResult, in document: Document, occasion: Occasion) {
    self.init(result, Findings(result.outcome, in: document), occasion: occasion)
  }

  init(_ result: JobResult, _ findings: Findings, occasion: Occasion) {
    self.init(findings, occasion: occasion)
    asides.printed = result.printed
    asides.remarks = result.remarks
    asides.assumed = result.assumed
    if let decoder = result.decoder { asides.fields = [("decoder", .string(decoder.spelling))] }
  }
}
