import ExplorerCore

/// Files that are compiled together, and what they declare.
package final class Module: Hashable {
  /// Of two modules that declare a name, the one with the earlier role is meant.
  package enum Role: Comparable {
    case own
    /// Files in a project's folder that none of its targets has.
    case stray
    case test
    case dependency
  }

  /// An entry of a file's summary.
  package struct Item {
    package let file: SourceFile
    package let entry: FileSummary.Entry
  }

  /// The name of the module for files that belong to no project.
  static let looseName: String = "UserModels"

  /// What other modules import it as.
  let importName: String
  /// The same, unless two modules have that name.
  package var name: String
  package let home: String
  package let role: Role
  package var files: [SourceFile] = []
  /// Those of its files whose types mean another module's unless this one is named.
  var borrowedFiles: Set<SourceFile> = []
  var settings: BuildSettings = BuildSettings()
  /// What could not be read of its project file or its folders, and may change any decode that uses it.
  var assumptions: [Assumption] = []
  /// How many of its files it has only through a symbolic link.
  var linkedCount: Int = 0
  var isFromPackage: Bool = false
  /// Its Xcode target's name, which it goes by if another module has its own.
  var title: String?
  /// The folder of the package that SwiftPM builds it with, after `models --build`.
  var builtPackage: String?

  init(name: String, home: String, role: Role) {
    importName = name
    self.name = name
    self.home = home
    self.role = role
  }

  var isLoose: Bool { importName == Self.looseName }

  /// A file that several modules share counts for the largest. One that only links to another's folder is not that.
  var size: Int { files.count - linkedCount }

  func with(files: [SourceFile]) -> Module {
    let copy = Module(name: importName, home: home, role: role)
    copy.name = name
    copy.files = files
    copy.borrowedFiles = borrowedFiles
    copy.settings = settings
    copy.assumptions = assumptions
    copy.linkedCount = linkedCount
    copy.title = title
    copy.isFromPackage = isFromPackage
    copy.builtPackage = builtPackage
    return copy
  }

  /// Types, protocols and typealiases, by their qualified names.
  package private(set) lazy var types: [String: [Item]] = items { $0.isExtension ? nil : $0.name }
  private(set) lazy var typesByLastName: [String: [Item]] = items { $0.isExtension ? nil : $0.name.lastName }
  /// Extensions, by the last part of the name that they extend.
  private(set) lazy var extensions: [String: [Item]] = items { $0.isExtension ? $0.name.lastName : nil }
  /// Typealiases, by the last part of the one name that they stand for.
  private(set) lazy var aliases: [String: [Item]] = items { $0.keyword == .typealias ? $0.members.only?.lastName : nil }
  private(set) lazy var imports: [String] = files.flatMap(\.summary.imports).uniqued()
  private(set) lazy var lineCount: Int = files.reduce(0) { $0 + $1.summary.lineCount }
  private(set) lazy var exportedImports: [String] = files.flatMap(\.summary.exportedImports).uniqued()

  private func items(by key: (FileSummary.Entry) -> String?) -> [String: [Item]] {
    var items: [String: [Item]] = [:]
    for file in files {
      for entry in file.summary.entries {
        if let key = key(entry) { items[key, default: []].append(Item(file: file, entry: entry)) }
      }
    }
    return items
  }

  package static func == (first: Module, second: Module) -> Bool { first === second }

  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
