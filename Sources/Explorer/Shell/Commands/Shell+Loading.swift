import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels
import Foundation

/// Getting documents into the shell.
extension Shell {
  func load(_ arguments: Arguments) throws -> Report {
    let source = arguments[0]?.text ?? ""
    if Self.isRemote(source) {
      return try open(
        .url(request(for: source, arguments), acceptsAnyStatus: arguments.has("--any-status")), named: source)
    }
    if let option = ["--header", "--method", "--data", "--any-status", "--timeout"].first(where: arguments.has) {
      throw RequestError(
        "\(option) is for URLs, and \(source.quoted) is not one", hint: "a URL starts with http:// or https://")
    }
    if source.contains("://"), !source.hasPrefix("file://"), !Files.exists(filePath(source)) {
      throw RequestError("cannot load \(source): only http and https URLs are supported")
    }
    if source.contains(#/^[\w.-]+(:[0-9]+)?/.*\?.*=/#), !Files.exists(filePath(source)) {
      throw RequestError("that is no file, and looks like a URL without its scheme", hint: "start it with https://")
    }
    if let address = LiteralFile.Address(source, at: filePath(source)) { return try load(literalsAt: address) }
    if let address = SpecifiedSource.Address(source, at: filePath(source)) {
      return try open(.specified(address), named: source)
    }
    guard source == "-" else { return try open(.file(path: filePath(source)), named: source) }
    guard let read = readStandardInput else {
      throw RequestError("standard input is in use for commands", hint: "start with `json-explorer -`")
    }
    return try open(read(activity), named: "stdin", from: .fixed)
  }

  func paste(_ entry: String) throws -> Report {
    var text = entry[...]
    if entry.hasPrefix("paste") {
      let first = entry.prefix { !$0.isNewline }
      text =
        first.count < 200 && Word.removingComment(from: String(first)) == "paste"
        ? entry.dropFirst(first.count + 1) : entry.dropFirst(5).drop { $0 == " " }
    }
    let mayBePath = !workspace.openDocuments.isEmpty && entry.wholeMatch(of: #/\[(-?[0-9]{1,9}|"[^"]{1,40}")\]/#) != nil
    var report = try open(ByteBuffer(String(text)), named: "pasted", from: .fixed)
    if mayBePath {
      report.asides.remarks.append(
        "that was taken as a new document; `undo` brings the last back, and `cd \(entry)` moves")
    }
    return report
  }

  func open(_ buffer: ByteBuffer, named name: String, from origin: OpenDocument.Origin) throws -> Report {
    let loaded = try LoadedDocument(buffer, name: name, activity: activity)
    workspace.replaceDocuments(with: OpenDocument(loaded: loaded, origin: origin))
    return Report(announcing: loaded)
  }

  private func open(_ origin: OpenDocument.Origin, named name: String) throws -> Report {
    let (loaded, report) = try read(origin, named: name)
    workspace.replaceDocuments(with: OpenDocument(loaded: loaded, origin: origin))
    return report
  }

  private func read(_ origin: OpenDocument.Origin, named name: String) throws -> (LoadedDocument, Report) {
    host.showProgress("loading")
    let loaded: LoadedDocument
    switch origin {
    case .url(let request, let acceptsAnyStatus): return try fetch(request, acceptsAnyStatus: acceptsAnyStatus)
    case .fixed: throw RequestError("\(name) cannot be read again")
    case .file(let path):
      loaded = try LoadedDocument(ByteBuffer(contentsOf: path, activity: activity), name: name, activity: activity)
    case .specified(let address):
      let source = SpecifiedSource(address, activity: activity)
      let full = LoadedDocument(try source.fullDocument())
      var report = Report(announcing: full, as: name)
      report.asides.closingRemarks = try source.omissions().map { "the schema may not allow this document: " + $0 }
      return (full, report)
    case .literal(let address):
      loaded = try LiteralFile(at: address).literals(at: address)[0].document(activity: activity)
    }
    return (loaded, Report(announcing: loaded, as: name))
  }

  func reload(resends: Bool) throws -> Report {
    let old = workspace.openDocuments.first
    guard old != nil || workspace.literalFile != nil || !models.isEmpty else {
      throw RequestError("there is nothing to reload", hint: "`load` a document or some `models` first")
    }
    var fresh = old
    var report = Report()
    if case .url(let request, _)? = old?.origin, request.mayHaveEffects, !resends {
      fresh = nil
      report.asides.remarks = ["the \(request.method) request was not sent again; `reload --resend` does that"]
    } else if let old, !old.origin.isFixed {
      let loaded: LoadedDocument
      (loaded, report) = try read(old.origin, named: old.name)
      fresh = old.moved(to: loaded)
      if fresh?.stack != old.stack {
        report.asides.remarks.append(
          "\(old.top.level.path) is no longer as it was; now at \(fresh?.top.level.path ?? .root)")
      }
    } else if let old {
      report.asides.remarks = ["\(old.document.source.name) did not come from a file or a URL, and stays as it is"]
    }
    let literalFile = try workspace.literalFile?.reread()
    if try models.reload() { report.asides.remarks += modelRemarks }
    if let fresh, !fresh.origin.isFixed { workspace.replaceDocuments(with: fresh) }
    workspace.literalFile = literalFile
    return report
  }
}

extension OpenDocument.Origin {
  fileprivate var isFixed: Bool {
    if case .fixed = self { true } else { false }
  }
}

extension Shell {
  /// Opens what some strings are together. A stream has null where an event brings nothing.
  func join(_ nodes: [Node], of document: Document) throws -> Report {
    let pieces = nodes.filter { !document.isNull($0) }
    if let odd = pieces.first(where: { document.kind(of: $0) != .string }) {
      let explanation = Explanation(
        code: .wrongType, message: "expected a string to join, found \(document.describe(odd))",
        hint: "`select` shows what the path reaches")
      throw Findings(.typeMismatch, explanation, at: odd, in: document)
    }
    guard let first = pieces.first else {
      throw RequestError("the path reaches no string", hint: "`shape` shows the paths")
    }
    let name = "\(document.source.name)#\(document.path(to: first).pattern)"
    let loaded = try LoadedDocument(ByteBuffer(pieces.map(document.text(at:)).joined()), name: name, activity: activity)
    enter(loaded, from: first, in: document)
    var report = Report(announcing: loaded)
    report.asides.remarks.insert("joined \(pieces.count.counting("string"))", at: 0)
    return report
  }
}
