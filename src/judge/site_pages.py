"""Writes sites from a seed: one with links of every form, and one with unusual headings."""

import itertools
import posixpath
from pathlib import Path
from random import Random

from site_generators import Generator, Sphinx, Target

FOLDERS = ["", "trees", "trees/young", "01-Soil", "tools"]
WORDS = ["pear", "Quince", "fig", "graft", "Root", "bud"]
ODD_WORDS = ["C++", "naïve", "Über", "a_b", "x.y", "(old)", "&", "and/or", "v1.2", "果樹園",
             "100%", "-", "--flag", "a:b", "why?", "Straße", "Ωmega", "вишня", "e.g.,", "$HOME",
             "🍐", '"quoted"', "a+b", "—", "x²", "½", "@me", "a=b", "3", "*leaf*", "**bark**", "a…",
             "a...", "it's"]
MARKDOWN_WORDS = ["`code()`", "`a b`", "`__init__`", "[link](https://example.net/)", "&amp;",
                  "_stem_", "\\*"]
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>\n'


def odd_heading(random: Random, is_markdown: bool) -> str:
    words = WORDS * 3 + ODD_WORDS + (MARKDOWN_WORDS if is_markdown else ["``code()``"])
    chosen = [random.choice(words) for _ in range(random.randint(0, 3))]
    chosen.insert(0 if random.random() < 0.7 else len(chosen), random.choice(WORDS))
    return " ".join(chosen if chosen[0][0].isalnum() else reversed(chosen))


def heading(page: str, level: int, text: str) -> str:
    if page.endswith(".md"):
        return f"{'#' * level} {text}"
    return f"{text}\n{'=-~'[level - 1] * 2 * len(text.encode())}"


def write_files(home: Path, generator: Generator, pages: dict[str, str]) -> None:
    files = generator.files([x for x in pages if not x.endswith(".svg")])
    files.update({posixpath.join(generator.folder, x): y for x, y in pages.items()})
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)


def write_linked_site(home: Path, generator: Generator, random: Random) -> None:
    """Each link has a label of its own, and each heading words of its own below it."""
    numbers = itertools.count(1)
    outlines: dict[str, list[tuple[int, str]]] = {}
    targets = []
    for folder in FOLDERS * 4:
        name = f"{random.choice(WORDS)}_{next(numbers)}{random.choice(generator.extensions)}"
        page = posixpath.join(folder, name)
        outlines[page] = []
        targets += [Target(page)] * 2
        for _ in range(3):
            text = f"{random.choice(WORDS)} {next(numbers)}"
            outlines[page] += [(2, text), (3, "Notes")]
            targets.append(Target(page, text.lower().replace(" ", "-")))
        if generator.repeated:
            targets += [Target(page, "notes"), Target(page, generator.repeated)]

    pages = {posixpath.join(x, f"plan{i}.svg"): PICTURE for i, x in enumerate(FOLDERS)}
    pictures = list(pages)
    for page, outline in outlines.items():
        blocks = [heading(page, 1, f"Page {next(numbers)}")]
        for level, text in outline:
            if isinstance(generator, Sphinx) and level == 2:
                label = "to-" + text.lower().replace(" ", "-")
                blocks.append(f"({label})=" if page.endswith(".md") else f".. _{label}:")
            blocks += [heading(page, level, text), f"Words {next(numbers)}."]
            own = [x for x in targets if x.page == page]
            for target in (*random.sample(targets, 3), random.choice(own)):
                blocks.append(random.choice(generator.links(page, target, f"lk{next(numbers)}x")))
            if level == 2:
                blocks.append(generator.image(page, random.choice(pictures), f"lk{next(numbers)}x"))
        pages[page] = "\n\n".join(blocks) + "\n"
    write_files(home, generator, pages)


def write_heading_site(home: Path, generator: Generator, random: Random, count: int) -> list[str]:
    pages = {}
    for number in range(count // 100):
        page = f"page{number}{generator.extensions[number % len(generator.extensions)]}"
        blocks = [heading(page, 2, odd_heading(random, page.endswith(".md"))) for _ in range(100)]
        pages[page] = "\n\nText.\n\n".join([heading(page, 1, f"Page {number}"), *blocks, ""])
    write_files(home, generator, pages)
    return list(pages)
