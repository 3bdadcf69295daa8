/// With `convertFromSnakeCase` (`set keys snake`), `total_pages` finds `totalPages` without any `CodingKeys`.
struct APIResponse<Payload: Decodable>: Decodable {
  struct Meta: Codable, Hashable {
    let page: Int
    let totalPages: Int
  }

  let data: Payload
  let meta: Meta?
}

extension APIResponse: Encodable where Payload: Encodable {}
