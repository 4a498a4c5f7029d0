"""Compares the diffs of this build with those of the released one, byte for byte."""

import json
import os
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from rule_picker import RulePicker

BUILT_INS = [
    ["-t", "api-links"], ["-t", "spelling"], ["-t", "codespell"],
    ["-t", "doc-links", "--set", "base=https://example.org/docs"],
    ["-t", "bump-version", "--set", "old=1.0.0", "--set", "new=1.10.0"],
]
LAYOUTS = [
    ["--text", "however", "--to", "notwithstanding all of that", "--in", "docs", "--wrap", "80"],
    ["--regex", r"\b(memmove|reshape|open)\(", "--to", "checked_$1(", "--align"],
]
# The upgrade notes list corrections to these, so a person must judge how their results differ.
CORRECTED = {"pattern", "spelling", "codespell", "bump-version", "move"}
MOST_SHOWN = 5


def diffs_by_file(command: list[str], tree: Path) -> dict[bytes, bytes]:
    """The exit code counts as one more file."""
    done = subprocess.run(command, cwd=tree, stdin=subprocess.DEVNULL, capture_output=True,
                          check=False)
    pieces = re.split(rb"(?m)^diff --git ", done.stdout)[1:]
    return {b"(the exit code)": b"%d" % done.returncode,
            **{x.partition(b"\n")[0].partition(b" b/")[0].removeprefix(b"a/"): x for x in pieces}}


def has_escape(ours: bytes, theirs: bytes) -> bool:
    """Whether each changed line that only one diff has holds one, which now ends a word."""
    lines = set(ours.splitlines()) ^ set(theirs.splitlines())
    return all(b"\\" in x for x in lines if re.match(rb"[-+](?![-+]{2} [ab]/)", x))


def agree_without_corrected_forms(ours: list[str], theirs: list[str], file: Path) -> bool:
    """The release hid paragraphs after a simple table, and in a directive with a capital."""
    if not file.is_file():
        return False
    text = re.sub(rb"(?m)^[ \t]*=+[ \t]+=[= \t]*$", b"", file.read_bytes())
    text = re.sub(rb"(?m)^[ \t]*\.\. [A-Z]\w+::", lambda x: x[0].lower(), text)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, file.name).write_bytes(text)
        return diffs_by_file(ours, Path(scratch)) == diffs_by_file(theirs, Path(scratch))


def compare_with_released(binary: Path, released: Path, name: str, tree: Path,
                          seed: int) -> Counter[str]:
    counts: Counter[str] = Counter()

    def compare(words: list[str], title: str, kind: str) -> None:
        new = [str(binary), "diff", "--no-mend", "--no-check", *words]
        old = [str(released), "diff", *words]
        ours, theirs = diffs_by_file(new, tree), diffs_by_file(old, tree)
        paths = ours.keys() | theirs.keys()
        differing = sorted(x for x in paths if ours.get(x) != theirs.get(x))
        listed = sum(kind in CORRECTED or x.endswith(b".ipynb")
                     or (kind == "identifier" and has_escape(ours.get(x, b""), theirs.get(x, b"")))
                     or ("--wrap" in words
                         and agree_without_corrected_forms(new, old, tree / os.fsdecode(x)))
                     for x in differing)
        counts.update(runs=1, files=len(paths) - 1, listed=listed, differ=len(differing) - listed)
        if differing:
            print(f"{name}: {title}: {len(differing)} of {len(paths) - 1} files differ")
        for path in differing[:MOST_SHOWN]:
            print(f"  {path.decode(errors='replace')}", flush=True)

    with tempfile.NamedTemporaryFile(suffix=".json") as transform:
        for rule in RulePicker(tree, seed).rules():
            Path(transform.name).write_text(json.dumps({"rules": [rule]}))
            compare(["-t", transform.name], json.dumps(rule, ensure_ascii=False), next(iter(rule)))
    for words in BUILT_INS + LAYOUTS:
        compare(words, " ".join(words), words[1])
    return counts
