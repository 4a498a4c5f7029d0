"""Measures how far `rewright learn` carries a migration from the first third of its files.

usage: carry_over.py REWRIGHT LINUX TENSORFLOW PYTHON_LIB [NAME...]
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Migration:
    name: str
    tree: str
    glob: str
    sed: str


FOLDERS = {
    "usb": (0, "drivers/usb/host"),
    "net": (0, "net/ipv4"),
    "guide": (0, "Documentation/admin-guide"),
    "ops": (1, "tensorflow/python/ops"),
    "training": (1, "tensorflow/python/training"),
    "graph": (1, "tensorflow/python/framework"),
    "asyncio": (2, "asyncio"),
    "stdlib": (2, "distutils"),
}
ARGUMENT = r"([^(),\"']+)"

MIGRATIONS = [
    Migration("rename", "usb", "*.[ch]", r"s/\bspin_lock_irqsave\b/lock_saving_irqs/g"),
    Migration("prefix", "net", "*.[ch]", r"s/\bskb_/packet_/g"),
    Migration("styles", "graph", "*.py", "s/NodeDef/NodeSpec/g; s/node_def/node_spec/g"),
    Migration("links", "ops", "*.py", r"s/@\{([A-Za-z0-9_.]+)\}/`\1`/g"),
    Migration("url", "ops", "*.py", "s,http://www.apache.org/licenses,https://apache.org/legal,"),
    Migration("https", "guide", "*.rst", "s,http://,https://,g"),
    Migration("swap", "ops", "*.py", rf"s/\.cast\({ARGUMENT}, {ARGUMENT}\)/.cast(\2, \1)/"),
    Migration("drop-import", "ops", "*.py", "/^from __future__ import /d"),
    Migration("super", "training", "*.py", r"s/super\(\w+, self\)/super()/"),
    Migration("object", "ops", "*.py", r"s/^(\s*class \w+)\(object\):/\1:/"),
    Migration("module", "ops", "*.py", r"s/\bmath_ops\.cast\b/casts.convert/g"),
    Migration("include", "usb", "*.c", r's,#include "([^"]*)",#include <usb/\1>,'),
    Migration("comments", "usb", "*.c", r"/^\s*(\/\*|\*)/s/\bcontroller\b/adapter/g"),
    Migration("shift", "usb", "*.[ch]", r"s/\(1 << ([0-9]+)\)/BIT(\1)/g"),
    Migration("year", "graph", "*.py", r"s/Copyright 20[0-9]{2} The/Copyright 2024 The/"),
    Migration("argument", "net", "*.c", r"s/\bkfree_skb\((\w+)\)/kfree_skb_reason(\1, UNKNOWN)/"),
    Migration("is-none", "asyncio", "*.py", r"s/\bif ([A-Za-z_.]+) is not None:/if is_set(\1):/"),
    Migration("null", "net", "*.c", r"s/\bif \(!(\w+)\)/if (\1 == NULL)/"),
    Migration("export", "net", "*.c", r"s/^EXPORT_SYMBOL\((\w+)\);/EXPORT_SYMBOL_NS(\1, IPV4);/"),
    Migration("role", "guide", "*.rst", r"s/``(CONFIG_\w+)``/:kconfig:`\1`/g"),
    Migration("page-links", "ops", "*.py", r"s/@\{\$([a-z_/]+)\$([^}$]+)\}/[\2](\1.md)/g"),
    Migration("field", "usb", "*.c", r"s/\b(\w+)->actual_length\b/urb_done(\1)/g"),
    Migration("drop-call", "usb", "*.c", r"/^MODULE_AUTHOR\(.*\);$/d"),
    Migration("join", "stdlib", "*.py",
              rf"s/os\.path\.join\({ARGUMENT}, {ARGUMENT}\)/Path(\1) \/ \2/"),
    Migration("raise", "ops", "*.py", r"s/\braise TypeError\(/raise errors.BadType(/"),
    Migration("header", "ops", "*.py", r"s/^(\s*)Args:$/\1Parameters:/"),
    Migration("affixes", "training", "*.py", r"s/\b_apply_(\w+)\(/_\1_step(/"),
    Migration("spacing", "usb", "*.c", r"s/\bsizeof\(/sizeof (/g"),
    Migration("two-at-once", "asyncio", "*.py",
              r"s/\b_loop\b/_event_loop/g; s/\bfutures\./tasks./g"),
    Migration("add-import", "ops", "*.py",
              r"s/^from __future__ import division$/&\nimport typing/"),
]


def lines_of(path: Path) -> Counter[bytes]:
    return Counter(path.read_bytes().split(b"\n"))


def measure(rewright: str, source: Path, migration: Migration, scratch: Path) -> str:
    goal, result = scratch / "goal", scratch / "result"
    for copy in goal, result:
        shutil.copytree(source, copy, ignore=shutil.ignore_patterns("__pycache__"))
    chosen = [path for path in goal.rglob(migration.glob) if path.is_file()]
    subprocess.run(["sed", "-E", "-i", migration.sed, *chosen], check=True)
    names = sorted(path.relative_to(goal) for path in goal.rglob("*") if path.is_file())
    changed = [name for name in names if (source / name).read_bytes() != (goal / name).read_bytes()]
    shown = changed[: (len(changed) + 2) // 3]
    diff = b"".join(
        subprocess.run(["diff", "-u", source / name, goal / name], stdout=subprocess.PIPE).stdout
        for name in shown
    )
    transform = scratch / "learned.json"
    transform.write_bytes(subprocess.check_output([rewright, "learn", "-q"], input=diff))
    subprocess.run([rewright, "test", "-q", transform], check=True)
    subprocess.run(
        [rewright, "apply", "-q", "-t", transform, "--root", result],
        env={**os.environ, "XDG_STATE_HOME": str(scratch)},
        stderr=subprocess.DEVNULL,
        check=True,
    )

    wanted = made = strays = 0
    for name in set(names) - set(shown):
        old, new, got = (lines_of(top / name) for top in (source, goal, result))
        expected, actual = (new - old, got - old) if new - old else (old - new, old - got)
        wanted += expected.total()
        made += (expected & actual).total()
        strays += ((old - got) - (old - new)).total()
    lines = transform.read_text().splitlines()
    rules = [line.strip() for line in lines if line.startswith('      "')]
    summary = " ".join(rule for rule in rules if not rule.startswith('"examples"'))
    return f"{made:5} of {wanted:5} {made / max(wanted, 1):5.0%} {strays:4} stray  {summary[:400]}"


def main() -> None:
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    rewright, tops, names = sys.argv[1], sys.argv[2:5], sys.argv[5:]
    for migration in MIGRATIONS:
        if names and migration.name not in names:
            continue
        top, folder = FOLDERS[migration.tree]
        with tempfile.TemporaryDirectory() as scratch:
            line = measure(rewright, Path(tops[top], folder), migration, Path(scratch))
        print(f"{migration.name:11} {line}", flush=True)


if __name__ == "__main__":
    main()
