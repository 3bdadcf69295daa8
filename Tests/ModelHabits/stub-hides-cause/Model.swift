import Foundation
import MarkupKit  // any package that is not installed

public struct RichText: Decodable { let tree: MarkupTree }
public struct Article: Decodable { public let body: RichText }

struct Loose<Value: Decodable>: Decodable {
  let value: Value
  let origin: MarkupTree
}
struct Shelf: Decodable { let kind: Loose<String> }
