"""Applies a rule to a tree, and has the readers judge the result and the findings."""

import json
import os
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from damage import damage
from rule_picker import Rule
from snapshot import Snapshot, has_reader

# These say that a file is, or would be, broken. The readers can confirm them.
CHECK_CODES = {"syntax-error", "broken-link"}
# A doubt about some other word does not tell the user that the file is damaged.
DAMAGE_CODES = CHECK_CODES | {"broken-import", "excluded", "unsafe-edit"}


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)

    COLUMNS = ("runs", "refused", "edited", "reported", "silent", "false")

    def row(self, name: str) -> str:
        return f"{name:<14}" + "".join(f"{self.counts[x]:>10}" for x in self.COLUMNS)

    @classmethod
    def heading(cls) -> str:
        return " " * 14 + "".join(f"{x:>10}" for x in cls.COLUMNS)


@dataclass(frozen=True)
class Result:
    was_refused: bool
    edited: int
    findings: list[dict[str, Any]]  # Those without a fix.
    damaged: dict[str, list[str]]


class Trials:
    """The tree is `scratch/tree`. Each run is undone, so that all start from the same files."""

    def __init__(self, binary: Path, scratch: Path, name: str, tally: Tally) -> None:
        self.binary = binary
        self.scratch = scratch
        self.name = name
        self.counts = tally.counts
        self.before = Snapshot(scratch / "tree")

    def rewright(self, *words: str) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run([self.binary, *words], cwd=self.scratch / "tree", check=False,
                              env={**os.environ, "XDG_STATE_HOME": str(self.scratch / "state")},
                              stdin=subprocess.DEVNULL, capture_output=True)

    def apply(self, rule: Rule, *flags: str) -> Result:
        transform = self.scratch / "transform.json"
        transform.write_text(json.dumps({"rules": [rule]}))
        done = self.rewright("apply", "-t", str(transform), "--format", "json", *flags)
        if done.returncode not in (0, 2) or b"internal error" in done.stderr:
            raise RuntimeError(f"{self.name}: {rule} ended with {done.returncode}: {done.stderr!r}")
        report = json.loads(done.stdout)
        after = Snapshot(self.scratch / "tree")
        if done.returncode != 0:
            if after.files != self.before.files:
                raise RuntimeError(f"{self.name}: {rule} was refused, but changed files")
            return Result(True, 0, [], {})
        if after.files != self.before.files:
            self.rewright("undo").check_returncode()
        moves = {x["from"]: x["to"] for x in report["moves"]}
        edited = sum(has_reader(path) and content != after.files[moves.get(path, path)]
                     for path, content in self.before.files.items())
        findings = [x for x in report["findings"] if x["new"] is None]
        return Result(False, edited, findings, damage(self.before, after, moves))

    def false_findings(self, rule: Rule, result: Result) -> dict[str, str]:
        doubted = {x["path"]: f"{x['line']}:{x['column']}: {x['message']}"
                   for x in reversed(result.findings)
                   if x["code"] in CHECK_CODES and has_reader(x["path"])
                   and x["path"] not in result.damaged}
        if not doubted:
            return {}
        # A withheld edit leaves nothing to see, so look at what it would have done. A pattern
        # withholds some even then, and those cannot be judged.
        unchecked = self.apply(rule, "--no-check")
        unseen = {x["path"] for x in unchecked.findings if x["code"] == "syntax-error"}
        return {path: text for path, text in doubted.items()
                if path not in unchecked.damaged and path not in unseen}

    def judge(self, rule: Rule) -> None:
        result = self.apply(rule)
        reported = {x["path"] for x in result.findings if x["code"] in DAMAGE_CODES}
        silent = {x: "; ".join(y[:3]) for x, y in result.damaged.items() if x not in reported}
        false = self.false_findings(rule, result)
        self.counts.update(runs=1, refused=result.was_refused, edited=result.edited,
                           reported=len(result.damaged) - len(silent), silent=len(silent),
                           false=len(false))
        if silent or false:
            print(f"{self.name}: {json.dumps(rule, ensure_ascii=False)}")
        for path, text in silent.items():
            print(f"  silent: {path}: {text}", flush=True)
        for path, text in false.items():
            print(f"  false: {path}:{text}", flush=True)
