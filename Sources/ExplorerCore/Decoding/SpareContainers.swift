/// The last keyed container of each key type, to be pointed at another object once the model has let go of it.
///
/// Making a `KeyedDecodingContainer` costs an allocation and several look-ups of generic metadata, which is a fifth
/// of a decode. It is a reference to a box and nothing else, and the box's reference count says when it is free.
/// That layout is not promised, so this is for the tool alone, and never for an app's process.
struct SpareContainers {
  private struct Slot {
    var keyType: Any.Type?
    var box: AnyObject?
    /// The box keeps it alive.
    var state: Unmanaged<OpenObject>?
    /// A `Caster` for this slot's type of container.
    var caster: AnyObject?
  }

  /// Knows a container's type by its own, which saves a look-up of generic metadata for each object.
  private final class Caster<Container> {
    @inline(never) func container(from box: AnyObject) -> Container { unsafeBitCast(box, to: Container.self) }
  }

  private static var slotCount: Int { 256 }
  private let slots: UnsafeMutablePointer<Slot> = .allocate(capacity: slotCount)

  private let isEnabled: UnsafeMutablePointer<Bool> = .allocate(capacity: 1)

  /// Whether the standard library is one that this has been tested with. On Apple's systems it comes with the system.
  static var suitsRuntime: Bool {
    #if os(Linux) && compiler(>=6.3) && !compiler(>=6.4)
      true
    #else
      false
    #endif
  }

  init(isEnabled: Bool) {
    slots.initialize(repeating: Slot(), count: Self.slotCount)
    self.isEnabled.initialize(to: isEnabled && Self.suitsRuntime)
  }

  func deallocate() {
    slots.deinitialize(count: Self.slotCount).deallocate()
    isEnabled.deallocate()
  }

  /// Each container refers to its session, so they must be dropped for that to be freed.
  func stop() {
    isEnabled.pointee = false
    slots.update(repeating: Slot(), count: Self.slotCount)
  }

  @inline(__always) private func slot(for keyType: Any.Type) -> UnsafeMutablePointer<Slot> {
    slots + ObjectIdentifier(keyType).spread(overBits: 8)
  }

  /// Does nothing if the standard library's container is not the single reference that it has always been.
  func keep<Key>(_ container: KeyedDecodingContainer<Key>, state: OpenObject) {
    guard isEnabled.pointee, MemoryLayout<KeyedDecodingContainer<Key>>.size == MemoryLayout<AnyObject>.size else {
      return
    }
    let box = unsafeBitCast(container, to: AnyObject.self)
    slot(for: Key.self).pointee = Slot(
      keyType: Key.self, box: box, state: .passUnretained(state), caster: Caster<KeyedDecodingContainer<Key>>())
  }

  /// The box of an unused container, now pointing at a site.
  @inline(__always) func take(keyType: Any.Type, for site: Site, names: KeyNames?, of decoder: DocumentDecoder)
    -> AnyObject?
  {
    let slot = slot(for: keyType)
    guard slot.pointee.keyType == keyType, isKnownUniquelyReferenced(&slot.pointee.box) else { return nil }
    slot.pointee.state?._withUnsafeGuaranteedRef { $0.point(at: site, names: names, of: decoder) }
    return slot.pointee.box
  }

  /// The container whose box `take` has just returned.
  @inline(__always) func container<Key>(from box: AnyObject) -> KeyedDecodingContainer<Key> {
    let caster = Unmanaged.passUnretained(slot(for: Key.self).pointee.caster.unsafelyUnwrapped).toOpaque()
    return Unmanaged<Caster<KeyedDecodingContainer<Key>>>.fromOpaque(caster).takeUnretainedValue().container(from: box)
  }
}

extension ObjectIdentifier {
  /// A position in a small table, by Fibonacci hashing.
  @inline(__always) func spread(overBits bits: UInt64) -> Int {
    Int(truncatingIfNeeded: (UInt64(UInt(bitPattern: self)) &* 0x9E37_79B9_7F4A_7C15) &>> (64 - bits))
  }
}
