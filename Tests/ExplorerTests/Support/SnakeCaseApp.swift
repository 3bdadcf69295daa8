/// An app whose one decoder converts keys, and has no strategy for dates.
enum SnakeCaseApp {
  static func models(encoder: String) -> String {
    """
    import Foundation
    struct Order: Codable, Equatable { let createdAt: Date }
    struct Session: Codable { let expiresAt: Date }
    func makeDecoder() -> JSONDecoder {
      let decoder = JSONDecoder()
      decoder.keyDecodingStrategy = .convertFromSnakeCase
      return decoder
    }
    func load(_ data: Data) throws -> Order { try makeDecoder().decode(Order.self, from: data) }
    func session(_ data: Data) throws -> Session { try makeDecoder().decode(Session.self, from: data) }
    \(encoder)

    """
  }

  static let textDate = #"{"created_at": "2024-01-02T03:04:05Z"}"#
}
