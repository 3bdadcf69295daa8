import Foundation

/// An error from a `JSONDecoder` that an initializer ran on a string. Its path is one in that string's JSON.
struct SecondDecoding {
  /// The string.
  let site: Site
  let error: FoundationError
  /// Nil if the string is not JSON.
  let inner: Document?
}

extension DecodingSession {
  func secondDecoding(behind failure: Failure) -> SecondDecoding? {
    guard let error = errorOfAnotherDecoder(behind: failure) else { return nil }
    let outer = failure.call.site
    let isOwnPath =
      !outer.codingPath.isEmpty
      && error.codingPath.map(\.description) == FoundationError.steps(of: outer.codingPath).map(\.description)
    let strings = (readMembers(of: outer) + [outer]).filter {
      document.kind(of: $0.node) == .string && marks[$0.node].isRead
    }
    let candidates = strings.map { SecondDecoding(site: $0, error: error, inner: json(in: $0.node)) }
    let isSyntaxError = FoundationSentence(error.description) == .invalidJSON
    let broken = candidates.filter { $0.inner == nil && isSyntaxError && !isOwnPath }
    return broken.last { "{[".contains(document.text(at: $0.site.node).trimmed.first ?? " ") }
      ?? candidates.last { $0.inner.map { explains(error, in: $0) } ?? false }
      ?? (broken.count == 1 ? broken.first : nil)
  }

  fileprivate func errorOfAnotherDecoder(behind failure: Failure) -> FoundationError? {
    guard case .thrown = failure.cause, failure.error is DecodingError, failure.call.record?.reading == .initializer
    else { return nil }
    let error = FoundationError(failure.error)
    // Our own errors never come by as an initializer's.
    return FoundationSentence(error.description) == nil ? nil : error
  }

  fileprivate func readMembers(of outer: Site) -> [Site] {
    Array(document.members(of: outer.node).prefix(Evidence.memberLimit)).filter { marks[$0.value].isTouched }.map {
      member in
      Site(outer, .key(AnyKey(spelledForModels(document.text(at: member.key)))), node: member.value)
    }
  }

  private func json(in string: Node) -> Document? {
    let text = document.text(at: string)
    let inner =
      Document(json: text) ?? Data(base64Encoded: text).flatMap { Document(json: String(decoding: $0, as: UTF8.self)) }
    return inner.flatMap { $0.isContainer($0.root) ? $0 : nil }
  }

  private func explains(_ error: FoundationError, in inner: Document) -> Bool {
    let (node, failedStep) = inner.follow(codingPath: error.codingPath, from: inner.root)
    return failedStep == nil && error.key.flatMap { inner.value(forKey: $0, in: node) } == nil
  }
}

extension Evidence {
  /// The array or the object that an initializer has encoded again, and that a second decoder has failed on.
  func reencodedValue(behind failure: Failure) -> Site? {
    let outer = failure.call.site
    guard let error = session.errorOfAnotherDecoder(behind: failure),
      knowledge.facts(of: outer.owner.type)?.initializer?.secondDecode != nil,
      session.secondDecoding(behind: failure) == nil
    else { return nil }
    let opener = session.marks[outer.node].owner.map { session.types.records[$0] }
    let values = opener === outer.owner ? session.readMembers(of: outer) : [outer]
    let fitting = values.filter {
      document.isContainer($0.node) && document.follow(codingPath: error.codingPath, from: $0.node).failedStep == nil
    }
    return fitting.count == 1 ? fitting[0] : nil
  }
}
