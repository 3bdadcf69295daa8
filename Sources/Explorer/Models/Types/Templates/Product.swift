import Foundation

/// `convertFromSnakeCase` would turn `image_url` into `imageUrl`, so a name with an acronym needs `CodingKeys`.
///
/// `Data` is read from base64.
struct Product: Codable, Hashable {
  let id: Int
  let displayName: String
  let imageURL: URL
  let priceInCents: Int
  let thumbnail: Data?

  enum CodingKeys: String, CodingKey {
    case id
    case displayName = "display_name"
    case imageURL = "image_url"
    case priceInCents = "price_in_cents"
    case thumbnail
  }
}
