import ExplorerCore

/// Marks the declarations that may change a decode in the app, and that a slice does not follow.
struct DeclarationMarks {
  let marks: Marks
  private var slicer: Slicer { marks.slicer }

  func make() {
    slicer.request.types.forEach(markNamesakes)
    for (module, types) in Dictionary(grouping: slicer.request.types, by: \.module) {
      markOtherTargets(of: types, in: module)
    }
    slicer.scope.nodesByName["decode", default: []].forEach(markOverloadForOneType)
    for node in slicer.keptFiles.flatMap(\.keptNodes) { markOverriddenStrategy(node) }
    for module in slicer.keptFiles.map(\.place.module).uniqued() { markImports(of: module) }
  }

  /// No module can have both, so its files are really those of several targets.
  private func markNamesakes(of type: DeclaredType) {
    let kept = slicer.scope.sliceType(for: type)
    for other in slicer.project.declarations(of: type.name, in: type.module)
    where !type.entry.isPrivate && !other.entry.isPrivate {
      guard other.file !== type.file,
        !kept.declarations.contains(where: { $0.isKept && $0.file.place.file === other.file }),
        slicer.project.conditionals(at: other.place)?.mayHave(line: other.entry.line) == true
      else { continue }
      let message = "the \(type.name) that is meant is the one at \(type.location), and not this one"
      marks.assume(Assumption(kind: .leftOut, message: message, location: other.location), using: [kept])
    }
  }

  /// Another target that has a type's file may give it other code, or other conditions.
  private func markOtherTargets(of types: [DeclaredType], in module: Module) {
    for other in slicer.project.ownModules where other.role == .own && other !== module {
      let shared = types.filter { other.borrowedFiles.contains($0.file) && !module.borrowedFiles.contains($0.file) }
      guard !shared.isEmpty, differs(other, from: module) else { continue }
      for type in shared {
        let message =
          "the target that is meant is \(module.name), since \(other.name) compiles \(type.name) differently, as `\(other.name).\(type.name)`"
        marks.assume(
          Assumption(kind: .leftOut, message: message, location: type.location),
          using: [slicer.scope.sliceType(for: type)])
      }
    }
  }

  private func differs(_ other: Module, from module: Module) -> Bool {
    let kept = slicer.keptFiles.filter { $0.place.module === module && $0.place.file.origin == .found }
    let ownFiles = Set(other.files).subtracting(module.files)
    let extended = StandardNames.decodingContainers.union(slicer.keptTypes.map(\.name))
    let addsToModels = ownFiles.flatMap(\.summary.entries).contains { entry in
      entry.isExtension && extended.contains(entry.name)
        && entry.members.contains { $0 == "init" || $0.hasPrefix("decode") }
    }
    return addsToModels
      || kept.contains {
        other.files.contains($0.place.file) ? hasOtherBranches($0, in: other) : isReplaced($0, by: ownFiles)
      }
  }

  private func isReplaced(_ file: SliceFile, by others: Set<SourceFile>) -> Bool {
    file.keptNodes.contains { node in
      node.isDecodingOverload || (node.parent == nil && others.contains { $0.summary.declares(node.declaration.name) })
    }
  }

  private func hasOtherBranches(_ file: SliceFile, in other: Module) -> Bool {
    let branches = file.conditionals.blocks.flatMap(\.branches).map(\.tokens.start)
    guard !branches.isEmpty,
      let theirs = slicer.project.conditionals(at: Project.Place(module: other, file: file.place.file))
    else { return false }
    // What no build of this target has is no declaration of the slice, so the one around it is asked.
    return branches.contains {
      theirs.mayCompile($0) != file.conditionals.mayCompile($0) && file.node(at: $0)?.isKept == true
    }
  }

  private func markOverloadForOneType(_ node: SliceNode) {
    let parameters = node.declaration.parameters
    guard node.owner?.name == "JSONDecoder", parameters.map(\.label) == ["_", "from"],
      node.declaration.genericParameters.isEmpty
    else { return }
    let names = parameters[0].type.tokens.words
    let message = "the app does not decode through this overload of `decode(_:from:)`"
    marks.assume(
      Assumption(kind: .coder, message: message, location: node.location),
      using: slicer.keptTypes.filter { names.contains($0.name.lastName) })
  }

  private func markOverriddenStrategy(_ node: SliceNode) {
    guard node.owner?.ancestors.contains("JSONDecoder") == true, node.declaration.has(.override),
      node.declaration.bindings.contains(where: { !$0.isStored })
    else { return }
    let message =
      "Foundation asks this override for \(node.declaration.name), though it may use the value that it has stored"
    marks.assume(Assumption(kind: .coder, message: message, location: node.location), using: nil)
  }

  /// An import that only another build has is compiled, since code of that build may be needed too.
  private func markImports(of module: Module) {
    for (imported, assumption) in slicer.project.importsOfOtherBuilds(by: module) {
      let hasExtensions = slicer.keptFiles.contains { file in
        file.place.module === imported
          && file.nodes.contains { $0.isKept && $0.isExtension && $0.type?.declared?.module !== imported }
      }
      if hasExtensions { marks.assume(assumption, using: slicer.keptTypes.filter { $0.declared?.module === module }) }
    }
  }
}
