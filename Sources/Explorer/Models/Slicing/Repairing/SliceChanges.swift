import ExplorerCore
import ExplorerSyntax

/// What repairs have changed in a slice, and why.
final class SliceChanges {
  let slicer: Slicer
  let holes: HoleTable = HoleTable()
  let launchState: LaunchState
  var ledger: Ledger = Ledger()
  var causes: Causes
  var standInTypes: StandInTypes = StandInTypes()
  /// The names that the source shows for modules whose names nothing else does.
  var moduleNames: [Module: String] = [:]
  /// The members and globals that have been taken out.
  var withdrawn: [(node: SliceNode, cause: MissingCause)] = []
  /// The errors that the app's own build has too, with the types that they are in.
  var ownErrors: [(type: SliceType, error: RequestError)] = []
  /// The code that stands for functions which the linker could not find.
  var linkerStubs: [String] = []
  private(set) var absentConformances: [StandingAssumption] = []
  private(set) var omissions: [Omission] = []
  /// The extensions to add at the end of each file.
  private var extensions: [ObjectIdentifier: [(node: SliceNode, text: String)]] = [:]

  init(_ slicer: Slicer) {
    self.slicer = slicer
    causes = Causes(slicer)
    launchState = LaunchState(slicer)
  }

  func apply(_ edit: Splice, to file: SliceFile) { file.repairs.append(edit) }

  func replace(_ tokens: Snippet, in file: SliceFile, with text: String) {
    apply(Splice(tokens.bytes, text), to: file)
  }

  func remove(_ node: SliceNode) { apply(Splice(removing: node.declaration), to: node.file) }

  func add(member: String, to node: SliceNode) {
    guard let body = node.declaration.body else { return }
    apply(Splice(after: body.brace, " \(member);"), to: node.file)
  }

  /// Adds an extension of a type at the end of its file.
  func extend(_ node: SliceNode, _ rest: String) {
    extensions[ObjectIdentifier(node.file), default: []].append(
      (node, "extension \(node.qualifiedName.inBackticks)\(rest)"))
  }

  func dropExtensions(of node: SliceNode) { extensions[ObjectIdentifier(node.file)]?.removeAll { $0.node === node } }

  /// An error in an added extension counts as one in its type's header.
  func appendExtensions(of file: SliceFile, to source: inout EditedSource) {
    for (node, text) in extensions[ObjectIdentifier(file), default: []] {
      let offset = node.declaration.keywordToken.bytes.lowerBound
      source.append(lines: node.guarding([text]), from: .source(offset: offset, isEdited: true))
    }
  }

  func hole(_ cause: MissingCause) -> Int { holes.number(of: .missing(cause)) }

  /// A statement that nothing gets past.
  func stop(_ cause: MissingCause, canThrow: Bool) -> String {
    canThrow ? HoleCode.throwing(hole(cause)) : HoleCode.trap(hole(cause))
  }

  func standInType(for spelling: String, _ cause: MissingCause, in file: SliceFile) -> String {
    standInTypes.type(for: spelling, cause: cause, in: file.place.module, holes: holes)
  }

  func note(
    _ kind: Omission.Kind, _ name: String, in node: SliceNode, at location: SourceLocation? = nil, _ cause: MissingCause
  ) {
    let owner = node.declaration.namesType || node.isExtension ? node.type : node.owner
    let omission = Omission(
      kind: kind, name: name, location: location ?? node.location, reason: cause.reason, type: owner?.name)
    if !omissions.contains(omission) { omissions.append(omission) }
  }

  /// Notes that a type goes without a protocol.
  func noteConformance(to parent: String, of node: SliceNode, _ cause: MissingCause) {
    note(.conformance, "\(node.qualifiedName): \(parent)", in: node, cause)
    // None of Apple's protocols that can be missing here takes part in decoding.
    let packages = causes.absentPackages(of: node.file.place.module)
    let isApples =
      cause.kind == .parent && !cause.absentImports.isEmpty && !cause.absentImports.contains(where: packages.contains)
    guard let type = node.type, !isApples else { return }
    let assumption = Assumption(
      kind: .leftOut,
      message:
        "the conformance \(node.qualifiedName): \(parent), which cannot be compiled here, takes no part in \(slicer.request.includesEncoding ? "coding" : "decoding")",
      location: node.location)
    absentConformances.append(
      StandingAssumption(assumption: assumption, types: Set(([type] + slicer.heirs(of: type)).map(\.name))))
  }

  /// Notes that a part of a declaration is a hole.
  func notePart(of node: SliceNode, _ cause: MissingCause) {
    note(.member, node.qualifiedName, in: node, at: cause.location, cause)
  }

  func cause(of error: CompileError, within tokens: Snippet? = nil, as kind: MissingCause.Kind? = nil) -> MissingCause {
    standInTypes.cause(namedIn: error.text) ?? causes.cause(of: error, within: tokens, as: kind)
  }
}
