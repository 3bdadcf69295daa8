import Helpers

struct Screen {}
