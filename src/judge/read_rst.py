"""Reads reStructuredText with docutils, and with stand-ins for what Sphinx adds to it."""

import copy
import re
from collections import defaultdict
from typing import Any

from docutils import frontend, nodes, utils  # type: ignore[import]
from docutils.parsers import rst  # type: ignore[import]
from docutils.parsers.rst import directives, roles  # type: ignore[import]
from docutils.readers.standalone import Reader  # type: ignore[import]

from reading import Link, Reading

WARNING = 2
SETTINGS = frontend.get_default_settings(rst.Parser, Reader)
SETTINGS.report_level = SETTINGS.halt_level = 5
SETTINGS.doctitle_xform = SETTINGS.docinfo_xform = SETTINGS.file_insertion_enabled = False
SETTINGS.syntax_highlight = "none"

LITERAL_DIRECTIVE = re.compile("code|doctest|^test|productionlist|ipython|plot|graphviz|^kernel-")


def link_node(kind: str, written: str) -> Any:
    """`written` is a target, or a title with the target in angle brackets."""
    target = re.sub(r"(?s)^.*<(.*)>$", r"\1", utils.unescape(written))
    return nodes.inline(link_kind=kind, link_target=" ".join(target.split()))


class AnyOption(defaultdict[str, Any]):
    def __bool__(self) -> bool:
        return True


class StandIn(rst.Directive):  # type: ignore[misc]
    """Takes any argument and options. Its body is text, unless its name says that it is code."""

    optional_arguments = 1
    final_argument_whitespace = has_content = True
    option_spec = AnyOption(lambda: directives.unchanged)

    def run(self) -> list[Any]:
        body = nodes.container()
        if self.name == "toctree":
            body.extend([link_node("doc", x.strip()) for x in self.content if x.strip()])
        elif self.name.endswith("include"):
            body.extend([link_node("url", x) for x in self.arguments])
        elif not LITERAL_DIRECTIVE.search(self.name):
            self.state.nested_parse(self.content, self.content_offset, body)
        return [body]


def stand_in_role(name: str, raw: str, text: str, *context: object) -> tuple[list[Any], list[Any]]:
    kind = {"doc": "doc", "ref": "label", "download": "url"}.get(name)
    return [link_node(kind, text) if kind else nodes.literal(raw, text)], []


def install_stand_ins() -> None:
    """docutils has no hook for unknown names, so Sphinx too replaces its two lookups."""
    own_directive, own_role = directives.directive, roles.role

    def directive(name: str, *context: object) -> tuple[Any, list[Any]]:
        is_replaced = name in ("include", "class") or LITERAL_DIRECTIVE.search(name)
        return (not is_replaced and own_directive(name, *context)[0]) or StandIn, []

    directives.directive = directive
    roles.role = lambda name, *context: (own_role(name, *context)[0] or stand_in_role, [])


install_stand_ins()


def parse(text: str, reading: Reading) -> Any:
    def note(message: Any) -> None:
        if message["level"] >= WARNING:
            reading.errors[re.split(r'[":\n\d]', message[0].astext())[0].strip()] += 1

    parser = rst.Parser()
    document = utils.new_document("", copy.copy(SETTINGS))
    document.reporter.attach_observer(note)
    parser.parse(text, document)
    document.transformer.populate_from_components((Reader(), parser))
    document.transformer.apply_transforms()
    return document


def read_rst(text: str, reading: Reading) -> None:
    document = parse(text, reading)
    for node in document.findall(nodes.Element):
        if isinstance(node, nodes.section):
            reading.heading_count += 1
            reading.fragile_text.append(node[0].astext())
        elif isinstance(node, nodes.table):
            reading.tables.append([len(row) for row in node.findall(nodes.row)])
        elif isinstance(node, nodes.entry):
            reading.fragile_text.append(node.astext())
        elif "link_kind" in node:
            reading.links.append(Link(node["link_kind"], node["link_target"]))
        elif isinstance(node, nodes.image):
            reading.links.append(Link("url", node["uri"]))
        elif isinstance(node, nodes.reference) and "refuri" in node:
            reading.links.append(Link("url", node["refuri"]))
    for name, is_explicit in document.nametypes.items():
        if is_explicit:
            reading.labels[name] = 0
