#!/usr/bin/env python3
"""Time json-explorer and its peers in turn, and print median whole-process CPU time and peak memory."""

import json
import os
import random
import shutil
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import commands
import make_project

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / ".build" / "bench"
EXPLORER = str(ROOT / ".build" / "release" / "json-explorer")
ROUNDS = int(os.environ.get("ROUNDS", "5"))
DECODE = "decode Page<Comment> --quiet"
TEMPLATES = ROOT / "Sources" / "Explorer" / "Models" / "Types" / "Templates"
ENVIRONMENT = {**os.environ, "XDG_CACHE_HOME": str(WORK / "cache")}

Command = list[str]


def generated(name: str, make: Callable[[], str]) -> str:
    """Return the path of an input. It is made in a child, whose memory would otherwise count for every command."""
    path = WORK / name
    if not path.exists():
        if os.fork() == 0:
            path.write_text(make())
            os._exit(0)
        os.wait()
    return str(path)


def payload(*arguments: str) -> str:
    script = str(ROOT / "Benchmarks" / "make_payload.py")
    return subprocess.check_output([sys.executable, script, *arguments], text=True, stderr=subprocess.DEVNULL)


def coordinates() -> str:
    rng = random.Random(1)
    points = (f"[{rng.uniform(-180, 180):.12f},{rng.uniform(-90, 90):.12f}]" for _ in range(3_000_000))
    return '{"points":[' + ",".join(points) + "]}"


def wide(count: int) -> str:
    return "{" + ",".join(f'"user-{number:08}":{number}' for number in range(count)) + "}"


def rows(count: int, is_faulty: bool) -> str:
    """Rows for the model in `print_fault_costs`. A faulty one has three faults."""
    row = '{"id":"%d","name":null,"on":1}' if is_faulty else '{"id":%d,"name":"n","on":true}'
    return "[" + ",".join(row % number for number in range(count)) + "]"


def explorer(path: str, *commands: str) -> Command:
    return [EXPLORER, path, "--keep-going"] + [word for command in commands for word in ("-c", command)]


