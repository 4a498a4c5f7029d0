"""For the tests: applies every fix of the SARIF log on standard input, as an editor would."""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import unquote


def apply(path: Path, replacements: list[Any]) -> None:
    text = path.read_bytes().decode()
    line_starts = [0] + [match.end() for match in re.finditer("\n", text)]

    def offset(replacement: Any, side: str) -> int:
        region = replacement["deletedRegion"]
        return int(line_starts[region[side + "Line"] - 1] + region[side + "Column"] - 1)

    untouched = len(text)
    for replacement in sorted(replacements, key=lambda each: -offset(each, "start")):
        start, end = offset(replacement, "start"), offset(replacement, "end")
        assert start <= end <= untouched, f"fixes overlap in {path}"
        text = text[:start] + replacement["insertedContent"]["text"] + text[end:]
        untouched = start
    path.write_bytes(text.encode())


def main() -> None:
    (run,) = json.load(sys.stdin)["runs"]
    assert run["columnKind"] == "unicodeCodePoints"
    by_path: dict[str, list[Any]] = defaultdict(list)
    for result in run["results"]:
        assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
        for fix in result.get("fixes", []):
            for change in fix["artifactChanges"]:
                by_path[unquote(change["artifactLocation"]["uri"])] += change["replacements"]
    for path, replacements in by_path.items():
        apply(Path(path), replacements)


if __name__ == "__main__":
    main()
