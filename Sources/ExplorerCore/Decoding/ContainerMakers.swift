/// Makes keyed containers. Code that is generic over a key type looks up the container's type and its conformance each
/// time that it makes one. An object that is generic over the container has both at hand, so one is kept for each.
struct ContainerMakers {
  private class Maker<Key: CodingKey> {
    func container(for object: OpenObject) -> KeyedDecodingContainer<Key> {
      KeyedDecodingContainer(KeyedContainer<Key>(object: object))
    }
  }

  private final class DirectMaker<Container: ObjectContainer>: Maker<Container.Key> {
    override func container(for object: OpenObject) -> KeyedDecodingContainer<Container.Key> {
      KeyedDecodingContainer(Container(object: object))
    }
  }

  private struct Slot {
    var keyType: Any.Type?
    /// A `Maker` for that type.
    var maker: AnyObject?
  }

  private static var slotBits: UInt64 { 8 }
  private let slots: UnsafeMutablePointer<Slot> = .allocate(capacity: 1 << slotBits)

  init() { slots.initialize(repeating: Slot(), count: 1 << Self.slotBits) }

  func deallocate() { slots.deinitialize(count: 1 << Self.slotBits).deallocate() }

  @inline(__always) func container<Key: CodingKey>(for object: OpenObject) -> KeyedDecodingContainer<Key> {
    let slot = slots + ObjectIdentifier(Key.self).spread(overBits: Self.slotBits)
    if _slowPath(slot.pointee.keyType != Key.self) { slot.pointee = Self.slot(for: Key.self) }
    // The slot's key type says which class this is. A checked cast would make the look-up that this is here to save.
    let maker = Unmanaged.passUnretained(slot.pointee.maker.unsafelyUnwrapped).toOpaque()
    return Unmanaged<Maker<Key>>.fromOpaque(maker).takeUnretainedValue().container(for: object)
  }

  @inline(never) private static func slot<Key: CodingKey>(for _: Key.Type) -> Slot {
    Slot(keyType: Key.self, maker: DirectMaker<KeyedContainer<Key>>())
  }
}

protocol ObjectContainer: KeyedDecodingContainerProtocol {
  init(object: OpenObject)
}

extension ObjectIdentifier {
  /// A position in a small table, by Fibonacci hashing.
  @inline(__always) func spread(overBits bits: UInt64) -> Int {
    Int(truncatingIfNeeded: (UInt64(UInt(bitPattern: self)) &* 0x9E37_79B9_7F4A_7C15) &>> (64 - bits))
  }
}
