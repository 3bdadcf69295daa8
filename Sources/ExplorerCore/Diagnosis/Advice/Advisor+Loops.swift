/// Advice on how an initializer moves through an unkeyed container.
extension Advisor {
  /// The one call without a key that an array's initializer makes by this name.
  private func soleRead(named method: String, by owner: TypeRecord?) -> TypeFacts.Read? {
    let reads = owner.flatMap { decodeRun.knowledge.facts(of: $0.type) }?.reads.filter {
      $0.key == nil && $0.method == method
    }
    return reads?.count == 1 ? reads?.first : nil
  }

  func endlessRecursion() -> Advice {
    Advice(
      code: .modelCrash,
      message: "the model calls itself on this element without moving past it, until the stack overflows",
      hint: "recurse on the element's own container, from nestedUnkeyedContainer(), not on the one that holds it")
  }

  func stuckLoop(at element: Site) -> Advice {
    var advice = Advice(
      code: .stuckLoop, message: "the loop over this array never gets past this element",
      hint:
        "a call that fails does not move the cursor; step over the element, as superDecoder() does without reading it")
    guard let read = soleRead(named: "decode", by: element.parent?.owner), let type = read.type else { return advice }
    let body = [
      "do {", "  return try \(read.call.text)", "} catch {", "  _ = try \(read.container).superDecoder()",
      "  throw error", "}",
    ]
    let function = body.braced(after: "func readOrStepOver() throws -> \(type)")
    advice.prescribe(.stepOverElement, edits: [.rewriting(read.call, to: "readOrStepOver()", after: function)])
    return advice
  }

  func peekedElement(by owner: TypeRecord?) -> Advice {
    var advice = Advice(
      code: .skippedElement, message: "this element was looked into, and then never decoded",
      hint: "nestedContainer moves the cursor, so the next decode reads the next element; peek on a copy")
    guard let read = soleRead(named: "nestedContainer", by: owner) else { return advice }
    let call = "cursorCopy" + read.call.text.dropFirst(read.container.count)
    advice.prescribe(
      .peekOnCopy, edits: [.rewriting(read.call, to: call, after: ["var cursorCopy = \(read.container)"])])
    return advice
  }
}
