/// Tries what a value might be. It has a session of its own, and so leaves no marks on the decode that is being explained.
struct Guesses {
  let session: DecodingSession?

  init(beside runner: PassRunner) {
    session = try? runner.session(with: runner.options.next())
    session?.isPastPlainDecode = true
  }

  /// A larger value is not worth a guess.
  private static let wordLimit: Int = 200_000
  private static let keyLimit: Int = 50

  private func attempt(_ type: Any.Type, at node: Node) -> Attempt<Any> {
    guard let session, session.document.size(of: node) < Self.wordLimit else {
      return .abandoned
    }
    return session.attempt(type, at: node)
  }

  func decodes(_ type: Any.Type, at node: Node) -> Bool {
    if case .decoded = attempt(type, at: node) { true } else { false }
  }

  /// Whether a value is meant as a type, although it may have faults. Optional properties alone do not make it so.
  func resembles(_ type: Any.Type, at node: Node) -> Bool {
    guard let session else { return false }
    let document = session.document
    if let list = type as? any ListType.Type {
      guard document.kind(of: node) == .array else { return false }
      return document.child(at: 0, of: node).map { resembles(list.elementType, at: $0) } ?? true
    }
    let readsBefore = session.readCount
    switch attempt(type, at: node) {
    case .decoded: return session.readCount > readsBefore
    case .abandoned: return false
    case .failed(let failure):
      guard let keyType = failure.chain.compactMap(\.keyType).first else { return false }
      let known = session.count(ofKeysIn: node, knownTo: keyType, limit: Self.keyLimit)
      return known > 0 && (known * 2 >= document.count(of: node) || known >= 3)
    }
  }
}
