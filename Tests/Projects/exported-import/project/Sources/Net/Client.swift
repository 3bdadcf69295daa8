@_exported import Helpers

public struct Client {}
