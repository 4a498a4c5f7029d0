"""A tree's files at one moment, what the readers see in them, and where their links lead."""

import functools
import os
import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from read_html import read_html
from read_markdown import read_gfm, read_mdx, read_mkdocs, read_myst
from read_python import read_notebook, read_python
from read_rst import read_rst
from reading import Link, Reading

Reader = Callable[[str, Reading], None]
# A path, and the number of an element in that file, or 0 for all of it.
Place = tuple[str, int]

READERS: dict[str, Reader] = {
    ".md": read_gfm, ".mdx": read_mdx, ".rst": read_rst, ".html": read_html,
    ".py": read_python, ".ipynb": read_notebook,
}


@functools.lru_cache(maxsize=20_000)
def _read(reader: Reader, content: bytes) -> Reading:
    reading = Reading()
    reader(content.decode("utf-8-sig", "replace").replace("\r\n", "\n"), reading)
    return reading


def paths_in(root: Path) -> list[str]:
    paths = []
    for folder, folders, names in os.walk(root):
        folders[:] = [x for x in folders if x != ".git"]
        start = os.path.join(folder, "")[len(os.path.join(root, "")):]
        paths += [start + x for x in names if not os.path.islink(f"{folder}/{x}")]
    return sorted(paths)


def has_reader(path: str) -> bool:
    return posixpath.splitext(path)[1] in READERS


class Snapshot:
    def __init__(self, root: Path, paths: list[str] | None = None) -> None:
        self.files = {x: (root / x).read_bytes() for x in paths or paths_in(root)}
        # Python is read only on demand, since it holds no links.
        self.pages = [x for x in self.files if has_reader(x) and not x.endswith(".py")]
        self._readings: dict[str, Reading] = {}

    def reading(self, path: str) -> Reading:
        if path not in self._readings:
            self._readings[path] = _read(self._reader_for(path), self.files[path])
        return self._readings[path]

    def _folder_with(self, name: str, path: str) -> str | None:
        """The nearest folder above the path that holds a file of that name."""
        while path:
            path = posixpath.dirname(path)
            if posixpath.join(path, name) in self.files:
                return path
        return None

    def _reader_for(self, path: str) -> Reader:
        if path.endswith(".md") and self._folder_with("conf.py", path) is not None:
            return read_myst
        if path.endswith(".md") and (site := self._folder_with("mkdocs.yml", path)) is not None:
            settings = self.files[posixpath.join(site, "mkdocs.yml")].decode(errors="replace")
            named = re.search(r"(?m)^docs_dir: *(['\"]?)(.*?)\1\s*$", settings)
            if path.startswith(posixpath.join(site, named[2] if named else "docs", "")):
                return read_mkdocs
        return READERS.get(posixpath.splitext(path)[1], lambda text, reading: None)

    @functools.cached_property
    def _labels(self) -> dict[str, Place]:
        return {name: (path, 0) for path in self.pages for name in self.reading(path).labels}

    def destination(self, path: str, link: Link) -> Place | None:
        """None for a link that is broken, or leads out of the tree."""
        if link.kind == "label":
            return self._labels.get(link.target.lower())
        if re.match(r"[\w+.-]+:|//", link.target):
            return None
        name, _, fragment = link.target.partition("#")
        name = unquote(name.partition("?")[0])
        start = posixpath.dirname(path)
        if name.startswith("/"):
            start = self._folder_with("conf.py", path) or ""
        name = posixpath.normpath(posixpath.join(start, name.lstrip("/"))) if name else path
        spellings = [name, re.sub(r"\.html$", ".md", name)]
        if link.kind == "doc":
            spellings = [name + x for x in (".rst", ".md", ".ipynb", "")]
        found = next((x for x in spellings if x in self.files), None)
        if found is None:
            return None
        if not fragment:
            return found, 0
        element = self.reading(found).anchors.get(unquote(fragment))
        return None if element is None else (found, element)

    @functools.cached_property
    def destinations(self) -> dict[str, list[Place | None]]:
        return {x: [self.destination(x, link) for link in self.reading(x).links]
                for x in self.pages}
