@_exported import Foundation

open class NSManagedObjectContext: NSObject {}
open class NSManagedObject: NSObject {
  public override init() {}
  public convenience init(context: NSManagedObjectContext) { self.init() }
}
