"""Measures how far `rewright learn` carries real commits.

usage: carry_over.py REWRIGHT [--whole] [--show] < LIST

Each line of LIST is the path of a repository and a commit. `learn` sees the diff of the first third
of the commit's edited files, or with --whole the whole commit, and its transform is applied to the
parent's tree. --show prints the transforms and some missed and stray lines.
"""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Figures:
    wanted: int = 0  # Lines that the author wrote in the files that were not shown.
    made: int = 0
    strays: int = 0  # Lines of any file that the transform changes and the author left.
    others: int = 0  # Files that it changes and the commit does not.


def git(top: Path, *words: str) -> bytes:
    return subprocess.check_output(["git", "--literal-pathspecs", "-C", top, *words])


def edited(top: Path, *commits: str) -> list[str]:
    options = "-z", "--name-only", "--no-renames", "--ignore-submodules", "--diff-filter=M"
    names = git(top, "diff", *options, *commits)
    return [os.fsdecode(name) for name in names.split(b"\0") if name]


def lines_of(text: bytes) -> Counter[bytes]:
    return Counter(text.split(b"\n"))


def compare(top: Path, commit: str, shown: list[str], show: bool) -> Figures:
    figures = Figures()
    theirs = edited(top, "HEAD", commit)
    kept = set(os.fsdecode(git(top, "ls-tree", "-rz", "--name-only", commit)).split("\0"))
    for name in sorted({*theirs, *edited(top, "HEAD")} & kept):
        old, new = (lines_of(git(top, "show", f"{at}:{name}")) for at in ("HEAD", commit))
        got = lines_of((top / name).read_bytes()) if (top / name).exists() else old
        strays = (old - got) - (old - new)
        figures.strays += strays.total() if old - got else ((got - old) - (new - old)).total()
        figures.others += name not in theirs
        if name not in shown:
            expected, actual = (new - old, got - old) if new - old else (old - new, old - got)
            figures.wanted += expected.total()
            figures.made += (expected & actual).total()
            for line in list(expected - actual)[: 2 if show else 0]:
                print(f"  missed {name}: {line.decode(errors='replace').strip()[:120]}")
        for line in list(strays)[: 3 if show else 0]:
            print(f"  stray {name}: {line.decode(errors='replace').strip()[:120]}")
    return figures


def measure(rewright: str, repository: str, commit: str, scratch: Path) -> tuple[Figures, str]:
    whole, show = "--whole" in sys.argv, "--show" in sys.argv
    top, transform = scratch / "tree", scratch / "learned.json"
    git(scratch, "clone", "-q", "--shared", "--no-checkout", os.path.abspath(repository), "tree")
    git(top, "checkout", "-q", "--detach", f"{commit}^")
    names = edited(top, "HEAD", commit)
    shown = names if whole else names[: (len(names) + 2) // 3]
    diff = git(top, "diff", "HEAD", commit, "--", *([] if whole else shown))
    learned = subprocess.run(
        [rewright, "learn"], input=diff, cwd=top, capture_output=True, check=True
    )
    transform.write_bytes(learned.stdout)
    if show:
        print((learned.stdout + learned.stderr).decode())
    subprocess.run([rewright, "test", "-q", transform], check=True, capture_output=True)
    applied = subprocess.run(
        [rewright, "apply", "-q", "-t", transform],
        cwd=top,
        env={**os.environ, "XDG_STATE_HOME": str(scratch)},
        capture_output=True,
    )
    if applied.returncode > 1:
        print(applied.stderr.decode())
    return compare(top, commit, shown, show), learned.stderr.decode().splitlines()[-1]


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    results = []
    for repository, commit in (line.rsplit(maxsplit=1) for line in sys.stdin if line.strip()):
        with tempfile.TemporaryDirectory() as scratch:
            one, said = measure(os.path.abspath(sys.argv[1]), repository, commit, Path(scratch))
        results.append(one)
        print(f"{commit[:8]} {one.made:4} of {one.wanted:4} {one.strays:4} stray  {said}")
    mean = sum(one.made / max(one.wanted, 1) for one in results) / len(results)
    print(
        f"{len(results)} commits: a mean of {mean:.1%} made;",
        f"{sum(one.made for one in results)} of {sum(one.wanted for one in results)} lines,",
        f"{sum(one.strays for one in results)} stray,",
        f"{sum(one.others for one in results)} other files changed",
    )


if __name__ == "__main__":
    main()
