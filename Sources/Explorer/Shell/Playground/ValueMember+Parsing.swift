import ExplorerCore
import ExplorerModels
import ExplorerSyntax

extension ValueMember {
  /// One step of `.songs[0].name`.
  init(_ link: Link) throws {
    if case .unwrap(let isForced) = link.kind {
      self = isForced ? .forced : .chained
    } else if case .member(let name, nil) = link.kind {
      self = .name(name.name)
    } else if let call = link.call, call.name == "map",
      let path = (call.trailingClosure?.tokens ?? call.argumentList)?.keyPath
    {
      self = .each(path.map(ValueMember.name))
    } else if case .element(let arguments) = link.kind, let key = arguments.only, key.label == nil, key.value.count == 1
    {
      self = .element(try key.value.literal.map { try $0.value { _ in nil } ?? "" } ?? key.value.text)
    } else {
      throw RequestError(
        "the prompt cannot work out `\(link.rest.text.abridged(to: 30))`",
        hint: "it reads stored properties, subscripts, count, first, last, isEmpty, rawValue and `map(\\.name)`")
    }
  }
}
