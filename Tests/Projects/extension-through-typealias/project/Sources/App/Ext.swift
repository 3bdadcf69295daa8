import Foundation

extension Current.Status { init(from d: any Decoder) throws { self = Self(rawValue: try String(from: d)) ?? .unknown } }
