import Foundation

struct Booking: Decodable {
  let court: Int
  let startsAt: Date
  let cancelledAt: Date?
}
