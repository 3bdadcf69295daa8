import Foundation

protocol APIEnum where Self: Tolerant {}
