import ExplorerCore
import ExplorerModels

/// The Swift that a container command stands for.
struct ContainerEcho {
  let variable: String
  let swift: String

  init(_ call: ContainerCall, on entry: OpenDocument.Entry, among stack: [OpenDocument.Entry]) {
    let decoder = entry.decoderName ?? "decoder"
    let receiver = entry.level.container == nil ? decoder : entry.containerName
    let spelled = SwiftCall(call.operation, type: call.type, key: call.key).member
    let stem = call.key.map { SwiftName.property(for: $0) } ?? (entry.level.container == .unkeyed ? "element" : "value")
    var names = Namespace(reserving: Set(stack.flatMap { [$0.containerName, $0.decoderName ?? ""] } + ["self"]))
    let fresh = { (name: String) in SwiftName.escaped(names.claim([name])) }
    switch call.operation {
    case .keyed, .unkeyed, .single:
      variable =
        if stack.count == 1 {
          "container"
        } else if entry.level.container == nil {
          fresh("inner")
        } else {
          entry.containerName
        }
      swift = "\(call.operation == .unkeyed ? "var" : "let") \(variable) = try \(decoder).\(spelled)"
    case .nested, .nestedUnkeyed, .decode, .decodeIfPresent, .superDecoder, .decodeNil:
      switch call.operation {
      case .decodeNil: variable = fresh("isNil")
      case .superDecoder: variable = fresh(call.key == nil ? "superDecoder" : stem + "Decoder")
      default: variable = fresh(stem)
      }
      let isWholeObject = call.operation == .decode && call.key == nil && entry.level.container == .keyed
      swift =
        "\(call.operation == .nestedUnkeyed ? "var" : "let") \(variable) = try \(isWholeObject ? "\(decoder).singleValueContainer()" : receiver).\(spelled)"
    case .skip:
      variable = ""
      swift = "_ = try \(receiver).\(spelled)  // struct Skip: Decodable { init(from decoder: any Decoder) {} }"
    case .contains, .allKeys, .count, .currentIndex, .isAtEnd, .codingPath:
      variable = ""
      swift = "\(receiver).\(spelled)"
    }
  }
}
