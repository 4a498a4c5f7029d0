"""Reads Python with CPython, and notebooks with nbformat's schema too."""

import ast
import json
import re
import warnings

from nbformat.validator import iter_validate

from read_html import read_html
from read_markdown import github_slugger, render_with_md4c
from read_rst import read_rst
from reading import Reading

# A docstring counts as reStructuredText when it has an underline or a table's border.
RULED_LINE = re.compile(r"^\s*[-=+~][-=+~ ]{3,}$", re.M)


def compiled(source: str) -> ast.Module | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(source, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
            return ast.parse(source)
        except (SyntaxError, ValueError):
            return None


def read_python(text: str, reading: Reading) -> None:
    module = compiled(text)
    if module is None:
        reading.errors["it does not compile"] += 1
        return
    for node in ast.walk(module):
        if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
            docstring = ast.get_docstring(node) or ""
            if RULED_LINE.search(docstring):
                read_rst(docstring, reading)
    # They start at whichever page shows the docstring.
    reading.links.clear()


def without_magics(source: str) -> str:
    """What follows `%time` is Python. Other lines for IPython or the shell are not."""
    timed = re.sub(r"(?m)^([ \t]*)%time +", r"\1", source)
    return re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", timed)


def read_notebook(text: str, reading: Reading) -> None:
    try:
        notebook = json.loads(text)
    except json.JSONDecodeError:
        reading.errors["it is not JSON"] += 1
        return
    if any(True for _ in iter_validate(notebook)):  # type: ignore[no-untyped-call]
        reading.errors["it does not fit nbformat's schema"] += 1
        return
    pages = []
    for number, cell in enumerate(notebook["cells"], 1):
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            pages.append(render_with_md4c(source))
        elif cell["cell_type"] == "code" and not source.startswith("%%"):
            if compiled(without_magics(source)) is None:
                reading.errors[f"cell {number} does not compile"] += 1
    # Jupyter's anchor is the heading with hyphens for spaces. Other viewers follow GitHub.
    on_github = github_slugger()
    read_html("".join(pages), reading, lambda x: [x.replace(" ", "-"), *on_github(x)])
