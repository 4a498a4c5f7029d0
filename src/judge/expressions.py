#!/usr/bin/python3
"""Rewrites random expressions with random patterns, and compares with the same rewrite of the tree.

Run by itself, as `expressions.py BINARY COUNT`, it tries that many in Python.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, islice
from pathlib import Path

from expression_forms import C, PYTHON, Grammar
from expression_meaning import Meanings, python_meanings
from expression_tree import Generator, Node, Place, Rewrite, spell_out

COLUMNS = ("tried", "right", "withheld", "refused", "missed", "wrong", "needless")
SILENT = ("missed", "wrong")
CASES_PER_RULE = 40
CASES_PER_BATCH = 5000
MOST_MATCHES = 4
MOST_SHOWN = 10

Reader = Callable[[list[str]], Meanings]


@dataclass
class Case:
    rewrite: Rewrite
    words: tuple[str, ...]
    tree: Node
    text: str
    matches: list[Place]
    result: str = ""
    is_reported: bool = False

    def wanted(self) -> Node:
        return self.rewrite.apply(self.tree, self.matches)

    def partly_rewritten(self, grammar: Grammar) -> list[str]:
        return [spell_out(self.rewrite.apply(self.tree, x), grammar)
                for count in range(len(self.matches)) for x in combinations(self.matches, count)]


@dataclass
class Outcome:
    counts: Counter[str] = field(default_factory=Counter)
    examples: list[tuple[str, str]] = field(default_factory=list)  # A column, and what happened.

    def add(self, column: str, case: Case) -> None:
        self.counts[column] += 1
        if column != "right":
            self.examples.append((column, f"{shlex.join(case.words)}\n{case.text}{case.result}"))


def read_each(read: Reader, groups: list[list[str]]) -> list[Meanings]:
    """All in one call, since a reader may take long to start."""
    meanings = iter(read([x for group in groups for x in group]))
    return [list(islice(meanings, len(group))) for group in groups]


def make_cases(generator: Generator, read: Reader, count: int) -> list[Case]:
    """Keeps a case only if the reader finds in its text the tree that it was written from."""
    kept: list[Case] = []
    while len(kept) < count:
        cases: list[Case] = []
        while len(kept) + len(cases) < count:
            rewrite = generator.rewrite()
            words = (f"--pattern={generator.write(rewrite.pattern, True)}",
                     f"--to={generator.write(rewrite.template, True)}")
            for _ in range(CASES_PER_RULE):
                tree = generator.function(rewrite.pattern)
                matches = rewrite.matches(tree)
                if (len(matches) <= MOST_MATCHES and not rewrite.overlap(matches)
                        and not rewrite.spreads(tree, matches)):
                    cases.append(Case(rewrite, words, tree, generator.write(tree), matches))
        meanings = read_each(read, [[x.text, spell_out(x.tree, generator.grammar)] for x in cases])
        kept += [x for x, (text, tree) in zip(cases, meanings) if text and text == tree]
    return kept[:count]


def run_rule(binary: Path, grammar: Grammar, cases: list[Case], scratch: Path) -> bool:
    """Gives each case its result. False if rewright refuses the rule."""
    divider = f"\n{grammar.comment} next\n"
    path = scratch / f"cases{grammar.suffix}"
    path.write_text(divider.join(x.text for x in cases))
    done = subprocess.run([binary, "apply", *cases[0].words, "--format", "json", "-q", path.name],
                          cwd=scratch, env={**os.environ, "XDG_STATE_HOME": str(scratch / "state")},
                          stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 2) or "internal error" in done.stdout + done.stderr:
        raise RuntimeError(f"{cases[0].words} ended with {done.returncode}: {done.stderr}")
    reported = {x["line"] for x in json.loads(done.stdout)["findings"] if x["new"] is None}
    line = 1
    for case, result in zip(cases, path.read_text().split(divider), strict=True):
        end = line + (case.text + divider).count("\n")
        case.result = result
        case.is_reported = not reported.isdisjoint(range(line, end))
        line = end
    return done.returncode == 0


def without_each_added_pair(text: str) -> Iterator[str]:
    """The generator's pairs start with a space, and a call's follow a letter or a bracket."""
    opened = []
    for found in re.finditer("[()]", text):
        if found[0] == "(":
            opened.append(found.start())
            continue
        start = opened.pop()
        if text[start + 1] not in " \n)" and not re.search(r"(\b\w|[])])$", text[:start]):
            yield text[:start] + text[start + 1:found.start()] + text[found.end():]


def count_pairs(node: Node) -> int:
    return node.form.text.count("(") + sum(map(count_pairs, node.operands))


def with_needless_pairs(grammar: Grammar, read: Reader, right: dict[int, str],
                        cases: list[Case]) -> list[Case]:
    if grammar.suffix == C.suffix:
        # `a + (b + c)` has the value of `a + b + c`, so here the levels of the forms decide.
        return [cases[x] for x in right
                if cases[x].result.count("(") > count_pairs(cases[x].wanted())]
    bare = read_each(read, [list(without_each_added_pair(cases[x].result)) for x in right])
    return [cases[x] for x, meanings in zip(right, bare) if right[x] in meanings]


def judge_batch(binary: Path, grammar: Grammar, read: Reader, seed: str, count: int) -> Outcome:
    outcome = Outcome(Counter(tried=count))
    by_rule: dict[tuple[str, ...], list[Case]] = {}
    for case in make_cases(Generator(grammar, seed), read, count):
        by_rule.setdefault(case.words, []).append(case)
    cases: list[Case] = []
    with tempfile.TemporaryDirectory() as scratch:
        for group in by_rule.values():
            if run_rule(binary, grammar, group, Path(scratch)):
                cases += group
            else:
                for case in group:
                    outcome.add("refused", case)

    meanings = read_each(read, [[x.result, spell_out(x.wanted(), grammar)] for x in cases])
    right = {x: got for x, (got, wanted) in enumerate(meanings) if got and got == wanted}
    outcome.counts["right"] = len(right)
    for case in with_needless_pairs(grammar, read, right, cases):
        outcome.add("needless", case)
    rest = [x for x in range(len(cases)) if x not in right]
    partial_results = read_each(read, [cases[x].partly_rewritten(grammar) for x in rest])
    for index, partly in zip(rest, partial_results):
        # A finding excuses a match that is left, but not one that is rewritten wrongly.
        if meanings[index][0] is None or meanings[index][0] not in partly:
            outcome.add("wrong", cases[index])
        else:
            outcome.add("withheld" if cases[index].is_reported else "missed", cases[index])
    return outcome


def judge(binary: Path, grammar: Grammar, read: Reader, seed: int, count: int) -> Outcome:
    starts = range(0, count, CASES_PER_BATCH)
    total = Outcome()
    with ProcessPoolExecutor() as pool:
        for outcome in pool.map(partial(judge_batch, binary, grammar, read),
                                [f"{seed} {x}" for x in starts],
                                [min(CASES_PER_BATCH, count - x) for x in starts]):
            total.counts.update(outcome.counts)
            total.examples += outcome.examples
    silent = sorted((x for x in total.examples if x[0] in SILENT), key=lambda x: len(x[1]))
    for column, example in silent[:MOST_SHOWN]:
        print(f"{column}: {example}", flush=True)
    return total


def passes(counts: Counter[str]) -> bool:
    """Withholding everything would make no silent difference either."""
    return not any(counts[x] for x in SILENT) and counts["right"] >= 0.9 * counts["tried"]


if __name__ == "__main__":
    found = judge(Path(sys.argv[1]).resolve(), PYTHON, python_meanings, 1, int(sys.argv[2])).counts
    print(", ".join(f"{found[x]} {x}" for x in COLUMNS))
    sys.exit(0 if passes(found) else 1)
