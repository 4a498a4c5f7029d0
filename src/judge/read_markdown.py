"""Reads each dialect of Markdown by rendering it: with md4c, Python-Markdown or MyST's parser."""

import ctypes
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any

import markdown  # type: ignore[import]
from markdown_it.renderer import RendererHTML
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser

from read_html import Slugger, read_html
from reading import Link, Reading

MD4C = ctypes.CDLL("libmd4c-html.so.0")
MD4C_OUTPUT = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_uint, ctypes.c_void_p)
MD_FLAG_NOINDENTEDCODEBLOCKS = 0x10
MD_FLAG_TABLES = 0x100

MKDOCS = markdown.Markdown(
    extensions=["toc", "tables", "fenced_code", "admonition", "attr_list", "def_list"])
MYST_TEXT_DIRECTIVES = ("note", "tip", "warning", "important", "admonition", "seealso")


def render_with_md4c(text: str, flags: int = 0) -> str:
    pieces: list[bytes] = []
    source = text.encode(errors="replace")
    collect = MD4C_OUTPUT(lambda piece, size, _: pieces.append(ctypes.string_at(piece, size)))
    MD4C.md_html(source, len(source), collect, None, MD_FLAG_TABLES | flags, 0)
    return b"".join(pieces).decode(errors="replace")


def github_slugger() -> Slugger:
    seen: Counter[str] = Counter()

    def anchors_of(heading: str) -> list[str]:
        kept = (x for x in heading.lower() if x in "_- " or unicodedata.category(x)[0] in "LMN")
        slug = "".join(kept).replace(" ", "-")
        seen[slug] += 1
        return [slug if seen[slug] == 1 else f"{slug}-{seen[slug] - 1}"]

    return anchors_of


def without_front_matter(text: str) -> str:
    return re.sub(r"\A---\n.*?\n---\n", "", text, flags=re.S)


def read_gfm(text: str, reading: Reading) -> None:
    read_html(render_with_md4c(without_front_matter(text)), reading, github_slugger())


def read_mdx(text: str, reading: Reading) -> None:
    page = render_with_md4c(without_front_matter(text), MD_FLAG_NOINDENTEDCODEBLOCKS)
    read_html(page, reading, github_slugger())


def read_mkdocs(text: str, reading: Reading) -> None:
    read_html(MKDOCS.reset().convert(without_front_matter(text)), reading)


def read_myst(text: str, reading: Reading) -> None:
    def directive(_: object, tokens: Sequence[Any], index: int, *context: object) -> str:
        name, argument = re.findall(r"^(?:\{(.*?)\})?\s*(.*)", tokens[index].info)[0]
        body = tokens[index].content
        if name == "toctree":
            entries = re.findall(r"^(?:.*<)?([^:\s].*?)>?$", body, re.M)
            reading.links.extend(Link("doc", x) for x in entries)
        elif name in ("include", "literalinclude", "image", "figure"):
            reading.links.append(Link("url", argument))
        return str(parser.render(body)) if name in MYST_TEXT_DIRECTIVES else ""

    def role(_: object, tokens: Sequence[Any], index: int, *context: object) -> str:
        if tokens[index].meta["name"] == "doc":
            reading.links.append(Link("doc", tokens[index].content.split("<")[-1].rstrip(">")))
        return ""

    parser: Any = create_md_parser(MdParserConfig(enable_extensions=["colon_fence"]), RendererHTML)
    parser.add_render_rule("fence", directive)
    parser.add_render_rule("colon_fence", directive)
    parser.add_render_rule("myst_role", role)
    read_html(parser.render(without_front_matter(text)), reading, github_slugger())