def run(command: Command, status: int | None = 0) -> tuple[float, float, float]:
    """Return CPU seconds, peak MiB and wall seconds. With no status, any of the shell's own will do."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=ENVIRONMENT)
    _, ending, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(ending) not in ((0, 1, 2) if status is None else (status,)):
        sys.exit(f"unexpected exit status from: {' '.join(command)}")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit, time.perf_counter() - start


def compare(title: str, ours: Command, peer: str, theirs: Command, status: int = 0, their_status: int = 0) -> None:
    """Alternate the two, so that a slow spell of the machine falls on both."""
    pairs = [(run(ours, status), run(theirs, their_status)) for _ in range(ROUNDS)]
    ratio = statistics.median(mine[0] / other[0] for mine, other in pairs)
    cells = [
        f"{statistics.median(pair[side][0] for pair in pairs) * 1000:,.0f} ms, {pairs[0][side][1]:,.0f} MiB"
        for side in (0, 1)
    ]
    print(f"| {title} | {cells[0]} | {peer} | {cells[1]} | {ratio:.2f} |", flush=True)


def build_peers() -> tuple[str, str]:
    simdjson, foundation = WORK / "simdjson", WORK / "foundation"
    here = ROOT / "Benchmarks"
    subprocess.check_call(["c++", "-O2", "-std=c++17", here / "simdjson_peer.cpp", "-lsimdjson", "-o", simdjson])
    sources = [here / "FoundationPeer.swift", *sorted(TEMPLATES.glob("*.swift"))]
    subprocess.check_call(["swiftc", "-O", "-wmo", "-parse-as-library", *sources, "-o", foundation])
    return str(simdjson), str(foundation)


def print_fault_costs() -> None:
    """A model that is wrong for every row."""
    model = WORK / "Row.swift"
    model.write_text("struct Row: Decodable { let id: Int; let name: String; let on: Bool }\n")

    def decode(count: int, is_faulty: bool) -> Command:
        path = generated(f"rows-{count}-{is_faulty}.json", partial(rows, count, is_faulty))
        return [*explorer(path, "decode [Row] --quiet"), "-m", str(model)]

    run(decode(1, False))
    compare("10 MB with 900,000 faults", decode(300_000, True), "the clean decode", decode(300_000, False), status=1)
    compare("100 MB with 9 million", decode(3_000_000, True), "a tenth of it", decode(300_000, True), 1, 1)


def print_encode_costs(foundation: str) -> None:
    small = generated("small.json", lambda: payload("10"))
    theirs = [foundation, small, "encode"]
    compare("`encode` a 10 MB page", explorer(small, "encode Page<Comment>"), "Foundation, both ways", theirs)


def print_check_costs() -> None:
    """Many small responses, against the same in one array. The models are the user's, so they run in the worker."""
    folder, model = WORK / "responses", WORK / "Booking.swift"
    folder.mkdir(exist_ok=True)
    model.write_text(
        "struct Booking: Decodable { let id: Int; let guest: String; let nights: [Night] }\n"
        "struct Night: Decodable { let room: String; let price: Double; let paid: Bool }\n"
    )
    nights = [{"room": f"room {number}", "price": 80.5 + number, "paid": True} for number in range(10)]
    texts = [json.dumps({"id": number, "guest": f"guest {number}", "nights": nights}) for number in range(1000)]
    for number, text in enumerate(texts):
        (folder / f"{number}.json").write_text(text)
    array = generated("responses.json", lambda: "[" + ",".join(texts) + "]")
    check = [EXPLORER, "-m", str(model), "-c", f"check Booking {json.dumps(str(folder))}"]
    run(check)
    decode = [*explorer(array, "decode [Booking] --quiet"), "-m", str(model)]
    compare("`check` 1,000 small files", check, "one array", decode)


def shapes(count: int) -> str:
    """A tree in which no two objects have the same keys."""

    def word(number: int) -> str:
        return "".join("bdfgklmnpr"[int(digit)] + "o" for digit in str(number))

    def tree(number: int) -> dict[str, object]:
        children = range(number * 5 + 1, min(number * 5 + 6, count))
        return {"id": number, "name": "a", word(number) + "Size": 1, **{word(child): tree(child) for child in children}}

    return json.dumps(tree(0))


def print_question_costs(page: str) -> None:
    load = explorer(page, "show results[300000].commenter")
    query = explorer(page, "select results[?@.target_object.type == 'song' && @.id > 346900].id")
    program = '.results[] | select(.target_object.type == "song" and .id > 346900) | .id'
    compare("A filter", query, "the load", load)
    compare("The same", query, "jq", ["jq", program, page])
    compare("A filter with a pattern", explorer(page, "select results[?search(@.comment, 'x.z')].id"), "the load", load)
    compare("`shape`", explorer(page, "shape"), "the load", load)
    compare("`find`", explorer(page, "find love_1234"), "the load", load)
    # Without a PATH there is no compiler, whose time would hide ours.
    few, many = (
        ["env", "PATH=", *explorer(generated(f"shapes-{count}.json", partial(shapes, count)), "infer Tree")]
        for count in (900, 9000)
    )
    compare("`infer` for 9,000 shapes, unchecked", many, "a tenth of them", few)


