"""Makes a small valid tree from a seed, with the same few words in every place of every format."""

import json
import posixpath
import random
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any

from generated_tables import Rows, grid_table, loose_pipe_table, pipe_table, simple_table, width

NOUNS = ["orchard", "basket", "ledger", "harvest", "ladder", "cider"]
URL = "https://example.org/guide"
CODE = ["shop.total(prices)", "shop.total(prices=1)", "shop.total", "total(1, rate=2)"]

PLAIN = ["README.md", "notes/ledger.md", "notes/deep/widgets.mdx", "notes/page.html"]
MKDOCS = ["site/docs/index.md", "site/docs/part/basket.md"]
MYST = ["manual/myst.md"]
RST = ["manual/index.rst", "manual/part/harvest.rst"]
NOTEBOOKS = ["notes/first.ipynb", "notes/deep/second.ipynb", "third.ipynb"]


def relative(target: str, page: str) -> str:
    return posixpath.relpath(target, posixpath.dirname(page) or ".")


class TreeMaker:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        # Chosen first, so that a page can link to the headings of one that is not written yet.
        self.headings = {page: [" ".join(x).capitalize() for x in self.random.sample(
            [(a, b) for a in NOUNS for b in NOUNS if a != b], 3)]
            for page in PLAIN + MKDOCS + MYST + RST + NOTEBOOKS}

    def noun(self) -> str:
        return self.random.choice(NOUNS)

    def phrase(self, tick: str, link: Callable[[], str] | None = None) -> str:
        forms = [self.noun(), f"the {self.noun()}", f"*{self.noun()}*", f"林檎 {self.noun()}", URL,
                 f"{tick}{self.noun()}{tick}", f"{tick}{self.random.choice(CODE)}{tick}"]
        return self.random.choice(forms + [link()] * 3 if link else forms)

    def sentence(self, phrase: Callable[[], str]) -> str:
        return f"See {phrase()} and {phrase()},\nthen {phrase()} too."

    def table(self, phrase: Callable[[], str], *layouts: Callable[[Rows, int], str]) -> str:
        rows = [[phrase() for _ in range(3)] for _ in range(self.random.randint(3, 4))]
        return self.random.choice(layouts)(rows, self.random.choice([0, 0, 1, 6]))

    def code(self) -> str:
        """No call is in the f-string, since what may be written there depends on the version."""
        return (f"import shop\nfrom shop import total\n# The {self.noun()} is at {URL}.\n"
                f"{self.noun()} = shop.total(prices=[1,\n    2])\n"
                f"print(\"{self.noun()}\\n\", '{self.noun()} {URL}', f\"{{shop.total}}\")")

    def address(self, page: str, targets: list[str]) -> str:
        target = self.random.choice(targets)
        anchor = self.random.choice(self.headings[target]).replace(" ", "-")
        anchor = anchor if target in NOTEBOOKS else anchor.lower()
        if target == page:
            return f"#{anchor}"
        return relative(target, page) + self.random.choice(["", f"#{anchor}", f"#{anchor}"])

    def markdown(self, page: str, targets: list[str], *fences: str) -> str:
        """Each of `fences` holds a `{}`, for the text that it encloses."""
        def phrase() -> str:
            return self.phrase("`", lambda: f"[{self.noun()}]({self.address(page, targets)})")

        first, second, third = self.headings[page]
        label = self.noun()
        blocks = [f"# {first}", self.sentence(phrase), f"{second}\n{'-' * len(second)}",
                  self.table(phrase, pipe_table), f"## {third}", f"- {phrase()}\n- [{label}]",
                  f"[{label}]: {self.address(page, targets)}", f"```python\n{self.code()}\n```",
                  f"### Using `{self.random.choice(CODE)}`", f"> {phrase()}",
                  self.table(phrase, pipe_table, loose_pipe_table)]
        if page not in NOTEBOOKS:
            again = third.lower().replace(" ", "-") + ("_1" if page in MKDOCS else "-1")
            blocks += [f"## {third}", f"The [second]({'#' + again}) of that name."]
        return "\n\n".join(blocks + [x.replace("{}", phrase()) for x in fences]) + "\n"

    def title(self, text: str, mark: str, has_overline: bool = False) -> str:
        line = mark * (width(text) + self.random.choice([0, 0, 4]))
        return "\n".join([line] * has_overline + [text, line])

    def rst(self, page: str) -> str:
        first, second, third = self.headings[page]
        other = self.random.choice([x for x in RST if x != page])
        name = self.noun()

        def link() -> str:
            return self.random.choice([
                f"`{self.random.choice([first, second, third])}`_", f"{name}_", f"`Site <{URL}>`__",
                f":doc:`{posixpath.splitext(relative(other, page))[0]}`",
                f":ref:`{self.noun()} <label-{RST.index(other)}-ladder>`",
                f":download:`{relative('shop.py', page)}`"])

        def phrase() -> str:
            return self.phrase("``", link)

        return "\n\n".join([
            f".. _label-{RST.index(page)}-ladder:", self.title(first, "=", True),
            self.sentence(phrase), self.title(second, "-"), self.table(phrase, simple_table),
            self.title(third, "-"), self.table(phrase, grid_table), f".. _{name}: {URL}/more",
            self.title(f"Using ``{self.random.choice(CODE)}``", "~"), ".. note::",
            textwrap.indent(self.table(phrase, simple_table, grid_table), "   "),
            ".. code-block:: python", textwrap.indent(self.code(), "   "),
        ]) + "\n"

    def html(self, page: str) -> str:
        sections = "".join(
            f'<h2 id="{x.lower().replace(" ", "-")}">{x}</h2>\n<table><tr><td>{self.noun()}</td>'
            f'<td><a title="{self.noun()}" href="{self.address(page, PLAIN)}">{self.noun()}</a>'
            f"</td><td><a href='{URL}'><code>{self.random.choice(CODE)}</code></a></td></tr>"
            "</table>\n" for x in self.headings[page])
        return f"<!doctype html>\n<title>{self.noun()}</title>\n{sections}"

    def module(self) -> str:
        docstring = "\n\n".join([
            f"Adds up the {self.noun()}.", self.title(f"The {self.noun()}", "-"),
            self.table(lambda: self.phrase("``"), simple_table, grid_table),
            self.title("Using ``prices``", "-"), ":param rate: its share",
            ">>> total([1], rate=2)"])
        return (f'def total(prices, rate=1):\n    """{textwrap.indent(docstring, "    ").lstrip()}'
                f'\n    """\n    {self.noun()} = "{self.noun()}"  # {self.noun()}\n'
                "    return sum(prices) * rate\n")

    def notebook(self, page: str) -> str:
        def lines(text: str) -> str | list[str]:
            return text if self.random.random() < 0.25 else text.splitlines(keepends=True)

        def code_cell(text: str) -> dict[str, Any]:
            data = {"text/plain": lines(f"'{self.noun()}'\n{URL}"), "image/png": "AAbasketAA=="}
            output = {"output_type": "display_data", "metadata": {}, "data": data}
            return {"cell_type": "code", "execution_count": 1, "outputs": [output],
                    "source": lines(text)}

        text = self.markdown(page, [page, *PLAIN])
        cells = [{"cell_type": "markdown", "source": lines(text)}, code_cell(self.code()),
                 code_cell(f"%time {self.noun()}\n!ls {self.noun()}\n{self.noun()} = total(4)")]
        notebook = {"nbformat": 4, "nbformat_minor": 5,
                    "metadata": {"language_info": {"name": "python"}, "title": self.noun()},
                    "cells": [{**x, "id": f"{self.noun()}-{n}", "metadata": {}}
                              for n, x in enumerate(cells)]}
        written = json.dumps(notebook, indent=self.random.choice([None, 1, 2, "\t"]),
                             ensure_ascii=self.random.random() < 0.5,
                             sort_keys=self.random.random() < 0.5)
        return written.replace("/", "\\/") if self.random.random() < 0.25 else written + "\n"

    def files(self) -> dict[str, str]:
        readme, note, mdx, html = PLAIN
        return {
            readme: self.markdown(readme, PLAIN + NOTEBOOKS),
            note: "---\ntitle: Notes\n---\n" + self.markdown(note, PLAIN, "1. Then:\n\n   {}"),
            mdx: "import Tabs from '@theme/Tabs';\n\n"
                 + self.markdown(mdx, PLAIN, "<Tabs>\n\n    {}\n\n</Tabs>"),
            html: self.html(html),
            "site/mkdocs.yml": "site_name: Site\nmarkdown_extensions: [admonition, def_list]\n",
            **{x: self.markdown(x, MKDOCS, "!!! note\n\n    {}", "Term\n:   {}") for x in MKDOCS},
            "manual/conf.py": 'extensions = ["myst_parser"]\nmyst_heading_anchors = 3\n'
                              'myst_enable_extensions = ["colon_fence"]\n',
            **{x: self.markdown(x, MYST, "```{note}\n{}\n```", ":::{tip}\n{}\n:::",
                                "See {doc}`part/harvest`.", "```{toctree}\npart/harvest\n```")
               for x in MYST},
            RST[0]: self.rst(RST[0]) + "\n.. toctree::\n\n   myst\n   Part <part/harvest>\n",
            RST[1]: self.rst(RST[1]),
            "shop.py": self.module(),
            "main.py": self.code() + "\n",
            **{x: self.notebook(x) for x in NOTEBOOKS},
        }


def write_tree(root: Path, seed: int) -> None:
    maker = TreeMaker(seed)
    for path, text in maker.files().items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, "utf-8", newline=maker.random.choice(["\n"] * 4 + ["\r\n"]))
