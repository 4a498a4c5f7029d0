"""Makes random moves and renames in real code, one after the other, and builds it on the way."""

import json
import os
import random
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from movable_trees import ENTANGLED_TREES, MovableTree
from python_cycles import closes_cycle

COLUMNS = ("runs", "findings", "refused", "broken", "cycles")
RUNS = 200
RUNS_PER_BUILD = 25
MOST_SHOWN = 5

Rule = dict[str, str]


class Walk:
    """A copy of a tree. Only runs without a finding change it, so it must always build."""

    def __init__(self, binary: Path, code: MovableTree, scratch: Path) -> None:
        self.binary, self.code = binary, code
        self.tree, self.saved = scratch / "tree", scratch / "saved"
        self.transform = scratch / "transform.json"
        self.environment = {**os.environ, "XDG_STATE_HOME": str(scratch / "state")}
        self.counts: Counter[str] = Counter()
        self.made: list[Rule] = []
        code.install(self.tree)
        if errors := code.errors(self.tree):
            raise RuntimeError(f"the tree did not build before: {errors[-2000:]}")
        shutil.copytree(self.tree, self.saved)

    def apply(self, rule: Rule) -> subprocess.CompletedProcess[str]:
        self.transform.write_text(json.dumps({"rules": [rule]}))
        return subprocess.run([self.binary, "apply", "--strict", "-t", self.transform],
                              cwd=self.tree, env=self.environment, stdin=subprocess.DEVNULL,
                              text=True, capture_output=True, check=False)

    def step(self, rule: Rule) -> None:
        run = self.apply(rule)
        # Such a move must be refused, so it is counted apart, and another takes its place.
        if (run.returncode == 2 and "definition" in rule and "which is a cycle" in run.stderr
                and closes_cycle(self.tree, rule["symbol"], rule["to"])):
            self.counts["cycles"] += 1
            return
        self.counts["runs"] += 1
        if run.returncode == 0:
            self.made.append(rule)
            return
        is_crash = run.returncode not in (1, 2) or "internal error" in run.stderr
        outcome = "broken" if is_crash else "findings" if run.returncode == 1 else "refused"
        self.counts[outcome] += 1
        if is_crash or self.counts[outcome] <= MOST_SHOWN:
            reason = (run.stdout + run.stderr).partition("\n")[0]
            print(f"  {outcome}: {json.dumps(rule)}\n    {reason}", flush=True)

    def replay(self, count: int) -> None:
        shutil.rmtree(self.tree)
        shutil.copytree(self.saved, self.tree)
        for rule in self.made[:count]:
            self.apply(rule)

    def build(self) -> None:
        """After a failure, it finds the run that is to blame, and goes on from before that."""
        if errors := self.code.errors(self.tree):
            good, bad = 0, len(self.made)
            while bad - good > 1:
                middle = (good + bad) // 2
                self.replay(middle)
                now = self.code.errors(self.tree)
                good, bad, errors = (good, middle, now) if now else (middle, bad, errors)
            print(f"  BROKEN: {json.dumps(self.made[good])}\n{errors[:1500]}", flush=True)
            self.counts["broken"] += 1
            self.replay(good)
        shutil.rmtree(self.saved)
        shutil.copytree(self.tree, self.saved)
        self.made = []


def _files(tree: Path, code: MovableTree) -> list[Path]:
    return sorted(x.relative_to(tree) for x in tree.rglob("*")
                  if x.is_file() and code.movable.fullmatch(str(x.relative_to(tree))))


def _pick_move(rng: random.Random, tree: Path, code: MovableTree, number: int) -> Rule:
    """A file or its folder, to an old or a new folder in the same area, under either name."""
    files = _files(tree, code)
    file = rng.choice(files)
    area = Path(code.area(str(file)))
    is_nameless = file.name in ("mod.rs", "__init__.py")
    is_folder = (rng.random() < code.folder_share or is_nameless) and file.parent != area
    source = file.parent if is_folder else file
    folders = sorted({x.parent for x in files if code.area(str(x)) == str(area)
                      and not x.is_relative_to(source)} | {area})
    folder = rng.choice([source.parent, rng.choice(folders), rng.choice(folders) / f"part{number}"])
    stem, dot, ending = source.name.partition(".")
    name = source.name
    if rng.random() < 0.4 or (tree / folder / name).exists():
        name = f"{stem.rstrip('0123456789')}{number}{dot}{ending}"
    return {"move": str(source), "to": str(folder / name)}


def _pick_name(rng: random.Random, tree: Path, code: MovableTree) -> tuple[str, str]:
    assert code.names
    files = _files(tree, code)
    while True:
        file = rng.choice(files)
        if names := code.names(file, (tree / file).read_text()):
            return rng.choice(names)


def _pick_rename(rng: random.Random, tree: Path, code: MovableTree, number: int) -> Rule:
    """One new name in five is a word that the code has already."""
    home, name = _pick_name(rng, tree, code)
    files = _files(tree, code)
    words = re.findall(r"\b[A-Za-z]{4,}\b(?=\()", (tree / rng.choice(files)).read_text())
    new = f"{name.rstrip('0123456789')}{number}"
    if words and rng.random() < 0.2:
        word = rng.choice(words)
        new = (word[0].upper() if name[0].isupper() else word[0].lower()) + word[1:]
    return {"language": code.language, "symbol": home + name, "to": home + new}


def _pick_definition(rng: random.Random, tree: Path, code: MovableTree, number: int) -> Rule:
    """To a module that is there, or to a new one in the same package."""
    home, name = _pick_name(rng, tree, code)
    other = home
    while other == home:
        other, _ = _pick_name(rng, tree, code)
    if rng.random() < 0.5:
        other = f"{home[:-1].rpartition('.')[0]}.part{number}."
    return {"symbol": home + name, "to": other + name, "definition": "move"}


def judge(binary: Path, name: str, code: MovableTree, seed: int,
          runs: int = RUNS) -> dict[str, Counter[str]]:
    rows = {}
    pickers = {"moves": _pick_move}
    if code.names:
        pickers["names"] = _pick_rename
    if code.language == "python":
        pickers["definitions"] = _pick_definition
    for kind, pick in pickers.items():
        print(f"{name}: {kind}", flush=True)
        rng = random.Random(seed)
        with tempfile.TemporaryDirectory() as scratch:
            walk = Walk(binary, code, Path(scratch))
            number = 0
            while walk.counts["runs"] < runs:
                number += 1
                walk.step(pick(rng, walk.tree, code, number + 1000))
                if number % RUNS_PER_BUILD == 0 or walk.counts["runs"] == runs:
                    walk.build()
            rows[f"{name} {kind}"] = walk.counts
    return rows


def passes(row: str, counts: Counter[str]) -> bool:
    is_quiet = counts["findings"] + counts["refused"] <= counts["runs"] // 10
    return not counts["broken"] and (is_quiet or row.split()[0] in ENTANGLED_TREES)
