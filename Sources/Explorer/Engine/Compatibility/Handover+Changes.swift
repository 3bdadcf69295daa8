import ExplorerCore
import ExplorerModels
import ExplorerSyntax

/// Putting faults and losses into words.
extension Handover {
  func change(
    _ effect: SavedChange.Effect, at path: JSONPath, property: String?, model: SourceLocation?, _ message: String,
    _ example: Document, coder: SourceLocation?
  ) -> SavedChange {
    let own = property.flatMap { name in name.enclosingName.flatMap { pair.new.property(named: name.lastName, of: $0) }
    }
    let declared = (property?.enclosingName ?? type.names.last).flatMap { name in
      pair.new.lineage(of: name).first?.location ?? pair.new.store.directory.candidates(for: name).first?.location
    }
    var change = SavedChange(
      type: type, base: pair.old.name, direction: direction, effect: effect, path: path, property: property,
      model: (direction == .oldToNew ? model : nil) ?? own?.location ?? declared, message: message, example: example)
    let isKnown = changes.contains { $0.property == property && property != nil }
    let line =
      isKnown
      ? changes.first { $0.property == property }?.changedLine
      : pair.changedLine(for: property, orIn: type, coder: direction == .oldToNew ? coder : nil)
    change.changedLine = line ?? change.model
    change.payloadCase = payloadCase(at: path, of: property)
    return change
  }

  /// The case, as `Shape.circle`, if a path ends at a part of the payload that Swift synthesizes for it.
  private func payloadCase(at path: JSONPath, of property: String?) -> String? {
    guard path.steps.last?.key != nil, let name = path.parent.steps.last?.key else { return nil }
    let owner = property?.enclosingName
    let held = property.flatMap { pair.new.property(named: $0.lastName, of: owner ?? "") }?.declaration.type
    let names = held.map { Snippet($0).dottedNames } ?? [property ?? type.description]
    let enums = (names.map { "\(owner ?? "").\($0)" } + names).compactMap { pair.new.lineage(of: $0).first }
    return enums.first { $0.initializer == nil && $0.enumCases.contains(name) }.map { "\($0.name).\(name)" }
  }

  /// What a message calls the value at a path.
  private func subject(at path: JSONPath, of property: String?) -> String {
    let payload = payloadCase(at: path, of: property).map { "\(path.steps.last?.key?.quoted ?? "") of \($0)" }
    return payload ?? property ?? type.description
  }

  func change(
    _ effect: SavedChange.Effect, for fault: Finding, in document: Document, isBare: Bool, coder: SourceLocation?
  ) -> SavedChange {
    let subject = fault.property ?? type.description
    let (now, verb) = (direction == .oldToNew ? "now " : "", effect == .narrower ? "takes" : "saves")
    let named = fault.kind == .keyNotFound ? subject : self.subject(at: fault.path, of: fault.property)
    let reading = direction == .oldToNew ? named : "in \(reader.name), \(named)"
    let value = document.node(at: fault.path).map { document.preview($0) } ?? ""
    let isCase = [.unknownEnumValue, .unknownTag, .noAlternativeFits].contains(fault.code)
    let message =
      switch fault.kind {
      case .keyNotFound where reader.property(named: subject.lastName, of: subject.enclosingName ?? "") == nil:
        "\(reading) \(now)requires \(fault.path.steps.suffix(2).compactMap(\.key).joined(separator: ".").quoted), which \(writer.name) does without"
      case .keyNotFound where effect == .narrower: "\(reading) is \(now)required, and \(writer.name) can do without it"
      case .keyNotFound where isBare: "\(reading) is \(now)required, and \(writer.name) leaves it out when it is nil"
      case .keyNotFound:
        "\(reading) is \(now)required, and \(writer.name) does not save it"
          + (fault.code == .defaultIgnored
            ? "; a synthesized init(from:) ignores its default" : fault.code == .missingKey ? "" : " under that key")
      case _ where isCase: "\(reading) \(now)refuses \(value), which \(writer.name) \(verb)"
      default: "\(reading) \(now)refuses what \(writer.name) \(verb): \(fault.explanation.message)"
      }
    var change = change(
      effect, at: fault.path, property: fault.property, model: fault.model, message, document, coder: coder)
    // A type that has become an enum refuses any number of made-up strings, and that is one change.
    let saved = writer.property(named: subject.lastName, of: subject.enclosingName ?? "")?.declaration.swiftType
    if isCase, saved?.core != .named("String") { change.detail = value }
    return change
  }

  mutating func note(_ loss: ValueLosses.Loss, in example: Document, isBroken: Bool, coder: SourceLocation?) {
    let subject = subject(at: loss.path, of: loss.read?.name ?? loss.written?.name)
    if let key = loss.unreadKey, let read = loss.read, read.name.enclosingName == loss.written?.name.enclosingName,
      read.declaration.name == loss.written?.declaration.name
        || read.declaration.swiftType.unwrapped == loss.written?.declaration.swiftType.unwrapped
    {
      formerKeys[read.name] = (formerKeys[read.name, default: []] + [key]).uniqued()
      if let old = loss.written?.name, old != read.name, !renames.contains(where: { $0.new == read.name }) {
        renames.append((old, read.name))
      }
    }
    let message: String
    switch loss.cause {
    case .removed:
      let remark = "\(subject) is gone, so the value that \(writer.name) saves for it is dropped"
      if direction == .oldToNew, !notes.remarks.contains(remark) { notes.remarks.append(remark) }
      return
    case .renamed(let heir):
      message =
        "\(writer.name) saves \(loss.written?.name ?? "") under \((loss.unreadKey ?? "").quoted), which \(reader.name) does not read; \(heir.name) may have taken its place"
    case .changed(let before, let after):
      let key = loss.unreadKey.map { ", since \($0.quoted) is not read" } ?? ""
      message = "\(writer.name) saves \(subject) as \(before), and \(reader.name) reads that as \(after)" + key
    }
    guard !isBroken else { return }
    let property = (direction == .oldToNew ? loss.read ?? loss.written : loss.written ?? loss.read)?.name
    var change = change(
      .silent, at: loss.path, property: property, model: loss.read?.location, message, example, coder: coder)
    change.detail = loss.detail
    changes.append(change)
  }
}
