import CoreData

extension CodingUserInfoKey { static let store = CodingUserInfoKey(rawValue: "store")! }

final class Chore: NSManagedObject, Decodable {
  @NSManaged var title: String
  @NSManaged var minutes: Int32

  enum CodingKeys: CodingKey { case title, minutes }

  convenience init(from decoder: Decoder) throws {
    self.init(context: decoder.userInfo[.store] as! NSManagedObjectContext)
    let container = try decoder.container(keyedBy: CodingKeys.self)
    title = try container.decode(String.self, forKey: .title)
    minutes = try container.decode(Int32.self, forKey: .minutes)
  }
}
