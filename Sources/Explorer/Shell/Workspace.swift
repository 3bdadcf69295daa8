import ExplorerCore
import ExplorerDocuments
import ExplorerEngine
import ExplorerModels

/// A document and the user's place in it. It holds only values, so a copy is all that `undo` needs.
struct OpenDocument {
  /// Where the document came from, for `reload`.
  enum Origin {
    case file(path: String)
    /// The literal at a line of a Swift file.
    case literal(LiteralFile.Address)
    case specified(SpecifiedSource.Address)
    case url(HTTPRequest, acceptsAnyStatus: Bool)
    /// A sample, pasted text, standard input or a string in another document.
    case fixed
  }

  /// A level of the container stack, and what the echoed Swift calls it.
  struct Entry: Equatable {
    var level: Level
    /// The variable that holds the open container, and the one that holds this value's decoder, if it has one.
    var containerName: String = "container"
    var decoderName: String? = "decoder"
    /// The position in `calls` of the call that opened the container, and of the one that made the decoder.
    var containerCall: Int?
    var decoderCall: Int?
    /// Whether it is an unkeyed container that was declared with `let`.
    var isConstantCursor: Bool = false
  }

  let loaded: LoadedDocument
  /// What it was opened as, which stays when `put` or `drop` changes it.
  let name: String
  var origin: Origin
  /// Never empty. The first is where `cd` went; the others were pushed by nested containers and super decoders.
  var stack: [Entry] = [Entry(level: Level())]
  /// The container calls that have succeeded since a container was first opened on `callsRoot`.
  var calls: [LoggedCall] = []
  var callsRoot: JSONPath = .root

  init(loaded: LoadedDocument, named name: String? = nil, origin: Origin) {
    self.loaded = loaded
    self.name = name ?? loaded.document.source.name
    self.origin = origin
  }

  var document: Document { loaded.document }

  var top: Entry {
    get { stack[stack.count - 1] }
    set { stack[stack.count - 1] = newValue }
  }

  /// The value that relative paths start from.
  var node: Node { document.node(at: top.level.path) ?? .absent }

  mutating func move(to path: JSONPath) { stack = [Entry(level: Level(path: path))] }

  /// The same place in a new version of the document, as far as it still exists.
  func moved(to loaded: LoadedDocument) -> OpenDocument {
    var current = OpenDocument(loaded: loaded, named: name, origin: origin)
    current.calls = calls
    current.callsRoot = callsRoot
    let kept = stack.prefix { entry in
      guard let node = loaded.document.node(at: entry.level.path) else { return false }
      let kind = loaded.document.kind(of: node)
      return entry.level.container == .keyed
        ? kind == .object
        : entry.level.container != .unkeyed || (kind == .array && entry.level.cursor <= loaded.document.count(of: node))
    }
    if kept.isEmpty {
      current.move(to: loaded.document.existingPrefix(of: stack[0].level.path))
    } else {
      current.stack = Array(kept)
    }
    return current
  }
}

/// What `undo` can take back.
enum Undoable {
  /// The position as it was.
  case move(from: [OpenDocument])
  /// The documents that a load took the place of, and what had been found in them.
  case load(replacing: [OpenDocument], literalFile: LiteralFile?, lastDecode: Findings?)
  case patch(Patch)
}

/// Everything that a lesson puts aside and gives back.
struct Workspace {
  /// The loaded document, then any that were unwrapped from strings in it.
  var openDocuments: [OpenDocument] = []
  /// The Swift file that was loaded, whose literals `responses` lists. None of them need be open.
  var literalFile: LiteralFile?
  var undoable: [Undoable] = []
  var settings: DecodingSettings = DecodingSettings()
  var allowances: Allowances = Allowances()
  var playground: Playground = Playground()
  var draft: DeclarationDraft?
  /// What the last decode found, for `faults`, `goto` and `unread`.
  var lastDecode: Findings?

  /// The document before this one is always kept for `undo`, and earlier ones while they have so many bytes together.
  private static let undoableBytes: Int = 50_000_000
  private static let undoLimit: Int = 500

  mutating func remember(_ change: Undoable) { undoable = undoable.suffix(Self.undoLimit - 1) + [change] }

  mutating func replaceDocuments(with document: OpenDocument?, from file: LiteralFile? = nil) {
    open(document.map { [$0] } ?? [])
    literalFile = file
  }

  /// The documents that it was unwrapped from stay.
  mutating func replaceCurrent(with document: OpenDocument) { open(openDocuments.dropLast() + [document]) }

  private mutating func open(_ documents: [OpenDocument]) {
    forgetLargeDocuments()
    if !openDocuments.isEmpty || literalFile != nil {
      remember(.load(replacing: openDocuments, literalFile: literalFile, lastDecode: lastDecode))
    }
    openDocuments = documents
    lastDecode = nil
  }

  private mutating func forgetLargeDocuments() {
    var bytes = 0
    let oldest = undoable.lastIndex { change in
      if case .load(let documents, _, _) = change { bytes += documents.last?.document.source.buffer.count ?? 0 }
      return bytes > Self.undoableBytes
    }
    guard let oldest else { return }
    let patches = undoable[...oldest].filter { if case .patch = $0 { true } else { false } }
    undoable = patches + undoable[(oldest + 1)...]
  }
}
