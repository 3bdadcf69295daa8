import Foundation

final class Dog: Animal {}
