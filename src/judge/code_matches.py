"""Where rewright and ast-grep each find a pattern, and why they differ."""

import ast
import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import supplies
from code_trees import Rule


@dataclass(frozen=True, order=True)
class Match:
    """Offsets are in characters."""

    path: str
    start: int
    end: int

    def holds(self, other: "Match") -> bool:
        return self.path == other.path and self.start <= other.start and other.end <= self.end


class Files:
    """The files that hold a rule's literal, since ast-grep parses all that it is given."""

    def __init__(self, tree: Path, suffixes: tuple[str, ...], rule: Rule) -> None:
        self.tree = tree
        globs = [f"--glob=*{x}" for x in suffixes]
        found = self.run(supplies.ripgrep(), "-lF", "--no-ignore", *globs, "--", rule.literal, ".")
        self.paths = sorted(x.removeprefix("./") for x in found.splitlines())
        self._texts: dict[str, tuple[str, list[int]]] = {}

    def run(self, *words: str | Path) -> str:
        done = subprocess.run(words, cwd=self.tree, stdin=subprocess.DEVNULL, capture_output=True,
                              check=False)
        if done.returncode not in (0, 1):
            raise RuntimeError(f"{words[:8]} ended with {done.returncode}: {done.stderr!r}")
        return done.stdout.decode(errors="replace")

    def _read(self, path: str) -> tuple[str, list[int]]:
        if path not in self._texts:
            text = (self.tree / path).read_bytes().decode(errors="replace")
            self._texts[path] = text, [0, *(x.end() for x in re.finditer("\n", text))]
        return self._texts[path]

    def text(self, path: str) -> str:
        return self._read(path)[0]

    def match(self, path: str, start: tuple[int, int], end: tuple[int, int]) -> Match:
        """From lines and columns that count from 0."""
        starts = self._read(path)[1]
        return Match(path, starts[start[0]] + start[1], starts[end[0]] + end[1])

    def show(self, match: Match) -> str:
        text = self.text(match.path)
        line = text.count("\n", 0, match.start) + 1
        before = text[text.rfind("\n", 0, match.start) + 1:match.start]
        after = text[match.end:].partition("\n")[0]
        shown = " ".join(f"{before}«{text[match.start:match.end]}»{after}".split())
        return f"{match.path}:{line}: {shown[:160]}"


def our_matches(binary: Path, files: Files, rule: Rule,
                *flags: str) -> dict[Match, dict[str, Any]]:
    """Each with its finding."""
    report = json.loads(files.run(binary, "check", f"--pattern={rule.pattern}", f"--to={rule.to}",
                                  "--format=json", *flags, *files.paths))
    return {files.match(x["path"], (x["line"] - 1, x["column"] - 1),
                        (x["end_line"] - 1, x["end_column"] - 1)): x for x in report["findings"]}


def unparsed_matches(binary: Path, files: Files, rule: Rule) -> list[Match]:
    """Those in code around which nothing parses. A rule that names a kind reports them."""
    found = our_matches(binary, files, rule, "--as=expression", "--not-in=sample")
    return [x for x, finding in found.items() if finding["code"] == "unparsed"]


def _search(files: Files, language: str, paths: list[str],
            rules: dict[str, object]) -> Iterator[tuple[str, Match]]:
    if not paths:
        return
    # ast-grep picks a grammar by a file's suffix, and takes `.h` for C.
    config = files.tree / "sgconfig.yml"
    flags = ["--config", str(config)] if config.exists() else []
    text = "\n---\n".join(json.dumps({"id": x, "language": language, "rule": y})
                          for x, y in rules.items())
    found = files.run(supplies.peer("ast-grep", "ast-grep"), "scan", *flags, "--inline-rules", text,
                      "--json=stream", *paths)
    for each in map(json.loads, found.split("\n")[:-1]):
        start, end = ((each["range"][x]["line"], each["range"][x]["column"])
                      for x in ("start", "end"))
        yield each["ruleId"], files.match(each["file"], start, end)


def peer_matches(files: Files, language: str, rule: Rule) -> set[Match]:
    text = re.sub(r"\$\{(\w+)\}", lambda x: f"${x[1].upper()}", rule.pattern)
    pattern: object = text
    if language in ("c", "cpp", "go") and re.fullmatch(r"[\w.]+\(.*\)", text):
        # By itself, a call reads as a declaration or a conversion in these.
        context = "func f() { _ = %s }" if language == "go" else "int x = %s;"
        pattern = {"context": context % text, "selector": "call_expression"}
    return {x for _, x in _search(files, language, files.paths, {"match": {"pattern": pattern}})}


# The nodes of ast-grep's trees in which it can find no expression.
MACRO_KINDS = {"c": ["preproc_arg"], "cpp": ["preproc_arg"], "rust": ["token_tree"]}
COMMENT_KINDS = {"java": ["line_comment", "block_comment"], "python": ["comment", "string"],
                 "rust": ["line_comment", "block_comment"]}


class Reasons:
    """Explains a match that only one of the two has. None if it cannot."""

    def __init__(self, files: Files, language: str, rule: Rule, differing: set[Match]) -> None:
        self.files = files
        self.rule = rule
        self.macros = MACRO_KINDS.get(language, [])
        self.comments = COMMENT_KINDS.get(language, ["comment"])
        kinds = ["ERROR", *self.macros, *self.comments]
        self.nodes: dict[str, list[tuple[str, Match]]] = {}
        for kind, node in _search(files, language, sorted({x.path for x in differing}),
                                  {x: {"kind": x} for x in kinds}):
            self.nodes.setdefault(node.path, []).append((kind, node))

    def _is_in(self, match: Match, kinds: list[str]) -> bool:
        start = Match(match.path, match.start, match.start + 1)
        return any(x in kinds and y.holds(start) for x, y in self.nodes.get(match.path, []))

    def _is_in_define(self, match: Match) -> bool:
        before = self.files.text(match.path)[:match.start].replace("\\\n", "")
        return bool(re.match(r"\s*#\s*define\b", before.rpartition("\n")[2]))

    def _statement_has_error(self, match: Match) -> bool:
        text = self.files.text(match.path)
        start = max(text.rfind(x, 0, match.start) for x in ";{}")
        end = text.find(";", match.end)
        return any(kind == "ERROR" and node.start <= end and start < node.end
                   for kind, node in self.nodes.get(match.path, []))

    def only_ours(self, match: Match) -> str | None:
        if self._is_in(match, self.comments):
            return "only ours: in a sample of a comment or docstring"
        if self._is_in(match, self.macros) or self._is_in_define(match):
            return "only ours: in a macro, which ast-grep does not parse"
        if self._statement_has_error(match):
            return "only ours: ast-grep's tree has an error in the statement"
        return None

    def only_theirs(self, match: Match) -> str | None:
        code = self.files.text(match.path)[match.start:match.end]
        if match.path.endswith(".py"):
            node = ast.parse(f"({code})", mode="eval").body
            if isinstance(node, ast.Compare) and len(node.ops) > 1:
                return "only ast-grep's: a longer chain of comparisons"
        text = re.sub(r"(?s)/\*.*?\*/|\s", "", code)
        pieces = re.split(r"\$\{\w+\}", self.rule.pattern.replace(" ", ""))
        if not re.fullmatch(".+".join(map(re.escape, pieces)), text):
            return "only ast-grep's: the code has tokens that the pattern lacks"
        return None
