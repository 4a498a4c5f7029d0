"""Tells from Python's own parser whether moving a definition closes a cycle of imports."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Import:
    importer: str
    module: str
    name: str  # Empty where it takes the module itself.
    local: str


def _statements(block: ast.AST) -> Iterator[ast.AST]:
    """Those that run when the module is imported."""
    for node in ast.iter_child_nodes(block):
        is_for_types = isinstance(node, ast.If) and "TYPE_CHECKING" in ast.dump(node.test)
        if not is_for_types and not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield node
            yield from _statements(node)


def _words(nodes: list[ast.stmt]) -> set[str]:
    every = [x for node in nodes for x in ast.walk(node)]
    return ({x.id for x in every if isinstance(x, ast.Name)}
            | {x.value for x in every if isinstance(x, ast.Constant) and isinstance(x.value, str)})


def _defined_by(node: ast.stmt) -> set[str]:
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        return {node.name}
    return {x.id for x in ast.walk(node)
            if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}


class Package:
    def __init__(self, tree: Path) -> None:
        files = {".".join(x.relative_to(tree).with_suffix("").parts): x for x in tree.rglob("*.py")}
        self.packages = {x.removesuffix(".__init__") for x in files if x.endswith(".__init__")}
        self.modules = {x.removesuffix(".__init__"): ast.parse(y.read_text())
                        for x, y in files.items()}
        self.imports = {x for module in self.modules for x in self._imports_of(module)}

    def _imports_of(self, importer: str) -> Iterator[Import]:
        folder = importer.split(".")[:None if importer in self.packages else -1]
        for node in _statements(self.modules[importer]):
            if isinstance(node, ast.Import):
                for x in node.names:
                    yield Import(importer, x.name, "", x.asname or x.name.partition(".")[0])
            elif isinstance(node, ast.ImportFrom):
                base = folder[:len(folder) - node.level + 1] if node.level else []
                module = ".".join([*base, *filter(None, [node.module])])
                for x in node.names:
                    is_module = f"{module}.{x.name}" in self.modules
                    yield (Import(importer, f"{module}.{x.name}", "", x.asname or x.name)
                           if is_module else Import(importer, module, x.name, x.asname or x.name))

    def imports_after(self, old: str, name: str, new: str) -> set[Import]:
        moved = [x for x in self.modules[old].body if name in _defined_by(x)]
        left = [x for x in self.modules[old].body if x not in moved]
        needed, still_needed = _words(moved), _words(left)
        after = {Import(new, old, x, x) for node in left for x in _defined_by(node) & needed}
        if name in still_needed or old in self.packages:
            after.add(Import(old, new, name, name))
        for one in self.imports:
            if one.importer == old and one.local in needed:
                after.add(replace(one, importer=new))
                if one.local not in still_needed:
                    continue
            after.add(replace(one, module=new) if (one.module, one.name) == (old, name) else one)
            if one.module == old and not one.name and any(
                    isinstance(x, ast.Attribute) and x.attr == name
                    for x in ast.walk(self.modules[one.importer])):
                after.add(replace(one, module=new))
        return after


def _edges(imports: set[Import]) -> set[tuple[str, str]]:
    """An import also runs the packages around its module, but for those around the importer."""
    edges = set()
    for one in imports:
        parts = one.module.split(".")
        outer = (".".join(parts[:count]) for count in range(1, len(parts)))
        edges |= {(one.importer, x) for x in outer if not f"{one.importer}.".startswith(f"{x}.")}
        edges.add((one.importer, one.module))
    return {(x, y) for x, y in edges if x != y}


def closes_cycle(tree: Path, symbol: str, to: str) -> bool:
    package = Package(tree)
    old, _, name = symbol.rpartition(".")
    after = _edges(package.imports_after(old, name, to.rpartition(".")[0]))
    for importer, imported in after - _edges(package.imports):
        reached, fresh = set[str](), {imported}
        while fresh:
            reached |= fresh
            fresh = {y for x, y in after if x in fresh} - reached
        if importer in reached:
            return True
    return False
