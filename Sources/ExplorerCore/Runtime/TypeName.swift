/// The names of run-time types, as their authors write them.
package struct TypeName {
  /// The module, then each enclosing type, each with its generic arguments.
  private var parts: [(name: String, arguments: [TypeName])] = []

  package init(_ type: Any.Type) {
    var cursor = TextCursor(String(reflecting: type))
    self.init(&cursor)
  }

  private init(_ cursor: inout TextCursor) {
    repeat {
      cursor.skipSpace()
      // A private type sits in "(unknown context at $…)", and one in an extension has "(extension in Module):".
      if cursor.has("(extension in") || cursor.has("(unknown context") {
        _ = cursor.take { $0 != ")" }
        cursor.take(")")
        guard cursor.take(":") else { continue }
      }
      if cursor.has("(") || cursor.has("@") {
        parts.append((Self.takeCompound(from: &cursor), []))
        return
      }
      let name = cursor.take { !".<>,".unicodeScalars.contains($0) }
      var arguments: [TypeName] = []
      if cursor.take("<") {
        repeat { arguments.append(TypeName(&cursor)) } while cursor.take(",")
        cursor.take(">")
      }
      parts.append((name, arguments))
    } while cursor.take(".")
  }

  /// A tuple or a function, as it stands.
  private static func takeCompound(from cursor: inout TextCursor) -> String {
    let start = cursor.offset
    var depth = 0
    while let next = cursor.next, depth > 0 || (next != "," && next != ">") {
      if cursor.take("->") { continue }
      depth += next == "(" || next == "<" ? 1 : next == ")" || next == ">" ? -1 : 0
      cursor.offset += 1
    }
    return cursor.text(start..<cursor.offset)
  }

  package var module: String { parts.first?.name ?? "" }

  /// The name without its module or generic arguments, as `TypeFacts` has it.
  package var base: String { parts.dropFirst().map(\.name).joined(separator: ".") }

  /// With those of a model's generic arguments, whose initializers it may call by itself.
  var basesWithArguments: [String] {
    [base] + (module == "Swift" ? [] : parts.flatMap(\.arguments).flatMap(\.tree.leaves).flatMap(\.basesWithArguments))
  }

  /// The type that this one is nested in.
  package var enclosing: TypeName {
    var name = self
    name.parts = parts.dropLast()
    return name
  }

  /// The name with Swift's shorthand: `[String: Song?]`.
  package static func display(_ type: Any.Type) -> String { TypeName(type).tree.description }

  package var tree: TypeTree<TypeName> {
    (module == "Swift" ? TypeTree(standard: base, arguments: parts.last?.arguments.map(\.tree) ?? []) : nil)
      ?? .named(self)
  }
}

extension TypeName: SpelledName {
  package var isCompound: Bool { module == "ExplorerCore" && base == "Union" }

  package var description: String {
    if isCompound, let slot = parts.last?.arguments.first {
      return UnionScope.current.definition(inSlot: slot.description)?.name ?? "Union"
    }
    guard base != "NSDecimal" else { return "Decimal" }
    // A stand-in type goes by the name of the absent type that it stands for.
    return parts.dropFirst(parts.count > 1 ? 1 : 0).filter { $0.name != "__Absent" }.map { part in
      part.name.withArguments(part.arguments.map(\.tree.description))
    }.joined(separator: ".")
  }
}
