"""Makes rules of every kind from the words, URLs, paths and functions that a tree has."""

import ast
import posixpath
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from read_python import compiled
from snapshot import Snapshot, has_reader, paths_in

Rule = dict[str, object]

SAMPLE_SIZE = 200
# A word in more of the sample's files would make each run rewrite most of the tree.
MOST_FILES = 20

# Longer, shorter, two columns a character, and a keyword.
NAMES = ["considerably_longer_name", "zq", "果樹園", "class"]
# `\d` is no escape in Python and a wrong one in JSON. `\x` is a wrong one in both.
TEXTS = [*NAMES, "two words", 'a "quoted" one', "o'clock", r"back\dash", r"back\xslash"]
WORDS = ["considerablylonger", "zq", "果樹園", "class", "two words", "o'clock"]
SEGMENTS = ["considerably/longer/path", "z", "果樹園", "o'clock", "a(b"]
FILE_NAMES = ["considerably-longer-name", "zq", "果樹園", "class", "o'clock", "two words"]
CALLS = ["considerably_longer_name(${a})", "zq(${a})", "果樹園(${a})", "class(${a})",
         'zq("a", ${a})', r"zq('\d', ${a})", "zq(\n${a})"]


class RulePicker:
    def __init__(self, root: Path, seed: int) -> None:
        self.random = random.Random(seed)
        readable = [x for x in paths_in(root) if has_reader(x)]
        self.sample = Snapshot(root, self.random.sample(readable, min(SAMPLE_SIZE, len(readable))))
        self.texts = {x: y.decode(errors="replace") for x, y in self.sample.files.items()}

    def rare(self, found: list[str]) -> list[str]:
        files = Counter(x for text in self.texts.values()
                        for x in set(re.findall(r"[a-z]+", text.lower())))
        return [x for x in found if files[x.lower()] <= MOST_FILES]

    def in_texts(self, regex: str) -> list[str]:
        return [x for text in self.texts.values() for x in re.findall(regex, text, re.A)]

    def words(self) -> list[str]:
        """Those of headings and tables, or any in a tree that has none."""
        word = r"\b[A-Za-z][a-z]{4,}\b"
        fragile = (x for path in self.texts for x in set(self.sample.reading(path).fragile_text))
        return self.rare(re.findall(word, " ".join(sorted(fragile))) or self.in_texts(word))

    def paths(self) -> list[str]:
        """Files and folders. One that marks a site or a package stays."""
        files = [x for x in self.texts if not x.endswith(("conf.py", "index.rst", "__init__.py"))]
        return files + sorted({posixpath.dirname(x) for x in files if x.count("/") > 1})

    def functions(self) -> Iterator[tuple[str, list[str]]]:
        """The dotted name and the parameters of each function at the top of a module."""
        for path, text in self.texts.items():
            is_module = re.fullmatch(r"[\w/]+\.py", path) and not path.endswith("__init__.py")
            module = compiled(text) if is_module else None
            for node in module.body if module else []:
                if isinstance(node, ast.FunctionDef):
                    name = f"{path.removesuffix('.py').replace('/', '.')}.{node.name}"
                    yield name, [x.arg for x in node.args.args]

    def each(self, found: list[str], replacements: list[str]) -> list[tuple[str, str]]:
        return [(self.random.choice(found), x) for x in replacements] if found else []

    def rules(self) -> Iterator[Rule]:
        """One rule for each kind and replacement, of the kinds that the tree gives a chance."""
        words = self.words()
        for old, new in self.each(words, TEXTS):
            yield {"text": old, "to": new}
        for old, new in self.each(words, TEXTS):
            yield {"regex": rf"\b(?i:{old})(s?)\b", "to": new + "${1}"}
        for old, new in self.each(words, NAMES):
            yield {"identifier": old.lower(), "to": new}
        for old, new in self.each(words, WORDS):
            yield {"spelling": old.lower(), "to": new}
        for old, new in self.each(self.in_texts(r"https?://[a-z.]+/[\w-]+"), SEGMENTS):
            yield {"url": old, "to": f"{posixpath.dirname(old)}/{new}"}
        for old, new in self.each(self.rare(self.in_texts(r"(?<![\w\\])([a-z]\w{3,})\(")), CALLS):
            yield {"pattern": old + "(${a...})", "to": new}
        for old, new in self.each(self.paths(), FILE_NAMES):
            folder = posixpath.join(posixpath.dirname(old), self.random.choice(["", "deeper"]))
            yield {"move": old, "to": posixpath.join(folder, new + posixpath.splitext(old)[1])}
        functions = dict(self.functions())
        symbols = list(functions) or self.in_texts(r"(?<![\w.\\])[a-z]+(?:\.[a-z]\w+)+(?=\()")
        for old, new in self.each(symbols, NAMES):
            yield {"symbol": old, "to": f"{old.rpartition('.')[0]}.{new}"}
        for function, new in self.each([x for x in functions if functions[x]], NAMES):
            yield {"parameter": self.random.choice(functions[function]), "to": new, "of": function}
