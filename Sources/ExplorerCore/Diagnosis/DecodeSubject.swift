/// What is decoded: a call, and the values that it is made on.
package struct DecodeSubject {
  package let document: Document
  let path: JSONPath
  /// Makes one call on a decoder that points at a value.
  let call: (DocumentDecoder) throws -> Any
  /// Values to make the call on one by one, in place of the one at `path`. The result is their array.
  package var selection: [Node]?
  /// How many of each array's elements are read.
  package var childLimit: Int = .max
  /// False for calls that only look around, which JSON5 in the text should not stop.
  package var checksSyntax: Bool = true

  package init(at path: JSONPath, in document: Document, call: @escaping (DocumentDecoder) throws -> Any) {
    self.document = document
    self.path = path
    self.call = call
  }

  /// The call that `JSONDecoder.decode` makes.
  package init(_ type: any Decodable.Type, at path: JSONPath = .root, in document: Document) {
    self.init(at: path, in: document) { try $0.singleValueContainer().decode(type) }
  }

  var starts: [Node] { selection ?? [document.node(at: path) ?? .absent] }
}

/// The strategies of each pass. The first has those that were given, and a later one its own if they hold state.
package final class OptionSource {
  package let given: DecodingOptions
  /// Makes the options again from a new decoder, for models that keep state in `userInfo`.
  let fresh: (() -> DecodingOptions?)?
  private var isUsed: Bool = false

  package init(_ given: DecodingOptions, fresh: (() -> DecodingOptions?)? = nil) {
    self.given = given
    self.fresh = fresh
  }

  func next() -> DecodingOptions {
    defer { isUsed = true }
    return isUsed && given.mayHoldState ? fresh?() ?? given : given
  }
}
