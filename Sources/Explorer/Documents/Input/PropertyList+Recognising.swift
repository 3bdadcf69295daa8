import ExplorerCore

extension PropertyList.Format {
  /// A licence in a comment may come before the first element.
  private static let headLength: Int = 8000
  private static let extensions: [String] = [".plist", ".pbxproj", ".strings"]

  /// The format of a text that is not JSON, if it is meant as a property list.
  ///
  /// NSDictionary prints as OpenStep too, but has then lost its types. So that takes a sign of being a file of its own.
  init?(ofText buffer: ByteBuffer, at start: Int, named name: String) {
    let head = buffer.text(start..<start + Self.headLength).trimmed
    let isNamedSo = Self.extensions.contains(where: name.lowercased().hasSuffix)
    if head.hasPrefix("<") {
      let hasRoot = head.contains("<plist") || head.hasPrefix("<dict>") || head.hasPrefix("<array>")
      guard hasRoot || isNamedSo else { return nil }
      self = .xml
    } else {
      // `plutil -convert json` keeps a file's name.
      let isBrokenJSON = head.prefixMatch(of: #/\[|\{\s*"[^"]*"\s*:/#) != nil
      guard !head.isEmpty, !isBrokenJSON, isNamedSo || head.hasPrefix("// !$*UTF8*$!") else { return nil }
      self = .openStep
    }
  }

  var noun: String {
    switch self {
    case .xml: "an XML property list"
    case .binary: "a binary property list"
    case .openStep: "an OpenStep property list"
    }
  }
}