def print_waits(page: str) -> None:
    """Wall time, for the things that a person waits for."""
    model = WORK / "Model.swift"
    bare = [EXPLORER, "-c", "{}"]

    def edited() -> float:
        model.write_text(f"struct Order: Codable {{ let id: Int }}  // {time.time()}\n")
        return run([*bare, "-m", str(model)])[2]

    def median(command: Command) -> float:
        return statistics.median(run(command)[2] for _ in range(ROUNDS))

    def slowest_move() -> float:
        shell = subprocess.Popen([EXPLORER, page, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        assert shell.stdin and shell.stdout
        shell.stdout.readline()
        waits = []
        for line in ("cd results[-1].commenter", "ls", "cd $.results[200000]", "ls $"):
            start = time.perf_counter()
            print(line, file=shell.stdin, flush=True)
            shell.stdout.readline()
            waits.append(time.perf_counter() - start)
        shell.communicate()
        return max(waits)

    waits = {
        "Start and exit": median(bare),
        "The same with an edited small model": statistics.median(edited() for _ in range(ROUNDS)),
        "The same with that model unchanged": median([*bare, "-m", str(model)]),
        "The slowest of four `cd` and `ls` in the page": slowest_move(),
    }
    print("\n| Wait | Wall time |\n| --- | --: |")
    for title, seconds in waits.items():
        print(f"| {title} | {seconds * 1000:,.0f} ms |")


def print_project_costs() -> None:
    """CPU time, the compiler's included, for a generated project."""
    project, cache = WORK / "project", WORK / "cache"
    shutil.rmtree(project, ignore_errors=True)
    lines = make_project.write(project)
    model = project / make_project.EDITED_MODEL
    source = model.read_text()
    index = [EXPLORER, "-m", str(project), "-c", "quit"]
    decode = [*explorer(str(project / "order.json"), "set decoder JSONDecoder.api", "decode Order"), "-m", str(project)]
    costs: dict[str, list[float]] = {}

    def note(title: str, command: Command) -> None:
        costs.setdefault(title, []).append(run(command)[0])

    for number in range(ROUNDS):
        shutil.rmtree(cache, ignore_errors=True)
        note(f"Index {make_project.FILE_COUNT:,} files, {lines:,} lines", index)
        note("The same, unchanged", index)
        shutil.rmtree(cache)
        note("From an empty cache, decode a type that needs about 1,000 lines", decode)
        note("The same again", decode)
        model.write_text(source.replace("let id: Int", f"let id: Int\n  var added = {number}", 1))
        note("The same after editing one model file", decode)
    print("\n| Project | CPU time |\n| --- | --: |")
    for title, seconds in costs.items():
        print(f"| {title} | {statistics.median(seconds):.2f} s |")


def print_compat_costs() -> None:
    """The generated project in git, against its last commit."""
    project, cache = WORK / "revised", WORK / "cache"
    shutil.rmtree(project, ignore_errors=True)
    make_project.write(project)
    git = ["git", "-C", str(project), "-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-q", "-m", "Base"]):
        subprocess.check_call(git + words)
    model = project / make_project.EDITED_MODEL
    source = model.read_text()
    edits = {
        "No model changed": (source + "// A comment.\n", 0),
        "One model changed": (source.replace("case id,", 'case id = "number",', 1), 1),
    }
    print("\n| `compat`, from an empty cache | CPU time |\n| --- | --: |")
    for title, (text, status) in edits.items():
        model.write_text(text)
        seconds = []
        for _ in range(ROUNDS):
            shutil.rmtree(cache, ignore_errors=True)
            seconds.append(run([EXPLORER, "-m", str(project), "-c", "compat --base HEAD"], status)[0])
        print(f"| {title} | {statistics.median(seconds):.2f} s |")


def specification(count: int) -> str:
    """OpenAPI as YAML, about 2 kB for each schema. `Item0` leads to 30 others."""
    lines = ["openapi: 3.1.0", "paths: {}", "components:", "  schemas:"]
    for number in range(count):
        lines += [f"    Item{number}:", "      type: object", "      required: [field0]", "      properties:"]
        for field in range(12):
            kind = "[string, 'null']" if field % 2 else "string"
            lines += [f"        field{field}:", f"          type: {kind}", "          description: " + "word " * 20]
        for side, child in (("left", 2 * number + 1), ("right", 2 * number + 2)):
            lines += [f"        {side}: {{$ref: '#/components/schemas/Item{child}'}}"] if child < 31 else []
    return "\n".join(lines) + "\n"


def print_specification_costs() -> None:
    model = WORK / "Item.swift"
    fields = "".join(f"  let field{field}: String?\n" for field in range(12))
    model.write_text(f"final class Item: Decodable {{\n{fields}  let left: Item?\n  let right: Item?\n}}\n")

    def check(count: int) -> Command:
        path = generated(f"api-{count}.yaml", partial(specification, count))
        return [EXPLORER, "-m", str(model), "-c", f"check Item {json.dumps(path + '#Item0')}"]

    run(check(1500))
    compare("`check` a type against 30 MB of YAML", check(15_000), "a tenth of the schemas", check(1500))


def seconds_to_stop(command: Command, wall: float) -> float:
    """The longest wait after Ctrl-C, at three moments of a run."""
    waits = []
    for share in (0.2, 0.5, 0.8):
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=ENVIRONMENT)
        time.sleep(wall * share)
        start = time.perf_counter()
        child.send_signal(signal.SIGINT)
        child.wait()
        waits.append(time.perf_counter() - start)
    return max(waits)


