import Foundation

extension Api.V1 { enum Status: String, Decodable { case open, unknown } }
