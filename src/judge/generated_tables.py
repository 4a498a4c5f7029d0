"""Lays out tables as a careful author would, in display columns."""

import unicodedata

Rows = list[list[str]]


def width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(x) in "WF" else 1 for x in text)


def _padded(rows: Rows, slack: int) -> tuple[Rows, list[int]]:
    widths = [max(map(width, column)) + slack for column in zip(*rows)]
    return [[x + " " * (n - width(x)) for x, n in zip(row, widths)] for row in rows], widths


def pipe_table(rows: Rows, slack: int) -> str:
    cells, widths = _padded(rows, slack)
    cells.insert(1, ["-" * n for n in widths])
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def loose_pipe_table(rows: Rows, slack: int) -> str:
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join(f"{' ' * slack}|{' ' * slack}".join(row) for row in lines)


def simple_table(rows: Rows, slack: int) -> str:
    cells, widths = _padded(rows, slack)
    border = ["=" * n for n in widths]
    return "\n".join("  ".join(x).rstrip() for x in [border, cells[0], border, *cells[1:], border])


def grid_table(rows: Rows, slack: int) -> str:
    """Its last row is one cell that spans every column."""
    cells, widths = _padded(rows, slack)
    plain, double = (f"+{'+'.join(x * (n + 2) for n in widths)}+" for x in "-=")
    lines = [plain]
    for number, row in enumerate(cells):
        lines.append(f"| {(' | ' if row is not cells[-1] else '   ').join(row)} |")
        lines.append(plain if number else double)
    return "\n".join(lines)
