"""Lines that time every command of the shell, with a page of comments open."""

PAGE = "Page<Comment>"
KEYED = "keyed"
UNKEYED = "cd results | unkeyed"
FAILED = "try? decode Page<Song> --quiet"
ERROR = (
    'keyNotFound(CodingKeys(stringValue: "gone", intValue: nil), Swift.DecodingError.Context('
    'codingPath: [], debugDescription: "", underlyingError: nil))'
)

# ` | ` separates commands, and the last is the one that is meant. FILE is the page, and WORK a folder to write in.
LINES = [
    "load FILE", "sample comments", "paste {}", "reload", "unwrap results[*].id", "responses", "validate",
    "put results[0].id 1", "drop results[0]", "export -", "export - --redact", "export - --redact-all",
    f"export - --redact-all --as {PAGE}", "export - --keep 2", "export - --minimal Page<Song>", "show | copy",
    "ls results", "cd results[-1]", "pwd", "show", "shape", "find love_1234", "find 'l.ve_[0-9]+' --regex",
    "select results[?@.id > 5].id", "tally results[*].target_object.type", "table results", "table results --csv",
    "table results --sort comment", KEYED, UNKEYED, "single", f"{KEYED} | nested results",
    f"{KEYED} | nestedUnkeyed results", f"{KEYED} | superDecoder results", f"{KEYED} | decodeIfPresent [Comment] results",
    f"{KEYED} | decodeNil results", f"{KEYED} | contains results", f"{KEYED} | allKeys", f"{UNKEYED} | count",
    f"{UNKEYED} | currentIndex", f"{UNKEYED} | isAtEnd", f"{UNKEYED} | codingPath", f"{UNKEYED} | skip",
    "cd results | up", "cd results | undo", f"{KEYED} | decode Int count | code", f"decode {PAGE} --quiet", "decode --quiet",
    "decode Page<Song> --quiet", "decode Page<Song> --lossy --quiet", f"fix {PAGE}", "match", f"{FAILED} | faults",
    f"{FAILED} | goto 1", f"decode {PAGE} --quiet | unread", f"why {ERROR}", f"trace {PAGE}", f"encode {PAGE}", "set",
    "types", "edit", "models", "decoders", f"example {PAGE}", "infer Reply", "survey FILE", f"check {PAGE} FILE", "diff FILE",
    f"diff FILE --as {PAGE}", "compat --base WORK", "allow unread", "try? pwd", f"{FAILED} | expect keyNotFound",
    "source /dev/null", "save WORK/saved --force", "quit", "help", "learn", "hint", "next", "explain",
    "curl http://127.0.0.1:0/",
]  # fmt: skip
