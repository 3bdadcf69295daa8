import Foundation

extension Api { enum V1 {} }
typealias Current = Api.V1
