"""The benchmarks. Each prepares two commands, and checks that rewright's output is right."""

import json
import re
import shlex
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import supplies
from timing import Command

# 3,700 of Linux's files have it.
LOCK, NEW_LOCK = "spin_lock_irqsave", "spin_lock_saving_irq"

SITE_PAGES = 10_000


@dataclass(frozen=True)
class Race:
    ours: Command
    peer: Command
    target: float | None  # The most that our time may be, over the peer's.
    rounds: int = 11
    most_megabytes: float | None = None


class WrongOutput(Exception):
    pass


def require(holds: bool, claim: str) -> None:
    if not holds:
        raise WrongOutput(f"wrong output: it is not true that {claim}")


def presume(holds: bool, claim: str) -> None:
    """For what a row needs besides the right output."""
    if not holds:
        raise RuntimeError(f"it is not true that {claim}")


def git(folder: Path, *words: str) -> str:
    return subprocess.run(["git", *words], cwd=folder, check=True, stdout=subprocess.PIPE,
                          text=True).stdout


def patched_files(patch: bytes) -> set[bytes]:
    return set(re.findall(rb"^\+\+\+ b/(.*)$", patch, re.M))


def changed_lines(patch: bytes, sign: bytes) -> bytes:
    return b"\n".join(re.findall(rb"^[%b](?![-+]{2} [ab]/)(.*)$" % sign, patch, re.M))


