import ExplorerCore
import ExplorerDocuments

/// What `fix` is asked for.
package struct MendRequest {
  let type: TypeExpression
  let samples: [DecodeRequest.Input]
  let settings: DecodingSettings
  package var keepsTypes: Bool = false
  package var isLossy: Bool = false
  /// The warnings that are to stay as they are.
  package var allowances: Allowances = Allowances()

  package init(type: TypeExpression, samples: [DecodeRequest.Input], settings: DecodingSettings) {
    self.type = type
    self.samples = samples
    self.settings = settings
  }

  /// The remedies to look for, best first. The later ones are for findings whose first remedy has not held.
  var ladder: [Liberties] {
    var first = Liberties()
    first.changesTypes = !keepsTypes
    first.makesUpValues = keepsTypes
    first.addsFallbackCases = isLossy
    var local = first
    local.changesSettings = false
    var converting = local
    converting.changesTypes = false
    var dropping = converting
    dropping.dropsElements = true
    return [first, local] + (keepsTypes ? [] : [converting]) + (isLossy ? [dropping] : [])
  }
}

/// A patch that has been proved, and what it leaves.
package struct Mending {
  package struct Edit {
    /// In the file as it was. Nil for a setting.
    package var location: SourceLocation?
    package let subject: String
    package let remedy: Remedy

    static func precedes(_ one: Edit, _ other: Edit) -> Bool {
      (one.location?.file ?? "", one.location?.line ?? 0) < (other.location?.file ?? "", other.location?.line ?? 0)
    }
  }

  package var patch: Patch
  package var edits: [Edit]
  /// The `set` commands that the proof needed.
  package var settings: [String]
  /// What the patched models make of each sample.
  package var outcomes: [DecodeOutcome]
  /// What a reviewer should know.
  package var cautions: [String]
  /// Code outside the patch that may no longer compile.
  package var uses: [AffectedUse]
  /// What must be so for the outcomes to be the app's.
  package var assumed: [Assumption]
}

extension ModelStore {
  /// Works out a patch, and proves it. Neither the user's files nor these models change.
  package func mend(_ request: MendRequest) throws -> Mending { try Mender(request, in: self).run() }
}
