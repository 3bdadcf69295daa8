/// A coding key for names that are only known at run time.
package struct AnyKey: CodingKey, Hashable {
  package let stringValue: String
  package let intValue: Int?

  package init(_ name: String) {
    stringValue = name
    intValue = nil
  }

  /// The key that Foundation puts in a coding path for an array element.
  init(index: Int) {
    stringValue = "Index \(index)"
    intValue = index
  }

  package init(stringValue: String) { self.init(stringValue) }
  package init(intValue: Int) { self.init(index: intValue) }
}

extension CodingKey {
  /// The array index that this key stands for, if it is one.
  var arrayIndex: Int? { intValue.flatMap { stringValue == "Index \($0)" ? $0 : nil } }
}
