"""Reads the HTML that a generator has built, and follows its links as a browser would."""

import posixpath
import re
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

ADDRESS = "https://example.org/"
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


@dataclass
class BuiltLink:
    page: str
    href: str
    text: str = ""


class BuiltPage(HTMLParser):
    def __init__(self, name: str, html: str) -> None:
        super().__init__()
        self.name = name
        self.links: list[BuiltLink] = []
        self.words_after: dict[str, str] = {}  # For each id, the first words below its heading.
        self.heading_ids: list[str] = []
        self.title = ""
        self.redirect: str | None = None
        self._waiting: list[str] = []
        self._link: BuiltLink | None = None
        self._heading = ""
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {x: y or "" for x, y in attrs}
        for name in (values.get("id"), values.get("name") if tag == "a" else None):
            if name and name not in self.words_after:
                self.words_after[name] = ""
                self._waiting.append(name)
                if tag in (*HEADINGS, "section"):
                    self.heading_ids.append(name)
        if tag in HEADINGS:
            self._heading = tag
            if tag == "h1":
                self.title = ""
                self._waiting.append("")
        if tag == "a" and "href" in values:
            self._link = BuiltLink(self.name, values["href"])
            self.links.append(self._link)
        if tag == "img" and "src" in values:
            self.links.append(BuiltLink(self.name, values["src"], values.get("alt", "")))
        if tag == "meta" and values.get("http-equiv", "").lower() == "refresh":
            self.redirect = re.split("(?i)url=", values["content"])[-1].strip("'\"")

    def handle_endtag(self, tag: str) -> None:
        if tag == "a":
            self._link = None
        if tag in HEADINGS:
            self._heading = ""

    def handle_data(self, data: str) -> None:
        if self._link:
            self._link.text += data.strip()
        if self._heading == "h1":
            self.title += data.strip()
        if not self._heading and data.strip():
            self.words_after.update(dict.fromkeys(self._waiting, data.strip()))
            self._waiting = []


class BuiltSite:
    def __init__(self, folder: Path, log: str) -> None:
        self.log = log
        self.files = {x.relative_to(folder).as_posix() for x in folder.rglob("*") if x.is_file()}
        self.pages = {x: BuiltPage(x, (folder / x).read_text(errors="replace"))
                      for x in sorted(self.files) if x.endswith(".html")}

    def file_at(self, url: str, hops: int = 1) -> str | None:
        """Takes at most `hops` redirects."""
        path = posixpath.normpath(unquote(urlsplit(url).path)).lstrip("/")
        for name in (path, posixpath.join(path, "index.html"), path + ".html"):
            page = self.pages.get(name)
            if page and page.redirect:
                onward = urljoin(ADDRESS + name, page.redirect)
                if not onward.startswith(ADDRESS):
                    return name
                return self.file_at(onward, hops - 1) if hops else None
            if name in self.files:
                return name
        return None

    def destination(self, link: BuiltLink) -> str | None:
        """Words that tell where a link leads, or None if it is broken."""
        url = urljoin(ADDRESS + link.page, link.href)
        if not url.startswith(ADDRESS):
            return url
        name = self.file_at(url, hops=5)
        if name not in self.pages:
            return name and posixpath.splitext(name)[1]
        fragment = unquote(urlsplit(url).fragment)
        page = self.pages[name]
        return page.words_after.get(fragment) if fragment not in ("", "top") else page.title

    def opening(self, link: BuiltLink) -> str | None:
        """For a link to a whole page, the first words below its title."""
        url = urljoin(ADDRESS + link.page, link.href)
        page = self.pages.get(self.file_at(url, hops=5) or "")
        return page.words_after.get("") if page and not urlsplit(url).fragment else None

    def links(self) -> list[BuiltLink]:
        # mdBook's print.html repeats every page.
        return [y for x in self.pages.values() if not x.redirect and x.name != "print.html"
                for y in x.links]

    def broken_links(self) -> list[BuiltLink]:
        return [x for x in self.links() if self.destination(x) is None]
