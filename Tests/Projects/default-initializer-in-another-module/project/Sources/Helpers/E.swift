extension Decodable where Self: RawRepresentable & CaseIterable, RawValue == String {
  public init(from d: any Decoder) throws { self = Self(rawValue: try String(from: d)) ?? Array(Self.allCases).last! }
}
