extension KeyedDecodingContainer {
  package func quotedInt(_ key: Key) throws -> Int { Int(try decode(String.self, forKey: key)) ?? 0 }
}
