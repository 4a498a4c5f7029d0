"""Reads HTML, which is also what the Markdown readers give."""

from collections.abc import Callable
from html.parser import HTMLParser

from reading import Link, Reading

# Gives a heading's text its anchors.
Slugger = Callable[[str], list[str]]

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
CELLS = ("td", "th")


class PageReader(HTMLParser):
    def __init__(self, reading: Reading, slugger: Slugger) -> None:
        super().__init__()
        self.reading = reading
        self.slugger = slugger
        self.text = ""
        self.named_elements = 0

    def add_anchors(self, names: list[str]) -> None:
        self.named_elements += 1
        for name in names:
            self.reading.anchors.setdefault(name, self.named_elements)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if "'" in name or '"' in name:
                self.reading.errors["an attribute's value ends early"] += 1
            elif value and (name == "id" or (tag, name) == ("a", "name")):
                self.add_anchors([value])
            elif value and name in ("href", "src"):
                self.reading.links.append(Link("url", value))
        tables = self.reading.tables
        if tag == "table":
            tables.append([])
        elif tag == "tr" and tables:
            tables[-1].append(0)
        elif tag in CELLS and tables and tables[-1]:
            tables[-1][-1] += 1
        if tag in HEADINGS + CELLS:
            self.text = ""

    def handle_data(self, data: str) -> None:
        self.text += data

    def handle_endtag(self, tag: str) -> None:
        if tag in HEADINGS + CELLS:
            self.reading.fragile_text.append(self.text)
        if tag in HEADINGS:
            self.reading.heading_count += 1
            self.add_anchors(self.slugger(self.text))


def read_html(text: str, reading: Reading, slugger: Slugger = lambda heading: []) -> None:
    reader = PageReader(reading, slugger)
    reader.feed(text)
    reader.close()