def print_command_costs() -> None:
    """Every command on 1 and 10 MB, as multiples of loading the page. The worst come first."""
    known = {item["name"] for item in json.loads(subprocess.check_output([EXPLORER, "--json", "-c", "help"]))["value"]}
    if untimed := known - {line.split(" | ")[-1].split()[0] for line in commands.LINES}:
        sys.exit(f"commands.py has no line for {', '.join(sorted(untimed))}")
    pages = [generated(f"page-{size}.json", partial(payload, size)) for size in ("1", "10")]
    loads = [statistics.median(run(explorer(page, "pwd"))[0] for _ in range(9)) for page in pages]
    formats = [("show", ["--format", name]) for name in ("github", "xcode", "junit")] + [("show", ["--json"])]
    table = []
    for line, flags in [(line, list[str]()) for line in commands.LINES] + formats:
        runs = [explorer(page, *line.replace("FILE", page).replace("WORK", str(WORK)).split(" | ")) + flags for page in pages]
        # The first run fills the cache of compiled models.
        run(runs[0], None)
        small, large = (sorted(run(command, None) for _ in range(3))[1] for command in runs)
        wait = seconds_to_stop(runs[1], large[2]) if large[2] > 0.5 else large[2]
        table.append((large[0] / loads[1], small[0] / loads[0], large[0], wait, " ".join([*flags, line])[:60]))
    print(f"\n| Command | 1 MB | 10 MB | CPU time | Ctrl-C |\n| --- | --: | --: | --: | --: |\n| Load | 1 | 1 | {loads[1]:.3f} s | |")
    for multiple, smaller, seconds, wait, title in sorted(table, reverse=True)[:20]:
        print(f"| `{title.replace(' | ', '; ')}` | {smaller:.0f} | {multiple:.0f} | {seconds:.2f} s | {wait:.2f} s |")
    program = ".results[] | [.id, .comment, (.target_object | tojson), (.commenter | tojson)] | @csv"
    compare("`table --csv`", explorer(pages[1], "table results --csv"), "jq", ["jq", "-r", program, pages[1]])


def print_growth_costs() -> None:
    """Inputs whose cost has a way of growing faster than they do."""

    def types(count: int) -> str:
        return "".join(f"struct T{n}: Decodable {{\n let id: Int\n let name{n}: String\n}}\n" for n in range(count))

    def listing(line: str, count: int) -> Command:
        page = generated("one.json", lambda: '{"id": 1}')
        return [*explorer(page, line), "-m", generated(f"types-{count}.swift", partial(types, count))]

    def redaction(count: int) -> Command:
        return explorer(generated(f"word-{count}.json", lambda: json.dumps({"signature": "a1" * count})), "export - --redact")

    for line in ("types", "match"):
        compare(f"`{line}` with 10,000 types in one file", listing(line, 10_000), "1,000", listing(line, 1000))
    compare("Redact a word of 10 MB", redaction(5_000_000), "one of 1 MB", redaction(500_000))
    stream = explorer(generated("stream.sse", lambda: "".join(f"data: tok{n}\n\n" for n in range(1_500_000))), "pwd")
    print(f"| Ctrl-C in a stream of 1.5 million events | {seconds_to_stop(stream, run(stream)[2]):.2f} s | | | |")


