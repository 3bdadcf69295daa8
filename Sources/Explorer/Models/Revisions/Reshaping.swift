import ExplorerCore

/// A stored type that is no longer decoded as it was, but only in another form, such as an array or a holder of it.
package struct Reshaping {
  /// A call that gives a type to a decoder, or to a helper that stores any.
  private struct Call {
    let names: [String]
    let type: String
    let location: SourceLocation
  }

  package let name: String
  package let old: String
  package let new: String
  package let location: SourceLocation

  package static func all(in pair: RevisionPair) throws -> [Reshaping] {
    let (old, new) = (pair.old.store.directory, pair.new.store.directory)
    let kept = Set(old.appFiles.map(\.fingerprint)).intersection(new.appFiles.map(\.fingerprint))
    let before = try calls(in: old.appFiles.filter { !kept.contains($0.fingerprint) }, of: old)
    let after = try before.isEmpty ? [] : calls(in: new.appFiles.filter { !kept.contains($0.fingerprint) }, of: new)
    let present = try Set(after.flatMap { [$0.type, try new.meaning(ofAlias: $0.type)] })
    let gone = before.filter { !present.contains($0.type) }
    let come = after.filter { call in !before.contains { $0.type == call.type } }
    return try gone.compactMap { call in
      guard !come.isEmpty, let name = call.names.last(where: { !old.candidates(for: $0).isEmpty }) else { return nil }
      let holders = try new.uses(of: .jsonDecoder).holders(of: [name], under: Set(come.flatMap(\.names))).union([name])
      guard
        let heir = come.first(where: { !holders.isDisjoint(with: $0.names) && $0.type.lastName != call.type.lastName }),
        try old.placeOfStorage(of: TypeExpression(name: name)) != nil
      else { return nil }
      return Reshaping(name: name, old: call.type, new: heir.type, location: heir.location)
    }
  }

  private static func calls(in files: [SourceFile], of directory: ModelDirectory) throws -> [Call] {
    guard !files.isEmpty else { return [] }
    let direct = try files.map { try $0.parsed() }.flatMap { file in
      DecodingCall.all(in: file.tokens).map {
        Call(names: $0.typeNames, type: SwiftType($0.type).description, location: file.location(of: $0.decoder.start))
      }
    }
    let names = Set(files.map(\.name))
    let helped = try StorageUse.ofHelpers(in: directory).filter { names.contains($0.location.file) }
    return direct
      + helped.compactMap { use in
        use.type.map { Call(names: use.typeNames, type: $0.description, location: use.location) }
      }
  }
}
