/// A container command that succeeded, as `code` needs it.
struct LoggedCall: Equatable {
  var call: ContainerCall
  /// The position in the log of the call that made its container or decoder. Nil for the initializer's own decoder.
  var receiver: Int?
  /// The kind of container that it was made on.
  var container: Level.Container?
  /// How many levels below the decoded value `--lossy` dropped something.
  var dropDepths: Set<Int> = []
}