def print_survey_costs() -> None:
    project = WORK / "surveyed"
    for folder in (project, WORK / "cache"):
        shutil.rmtree(folder, ignore_errors=True)
    make_project.write_surveyed(project)
    survey = [EXPLORER, "-m", str(project), "--json", "-c", "survey"]
    first = run(survey)[0]
    again = statistics.median(run(survey)[0] for _ in range(ROUNDS))
    items = json.loads(subprocess.check_output(survey, env=ENVIRONMENT).splitlines()[-1])["value"]
    paired = sum(item.get("ok", False) for item in items)
    print("\n| Survey | Paired | From an empty cache | Again |\n| --- | --: | --: | --: |")
    print(f"| {make_project.SURVEYED_TYPE_COUNT} types | {paired} of {len(items)} | {first:.1f} s | {again:.1f} s |")


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    parts = {
        "project": print_project_costs,
        "compat": print_compat_costs,
        "specification": print_specification_costs,
        "commands": print_command_costs,
        "growth": print_growth_costs,
        "survey": print_survey_costs,
        "faults": print_fault_costs,
        "check": print_check_costs,
    }
    if part := parts.get(" ".join(sys.argv[1:])):
        part()
        return
    page = generated("page.json", lambda: payload("100"))
    if sys.argv[1:] == ["questions"]:
        print_question_costs(page)
        return
    simdjson, foundation = build_peers()
    if sys.argv[1:] == ["encode"]:
        print_encode_costs(foundation)
        return
    faulty = generated("faulty.json", lambda: payload("100", "--faults", "0.01"))
    small = generated("small.json", lambda: payload("10"))
    pretty = generated("pretty.json", lambda: json.dumps(json.loads(payload("60")), indent=2, ensure_ascii=False))
    numbers = generated("numbers.json", coordinates)
    objects = [generated(f"wide-{count}.json", partial(wide, count)) for count in (200_000, 2_000_000)]
    load = explorer(page, "show results[300000].commenter")

    print("| Work | json-explorer | Against | Its cost | CPU ratio |\n| --- | --: | --- | --: | --: |")
    compare("Load the page, show a value", load, "simdjson", [simdjson, page, "/results/300000/commenter"])
    compare("The same", load, "jq", ["jq", ".results[300000].commenter", page])
    compare("Pretty-printed", explorer(pretty, "show results[9].id"), "simdjson", [simdjson, pretty, "/results/9/id"])
    compare("Number-heavy", explorer(numbers, "show points[9]"), "simdjson", [simdjson, numbers, "/points/9"])
    compare("Decode the page", explorer(page, DECODE), "JSONDecoder", [foundation, page])
    compare("With 1% bad rows", explorer(faulty, DECODE), "the clean decode", explorer(page, DECODE), status=1)
    compare("With user models", [*explorer(page, DECODE), "-m", str(TEMPLATES)], "templates", explorer(page, DECODE))
    print_question_costs(page)
    compare("Decode the page", explorer(page, DECODE), "a tenth of it", explorer(small, DECODE))
    entries = [explorer(path, "decode [String: Int] --quiet") for path in objects]
    compare("Decode an object of 2 million keys", entries[1], "a tenth of it", entries[0])
    print_encode_costs(foundation)
    print_fault_costs()
    print_check_costs()
    print_specification_costs()
    print_growth_costs()
    print_command_costs()
    print_waits(page)
    print_project_costs()
    print_compat_costs()
    print_survey_costs()


if __name__ == "__main__":
    main()
