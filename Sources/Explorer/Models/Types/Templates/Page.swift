/// One generic envelope serves every paged endpoint.
struct Page<Element: Decodable>: Decodable {
  let count: Int
  let offset: Int
  let limit: Int
  let results: [Element]
}

extension Page: Encodable where Element: Encodable {}
