import Foundation

struct Reply<Body: Decodable>: Decodable {
  let data: Body
}

struct ShelfQuery: Decodable {
  struct Shelf: Decodable {
    let id: String
    let title: String
  }
  let myShelf: Shelf
}
