/// A container command that succeeded, as `code` needs it.
package struct LoggedCall: Equatable {
  package var call: ContainerCall
  /// The position in the log of the call that made its container or decoder. Nil for the initializer's own decoder.
  package var receiver: Int?
  /// The kind of container that it was made on.
  package var container: Level.Container?
  /// How many levels below the decoded value `--lossy` dropped something.
  package var dropDepths: Set<Int> = []

  package init(call: ContainerCall, receiver: Int? = nil, container: Level.Container? = nil, dropDepths: Set<Int> = [])
  {
    self.call = call
    self.receiver = receiver
    self.container = container
    self.dropDepths = dropDepths
  }
}
