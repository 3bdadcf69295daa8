/// An array that keeps the elements that decode and steps over the rest.
///
/// A failed `decode` leaves the cursor where it was, so without `Skip` this loop would never end.
struct LossyArray<Element: Decodable>: Decodable {
  let elements: [Element]

  /// Reads nothing, so it decodes from any value, null and scalars included.
  private struct Skip: Decodable {
    init(from decoder: any Decoder) {}
  }

  init(from decoder: any Decoder) throws {
    var container = try decoder.unkeyedContainer()
    var elements: [Element] = []
    while !container.isAtEnd {
      do {
        elements.append(try container.decode(Element.self))
      } catch {
        _ = try container.decode(Skip.self)
      }
    }
    self.elements = elements
  }
}

extension LossyArray: Encodable where Element: Encodable {
  func encode(to encoder: any Encoder) throws {
    try elements.encode(to: encoder)
  }
}
