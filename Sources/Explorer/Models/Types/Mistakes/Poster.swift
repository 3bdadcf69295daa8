import Foundation

/// A mistake to learn from: `convertFromSnakeCase` makes `imageUrl`, so `imageURL` is nil and nothing throws.
struct Poster: Codable {
  let displayName: String
  let imageURL: URL?
}
