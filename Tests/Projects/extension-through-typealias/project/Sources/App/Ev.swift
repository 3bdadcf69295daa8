import Foundation

struct Ev: Decodable { let s: Api.V1.Status }
enum Api {}
