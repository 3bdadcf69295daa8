import Foundation

/// The stored properties of a struct or a class, as the runtime lays them out, and a way to make a value of them.
struct StoredFields {
  struct Field {
    let name: String
    let type: Any.Type
    fileprivate let offset: Int
  }

  /// As the runtime's `_FieldReflectionMetadata`.
  private struct Description {
    var name: UnsafePointer<CChar>?
    var free: (@convention(c) (UnsafePointer<CChar>?) -> Void)?
    var isStrong: Bool = false
    var isVariable: Bool = false
  }

  private typealias Allocate = @convention(c) (UnsafeRawPointer, Int, Int) -> UnsafeMutableRawPointer

  private static let structKind: Int = 0x200
  private static let objectHeaderSize: Int = 2 * MemoryLayout<Int>.size
  private static let objectAlignmentMask: Int = 15

  private let type: Any.Type
  /// Inherited ones come first.
  let fields: [Field]

  /// Nil for any other type, for a class of Objective-C's, and for one that has a weak or an unowned property.
  init?(of type: Any.Type) {
    let isStruct = unsafeBitCast(type, to: UnsafePointer<Int>.self).pointee == Self.structKind
    guard isStruct || (type is AnyClass && !(type is NSObject.Type)) else { return nil }
    var fields: [Field] = []
    for index in 0..<fieldCount(type) {
      var description = Description()
      let fieldType = withUnsafeMutableBytes(of: &description) { fieldMetadata(type, index, $0.baseAddress) }
      defer { description.free?(description.name) }
      guard description.isStrong, let name = description.name.map({ String(cString: $0) }) else { return nil }
      fields.append(Field(name: name, type: fieldType, offset: fieldOffset(type, index)))
    }
    self.type = type
    self.fields = fields
  }

  /// Each value must be of its field's type. No initializer runs.
  func value(from values: [Any]) -> Any? {
    func make<Value>(_: Value.Type) -> Any? {
      guard !(type is AnyClass) else { return object(from: values) }
      let memory = UnsafeMutablePointer<Value>.allocate(capacity: 1)
      defer { memory.deallocate() }
      for (field, value) in zip(fields, values) { Self.store(value, in: field, of: memory) }
      return memory.move()
    }
    // A type without names for its fields, as one from C, would be left empty.
    func hasAllFields<Value>(_: Value.Type) -> Bool {
      type is AnyClass || !fields.isEmpty || MemoryLayout<Value>.size == 0
    }
    return _openExistential(type, do: hasAllFields) ? _openExistential(type, do: make) : nil
  }

  private func object(from values: [Any]) -> AnyObject? {
    func stride<Value>(_: Value.Type) -> Int { MemoryLayout<Value>.stride }
    guard let symbol = dlsym(dlopen(nil, RTLD_NOW), "swift_allocObject") else { return nil }
    let size = fields.map { $0.offset + _openExistential($0.type, do: stride) }.max() ?? 0
    let memory = unsafeBitCast(symbol, to: Allocate.self)(
      unsafeBitCast(type, to: UnsafeRawPointer.self), max(size, Self.objectHeaderSize), Self.objectAlignmentMask)
    for (field, value) in zip(fields, values) { Self.store(value, in: field, of: memory) }
    return Unmanaged<AnyObject>.fromOpaque(memory).takeRetainedValue()
  }

  private static func store(_ value: Any, in field: Field, of memory: UnsafeMutableRawPointer) {
    func store<Value>(_: Value.Type) {
      guard let typed = value as? Value else { preconditionFailure("a value is made for its field's type") }
      // A field that takes no room may lie at the very end.
      guard MemoryLayout<Value>.size > 0 else { return }
      (memory + field.offset).assumingMemoryBound(to: Value.self).initialize(to: typed)
    }
    _openExistential(field.type, do: store)
  }
}

// The functions behind the standard library's `_forEachField`.
@_silgen_name("swift_reflectionMirror_recursiveCount")
private func fieldCount(_: Any.Type) -> Int

@_silgen_name("swift_reflectionMirror_recursiveChildMetadata")
private func fieldMetadata(_: Any.Type, _ index: Int, _ description: UnsafeMutableRawPointer?) -> Any.Type

@_silgen_name("swift_reflectionMirror_recursiveChildOffset")
private func fieldOffset(_: Any.Type, _ index: Int) -> Int
