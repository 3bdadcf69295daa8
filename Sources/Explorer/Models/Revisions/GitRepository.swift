import ExplorerCore
import Foundation

/// Reads a repository's objects with git's plumbing, which changes neither the work tree nor the index.
struct GitRepository {
  private struct Entry {
    let mode: String
    let object: String
    let path: String

    var isLink: Bool { mode == "120000" }
    var isSubmodule: Bool { mode == "160000" }
  }

  /// Besides Swift, these say which module a file is in, and how it is built.
  private static let projectEndings: [String] = [
    ".pbxproj", ".xcproj", ".xcconfig", ".podspec", ".podspec.json", ".lock", ".modulemap",
  ]
  /// A hook's, which would lead away from the folder that is asked about.
  private static let hookVariables: Set<String> = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX"]

  private(set) var root: String
  private let program: String
  private let environment: [String: String]
  private let scratch: TemporaryFolder
  private let activity: Activity

  /// Nil for a path that is in no repository.
  init?(around path: String, host: HostProgram, activity: Activity) throws {
    guard let program = Files.program(named: "git", searchPath: host.environment["PATH"]) else {
      throw RequestError(
        "there is no git to read a revision with", hint: "install it, or give --base a folder with the older sources")
    }
    self.program = program
    self.activity = activity
    environment = host.environment.filter { !Self.hookVariables.contains($0.key) }
    scratch = try TemporaryFolder(host: host)
    root = Files.isFolder(path) ? path : Files.folder(of: path)
    let isMarked = root.ancestry.contains { Files.exists($0 + "/.git") }
    // Where there is one that git refuses, as it does another user's, its reason is the answer.
    guard let top = isMarked ? try line("rev-parse", "--show-toplevel") : nil else { return nil }
    root = Files.resolved(top) ?? top
  }

  private func run(_ arguments: [String], input: String? = nil) throws -> Data {
    let errors = scratch.path + "/errors"
    let (bytes, succeeded) = try ChildProcess.bytes(
      of: [program, "-C", root] + arguments, environment: environment,
      input: try input.map { try scratch.write($0, named: "input") } ?? "/dev/null", errors: errors, activity: activity)
    guard succeeded else {
      let said = (try? String(contentsOfFile: errors, encoding: .utf8))?.trimmed.lines ?? []
      throw RequestError("`git \(arguments[0])` failed in \(root)", details: Array(said.prefix(4)))
    }
    return bytes
  }

  private func line(_ arguments: String...) throws -> String {
    String(decoding: try run(arguments), as: UTF8.self).trimmed
  }

  var isShallow: Bool { (try? line("rev-parse", "--is-shallow-repository")) == "true" }

  /// The tree that a revision has, if git knows it.
  func tree(of revision: String) throws -> String? {
    // Some spellings take no suffix, so it is asked in two steps.
    let object = revision.hasPrefix("-") ? nil : try? line("rev-parse", "--verify", "--quiet", revision)
    let tree = object.flatMap { try? line("rev-parse", "--verify", "--quiet", $0 + "^{tree}") }
    try activity.check()
    return tree
  }

  /// Writes into a folder the Swift that a tree has under some paths, and its project files.
  func export(_ tree: String, under paths: [String], to folder: String) throws {
    let isUnder = { (entry: Entry) in
      paths.contains { "\(root)/\(entry.path)".isWithin($0) || $0.isWithin("\(root)/\(entry.path)") }
    }
    let all = try entries(of: tree)
    let wanted = all.filter { entry in
      let isProject =
        Files.name(of: entry.path).hasPrefix("Package") && entry.path.hasSuffix(".swift")
        || Self.projectEndings.contains(where: entry.path.hasSuffix)
      return !entry.isSubmodule && (isProject || ((entry.isLink || entry.path.hasSuffix(".swift")) && isUnder(entry)))
    }
    let files = Array(zip(wanted, try contents(of: wanted)))
    for (entry, content) in files where !entry.isLink {
      Files.makePrivateFolder(Files.folder(of: "\(folder)/\(entry.path)"))
      try Files.write(content, to: "\(folder)/\(entry.path)", replacing: true)
    }
    for entry in all where entry.isSubmodule && isUnder(entry) && Files.exists("\(root)/\(entry.path)/.git") {
      var inner = self
      inner.root = "\(root)/\(entry.path)"
      // Without it, a type that needs it has missing code.
      if let tree = try inner.tree(of: entry.object) {
        try inner.export(tree, under: paths, to: "\(folder)/\(entry.path)")
      }
    }
    // These come last, so that nothing is written through one.
    let links = files.filter(\.0.isLink).map {
      (path: "\(folder)/\($0.path)", destination: String(decoding: $1, as: UTF8.self))
    }
    for link in links { Files.makePrivateFolder(Files.folder(of: link.path)) }
    for link in links { symlink(link.destination, link.path) }
  }

  private func entries(of tree: String) throws -> [Entry] {
    try [UInt8](run(["ls-tree", "-r", "-z", "--full-tree", tree])).split(separator: 0).compactMap { line in
      guard let tab = line.firstIndex(of: .tab) else { return nil }
      let fields = line[..<tab].split(separator: .space).map { String(decoding: $0, as: UTF8.self) }
      let path = String(decoding: line[(tab + 1)...], as: UTF8.self)
      guard fields.count == 3, !"/\(path)/".contains("/../") else { return nil }
      return Entry(mode: fields[0], object: fields[2], path: path)
    }
  }

  private func contents(of entries: [Entry]) throws -> [Data] {
    var rest = try run(["cat-file", "--batch"], input: entries.map { $0.object + "\n" }.joined())[...]
    return try entries.map { entry in
      let header = rest.prefix { $0 != .newline }
      guard let size = String(decoding: header, as: UTF8.self).split(separator: " ").last.flatMap({ Int($0) }) else {
        throw RequestError(
          "this clone lacks the content of \(entry.path) at that revision", hint: "`git fetch --refetch` gets it")
      }
      defer { rest = rest.dropFirst(header.count + size + 2) }
      return rest.dropFirst(header.count + 1).prefix(size)
    }
  }
}
