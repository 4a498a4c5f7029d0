"""Compares a tree before and after a run."""

from collections import Counter
from collections.abc import Iterator

from reading import Reading
from snapshot import Snapshot, has_reader


def _in_structure(before: Reading, after: Reading) -> Iterator[str]:
    yield from (f"new error: {x}" for x in after.errors - before.errors)
    if before.heading_count != after.heading_count:
        yield f"{before.heading_count} headings became {after.heading_count}"
    if before.tables != after.tables:
        yield "a table changed its shape"


def _in_links(path: str, before: Snapshot, after: Snapshot, moves: dict[str, str]) -> Iterator[str]:
    new_path = moves.get(path, path)
    wanted = [x and (moves.get(x[0], x[0]), x[1]) for x in before.destinations[path]]
    found = after.destinations.get(new_path, [])
    old_links, new_links = before.reading(path).links, after.reading(new_path).links
    if len(wanted) != len(found):
        # They cannot be paired, so each destination only has to be reached as often as it was.
        lost = Counter(wanted) - Counter(found)
        yield from (f"fewer links lead where {link.target} did"
                    for link, place in zip(old_links, wanted) if place and place in lost)
        return
    for old, new, place, new_place in zip(old_links, new_links, wanted, found):
        # The readers know no reST label's place, only its file, and of two they take either.
        if place and place != new_place and not (old.kind == "label" and new_place):
            yield (f"the link {old.target}, now {new.target}, leads "
                   + ("elsewhere" if new_place else "nowhere"))


def damage(before: Snapshot, after: Snapshot, moves: dict[str, str]) -> dict[str, list[str]]:
    """What is less valid than it was, by each file's old path."""
    found = {}
    for path in filter(has_reader, before.files):
        new_path = moves.get(path, path)
        complaints: list[str] = []
        if before.files[path] != after.files[new_path]:
            complaints += _in_structure(before.reading(path), after.reading(new_path))
        if path in before.destinations:
            complaints += _in_links(path, before, after, moves)
        if complaints:
            found[path] = complaints
    return found
