#if os(iOS) && !targetEnvironment(macCatalyst)
  struct OvenTimer: Codable { let minutes: Int }
#endif