class Races:
    def __init__(self, binary: Path, scratch: Path) -> None:
        self.binary = str(binary)
        self.scratch = scratch
        self.rg = supplies.ripgrep()

    def all(self) -> dict[str, Callable[[], Race]]:
        return {
            "url": self.url, "text": self.text, "regex": self.regex, "pairs": self.pairs,
            "rules": self.rules, "codespell": self.codespell, "apply": self.apply,
            "start-up": self.start_up, "symbol": self.symbol, "move": self.move,
            "pattern": self.pattern, "verify": self.verify, "rebase": self.rebase,
            "links": self.links, "site-move": self.site_move,
            "hugo-move": lambda: self.site_move("hugo.toml"),
            "10x-pages": lambda: self.tenfold_site(self.check_links),
            "10x-site": lambda: self.tenfold_site(self.move_page),
            "suggest": self.suggest, "threads": self.threads, "rg-threads": self.rg_threads,
            "10x-files": lambda: self.tenfold("files", (2_000, 40, 1), (20_000, 40, 1)),
            "10x-size": lambda: self.tenfold("size", (1, 300_000, 1), (1, 3_000_000, 1)),
            "10x-matches": lambda: self.tenfold("matches", (1, 10**5, 10**5), (1, 10**6, 10**6)),
            "10x-links": lambda: self.tenfold_table("--move", "old.md", "newer.md"),
            "10x-cells": lambda: self.tenfold_table("--text", "[page]", "[chapter]"),
        }

    def rewright(self, *words: str) -> Command:
        return Command([self.binary, *words], supplies.linux())

    def ripgrep(self, *words: str) -> Command:
        return Command([self.rg, "--hidden", *words], supplies.linux())

    def files_holding(self, *search: str) -> set[bytes]:
        return set(self.ripgrep("--no-require-git", "-l", *search).output().splitlines())

    def diff_race(self, rule: list[str], search: list[str], target: float) -> Race:
        ours = self.rewright("diff", *rule)
        require(patched_files(ours.output()) == self.files_holding(*search) != set(),
                "the diff has the files that ripgrep finds")
        return Race(ours, self.ripgrep("-l", *search), target)

    def url(self) -> Race:
        url = "https://www.kernel.org/doc/html/latest"
        return self.diff_race(["--url", url, "--to", "https://docs.kernel.org"], ["-F", url], 0.85)

    def text(self) -> Race:
        return self.diff_race(["--text", "strlcpy", "--to", "strscpy"], ["-F", "strlcpy"], 0.85)

    def regex(self) -> Race:
        regex = r"kmalloc\((\w+) \* (\w+),"
        return self.diff_race(["--regex", regex, "--to", "kmalloc_array($1, $2,"], [regex], 1.1)

    def exported_symbols(self) -> list[str]:
        """A thousand, spread evenly over the sorted list of all."""
        found = self.ripgrep("-oIN", "-t", "c", r"^EXPORT_SYMBOL(?:_GPL)?\((\w+)\);", "-r", "$1")
        names = sorted(set(found.output().decode().split()))
        return names[::len(names) // 1000][:1000]

    def diff_with(self, name: str, rules: list[dict[str, object]]) -> Command:
        transform = self.scratch / f"{name}.json"
        transform.write_text(json.dumps({"rules": rules}))
        return self.rewright("diff", "-t", str(transform))

    def diff_of_pairs(self, names: list[str]) -> Command:
        return self.diff_with("pairs", [{"text": {x: f"{x}_v2" for x in names}, "word": True}])

    def pairs(self) -> Race:
        names = self.exported_symbols()
        listing = self.scratch / "names.txt"
        listing.write_text("\n".join(names) + "\n")
        ours = self.diff_of_pairs(names)
        require(patched_files(ours.output()) == self.files_holding("-wFf", str(listing)),
                "the diff has the files that ripgrep finds")
        return Race(ours, self.ripgrep("-c", "-F", "-f", str(listing)), 0.35, rounds=5)

    def rules(self) -> Race:
        names = self.exported_symbols()
        ours = self.diff_with("rules", [{"text": x, "to": f"{x}_v2", "word": True} for x in names])
        pairs = self.diff_of_pairs(names)
        require(ours.output() == pairs.output(), "rules and pairs give one diff")
        return Race(ours, pairs, 1.5, rounds=5)

    def typos(self, path: str = ".") -> Command:
        return Command([supplies.peer("typos", "typos"), "--hidden", path], supplies.linux())

    def codespell(self) -> Race:
        ours = self.rewright("check", "-t", "codespell")
        findings = re.findall(rb'^(.+?):(\d+):\d+: [^"]*"(\w+)"', ours.output(), re.M)
        require(len(findings) > 1000, "Linux has thousands of misspellings")
        for path, line, word in findings[::20]:
            lines = (ours.cwd / path.decode()).read_bytes().splitlines()
            require(word in lines[int(line) - 1], f"{word!r} stands in {path!r}")
        return Race(ours, self.typos(), 1 / 30, rounds=3)

    def start_up(self) -> Race:
        (self.scratch / "small.py").write_text("# Waits to recieve a message.\n" + "x = 1\n" * 50)
        ours = Command([self.binary, "check", "-t", "codespell", "small.py"], self.scratch)
        require(b"receive" in ours.output(), "the misspelling is found")
        return Race(ours, Command(self.typos("small.py").words, self.scratch), 1.0, rounds=101)

    def apply(self) -> Race:
        old, new = LOCK, NEW_LOCK
        tree = self.scratch / "linux"
        subprocess.run(["cp", "-a", supplies.linux(), tree], check=True)
        subprocess.run(["sync"], check=True)

        def with_sd(find: str, write: str) -> list[str]:
            search = f"{shlex.quote(self.rg)} -l -0 -F {find}"
            return ["sh", "-c", f"{search} | xargs -0 sd {find} {write} && sync"]

        words = [self.binary, "apply", "--text", old, "--to", new]
        Command(words, tree).output()
        written = Command([self.rg, "--hidden", "-l", "-F", new], tree, [self.binary, "undo"])
        require(set(written.output().splitlines()) == self.files_holding("-F", old),
                "apply changes the files that ripgrep finds")
        ours = Command(words, tree, ["sh", "-c", f"{shlex.quote(self.binary)} undo && sync"])
        return Race(ours, Command(with_sd(old, new), tree, with_sd(new, old)), 0.6, rounds=7)

    def migrated_linux(self) -> Path:
        """A work tree whose branch `migrated` has one commit more than main, of 3,700 files."""
        tree = self.scratch / "linux-in-git"
        if not tree.exists():
            git(self.scratch, "clone", "-q", "--shared", "-c", "user.name=Bench", "-c",
                "user.email=bench@example.org", "-c", "gc.auto=0", "-c", "maintenance.auto=false",
                str(supplies.linux_in_git()), str(tree))
            git(tree, "switch", "-qc", "migrated")
            Command([self.binary, "apply", "--text", LOCK, "--to", NEW_LOCK, "--commit"],
                    tree).output()
            git(tree, "repack", "-dq", "--window=0")
        return tree

    def verify(self) -> Race:
        tree = self.migrated_linux()
        git(tree, "switch", "-q", "migrated")
        changes = git(tree, "diff-tree", "-r", "main", "migrated").splitlines()
        (self.scratch / "blobs").write_text("".join(x.split()[2] + "\n" for x in changes))
        ours = Command([self.binary, "verify"], tree)
        require(len(changes) > 3000 and ours.output() == b"", "the migration verifies")
        # The way back has the same files and edits.
        diff = shlex.join([self.binary, "diff", "--text", NEW_LOCK, "--to", LOCK])
        peer = Command(["sh", "-c", f"{diff} && git cat-file --batch < ../blobs"], tree)
        return Race(ours, peer, 2.0, rounds=5)

    def rebase(self) -> Race:
        """Each commit appends to a migrated file, so that plain git meets no conflict."""
        tree = self.migrated_linux()
        git(tree, "switch", "-qC", "topic", "main")
        files = git(tree, "diff", "--name-only", "main", "migrated", "--", "*.c").splitlines()
        for path in files[::len(files) // 10][:10]:
            with open(tree / path, "a") as file:
                file.write(f"/* Callers use {LOCK}(). */\n")
            git(tree, "commit", "-qm", f"Explain {path}", path)
        reset = ["git", "reset", "-q", "--hard", git(tree, "rev-parse", "HEAD").strip()]
        words = [self.binary, "rebase", "migrated"]
        Command(words, tree).output()
        require(git(tree, "diff", "migrated").count(f"+/* Callers use {NEW_LOCK}()") == 10,
                "the branch's lines have the new name")
        git(tree, *reset[1:])
        return Race(Command(words, tree, reset),
                    Command(["git", "rebase", "-q", "migrated"], tree, reset), 3.0, rounds=3)

    def symbol(self) -> Race:
        tree = supplies.tensorflow()
        module = "tensorflow.python.framework.ops"
        ours = Command([self.binary, "diff", "--symbol", f"{module}.convert_to_tensor",
                        "--to", f"{module}.as_tensor"], tree)
        peer = Command([supplies.peer("ast-grep", "ast-grep"), "run", "-l", "python",
                        "-p", "ops.convert_to_tensor($$$A)", "-r", "ops.as_tensor($$$A)"], tree)
        callers = Command([*peer.words, "--json=stream"], tree).output().splitlines()
        require({json.loads(x)["file"].encode() for x in callers} <= patched_files(ours.output()),
                "the diff has every file that ast-grep would change")
        return Race(ours, peer, 1 / 20, rounds=5)

    def pattern(self) -> Race:
        ours = self.rewright("diff", "--pattern", "kmalloc(${n} * ${s}, ${f})",
                             "--to", "kmalloc_array(${n}, ${s}, ${f})", "-g", "*.c", "-g", "*.h")
        # By itself, a call reads as a declaration in C.
        peer = Command([supplies.peer("ast-grep", "ast-grep"), "run", "-l", "c",
                        "-p", "int x = kmalloc($N * $S, $F);", "--selector", "call_expression",
                        "-r", "kmalloc_array($N, $S, $F)"], ours.cwd)
        holders = sorted(x.decode() for x in self.files_holding("-t", "c", r"\bkmalloc\(.*\*"))
        calls = Command([*peer.words, "--json=stream", *holders], ours.cwd).output().splitlines()
        wanted = {json.loads(x)["file"].encode() for x in calls}
        require(len(wanted & patched_files(ours.output())) > 0.98 * len(wanted),
                "the diff has over 98% of the files that ast-grep would change")
        return Race(ours, peer, 1 / 50, rounds=1)

    def move(self) -> Race:
        old, new = "Documentation/admin-guide", "Documentation/guides/admin"
        ours = self.rewright("diff", "--move", old, "--to", new)
        files = [x for x in (ours.cwd / old).rglob("*") if x.is_file()]
        require(ours.output().count(b"\nrename from ") == len(files), "every file is renamed")
        return Race(ours, self.ripgrep("-l", "-F", "admin-guide"), 3.0)

    def site(self, pages: int, config: str = "mkdocs.yml") -> Path:
        """Pages of 6 KB, each with 8 headings and 16 links. One link in every tenth is dead."""
        home = self.scratch / f"site-{pages}-{config}"
        if home.exists():
            return home
        folder = home / ("docs" if config == "mkdocs.yml" else "content")
        words = "Prune in *winter*, with `shears`, and water well after it. " * 11
        for number in range(pages):
            text = f"---\ntitle: Page {number}\n---\n"
            for part in range(8):
                other = (number * 7 + part * 131 + 1) % pages
                text += (f"\n## Part {part}\n\n{words}\nSee [this](#part-{7 - part}) and "
                         f"[that](../f{other // 50}/page{other}x.md#part-{part}).\n")
            page = folder / f"f{number // 50}/page{number}x.md"
            page.parent.mkdir(parents=True, exist_ok=True)
            page.write_text(text + "\n[Dead](#no-part)\n" * (number % 10 == 0))
        (home / config).touch()
        return home

    def check_links(self, pages: int) -> Command:
        ours = Command([self.binary, "check", "-t", "links"], self.site(pages))
        require(ours.output().count(b"\n") == pages // 10, "the dead links are all that is found")
        return ours

    def links(self) -> Race:
        ours = self.check_links(SITE_PAGES)
        peer = Command([supplies.peer("lychee", "lychee"), "--offline", "--include-fragments",
                        "--no-progress", "docs"], ours.cwd)
        presume(b"#no-part" in peer.output(), "lychee finds the dead links too")
        return Race(ours, peer, 1 / 5, rounds=3)

    def move_page(self, pages: int, config: str = "mkdocs.yml") -> Command:
        home = self.site(pages, config)
        page = next(home.glob("*/f1/page70x.md")).relative_to(home)
        ours = Command([self.binary, "diff", "--move", str(page),
                        "--to", f"{page.parts[0]}/new/moved.md"], home)
        holders = Command([self.rg, "-l", "-F", "page70x"], home).output().splitlines()
        require(patched_files(ours.output()) == set(holders), "the diff has the pages that link")
        return ours

    def site_move(self, config: str = "mkdocs.yml") -> Race:
        ours = self.move_page(SITE_PAGES, config)
        return Race(ours, Command([self.rg, "-l", "-F", "page70x"], ours.cwd), 1.5, rounds=21)

    def tenfold_site(self, command: Callable[[int], Command]) -> Race:
        return Race(command(SITE_PAGES), command(SITE_PAGES // 10), 11.0, rounds=7)

    def suggest(self) -> Race:
        ours = self.rewright("suggest")
        transform = self.scratch / "suggested.json"
        transform.write_bytes(ours.output())
        require(self.rewright("check", "-t", str(transform)).output() != b"",
                "the suggested transform finds misspellings")
        return Race(ours, self.typos(), 1 / 3, rounds=1)

    def threads(self) -> Race:
        words = self.url().ours.words[1:]
        one, two = (self.rewright(*words, "-j", count) for count in "12")
        require(one.output() == two.output(), "threads do not change the diff")
        return Race(two, one, None)

    def rg_threads(self) -> Race:
        words = self.url().peer.words[2:]
        return Race(self.ripgrep(*words, "-j2"), self.ripgrep(*words, "-j1"), None)

    def tenfold(self, name: str, small: tuple[int, int, int], large: tuple[int, int, int]) -> Race:
        """A size is a number of files, of lines in each, and of those lines that match."""
        rule = ["--text", "old", "--to", "new", "--in", "docs"]
        commands = []
        for files, lines, matches in (large, small):
            tree = self.scratch / f"{name}-{files}-{lines}"
            text = "x = 1  # the old way\n" * matches + "y = f(2)  # as ever\n" * (lines - matches)
            shutil.rmtree(tree, ignore_errors=True)
            for number in range(files):
                (tree / str(number // 100)).mkdir(parents=True, exist_ok=True)
                (tree / str(number // 100) / f"{number}.py").write_text(text)
            commands.append(Command([self.binary, "diff", *rule], tree))
            require(changed_lines(commands[-1].output(), b"+").count(b"new") == files * matches,
                    "every match is replaced")
        return Race(commands[0], commands[1], 11.0, rounds=7)

    def tenfold_table(self, key: str, old: str, new: str) -> Race:
        """One lined-up Markdown table with a link in each row, and room to spare in its cell."""
        new_row = f"| {'[page](old.md)'.replace(old, new):<17} |".encode()
        commands = []
        for rows in (200_000, 20_000):
            tree = self.scratch / f"table-{rows}"
            tree.mkdir(exist_ok=True)
            (tree / "old.md").write_text("# Page\n")
            (tree / "table.md").write_text(
                "| Link              | Row    |\n| ----------------- | ------ |\n"
                + "".join(f"| [page](old.md)    | {x:<6} |\n" for x in range(rows)))
            commands.append(Command([self.binary, "diff", key, old, "--to", new], tree))
            require(changed_lines(commands[-1].output(), b"+").count(new_row) == rows,
                    "every link is changed, and its cell is as wide as it was")
        return Race(commands[0], commands[1], 11.0, rounds=5)
