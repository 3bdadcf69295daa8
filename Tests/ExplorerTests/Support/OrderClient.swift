import Testing

/// Two models and some code that reads them, with an order that needs snake case and has a null for its note.
enum OrderClient {
  static let document: String = #"{"total_price": 1, "note": null}"#

  /// The patch is always the same. What differs is whether it is proved.
  static func fixing(_ code: String) throws -> FixRun {
    let client = """
      import Foundation
      struct Order: Decodable { let totalPrice: Int; let note: String }
      struct User: Decodable { let name: String }
      \(code)

      """
    let run = try FixRun(["Client.swift": client, "new.json": document], "fix Order")
    #expect(run.remedies == ["Order.note make-optional"])
    return run
  }
}
