import ExplorerCore
import Foundation

/// What a module's slice leaves out and could have used, as a file through which the compiler checks the slice.
///
/// The compiler sees the file, and does not compile it. So whatever it chooses from there, as an overload or as a
/// witness, is an undefined symbol in the objects, and the symbol's name says which declaration the slice lacks.
struct Remainder {
  static let fileName: String = "Remainder.swift"
  static let symbolPrefix: String = "json_explorer_left_out_"

  private(set) var source: EditedSource = EditedSource(name: Self.fileName)
  private(set) var nodes: [SliceNode] = []

  /// `modules` are those whose extensions show in the module.
  init(of module: Module, seeing modules: [Module], imports: [String], in slicer: Slicer) {
    source.append(lines: imports)
    let seesInternals = slicer.keptFiles.contains { $0.place.module === module && slicer.seesInternals(at: $0.place) }
    let files = slicer.scope.files.filter { $0.place.module === module || modules.contains($0.place.module) }
    for file in files.sorted(by: { $0.swift.name < $1.swift.name }) where file.place.module.builtPackage == nil {
      for node in file.nodes.flatMap(Self.leftOut)
      where node.isExported || file.place.module === module || seesInternals {
        guard let signature = slicer.signature(of: node) else { continue }
        let line = signature.text(symbol: "\(Self.symbolPrefix)\(nodes.count)_")
        source.append(
          lines: node.guarding([line]), from: .leftOut(nodes.count))
        nodes.append(node)
      }
    }
  }

  /// Code has no use for the members of a type that it has no value of.
  private static func leftOut(in node: SliceNode) -> [SliceNode] {
    guard let type = node.type else { return node.isKept ? [] : [node] }
    return type.declared == nil || type.isKept ? node.children.flatMap(leftOut) : []
  }

  /// The declaration that a compiler's message points to, if it points into this file.
  func node(at message: CompilerMessage) -> SliceNode? {
    guard message.file == Self.fileName,
      case .leftOut(let position) = source.origin(line: message.line, column: message.column)
    else { return nil }
    return nodes[position]
  }

  /// The positions in `nodes` of the declarations that an object file uses.
  static func positions(usedBy object: Data) -> [Int] {
    let prefix = Data(symbolPrefix.utf8)
    let next = { (start: Int) in object.range(of: prefix, in: start..<object.endIndex)?.upperBound }
    guard let first = next(object.startIndex) else { return [] }
    return sequence(first: first, next: next).compactMap {
      Int(String(decoding: object[$0...].prefix(while: \.isDigit), as: UTF8.self))
    }
  }
}
