"""Write a Swift package of 2,000 files, in which the type Order needs about 1,000 lines of two modules."""

import json
from pathlib import Path

FILE_COUNT = 2000
PART_COUNT = 24
FIELD_COUNT = 10
EDITED_MODEL = "Sources/Shop/Part0.swift"

MANIFEST = """// swift-tools-version: 5.9
import PackageDescription

let package = Package(name: "Shop", targets: [
  .target(name: "Base"),
  .target(name: "Shop", dependencies: ["Base"]),
  .target(name: "Screens", dependencies: ["Shop"]),
])
"""

BASE = """import Foundation

public struct Money: Codable, Hashable {
  public let cents: Int
}

extension KeyedDecodingContainer {
  public func text(_ key: Key) throws -> String { try decodeIfPresent(String.self, forKey: key) ?? "" }
}
"""

DECODER = """import Foundation

extension JSONDecoder {
  static var api: JSONDecoder {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    decoder.dateDecodingStrategy = .iso8601
    return decoder
  }
}
"""


def model(name: str) -> str:
    """A model with a hand-written initializer, and members that no decode uses."""
    fields = [f"field{number}" for number in range(FIELD_COUNT)]
    lines = ["import Base", "import Foundation", "", f"public struct {name}: Codable, Hashable {{"]
    lines += ["  let id: Int", "  let madeAt: Date", "  let price: Money"]
    lines += [f"  let {field}: String" for field in fields]
    lines += ["", "  enum CodingKeys: String, CodingKey {", "    case id, madeAt, price"]
    lines += [f"    case {field}" for field in fields]
    lines += ["  }", "", "  public init(from decoder: Decoder) throws {"]
    lines += ["    let container = try decoder.container(keyedBy: CodingKeys.self)"]
    lines += ["    id = try container.decode(Int.self, forKey: .id)"]
    lines += ["    madeAt = try container.decode(Date.self, forKey: .madeAt)"]
    lines += ["    price = try container.decode(Money.self, forKey: .price)"]
    lines += [f"    {field} = try container.text(.{field})" for field in fields]
    lines += ["  }", "", '  public var title: String { "\\(id) \\(field0)" }', "}"]
    return "\n".join(lines) + "\n"


def screen(name: str, shown: str) -> str:
    """Code that compiles only for iOS, as most of an app does."""
    lines = ["import Shop", "import UIKit", "", f"final class {name}: UIViewController {{", f"  var model: {shown}?"]
    for number in range(9):
        lines += ["", f"  func show{number}(in label: UILabel) {{", "    label.text = model?.title"]
        lines += [f"    label.tag = {number}", "  }"]
    return "\n".join([*lines, "}"]) + "\n"


def write(folder: Path) -> int:
    """Return how many lines of Swift were written."""
    parts = "".join(f"  let part{number}: [Part{number}]\n" for number in range(PART_COUNT))
    files = {"Base/Base.swift": BASE, "Shop/Decoder.swift": DECODER}
    files["Shop/Order.swift"] = f"struct Order: Decodable {{\n{parts}}}\n"
    for number in range(FILE_COUNT - len(files)):
        if number < FILE_COUNT // 2:
            files[f"Shop/Part{number}.swift"] = model(f"Part{number}")
        else:
            files[f"Screens/Screen{number}.swift"] = screen(f"Screen{number}", f"Part{number - FILE_COUNT // 2}")
    for name, text in files.items():
        path = folder / "Sources" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (folder / "Package.swift").write_text(MANIFEST)
    part = {"id": 1, "made_at": "2024-01-02T03:04:05Z", "price": {"cents": 5}, "field0": "a"}
    (folder / "order.json").write_text(json.dumps({f"part{number}": [part] for number in range(PART_COUNT)}))
    return sum(text.count("\n") for text in files.values())


SURVEYED_TYPE_COUNT = 100
FIXTURE_COUNT = 500


def write_surveyed(folder: Path) -> None:
    """Write a project with fixtures that no test names: single values, lists and pages. Neighbours share half their keys."""
    files = {"Decoder.swift": DECODER, "Page.swift": "struct Page<Item: Decodable>: Decodable { let results: [Item] }\n"}
    keys = [[f"key{number * 4 + offset}" for offset in range(8)] for number in range(SURVEYED_TYPE_COUNT)]
    for number, own in enumerate(keys):
        properties = "".join(f"  let {key}: String\n" for key in own)
        header = f"import Foundation\n\nstruct Model{number}: Decodable {{\n  let id: Int\n  let madeAt: Date\n"
        files[f"Model{number}.swift"] = header + properties + "}\n"
    for number in range(FIXTURE_COUNT):
        value = {"id": number, "made_at": "2024-01-02T03:04:05Z", **dict.fromkeys(keys[number % len(keys)], "a")}
        forms = [value, [value] * 20, {"results": [value] * 20}]
        files[f"Fixtures/{number}.json"] = json.dumps(forms[number % len(forms)])
    (folder / "Fixtures").mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text)
