#!/usr/bin/python3
"""Runs every kind of rule on generated trees, and has independent readers judge each result.

usage: validity.py REWRIGHT SEED...
"""

import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from generated_tree import write_tree
from rule_picker import RulePicker
from snapshot import Snapshot
from trial import Tally, Trials


def require_valid(tree: Snapshot) -> None:
    """A generated file that began broken could hide what a rule does to it."""
    for path in tree.files:
        reading = tree.reading(path)
        broken = [x.target for x in reading.links
                  if "://" not in x.target and not tree.destination(path, x)]
        if reading.errors or broken:
            raise RuntimeError(f"the generated {path} is not valid: {[*reading.errors, *broken]}")


def judge_generated(binary: Path, seeds: Iterable[int]) -> Tally:
    tally = Tally()
    for seed in seeds:
        with tempfile.TemporaryDirectory() as scratch:
            write_tree(Path(scratch, "tree"), seed)
            trials = Trials(binary, Path(scratch), f"seed {seed}", tally)
            require_valid(trials.before)
            for rule in RulePicker(Path(scratch, "tree"), seed).rules():
                trials.judge(rule)
    return tally


def judge_real(binary: Path, name: str, tree: Path, seed: int) -> Tally:
    tally = Tally()
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "tree")
        shutil.copytree(tree, copy, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        trials = Trials(binary, Path(scratch), name, tally)
        for rule in RulePicker(copy, seed).rules():
            trials.judge(rule)
        trials.judge({"use": "codespell"})
    return tally


def main(binary: Path, seeds: list[int]) -> int:
    tally = judge_generated(binary.resolve(), seeds)
    print(Tally.heading(), tally.row("generated"), sep="\n")
    return 0 if tally.counts["edited"] and not tally.counts["silent"] else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), [int(x) for x in sys.argv[2:]]))
