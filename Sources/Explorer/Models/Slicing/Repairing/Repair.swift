/// A change to the copy that gets rid of an error. None leaves code that runs and does something else than the app's.
enum Repair {
  case standInForType, markerForProtocol, dropUnusable
  case leaveOutLogCall, holeForSetUp, holeForAttachment, holeThatGoesOn, holeForStatement, holeForStrategy, holeForBody
  case dropOverwrittenValue, holeForValue, standInForProperty, holeForUses, holeForUntypedUses
  case dropInertAttribute, holeForMacro, dropModifier, holeInClassBody
  case blockInitializers, holeForRequiredInitializer
  case standInsForUndecodable, holeForWitness, dropConformance, holeForDecoding
  case withdraw, standInForDeclaration, remove
}

extension ErrorPlace.Kind {
  /// From narrow to wide. When none is left, the place around this one has its turn.
  var repairs: [Repair] {
    switch self {
    case .decodedType: [.standInForType]
    case .logCall: [.leaveOutLogCall]
    case .statement: [.holeForSetUp, .holeForAttachment, .holeThatGoesOn, .holeForStatement]
    case .closureStatement: [.holeForStatement]
    case .strategy: [.holeForStrategy]
    case .body: [.holeForBody]
    case .defaultArgument: [.holeForValue]
    case .initialValue: [.dropOverwrittenValue, .holeForValue, .holeForUses]
    case .attribute: [.dropInertAttribute, .holeForMacro]
    case .absentType: [.dropUnusable, .markerForProtocol, .standInForType]
    case .modifier: [.dropModifier]
    case .override: [.holeInClassBody]
    case .initializers: [.blockInitializers, .holeForRequiredInitializer]
    case .conformance: [.standInsForUndecodable, .holeForWitness, .dropConformance, .holeForDecoding]
    case .variable: [.standInForProperty, .holeForUses, .holeForUntypedUses]
    case .keys: [.holeForDecoding]
    case .member: [.withdraw]
    case .type: [.standInForDeclaration, .remove]
    }
  }
}
