import Foundation

struct Exhibit: Decodable {
  let displayTitle: String
  let posterURL: URL?
  let galleryID: Int?
  let audioGuideUrl: URL?
  let curatorNote: String?
}
