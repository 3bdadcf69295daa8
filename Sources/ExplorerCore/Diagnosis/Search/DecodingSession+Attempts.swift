enum Attempt<Value> {
  case decoded(Value)
  case failed(Failure)
  /// Interrupted, or stuck.
  case abandoned
}

extension DecodingSession {
  /// Makes a call from outside any initializer, and returns its failure in place of its error.
  @inline(__always) func attempt<Value>(_ body: () throws -> Value) -> Attempt<Value> {
    let outerStart = frameStart
    frameStart = failures.count
    defer {
      if reader.hasOwnFailures { failures.removeSubrange(frameStart...) }
      frameStart = outerStart
    }
    do {
      return .decoded(try body())
    } catch {
      return failures[frameStart...].last.flatMap { activity.isInterrupted ? nil : .failed($0) } ?? .abandoned
    }
  }

  /// Makes a `decode` call again.
  func repeating(_ call: Call) throws -> Any {
    func decode<Value: Decodable>(_: Value.Type, _ record: TypeRecord) throws -> Any {
      try DocumentDecoder(session: self, site: call.site.parent ?? call.site).perform(call, record) as Value
    }
    guard let record = call.record, let type = record.decodableType else { throw Interrupted() }
    return try decode(type, record)
  }

  /// Decodes a value taken by itself.
  func attempt(_ type: Any.Type, at node: Node) -> Attempt<Any> {
    let record = types.record(for: type)
    let call = Call(operation: .decode, site: Site(root: node, owner: record), record: record)
    defer { stuckLoop = nil }
    return attempt { try repeating(call) }
  }

  /// Where an error that an initializer threw itself points, as far as its coding path leads within the value.
  package func place(ofOwnError failure: Failure) -> Site {
    if let inner = secondDecoding(behind: failure) { return inner.site }
    var site = failure.call.site
    guard let error = failure.error as? DecodingError, let path = error.context?.codingPath else { return site }
    let own = site.codingPath
    guard path.starts(with: own, by: { $0.stringValue == $1.stringValue }) else { return site }
    for key in path.dropFirst(own.count) + (error.missingKey.map { [$0] } ?? []) {
      if let index = key.arrayIndex, document.kind(of: site.node) == .array {
        site = Site(site, .index(index), node: document.child(at: index, of: site.node) ?? .absent)
      } else if document.kind(of: site.node) == .object {
        let node = value(for: key.stringValue, in: site)
        site = Site(
          site, .key(key),
          node: node == .absent ? document.value(forKey: key.stringValue, in: site.node) ?? .absent : node)
      }
    }
    return site
  }
}
