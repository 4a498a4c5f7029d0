"""Random expression trees: how they are made, written, matched and rewritten."""

import random
import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from expression_forms import CODE, GROUP, PATTERN, TEMPLATE, Form, Grammar

HOLES = [Form(f"${{{x}}}") for x in "xyz"]
Place = tuple[int, ...]  # Which operand to take at each step down.


class Node(NamedTuple):
    form: Form
    operands: tuple["Node", ...] = ()


def build(form: Form, operands: list[Node]) -> Node:
    """Groups the operands that need it."""
    return Node(form, tuple(Node(GROUP, (x,)) if x.form.level < slot else x
                            for x, slot in zip(operands, form.slots)))


def walk(node: Node, place: Place = ()) -> Iterator[tuple[Place, Node]]:
    yield place, node
    for index, operand in enumerate(node.operands):
        yield from walk(operand, (*place, index))


def fill(node: Node, holes: dict[Form, Node]) -> Node:
    return holes.get(node.form) or build(node.form, [fill(x, holes) for x in node.operands])


def bind(pattern: Node, node: Node, holes: dict[Form, Node]) -> bool:
    if pattern.form in HOLES:
        return holes.setdefault(pattern.form, node) == node
    return pattern.form is node.form and all(
        bind(x, y, holes) for x, y in zip(pattern.operands, node.operands))


class Rewrite(NamedTuple):
    pattern: Node
    template: Node

    def matches(self, tree: Node) -> list[Place]:
        return [place for place, node in walk(tree) if bind(self.pattern, node, {})]

    def overlap(self, places: list[Place]) -> bool:
        """Whether two matches share literal text, so that either may win."""
        literal = [x for x, node in walk(self.pattern) if x and node.form not in HOLES]
        return any(x + y in places for x in places for y in literal)

    def spreads(self, tree: Node, places: list[Place]) -> bool:
        """Whether `a, b` is written for an item of a list, where it means two items."""
        if self.template.form.text != "§, §":
            return False
        nodes = dict(walk(tree))
        for place in places:
            form = nodes[place[:-1]].form
            before, after = form.text.split("§")[place[-1]:place[-1] + 2]
            if (re.search(r"(^|\w\(|^\(|\[|, )$", before) and re.match(r"$|[]),]", after)
                    and ("," in form.text or "§(" in form.text or form.text == "f(§)")):
                return True
        return False

    def apply(self, node: Node, places: Container[Place], at: Place = ()) -> Node:
        if at not in places:
            return build(node.form, [self.apply(x, places, (*at, index))
                                     for index, x in enumerate(node.operands)])
        holes: dict[Form, Node] = {}
        for place, part in walk(self.pattern):
            if part.form in HOLES and part.form not in holes:
                held = node
                for index in place:
                    held = held.operands[index]
                holes[part.form] = self.apply(held, places, at + place)
        return fill(self.template, holes)


def spell_out(node: Node, grammar: Grammar) -> str:
    """With parentheses around every operand, so that it can be read in one way only."""
    if node.form is GROUP:
        return spell_out(node.operands[0], grammar)
    pieces = node.form.text.split("§")
    return pieces[0] + "".join(grammar.enclosed.format(spell_out(x, grammar)) + y
                               for x, y in zip(node.operands, pieces[1:]))


class Generator:
    def __init__(self, grammar: Grammar, seed: str) -> None:
        self.grammar = grammar
        self.random = random.Random(seed)
        self.operators = [[x for x in grammar.operators if x.use >= use] for use in range(3)]

    def tree(self, depth: int, use: int, leaves: list[Form]) -> Node:
        if depth == 0:
            return Node(self.random.choice(leaves))
        form = self.random.choice(self.operators[use])
        node = build(form, [self.tree(self.random.randrange(depth), use, leaves)
                            for _ in form.slots])
        return Node(GROUP, (node,)) if use == CODE and self.random.random() < 0.05 else node

    def rewrite(self) -> Rewrite:
        plain = [x for x in self.grammar.atoms if x.use == PATTERN]
        holes: list[Form] = []
        while not holes:
            pattern = self.tree(self.random.choice((1, 1, 2)), PATTERN, HOLES * 8 + plain)
            holes = [x.form for _, x in walk(pattern) if x.form in HOLES]
        if self.random.random() < 0.08:
            return Rewrite(pattern, Node(holes[0]))
        leaves = holes * (24 // len(holes)) + self.grammar.atoms
        return Rewrite(pattern, self.tree(self.random.choice((1, 1, 2)), TEMPLATE, leaves))

    def wrap(self, node: Node) -> Node:
        form = self.random.choice(self.operators[CODE])
        operands = [self.tree(self.random.choice((0, 0, 1)), CODE, self.grammar.atoms)
                    for _ in form.slots]
        operands[self.random.randrange(len(operands))] = node
        return build(form, operands)

    def spoil(self, node: Node) -> Node:
        """Puts an operator on some part, which often leaves the tokens of a match, but no match."""
        if not node.operands:
            return self.wrap(node)
        operands = list(node.operands)
        index = self.random.randrange(len(operands))
        operands[index] = self.spoil(operands[index])
        return build(node.form, operands)

    def instance(self, pattern: Node) -> Node:
        return fill(pattern, {
            x: self.instance(pattern) if self.random.random() < 0.04
            else self.tree(self.random.choice((0, 1, 1, 2)), CODE, self.grammar.atoms)
            for x in HOLES})

    def function(self, pattern: Node) -> Node:
        node = self.instance(pattern)
        if self.random.random() < 0.2:
            node = self.spoil(node)
        for _ in range(self.random.choice((0, 1, 1, 1, 2))):
            node = self.wrap(node)
        return build(self.random.choice(self.grammar.frames), [node])

    def write(self, node: Node, is_rule: bool = False) -> str:
        """In one of three layouts: spaced, tight, or for code, over several lines."""
        layout = self.random.random()
        return self._write(node, is_rule, layout < 0.2, 0.3 * (layout > 0.8 and not is_rule),
                           self.grammar.breaks_anywhere)

    def _write(self, node: Node, is_rule: bool, is_tight: bool, breaks: float,
               may_break: bool) -> str:
        form = node.form
        if not node.operands:
            return form.text
        pieces = (form.text.replace("${", "$${") if is_rule else form.text).split("§")
        text = pieces[0]
        for index, operand in enumerate(node.operands):
            before = "".join(pieces[:index + 1])
            is_inside = may_break or sum(map(before.count, "([{")) > sum(map(before.count, ")]}"))
            piece = pieces[index]
            if is_tight and index and not any(x.isalpha() for x in piece):
                text = text.removesuffix(piece) + piece.strip()
            elif breaks and is_inside and self.random.random() < breaks:
                text = text.removesuffix(piece) + self._break(piece)
            written = self._write(operand, is_rule, is_tight, breaks, is_inside)
            would_fuse = text[-1:] + written[0] in ("--", "++", "/*")
            if written[-1].isdigit() and pieces[index + 1].startswith("."):
                written += " "
            text += " " * would_fuse + written + pieces[index + 1]
        return text

    def _break(self, piece: str) -> str:
        line_end = f"  {self.grammar.comment} note" * (self.random.random() < 0.1) + "\n        "
        if piece.startswith(" ") and self.random.random() < 0.5:
            return line_end + piece[1:]
        return piece.rstrip(" ") + line_end if piece.endswith((" ", "(", "[")) else piece
