import Foundation

/// The request is at fault rather than the data, which a script reports with exit code 2.
package struct RequestError: Error, Codable, Equatable {
  package var message: String
  package var hint: String?
  /// Further lines, such as a compiler's output.
  package var details: [String]
  /// The user's Swift files that have the errors, if it is about any.
  package var sourceFiles: Set<String> = []
  /// Whether it is about a Swift expression that the compiler has refused.
  package var isOfExpression: Bool = false

  package init(_ message: String, hint: String? = nil, details: [String] = []) {
    self.message = message
    self.hint = hint
    self.details = details
  }

  /// Describes the system call that has just failed.
  package static func system(_ action: String, code: Int32 = errno) -> RequestError {
    RequestError("\(action): \(String(cString: strerror(code)).lowercasedFirst)")
  }

  package static func unknown(_ noun: String, _ name: String, among known: [String], otherwise hint: String)
    -> RequestError
  {
    RequestError(
      "unknown \(noun) \(name.quoted)",
      hint: Spelling.nearest(to: name, in: known).map { "did you mean `\($0)`?" } ?? hint)
  }
}
