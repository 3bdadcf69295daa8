import Foundation

enum Status: String, Decodable, APIEnum { case open, unknown }
struct Order: Decodable { let status: Status }
