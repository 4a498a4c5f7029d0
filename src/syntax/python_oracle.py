"""Prints the comments, strings and docstrings that CPython sees in the files named.

Each file gives one line: its path, then a tab and `kind begin end` for each, in bytes. The kinds
are `comment`, `format` (an f-string), `docstring`, `bare` (any other string that is a whole
statement) and `string`. A file that is not plain UTF-8 Python gives none.
"""

import ast
import io
import itertools
import sys
import tokenize
import warnings
from pathlib import Path


def statement_kinds(tree: ast.AST, starts: list[int]) -> list[tuple[int, int, str]]:
    owners = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
    nodes = list(ast.walk(tree))
    firsts = {id(node.body[0]) for node in nodes if isinstance(node, owners) and node.body}
    found = []
    for node in nodes:
        if not isinstance(node, ast.Expr) or not isinstance(node.value, ast.Constant):
            continue
        if isinstance(node.value.value, str) and node.end_lineno and node.end_col_offset:
            in_parentheses = node.col_offset != node.value.col_offset or (
                node.lineno != node.value.lineno)
            kind = "docstring" if id(node) in firsts and not in_parentheses else "bare"
            found.append((starts[node.lineno - 1] + node.col_offset,
                          starts[node.end_lineno - 1] + node.end_col_offset, kind))
    return found


def regions(text: str) -> list[str]:
    lines = text.split("\n")
    starts = [0, *itertools.accumulate(len(line.encode()) + 1 for line in lines)]
    statements = statement_kinds(ast.parse(text), starts)

    def offset(place: tuple[int, int]) -> int:
        return starts[place[0] - 1] + len(lines[place[0] - 1][:place[1]].encode())

    found = []
    open_formats: list[int] = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        name = tokenize.tok_name[token.type]
        if name in ("FSTRING_START", "TSTRING_START"):
            open_formats.append(offset(token.start))
        elif name in ("FSTRING_END", "TSTRING_END"):
            begin = open_formats.pop()
            if not open_formats:
                found.append(f"format {begin} {offset(token.end)}")
        elif name in ("COMMENT", "STRING") and not open_formats:
            begin = offset(token.start)
            kind = next((kind for low, high, kind in statements if low <= begin < high), "string")
            if token.string.lower().lstrip("r").startswith("f"):
                kind = "format"
            found.append(f"{'comment' if name == 'COMMENT' else kind} {begin} {offset(token.end)}")
    return found


def main() -> None:
    warnings.simplefilter("ignore")
    for path in sys.stdin.read().splitlines():
        try:
            text = Path(path).read_bytes().decode()
            if "\r" not in text:
                print("\t".join([path, *regions(text)]))
        except (SyntaxError, ValueError):
            continue


if __name__ == "__main__":
    main()
