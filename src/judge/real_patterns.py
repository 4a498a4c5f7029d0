"""Runs patterns over real code beside ast-grep, and compiles the result."""

import os
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from code_matches import Files, Reasons, our_matches, peer_matches, unparsed_matches
from code_trees import CodeTree, Rule

COLUMNS = ("patterns", "ours", "both", "explained", "unknown", "unparsed", "withheld", "built",
           "broken")
MOST_WITHHELD = 0.02
MOST_SHOWN = 3


def compare(binary: Path, code: CodeTree, tree: Path, rule: Rule) -> Counter[str]:
    files = Files(tree, code.suffixes, rule)
    ours = our_matches(binary, files, rule)
    theirs = peer_matches(files, code.language, rule)
    both = ours.keys() & theirs
    if not both:
        raise RuntimeError(f"{rule.pattern} has no match in {tree} that both find")
    differing = ours.keys() ^ theirs
    reasons = Reasons(files, code.language, rule, differing)
    groups: dict[str, list[str]] = {}
    counts = Counter(patterns=1, ours=len(ours), both=len(both))
    for match in sorted(differing):
        if match in ours:
            reason, side = reasons.only_ours(match), "only ours"
        elif any(x.holds(match) for x in both):
            reason = "only ast-grep's: in another match, which rewright counts as one edit"
        else:
            reason, side = reasons.only_theirs(match), "only ast-grep's"
        counts["explained" if reason else "unknown"] += 1
        groups.setdefault(reason or f"UNKNOWN, {side}", []).append(files.show(match))
    for match, finding in ours.items():
        if finding["new"] is None:
            counts["withheld"] += 1
            groups.setdefault(f"withheld as {finding['code']}", []).append(files.show(match))

    for match in unparsed_matches(binary, files, rule):
        counts["unparsed"] += 1
        groups.setdefault("judged by tokens alone", []).append(files.show(match))

    print(f"{rule.pattern}: {len(both)} found by both")
    for reason, places in groups.items():
        print(f"  {len(places)} {reason}", *places[:MOST_SHOWN], sep="\n    ", flush=True)
    return counts


def rewrite_and_build(binary: Path, code: CodeTree, copy: Path) -> Counter[str]:
    assert code.errors
    failed_before = code.errors(copy)
    if "all" in failed_before:
        raise RuntimeError(f"the tree did not build before: {failed_before['all'][-2000:]}")
    globs = [f"--glob=*{x}" for x in code.suffixes]
    for rule in code.rules:
        subprocess.run([binary, "apply", f"--pattern={rule.pattern}", f"--to={rule.to}", *globs],
                       cwd=copy, env={**os.environ, "XDG_STATE_HOME": str(copy.parent / "state")},
                       stdin=subprocess.DEVNULL, capture_output=True, check=True)
    broken = {x: y for x, y in code.errors(copy).items() if x not in failed_before}
    for name in failed_before:
        print(f"  {name} did not build before")
    for name, errors in broken.items():
        print(f"  BROKEN: {name}: {errors[:1500]}", flush=True)
    return Counter(built=1, broken=len(broken))


def judge(binary: Path, code: CodeTree) -> Counter[str]:
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        tree = code.source()
        if code.errors:
            # Go's test data is wrong on purpose.
            tree = shutil.copytree(tree, Path(scratch, "tree"),
                                   ignore=shutil.ignore_patterns("testdata"))
        if code.language == "cpp":
            (tree / "sgconfig.yml").write_text('{ruleDirs: [], languageGlobs: {cpp: ["*.h"]}}')
        for rule in code.rules:
            counts.update(compare(binary, code, tree, rule))
        if code.errors:
            counts.update(rewrite_and_build(binary, code, tree))
    return counts


def passes(name: str, counts: Counter[str]) -> bool:
    if name == "linux" and counts["withheld"] >= MOST_WITHHELD * counts["ours"]:
        return False
    return not counts["unknown"] and not counts["broken"]
