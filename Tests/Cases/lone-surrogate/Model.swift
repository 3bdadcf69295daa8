import Foundation

struct ReviewFeed: Decodable {
  let reviews: [Review]
}

struct Review: Decodable {
  let stars: Int
  let teaser: String
}
