import ExplorerCore

/// Swift that the user has given, which is compiled with the models and run once.
package struct TypedExpression {
  private let text: String
  /// As an error names it.
  private let name: String
  private let store: ModelStore

  package init(_ text: String, called name: String? = nil, in store: ModelStore) {
    self.text = text
    self.name = name ?? "`\(text.abridged(to: 80))`"
    self.store = store
  }

  package func evaluate(detail: Job.Detail = Job.Detail(swift: .none)) throws -> JobResult {
    let request = BuildRequest(expressions: [text], areExpressionsStrict: true)
    var job = Job(task: .evaluate(text, detail))
    job.isDecoderFinal = true
    let result: JobResult
    do {
      result = try store.jobs.run(job, for: request, on: Document.null())
    } catch let error as RequestError where error.isOfExpression {
      var named = error
      named.message = "\(name) does not compile"
      throw named
    }
    if let missing = result.outcome.missing.first {
      throw RequestError(
        "\(name) cannot be run", hint: missing.hint, details: ["\(missing.location): \(missing.message)"])
    }
    if let fault = result.outcome.faults.first {
      throw RequestError("\(name) cannot be made: \(fault.explanation.message)")
    }
    return result
  }

  /// Which of some kinds of coder it gives.
  @discardableResult package func coderKind(among kinds: [CoderKind]) throws -> CoderKind {
    let refusal = { (details: [String]) in
      RequestError(
        "\(name) does not give a \(kinds[0].className)", hint: "`decoders` lists those that the models have",
        details: details)
    }
    let type: ValueType?
    do {
      type = try evaluate().valueType
    } catch let error as RequestError where error.isOfExpression {
      throw refusal(error.details)
    }
    guard let kind = type?.coder, kinds.contains(kind) else { throw refusal(["it gives \(type?.name ?? "nothing")"]) }
    return kind
  }
}
