"""The benchmarks of moves and renames in each language's code."""

import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import supplies
from races import Race, patched_files, require
from timing import Command

# For one folder of many: its file of the common name, and the file that uses it.
NAMESAKES = {
    "py": {"utils.py": "def f():\n    pass\n", "main.py": "import utils\n"},
    "h": {"util.h": "int f(void);\n", "src/main.c": '#include "util.h"\n#include <@/util.h>\n'},
}
FOREMAN = "ansible_collections/theforeman/foreman/plugins/module_utils"


def go_sources() -> Path:
    return supplies.go_root() / "src"


class CodeRaces:
    def __init__(self, binary: Path, scratch: Path) -> None:
        self.binary = str(binary)
        self.scratch = scratch
        self.rg = supplies.ripgrep()

    def all(self) -> dict[str, Callable[[], Race]]:
        move, rename = self.move, self.rename
        return {
            "move-c": partial(move, supplies.linux, "include/linux/kfifo.h",
                              "include/linux/queue/kfifo.h", "kfifo.h",
                              r"^#\s*include <linux/kfifo\.h>"),
            "move-go": partial(move, go_sources, "text/tabwriter", "text/columns", "tabwriter",
                               r'^(import |\t)"text/tabwriter"$'),
            "move-java": partial(move, supplies.jdk, "java.base/java/util/StringJoiner.java",
                                 "java.base/java/text/StringJoiner.java", "StringJoiner",
                                 r"^import java\.util\.StringJoiner;"),
            "move-js": partial(move, supplies.monaco, "vs/base/common/lazy.js",
                               "vs/base/values/lazy.js", "lazy", r"^import .*/lazy\.js'"),
            "move-js-large": partial(move, supplies.fluent_ui, "lib/utilities/decorators",
                                     "lib/utilities/wrappers", "decorators",
                                     r"^import \{ withViewport \} from '.*/decorators/"),
            "move-python-large": partial(move, supplies.ansible, f"{FOREMAN}/foreman_helper.py",
                                         f"{FOREMAN}/client.py", "foreman_helper",
                                         r"^from ansible_collections.*\.foreman_helper import"),
            "move-python": partial(move, supplies.tensorflow,
                                   "tensorflow/python/util/tf_decorator.py",
                                   "tensorflow/python/util/decorators.py", "tf_decorator",
                                   r"^from tensorflow\.python\.util import tf_decorator$"),
            "move-rust": partial(move, supplies.rustc, "library/core/src/hint.rs",
                                 "library/core/src/advice.rs", "hint", r"^use core::hint\b"),
            "symbol-go": partial(rename, go_sources, "go", "strings.", "TrimSuffix", "strings."),
            "symbol-java": partial(rename, supplies.jdk, "java", "java.util.Objects.", "hash",
                                   "Objects."),
            "symbol-js": partial(rename, supplies.monaco, "javascript",
                                 "vs/base/common/arrays.js#", "coalesce", ""),
            "10x-utils.py": partial(self.tenfold, "py"),
            "10x-util.h": partial(self.tenfold, "h"),
        }

    def move(self, source: Callable[[], Path], old: str, new: str, name: str,
             statement: str) -> Race:
        tree = source()
        ours = Command([self.binary, "diff", "--move", old, "--to", new], tree)
        importers = set(Command([self.rg, "-l", f"-g!/{old}", statement], tree).output().split())
        require(set() < importers <= patched_files(ours.output()), "the diff has every importer")
        return Race(ours, Command([self.rg, "--hidden", "-l", "-F", name], tree), 2.0)

    def rename(self, source: Callable[[], Path], language: str, home: str, name: str,
               qualifier: str) -> Race:
        tree = source()
        ours = Command([self.binary, "diff", "--language", language, "--symbol", home + name,
                        "--to", f"{home}{name}2"], tree)
        # By itself, a call reads as a conversion in Go.
        start = "var _ = " if language == "go" else ""
        peer = Command([supplies.peer("ast-grep", "ast-grep"), "run", "-l", language,
                        "-p", f"{start}{qualifier}{name}($$$A)", "-r", f"{qualifier}{name}2($$$A)",
                        *["--selector", "call_expression"] * bool(start)], tree)
        calls = Command([*peer.words, "--json=stream"], tree).output().splitlines()
        callers = {json.loads(x)["file"].encode() for x in calls}
        require(len(callers & patched_files(ours.output())) > 0.9 * len(callers),
                "the diff has over 90% of the files that ast-grep would change")
        return Race(ours, peer, 1 / 10, rounds=5)

    def tenfold(self, ending: str) -> Race:
        commands = []
        for count in (5_000, 500):
            tree = self.scratch / f"namesakes-{ending}-{count}"
            for folder in (tree / f"part{x}" for x in range(count)):
                for path, text in NAMESAKES[ending].items():
                    (folder / path).parent.mkdir(parents=True, exist_ok=True)
                    (folder / path).write_text(text.replace("@", folder.name))
            old, user = (f"part7/{x}" for x in NAMESAKES[ending])
            commands.append(Command([self.binary, "diff", "--move", old,
                                     "--to", re.sub("utils?", "aid", old)], tree))
            require(patched_files(commands[-1].output()) == {user.encode()},
                    "only the file beside it changes")
        return Race(commands[0], commands[1], 11.0, rounds=7)
