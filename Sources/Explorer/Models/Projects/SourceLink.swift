import ExplorerCore

/// A place where a project has Swift that is kept somewhere else: a symbolic link, or a file that Xcode lists outside
/// the named folders.
package struct SourceLink {
  /// The path as the user would write it.
  let name: String
  let path: String
  /// With every link followed; nil if it leads nowhere.
  let destination: String?

  /// For a link whose destination is not among the models.
  var assumption: Assumption {
    let reason = destination == nil ? "it leads nowhere" : "it is not among the files that were named"
    return Assumption(
      kind: .leftOut, message: "\(name) changes nothing here; it was passed over, because \(reason)",
      location: name.hasSuffix(".swift") ? SourceLocation(file: name, line: 1) : nil)
  }
}
