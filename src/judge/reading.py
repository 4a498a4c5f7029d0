"""What an independent reader saw in one file."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Link:
    # A "doc" is a Sphinx page, named without its extension. A "label" may be in any page.
    kind: Literal["url", "doc", "label"]
    target: str


@dataclass
class Reading:
    # The reader's messages, without the places and the words that a rule may rightly change.
    errors: Counter[str] = field(default_factory=Counter)
    heading_count: int = 0
    # For each table, the number of cells in each row.
    tables: list[list[int]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    # Each anchor and label, with the number of the element that it names.
    anchors: dict[str, int] = field(default_factory=dict)
    labels: dict[str, int] = field(default_factory=dict)
    # The text of headings and table cells, where an edit has the most to disturb.
    fragile_text: list[str] = field(default_factory=list)
