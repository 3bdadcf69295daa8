import Foundation

struct Alarm: Codable {
  var time: Clock
  var snooze: Clock?
}

struct Clock: Codable {
  var hour: Int
  var minute: Int
}
