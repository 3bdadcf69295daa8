import Models

extension Day: CodingKeyRepresentable {}
