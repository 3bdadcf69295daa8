import Foundation
import PagingKit  // any package that is not installed

struct Plain: Decodable { let id: Int }

struct Pager<
  Item: Decodable & Sendable
>: Decodable {
  let cursor: PagingCursor
  let items: [Item]
}
