import ExplorerCore
import Foundation

/// Reading and writing the user's files, with errors that name the file and the cause.
package enum Files {
  package static func isFolder(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR
  }

  /// Whether reading it cannot wait for ever, as reading a pipe can.
  package static func isOrdinary(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
  }

  package static func exists(_ path: String) -> Bool {
    var status = stat()
    return lstat(path, &status) == 0
  }

  private static func isLink(_ path: String) -> Bool {
    var status = stat()
    return lstat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFLNK
  }

  /// The files under a folder whose names have an ending. Hidden ones, and links to folders, are passed over.
  package static func paths(under folder: String, ending: String, activity: Activity) throws -> [String] {
    try activity.check()
    return try entries(in: folder).filter { !$0.hasPrefix(".") }.flatMap { entry -> [String] in
      let path = folder.hasSuffix("/") ? folder + entry : "\(folder)/\(entry)"
      guard isFolder(path) else { return entry.lowercased().hasSuffix(ending) ? [path] : [] }
      return isLink(path) ? [] : try paths(under: path, ending: ending, activity: activity)
    }
  }

  /// Whether a path is a Swift file's, or a folder's that has one. A very large folder is not searched to its end.
  static func holdsSwift(_ path: String) -> Bool {
    guard isFolder(path) else { return path.hasSuffix(".swift") && exists(path) }
    return FileManager.default.enumerator(atPath: path)?.prefix(searchLimit).contains {
      ($0 as? String)?.hasSuffix(".swift") == true
    } == true
  }

  /// How many entries a search looks at. None is worth a walk through someone's whole home folder.
  static let searchLimit: Int = 20_000

  /// The paths that a pattern matches, in order. Besides `*`, `?` and `[…]`, `**` stands for any number of folders.
  package static func matches(ofGlob pattern: String, activity: Activity) throws -> [String] {
    guard let stars = pattern.firstMatch(of: #/(^|/)\*\*/+/#)?.range else { return matches(ofGlob: pattern) }
    let head = pattern[..<stars.lowerBound] + (pattern[stars].hasPrefix("/") ? "/" : "")
    var found: [String] = []
    var folders = head
    repeat {
      try activity.check()
      found += try matches(ofGlob: String(folders + pattern[stars.upperBound...]), activity: activity)
      folders += "*/"
    } while matches(ofGlob: String(folders)).contains { !isLink(String($0.dropLast())) }
    return found.uniqued { resolved($0) ?? $0 }.sorted()
  }

  private static func matches(ofGlob pattern: String) -> [String] {
    var result = glob_t()
    defer { globfree(&result) }
    guard glob(pattern, 0, nil, &result) == 0 else { return [] }
    return (0..<Int(result.gl_pathc)).compactMap { result.gl_pathv[$0].map { String(cString: $0) } }
  }

  /// The absolute path with every symbolic link followed, if it leads anywhere.
  package static func resolved(_ path: String) -> String? {
    guard let resolved = realpath(path, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  /// Where an absolute path leads on a Mac, whose usual disk ignores case.
  static func onDisk(_ path: String) -> String? {
    if let exact = resolved(path) { return exact }
    guard path.count > 1, let parent = onDisk(folder(of: path)) else { return nil }
    let wanted = name(of: path)
    let entry =
      exists("\(parent)/\(wanted)") ? wanted : entries(in: parent).first { $0.lowercased() == wanted.lowercased() }
    return entry.flatMap { resolved("\(parent)/\($0)") }
  }

  /// An absolute path without `.` and `..`, whether or not it leads anywhere.
  static func standardized(_ path: String) -> String {
    guard path.contains("/.") || path.hasSuffix("/") else { return path }
    return URL(fileURLWithPath: path, isDirectory: false).standardized.path
  }

  package static func name(of path: String) -> String {
    String(path.unicodeScalars.split(separator: "/").last ?? "/".unicodeScalars[...])
  }

  /// The name without its extension.
  package static func stem(of path: String) -> String {
    let name = name(of: path)
    return name.enclosingName ?? name
  }

  /// The way from a folder to a path, both absolute and with every link followed.
  package static func way(to path: String, from folder: String) -> String {
    let (target, start) = (path.split(separator: "/"), folder.split(separator: "/"))
    let shared = zip(target, start).prefix { $0 == $1 }.count
    let steps = repeatElement("..", count: start.count - shared) + target.dropFirst(shared)
    return steps.isEmpty ? "." : steps.joined(separator: "/")
  }

  /// Empty for a bare name. `NSString`'s method for this traps on a name of one character, on Linux.
  package static func folder(of path: String) -> String {
    let backwards: [Unicode.Scalar] = path.unicodeScalars.reversed()
    let folder: ArraySlice<Unicode.Scalar> = backwards.drop { $0 == "/" }.drop { $0 != "/" }.drop { $0 == "/" }
    return folder.isEmpty && path.hasPrefix("/") ? "/" : String(String.UnicodeScalarView(folder.reversed()))
  }

  /// The names in a folder, sorted; none if it cannot be read.
  package static func entries(in folder: String) -> [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []).sorted()
  }

  /// Creates a folder, and those above it, that only the user can enter. A failure leaves its cause in `errno`.
  @discardableResult package static func makePrivateFolder(_ path: String) -> Bool {
    if isFolder(path) { return true }
    let parent = folder(of: path)
    guard !parent.isEmpty, parent != path, makePrivateFolder(parent) else { return false }
    return mkdir(path, 0o700) == 0 || (errno == EEXIST && isFolder(path))
  }

  /// Finds a program as a shell would.
  package static func program(named name: String, searchPath: String?) -> String? {
    (searchPath ?? "").split(separator: ":").map { "\($0)/\(name)" }.first { access($0, X_OK) == 0 && !isFolder($0) }
  }

  package static func checkReplaceable(_ path: String, isAllowed: Bool) throws(RequestError) {
    if !isAllowed, exists(path) { throw RequestError("\(path) already exists", hint: "add --force to replace it") }
  }

  /// Writes the whole text or nothing: an existing file is replaced only once its successor is complete.
  package static func write(_ text: String, to path: String, replacing: Bool, mode: mode_t = 0o666) throws {
    try write(Data(text.utf8), to: path, replacing: replacing, mode: mode)
  }

  static func write(_ content: Data, to path: String, replacing: Bool, mode: mode_t = 0o666) throws {
    try checkReplaceable(path, isAllowed: replacing)
    let target = resolved(path) ?? path
    var status = stat()
    let isPresent = stat(target, &status) == 0
    if isPresent, status.st_mode & S_IFMT != S_IFREG {
      throw RequestError("cannot write \(path): it is not an ordinary file")
    }
    let draft = "\(target).\(UUID().uuidString.prefix(8)).tmp"
    let descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)
    guard descriptor >= 0 else { throw RequestError.system("cannot write \(path)") }
    defer { close(descriptor) }
    if isPresent { fchmod(descriptor, status.st_mode & 0o777) }
    guard content.withUnsafeBytes({ write($0, to: descriptor) }), rename(draft, target) == 0 else {
      let error = RequestError.system("cannot write \(path)")
      unlink(draft)
      throw error
    }
  }

  @discardableResult package static func write(_ text: String, to descriptor: Int32) -> Bool {
    var text = text
    return text.withUTF8 { write(UnsafeRawBufferPointer($0), to: descriptor) }
  }

  /// Writes every byte, or returns false with `errno` set.
  package static func write(_ bytes: UnsafeRawBufferPointer, to descriptor: Int32) -> Bool {
    guard let base = bytes.baseAddress else { return true }
    var done = 0
    while done < bytes.count {
      let written = Foundation.write(descriptor, base + done, min(bytes.count - done, 1 << 30))
      if written >= 0 {
        done += written
      } else if errno == EAGAIN {
        var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        poll(&request, 1, -1)
      } else if errno != EINTR {
        return false
      }
    }
    return true
  }

  /// Waits until there is something to read, or the end. Returns false if the time ran out or a signal came.
  package static func waitForInput(on descriptor: Int32, milliseconds: Int32) -> Bool {
    var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    return poll(&request, 1, milliseconds) > 0
  }
}

extension String {
  /// Whether this path is a folder's, or lies under it.
  package func isWithin(_ folder: String) -> Bool {
    utf8.starts(with: folder.utf8)
      && (utf8.count == folder.utf8.count || utf8.dropFirst(folder.utf8.count).first == .slash)
  }
}
