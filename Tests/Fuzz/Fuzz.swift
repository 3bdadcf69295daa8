import Foundation

private let parser: Parsers = ProcessInfo.processInfo.environment["FUZZ_PARSER"].flatMap(Parsers.init) ?? .json

/// libFuzzer's entry point.
@_cdecl("LLVMFuzzerTestOneInput") public func fuzz(_ bytes: UnsafeRawPointer, _ count: Int) -> CInt {
  parser.parse(Data(bytes: bytes, count: count))
  return 0
}
