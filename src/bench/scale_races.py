"""The benchmarks of many rules in one transform, and of one large file."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import supplies
from races import Race, Races, changed_lines, presume, require
from timing import Command

MEGABYTE = 1 << 20
CODESPELL = Path("/usr/lib/python3/dist-packages/codespell_lib/data/dictionary.txt")

# A Python file's start, the part that repeats, and its end.
TABLE = ("from lib import old\n# We recieve these.\nT = [\n", '    (1234, 56, "a7", 0.5),\n',
         "]\nx = old(size=2)\n")
CODE = ("from lib import old\n# We recieve these.\n",
        'def f(a, b):\n    # Add them up.\n    return g(a, "b") + b * 2\n\n', "x = old(size=2)\n")


def spread(pairs: dict[str, str], count: int) -> dict[str, str]:
    return {x: pairs[x] for x in sorted(pairs)[::len(pairs) // count][:count]}


class ScaleRaces(Races):
    def all(self) -> dict[str, Callable[[], Race]]:
        large = self.tenfold_file
        pattern = {"pattern": "old(size=${n})", "to": "fresh(${n})"}
        return {
            "many-moves": self.many_moves, "many-symbols": self.many_symbols,
            "many-words": self.many_words,
            "10x-table": partial(large, TABLE, {"symbol": "lib.old", "to": "lib.fresh"}),
            "10x-keyword": partial(large, TABLE,
                                   {"parameter": "size", "of": "lib.old", "to": "fresh"}),
            "10x-pattern": partial(large, CODE, pattern),
            "10x-spelling": partial(large, TABLE, {"spelling": "recieve", "to": "fresh"}),
        }

    def against_pairs(self, key: str, pairs: dict[str, str], tree: Path, rounds: int) -> Race:
        ours = self.diff_with(f"{key}-rules", [{key: x, "to": y} for x, y in pairs.items()])
        peer = self.diff_with(f"{key}-pairs", [{key: pairs}])
        ours, peer = replace(ours, cwd=tree), replace(peer, cwd=tree)
        lines, wanted = (set(changed_lines(x.output(), b"+").splitlines()) for x in (ours, peer))
        # A misspelling's doubts depend on the other words of its rule.
        require(lines == wanted or (key == "spelling" and len(lines & wanted) > 0.9 * len(wanted)),
                "rules and pairs write the same lines")
        return Race(ours, peer, 1.5, rounds)

    def many_moves(self) -> Race:
        pages = (supplies.linux() / "Documentation/admin-guide").glob("*-*.rst")
        pairs = {f"Documentation/admin-guide/{x.name}": f"Documentation/guides/{x.name}"
                 for x in pages}
        return self.against_pairs("move", spread(pairs, 10), supplies.linux(), 5)

    def many_symbols(self) -> Race:
        tree = supplies.tensorflow()
        names = [".".join([*x.relative_to(tree).with_suffix("").parts, y])
                 for x in (tree / "tensorflow/python").rglob("*.py")
                 if not x.name.startswith(("__init__", "gen_", "pywrap"))
                 for y in re.findall(r"^def ([a-z]\w+_\w+)\(", x.read_text(), re.M)]
        return self.against_pairs("symbol", spread({x: f"{x}_v9" for x in names}, 300), tree, 1)

    def many_words(self) -> Race:
        pairs = dict(re.findall(r"^([a-z]+)->([a-z]+)$", CODESPELL.read_text(), re.M))
        return self.against_pairs("spelling", spread(pairs, 2000), supplies.linux(), 3)

    def tenfold_file(self, shape: tuple[str, str, str], rule: dict[str, str]) -> Race:
        start, middle, end = shape
        commands: list[Command] = []
        for megabytes in (50, 5):
            tree = self.scratch / f"file-{megabytes}"
            tree.mkdir(exist_ok=True)
            (tree / "lib.py").write_text("def old(size):\n    return size\n")
            (tree / "large.py").write_text(
                start + middle * (megabytes * MEGABYTE // len(middle)) + end)
            commands.append(replace(self.diff_with("large", [dict(rule)]), cwd=tree))
            require(b"fresh" in commands[-1].output().partition(b"a/lib.py")[0],
                    "the large file is edited")
        presume(commands[1].peak_megabytes() <= 100 + 6 * 5, "the smaller file keeps to its limit")
        return Race(commands[0], commands[1], 11.0, rounds=3, most_megabytes=100 + 6 * 50)
