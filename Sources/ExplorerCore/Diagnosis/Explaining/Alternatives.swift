/// The ways in which an initializer has tried to read one value, by how close each came.
struct Alternatives {
  private static let keyLimit: Int = 50

  let closestFirst: [Failure]
  /// Nil if two came as close.
  let closest: Failure?

  init(_ attempts: [Failure], on value: Node, in session: DecodingSession) {
    let counts = attempts.map { attempt in
      let onValue = attempt.chain.first { $0.keyType != nil && $0.call.site.parent?.node == value }
      return onValue?.keyType.map { session.count(ofKeysIn: value, knownTo: $0, limit: Self.keyLimit) } ?? 0
    }
    let order = attempts.indices.sorted {
      (counts[$1], attempts[$1].readCount, $0) < (counts[$0], attempts[$0].readCount, $1)
    }
    closestFirst = order.map { attempts[$0] }
    let most = counts.max() ?? 0
    closest = most > 0 && counts.count { $0 == most } == 1 ? closestFirst.first : nil
  }

  /// For a call that was the last of several. Those are on one value, or on the keys of the one that is being decoded.
  init?(endingIn failure: Failure, in session: DecodingSession) {
    guard let last = failure.chain.first(where: { !$0.earlierAttempts.isEmpty }) else { return nil }
    let site = last.call.site
    let isOnOneValue = last.earlierAttempts.allSatisfy { $0.call.site.node == site.node && $0.keyType == last.keyType }
    self.init(last.earlierAttempts + [last], on: isOnOneValue ? site.node : site.parent?.node ?? .absent, in: session)
  }

  /// For an initializer that has caught the error of each, and thrown its own.
  init?(behind failure: Failure, at value: Node, in session: DecodingSession) {
    guard case .thrown(let attempts) = failure.cause, value != .absent else { return nil }
    let tried = (failure.call.site.abandonedAttempts ?? []) + attempts
    self.init(tried.filter { session.document.contains($0.call.site.anchor, within: value) }, on: value, in: session)
  }
}

extension DecodingSession {
  /// How many of an object's keys an enum of keys has a case for. Any other type of keys takes them all, and counts none.
  func count(ofKeysIn object: Node, knownTo keyType: Any.Type, limit: Int) -> Int {
    guard EnumCases.isEnum(keyType), let keyType = keyType as? any CodingKey.Type else { return 0 }
    return document.keys(of: object, limit: limit).count { keyType.init(stringValue: spelledForModels($0)) != nil }
  }
}
