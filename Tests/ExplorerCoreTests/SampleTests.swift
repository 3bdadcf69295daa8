import Testing

@testable import ExplorerCore

@Test func templatesAreListed() { #expect(BuiltInTypes.templateNames.count == 22) }
