"""Reorganises a site at random, with rules that are picked from what its files hold."""

import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from built_site import ADDRESS
from site_pages import odd_heading

Rule = dict[str, Any]

KINDS = ["page", "page", "folder", "merge", "heading", "heading", "section", "new page", "path"]


@dataclass(frozen=True)
class Finding:
    path: str
    old_text: str
    message: str


class Rewright:
    def __init__(self, binary: Path, tree: Path, home: Path) -> None:
        self.binary = binary
        self.tree = tree
        self.home = home.relative_to(tree).as_posix()

    def run(self, *words: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.binary, *words], cwd=self.tree, check=False, text=True,
                              env={**os.environ, "XDG_STATE_HOME": str(self.tree.parent / "state")},
                              stdin=subprocess.DEVNULL, capture_output=True)

    def findings(self, transform: str) -> list[Finding] | None:
        """Those without a fix. None if the run is refused."""
        done = self.run("check", "-t", transform, "--format", "json")
        if done.returncode > 1:
            print("  refused:", done.stderr.strip().splitlines()[0])
            return None
        return [Finding(x["path"], x["old"], x["message"])
                for x in json.loads(done.stdout)["findings"] if x["code"] not in ("edit", "move")]

    def apply(self, rules: list[Rule]) -> bool:
        """Applies them unless they are refused or have a finding, as `--strict` does."""
        transform = self.tree.parent / "transform.json"
        transform.write_text(json.dumps(
            {"sites": {self.home: ADDRESS}, "redirects": True, "rules": rules}))
        findings = self.findings(str(transform))
        if findings:
            print(f"  reported: {findings[0].path}: {findings[0].message}")
        elif findings is not None:
            self.run("apply", "--strict", "-t", str(transform)).check_returncode()
        return findings == []


def pages_under(folder: Path) -> list[Path]:
    return sorted(x for x in folder.rglob("*") if x.suffix in (".md", ".mdx", ".rst")
                  and not x.is_symlink()
                  and not any(y.startswith(("_", "SUMMARY")) for y in x.relative_to(folder).parts))


def plain_headings(page: Path) -> list[str]:
    """Those of the second level whose anchor is the same in every generator."""
    form = r"^## ([A-Za-z][A-Za-z0-9 ]*)$" if page.suffix != ".rst" else r"^(\w[\w ]*)\n---+$"
    return re.findall(form, page.read_text(), re.M | re.A)


def pick_rule(random: Random, tree: Path, folder: Path, kind: str, name: str) -> Rule | None:
    def path(file: Path) -> str:
        return file.relative_to(tree).as_posix()

    pages = [x for x in pages_under(folder) if x.stem not in ("index", "home", "README")]
    page, other = random.sample(pages, 2)
    if kind == "page":
        place = random.choice([other.parent, page.parent, page.parent / "more"])
        return {"move": path(page), "to": path(place / (name + page.suffix))}
    if kind == "path":
        return {"path": f"^({re.escape(path(page.with_suffix('')))})[.]", "to": "${1}-again."}
    if kind in ("folder", "merge"):
        if page.parent == folder or other.is_relative_to(page.parent):
            return None
        place = other.parent if kind == "merge" else other.parent / name
        return {"move": path(page.parent), "to": path(place), "merge": kind == "merge"}
    headings = plain_headings(page)
    if not headings or (kind == "section" and other.suffix != page.suffix):
        return None
    text = random.choice(headings)
    if kind == "heading":
        return {"heading": text, "page": path(page),
                "to": f"{odd_heading(random, page.suffix != '.rst')} {name}"}
    place = other if kind == "section" else other.parent / (name + page.suffix)
    return {"move": f"{path(page)}#{'-'.join(text.lower().split())}", "to": path(place)}


def reorganise(rewright: Rewright, folder: Path, random: Random,
               rounds: int) -> tuple[list[Rule], int]:
    """Tries each rule in a run of its own. Returns those that were applied, and how many not."""
    rules: list[Rule] = []
    left = 0
    for kind in random.sample(KINDS * rounds, len(KINDS) * rounds):
        picks = (pick_rule(random, rewright.tree, folder, kind, f"New{len(rules)}")
                 for _ in range(20))
        rule = next(filter(None, picks), None)
        if rule and rewright.apply([rule]):
            rules.append(rule)
        elif rule:
            left += 1
    return rules, left
