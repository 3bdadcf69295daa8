import ExplorerCore

/// The documents that a specification allows, and what it says of each of their forms.
package struct SpecifiedSchema {
  package struct Note {
    /// What a specification has left for the model to choose.
    package enum Freedom { case none, withinKind, any }

    package var statement: SpecStatement
    package var freedom: Freedom = .none
    /// Other values that it allows, for a model that refuses the usual one.
    package var alternatives: [JSONTree] = []
    /// Whether it is one value of an enum.
    package var isListed: Bool = false
    package var isInteger: Bool = false
    package var format: String?
    /// The named schema that it is the whole of.
    package var named: SpecNode?
    package var description: String?
    /// For an object: whether it says which keys are required, and what it says of each key.
    package var listsRequired: Bool = false
    package var keys: [String: (statement: SpecStatement, description: String?)] = [:]
    /// What it says that the documents do not honour.
    package var omissions: [Omission] = []
  }

  package struct Omission: Hashable {
    package let reason: String
    package let place: SpecNode

    package init(reason: String, place: SpecNode) {
      self.reason = reason
      self.place = place
    }
  }

  package var schema: Schema = Schema()
  package var notes: [Schema.FormID: Note] = [:]

  /// For each branch of a union, all of them. Null and the values of an enum are none.
  package var unions: [Schema.FormID: [Schema.FormID]] {
    schema.forms.indices.reduce(into: [:]) { unions, id in
      guard case .choice(let options) = schema.forms[id], options.count > 1 else { return }
      let branches = schema.branches(of: id).filter { !schema.isNull($0) && notes[$0]?.isListed != true }
      for branch in branches where branches.count > 1 { unions[branch] = branches }
    }
  }

  package var omissions: [Omission] { notes.sorted { $0.key < $1.key }.flatMap(\.value.omissions) }
}

extension [SpecifiedSchema.Omission] {
  /// One for each reason.
  package var sentences: [String] {
    let groups = Dictionary(grouping: uniqued(), by: \.reason)
    return map(\.reason).uniqued().map { reason in
      "\(reason), at \(groups[reason, default: []].map(\.place.location.description).uniqued().listed(limit: 2))"
    }
  }
}
