import Helpers

public struct Client {}
