/// The state of a keyed container, whatever its key type.
final class OpenObject {
  let reader: QuickReader
  let decoder: DocumentDecoder
  let site: Site
  /// Nil when the keys can be compared as bytes.
  let names: KeyNames?
  /// The object's node, when it has one and needs no names.
  private let plainNode: Node

  init(decoder: DocumentDecoder, site: Site, names: KeyNames?) {
    reader = decoder.reader
    self.decoder = decoder
    self.site = site
    self.names = names
    plainNode = names == nil ? site.node : .absent
  }

  /// The first member with a key, or `Node.absent`.
  @inline(never) func value(for name: consuming String) -> Node {
    let tape = reader.tape
    let object = plainNode
    guard _fastPath(object != .absent) else { return names?.value(for: name) ?? .absent }
    var isASCII = true
    let found = name.withUTF8 { name in
      let found = tape.plainValue(forKey: name, in: object)
      if found == .absent { isASCII = name.reduce(0, |) < 0x80 }
      return found
    }
    // Swift's equality lets some other spellings, such as the Kelvin sign, match a plain key.
    return _fastPath(isASCII) ? found : decoder.session.document.value(forKey: name, in: object) ?? .absent
  }

  /// The same for a key that may be absent, which is then remembered for the warnings.
  @inline(never) func optionalValue(for name: String) -> Node {
    let node = value(for: name)
    if node == .absent { site.owner.noteMissed(name) }
    return node
  }
}

extension DecodingSession {
  /// The value that a model would find under a key of an object, or `Node.absent`.
  package func value(for name: String, in object: Site) -> Node {
    guard document.kind(of: object.node) == .object else { return .absent }
    let names = try? KeyNames.ifNeeded(for: object, session: self)
    return names?.value(for: name) ?? document.value(forKey: name, in: object.node) ?? .absent
  }
}
