import Foundation

extension BinaryInteger { func normalised() -> Self { self } }
extension SignedInteger { func normalised() -> Self { 0 - self } }
