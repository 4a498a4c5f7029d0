#!/usr/bin/python3
"""Checks that are too slow for CI. docs/judge.md describes them."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import expression_forms
import expressions
import real_imports
import real_moves
import real_patterns
import sites
import supplies
from code_trees import CODE_TREES
from expression_meaning import c_meanings, python_meanings, typescript_meanings
from movable_trees import MOVABLE_TREES
from released import compare_with_released
from site_generators import GENERATORS, Generator
from trial import Tally
from validity import judge_generated, judge_real

Trees = dict[str, Callable[[], Path]]

GENERATED_TREES = 40
GENERATED_SITES = 4
HEADINGS = 3_000
EXPRESSIONS = 100_000
DOCS_TREES: Trees = {
    "tensorflow": supplies.tensorflow, "python-docs": supplies.python_docs,
    "rust-docs": supplies.rust_docs, "node-docs": supplies.node_docs,
    "notebooks": supplies.notebooks,
}


def print_table(columns: tuple[str, ...], rows: dict[str, Counter[str]]) -> None:
    width = max([14, *map(len, rows)])
    print(" " * width + "".join(f"{x:>10}" for x in columns))
    for name, counts in rows.items():
        print(f"{name:<{width}}" + "".join(f"{counts[x]:>10}" for x in columns), flush=True)


class Checks:
    """Each prints what it finds and then a table, and returns whether it passed."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.binary: Path = arguments.binary.resolve()
        self.seed: int = arguments.seed
        self.chosen_trees: list[str] = arguments.tree

    def all(self) -> dict[str, Callable[[], bool]]:
        return {"generated": self.generated, "real": self.real, "released": self.released,
                "sites": self.sites, "anchors": self.anchors, "real-sites": self.real_sites,
                "expressions-python": partial(self.expressions, "python"),
                "expressions-typescript": partial(self.expressions, "typescript"),
                "expressions-c": partial(self.expressions, "c"), "patterns": self.patterns,
                "imports": self.imports, "moves": self.moves}

    def trees(self, known: Trees) -> Iterator[tuple[str, Path]]:
        for name in self.chosen_trees or known:
            try:
                if name in known:
                    yield name, known[name]()
                elif Path(name).is_dir():
                    yield Path(name).resolve().name, Path(name).resolve()
                else:
                    sys.exit(f"{name} is no folder, and not one of {', '.join(known)}")
            except supplies.Unavailable as reason:
                print(f"{name} is left out: {reason}", flush=True)

    @staticmethod
    def sum_up(tallies: dict[str, Tally]) -> bool:
        print(Tally.heading(), *(y.row(x) for x, y in tallies.items()), sep="\n", flush=True)
        return bool(tallies) and not any(x.counts["silent"] for x in tallies.values())

    def generated(self) -> bool:
        seeds = range(self.seed, self.seed + GENERATED_TREES)
        return self.sum_up({"generated": judge_generated(self.binary, seeds)})

    def real(self) -> bool:
        known = {"linux": lambda: supplies.linux() / "Documentation", **DOCS_TREES}
        return self.sum_up({name: judge_real(self.binary, name, tree, self.seed)
                            for name, tree in self.trees(known)})

    def released(self) -> bool:
        released = supplies.released()
        rows = {name: compare_with_released(self.binary, released, name, tree, self.seed)
                for name, tree in self.trees({"linux": supplies.linux, **DOCS_TREES})}
        print_table(("runs", "files", "listed", "differ"), rows)
        return bool(rows) and not any(x["differ"] for x in rows.values())

    def generators(self) -> dict[str, Generator]:
        return {x: y for x, y in GENERATORS.items() if x in (self.chosen_trees or GENERATORS)}

    def sites(self) -> bool:
        seeds = range(self.seed, self.seed + GENERATED_SITES)
        rows = {name: sum((sites.judge_generated(self.binary, x, y) for y in seeds), Counter[str]())
                for name, x in self.generators().items()}
        print_table(sites.MOVE_COLUMNS, rows)
        return bool(rows) and not any(x["broken"] or x["lost"] for x in rows.values())

    def anchors(self) -> bool:
        rows = {name: sites.judge_anchors(self.binary, x, self.seed, HEADINGS)
                for name, x in self.generators().items()}
        print_table(sites.ANCHOR_COLUMNS, rows)
        return bool(rows) and not any(x["differ"] for x in rows.values())

    def real_sites(self) -> bool:
        """No package holds a site that builds, so there are none but those that --tree names."""
        rows = {name: sites.judge_real_moves(self.binary, tree, self.seed)
                + sites.judge_real_check(self.binary, tree, self.seed)
                for name, tree in self.trees({})}
        print_table(sites.MOVE_COLUMNS + sites.CHECK_COLUMNS, rows)
        return not any(x["broken"] or x["lost"] or x["false"] > 0.02 * x["findings"]
                       or x["missed"] > 0.02 * x["spoiled"] for x in rows.values())

    def expressions(self, language: str) -> bool:
        read: expressions.Reader
        if language == "typescript":
            grammar = expression_forms.TYPESCRIPT
            read = partial(typescript_meanings, supplies.typescript())
        elif language == "c":
            grammar, read = expression_forms.C, c_meanings
        else:
            grammar, read = expression_forms.PYTHON, python_meanings
        counts = expressions.judge(self.binary, grammar, read, self.seed, EXPRESSIONS).counts
        print_table(expressions.COLUMNS, {language: counts})
        return expressions.passes(counts)

    def patterns(self) -> bool:
        known = {name: x.source for name, x in CODE_TREES.items()}
        rows = {name: real_patterns.judge(self.binary, CODE_TREES[name])
                for name, _ in self.trees(known) if name in known}
        print_table(real_patterns.COLUMNS, rows)
        return bool(rows) and all(real_patterns.passes(x, y) for x, y in rows.items())

    def imports(self) -> bool:
        known = {name: CODE_TREES[name].source for name in real_imports.RULES}
        rows = {name: real_imports.judge(self.binary, name)
                for name, _ in self.trees(known) if name in known}
        print_table(real_imports.COLUMNS, rows)
        return bool(rows) and not any(x["broken"] for x in rows.values())

    def moves(self) -> bool:
        rows: dict[str, Counter[str]] = {}
        for name in self.chosen_trees or MOVABLE_TREES:
            if name in MOVABLE_TREES:
                rows |= real_moves.judge(self.binary, name, MOVABLE_TREES[name], self.seed)
        print_table(real_moves.COLUMNS, rows)
        return bool(rows) and all(real_moves.passes(x, y) for x, y in rows.items())


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev judge", description=__doc__)
    parser.add_argument("binary", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a check; by default all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tree", action="append", default=[], metavar="NAME|PATH",
                        help="use this tree, and not all the usual ones; may be repeated")
    arguments = parser.parse_intermixed_args()
    checks = Checks(arguments).all()
    if unknown := set(arguments.names) - checks.keys():
        parser.error(f"no check {unknown.pop()}; choose from {', '.join(checks)}")
    try:
        passed = [checks[name]() for name in arguments.names or checks]
    except supplies.Unavailable as reason:
        sys.exit(str(reason))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
