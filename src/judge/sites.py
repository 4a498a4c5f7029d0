"""Has real generators judge what rewright does to their sites. docs/judge.md describes how."""

import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from urllib.parse import quote, unquote

from built_site import ADDRESS, BuiltSite
from site_changes import Finding, Rewright, pages_under, reorganise
from site_generators import GENERATORS, BuildFailed, Generator
from site_pages import write_heading_site, write_linked_site

MOVE_COLUMNS = ("applied", "left", "links", "broken", "urls", "lost")
ANCHOR_COLUMNS = ("anchors", "differ")
CHECK_COLUMNS = ("findings", "false", "spoiled", "missed")
# The end of a link's path or of its fragment, in Markdown and in a role.
LINK_END = re.compile(r"(?:\]\(|\]: )(?!\w+:)[^\s()]*?\w(?=(?:\.\w+|/)?(?:\)|$))"
                      r"|:(?:ref|doc):`(?:[^`<]*<)?[\w/.-]+(?=>?`)", re.M)


def judge_redirects(before: BuiltSite, after: BuiltSite, counts: Counter[str]) -> None:
    for name, page in before.pages.items():
        stays = name in after.pages and not after.pages[name].redirect
        if page.redirect or not page.title or stays:
            continue
        counts["urls"] += 1
        now = after.file_at(ADDRESS + quote(name))
        if now not in after.pages or after.pages[now].title != page.title:
            counts["lost"] += 1
            print(f"  /{name} leads to {now}, and not to {page.title!r}")


def judge_generated(binary: Path, generator: Generator, seed: int) -> Counter[str]:
    """With an even seed, the rules are then taken back and applied as one transform."""
    random = Random(seed)
    with tempfile.TemporaryDirectory() as scratch:
        home, out = Path(scratch, "tree"), Path(scratch, "out")
        write_linked_site(home, generator, random)
        before = generator.build(home, out)
        rewright = Rewright(binary, home, home)
        rules, left = reorganise(rewright, home / generator.folder, random, 2)
        if seed % 2 == 0:
            shutil.rmtree(home)
            write_linked_site(home, generator, Random(seed))
            if not rewright.apply(rules):
                return Counter(left=len(rules))
        try:
            after = generator.build(home, out)
        except BuildFailed as log:
            print(f"  seed {seed}: the site no longer builds: {log}")
            return Counter(broken=1)
        text = "\n".join(x.read_text() for x in pages_under(home))

    counts = Counter(applied=len(rules), left=left)
    now = {x.text: after.destination(x) for x in after.links()}
    # A section that becomes a page is the top of that page.
    openings = {x.text: after.opening(x) for x in after.links()}
    for link in before.links():
        if not link.text.startswith("lk") or (old := before.destination(link)) is None:
            continue
        counts["links"] += 1
        if old in (now.get(link.text), openings.get(link.text)):
            continue
        counts["broken"] += 1
        print(f"  seed {seed}: {link.href} in {link.page} led to {old!r}, and now to",
              f"{now.get(link.text)!r}:", *re.findall(f".*{link.text}.*", text))
    judge_redirects(before, after, counts)
    return counts


def judge_anchors(binary: Path, generator: Generator, seed: int, count: int) -> Counter[str]:
    """Links to every anchor that the generator made, and asks which of them are not there."""
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "tree")
        pages = write_heading_site(home, generator, Random(seed), count)
        built = generator.build(home, Path(scratch, "out"))
        lines = []
        for page in pages:
            url = generator.url(page)
            ids = built.pages[built.file_at(ADDRESS + url) or ""].heading_ids
            lines += [f'<a href="/{url}#{quote(x)}">a</a>' for x in ids
                      if not re.fullmatch(r"id\d+|.*ModalLabel|searchlabel", x)]
        (home / generator.folder / "all.md").write_text("\n\n".join(lines) + "\n")
        findings = Rewright(binary, home, home).findings("links") or []
    for finding in findings[:10]:
        print(" ", finding.message)
    return Counter(anchors=len(lines), differ=len(findings))


def find_site(tree: Path) -> tuple[Generator, Path]:
    found = [(x, y.parent) for x in GENERATORS.values() for y in tree.rglob(x.config)]
    return min(found, key=lambda x: len(x[1].parts))


def folder_of_pages(tree: Path, home: Path, generator: Generator) -> Path:
    return next(x for x in (home / generator.folder, tree / generator.folder) if x.is_dir())


def judge_real_moves(binary: Path, source: Path, seed: int) -> Counter[str]:
    with tempfile.TemporaryDirectory() as scratch:
        tree, out = Path(shutil.copytree(source, Path(scratch, "tree"), True)), Path(scratch, "out")
        generator, home = find_site(tree)
        before = generator.build(home, out)
        rules, left = reorganise(Rewright(binary, tree, home),
                                 folder_of_pages(tree, home, generator), Random(seed), 3)
        after = generator.build(home, out)

    counts = Counter(applied=len(rules), left=left, links=len(before.links()))
    known = {x.text for x in before.broken_links()}
    broken = {x.href: f"{x.href} in {x.page}" for x in after.broken_links() if x.text not in known}
    # Sphinx and Hugo write no link for a reference that leads nowhere, and only warn.
    warning = r"(?:undefined label|(?:unknown|nonexisting) document|REF_NOT_FOUND|not readable).*"
    for line in set(re.findall(warning, after.log)) - set(re.findall(warning, before.log)):
        broken[line] = line
    counts["broken"] = len(broken)
    for description in broken.values():
        print("  newly broken:", description)
    judge_redirects(before, after, counts)
    return counts


def last_name(written: str) -> str:
    return re.sub(r"\.(mdx?|rst|html)$", "", unquote(written).rstrip("/").rpartition("/")[2])


def spoil_links(folder: Path, random: Random, count: int) -> list[str]:
    """Adds a mark of its own to the path or the fragment of some links, whatever they stand in."""
    places = [(x, y.end()) for x in pages_under(folder) for y in LINK_END.finditer(x.read_text())]
    marks: list[str] = []
    for page, offset in sorted(random.sample(places, min(count, len(places))), reverse=True):
        marks.append(f"zq{len(marks)}x")
        text = page.read_text()
        page.write_text(text[:offset] + marks[-1] + text[offset:])
    return marks


def judge_real_check(binary: Path, source: Path, seed: int) -> Counter[str]:
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(shutil.copytree(source, Path(scratch, "tree"), True))
        generator, home = find_site(tree)
        folder = folder_of_pages(tree, home, generator)
        marks = spoil_links(folder, Random(seed), 300)
        found = Rewright(binary, tree, home).findings("links") or []
        built = generator.build(home, Path(scratch, "out"))
        findings: list[Finding] = [x for x in found if (tree / x.path).is_relative_to(folder)]

    evidence = unquote("\n".join(x.href for x in built.broken_links())) + built.log
    broken = [x for x in marks if x in evidence]
    # docutils drops the spaces of a URL.
    squeezed = evidence.lower().replace(" ", "")
    false = [x for x in findings if last_name(x.old_text).lower().replace(" ", "") not in squeezed]
    missed = [x for x in broken if not any(x in y.old_text for y in findings)]
    for finding in false[:10]:
        print(f"  false: {finding.path}: {finding.message}")
    for mark in missed[:10]:
        print("  missed:", re.findall(rf"\S*{mark}\S*", evidence)[0])
    return Counter(findings=len(findings), false=len(false), spoiled=len(broken),
                   missed=len(missed))
