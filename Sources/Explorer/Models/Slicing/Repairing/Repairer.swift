import ExplorerCore

/// Answers the compiler's errors in a slice by putting holes where they are, each as small as it can be.
///
/// Signatures stay, so overloads resolve as they do in the app, and a decode that reaches no hole has its verdict.
struct Repairer {
  let changes: SliceChanges

  /// Returns false if nothing could be done for these errors. `hasGrown` says whether the slice has
  /// more than it had when they were reported.
  func repair(_ errors: [CompileError], hasGrown: Bool) -> Bool {
    changes.ledger.beginRound()
    let supplied = errors.filter(Supplies(changes: changes).supply)
    // What is new can cure errors anywhere, but for a name that is still declared nowhere.
    if hasGrown || !supplied.isEmpty {
      let names = supplied.compactMap(\.message.missingName)
      for error in errors where [.absentType, .absentValue, .absentAttribute].contains(error.kind) {
        guard let name = error.message.missingName, !names.contains(name),
          changes.slicer.scope.nodesByName[name] == nil,
          AppleValue.named(name) == nil
        else { continue }
        _ = repair(error)
      }
      return true
    }
    // An absent name causes other errors, and an error in a declaration keeps its type from conforming.
    let missing = errors.filter { $0.message.missingName != nil }
    let others = errors.filter { $0.message.missingName == nil && !$0.message.isAboutConformance }
    var hasRepaired = false
    for group in [missing, others, errors.filter(\.message.isAboutConformance)] {
      // The other errors of a type that does not compile anywhere went with its initializer.
      let known = changes.ownErrors.count
      let repaired = group.filter { error in
        changes.ownErrors.dropFirst(known).contains { $0.type === error.node?.subject } || repair(error)
      }
      if repaired.contains(where: { $0.codeBlock == nil }) { return true }
      hasRepaired = hasRepaired || !repaired.isEmpty
    }
    return hasRepaired
  }

  private func repair(_ error: CompileError) -> Bool {
    if let own = OwnErrors(changes: changes).error(for: error) {
      changes.ownErrors.append(own)
      return Withdrawals(changes: changes).stopDecoding(of: own.type, changes.cause(of: error))
    }
    for place in ErrorPlace.around(error) {
      if changes.ledger.isFresh(place) { return true }
      for repair in place.kind.repairs where !changes.ledger.hasTried(repair, at: place) {
        guard make(repair, at: place, for: error) else { continue }
        changes.ledger.record(repair, at: place)
        return true
      }
    }
    return false
  }

  /// Returns false if the repair does not suit the place.
  private func make(_ repair: Repair, at place: ErrorPlace, for error: CompileError) -> Bool {
    let code = CodeRepairs(changes: changes)
    let variables = VariableRepairs(changes: changes)
    let headers = HeaderRepairs(changes: changes)
    let conformances = ConformanceRepairs(changes: changes)
    let withdrawals = Withdrawals(changes: changes)
    let node = place.node
    let cause = changes.cause(
      of: error, within: place.kind == .body || place.file !== error.file ? nil : place.tokens)
    return switch repair {
    case .standInForType: headers.putStandInType(at: place, for: error)
    case .markerForProtocol: headers.putMarker(at: place, for: error)
    case .dropUnusable: headers.dropUnusable(place, cause)
    case .leaveOutLogCall: code.leaveOutLogCall(place, cause)
    case .holeForSetUp: SetUpRepair(changes: changes).leaveOut(place, cause)
    case .holeForAttachment: AttachmentRepair(changes: changes).leaveOut(around: error, cause)
    case .holeThatGoesOn: code.pass(place, cause)
    case .holeForStatement: code.stop(at: place, cause)
    case .holeForStrategy: code.stopStrategy(place, cause)
    case .holeForBody: code.empty(place, cause)
    case .dropOverwrittenValue: variables.dropOverwrittenValue(place, cause)
    case .holeForValue: variables.trapValue(place, cause)
    case .standInForProperty: variables.retype(node, cause)
    case .holeForUses: variables.trapUses(of: node, cause)
    case .holeForUntypedUses: variables.trapUses(of: node, cause, keepsType: false)
    case .dropInertAttribute: headers.dropInertAttribute(place, cause)
    case .holeForMacro: headers.takeOutMacro(place, for: error)
    case .dropModifier: headers.dropModifier(place)
    case .holeInClassBody: headers.moveOverride(node, cause)
    case .blockInitializers: error.kind == .noInitializers && conformances.blockInitializers(of: node)
    case .holeForRequiredInitializer: conformances.addRequiredInitializer(to: node, for: error, cause)
    case .standInsForUndecodable: conformances.retypeUndecodable(blamedBy: error)
    case .holeForWitness: conformances.addWitness(at: place, cause)
    case .dropConformance: conformances.drop(place, cause)
    case .holeForDecoding: conformances.stopDecoding(at: place, cause)
    case .withdraw: withdrawals.withdraw(node, cause)
    case .standInForDeclaration: withdrawals.replaceType(node, cause)
    case .remove: withdrawals.removeType(node)
    }
  }
}
