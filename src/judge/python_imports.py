"""Prints what is wrong with the imports of the package in this folder: python_imports.py NAME

Each module is imported first in turn, so that a cycle shows. Then the imports in its functions are
run, and its global names and the members of its modules are looked up.
"""

import ast
import builtins
import importlib
import importlib.machinery
import symtable
import sys
import types
import warnings
from collections.abc import Iterator
from functools import cache
from pathlib import Path


def _globals_in(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (x for x in table.get_symbols() if x.is_global())
    for child in table.get_children():
        yield from _globals_in(child)


def _look_up(node: ast.expr, names: dict[str, object]) -> object:
    """None unless it is reached through modules alone."""
    if isinstance(node, ast.Name):
        return names.get(node.id)
    if isinstance(node, ast.Attribute):
        owner = _look_up(node.value, names)
        if isinstance(owner, types.ModuleType) and _is_ours(owner.__name__):
            return getattr(owner, node.attr)
    return None


def _is_ours(module: str | None) -> bool:
    return (module or "").partition(".")[0] == sys.argv[1]


def _check_block(block: ast.AST, names: dict[str, object]) -> Iterator[str]:
    if isinstance(block, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
        bound = {x.arg if isinstance(x, ast.arg) else x.id for x in ast.walk(block)
                 if isinstance(x, ast.arg)
                 or isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}
        names = {x: y for x, y in names.items() if x not in bound}
    for node in ast.iter_child_nodes(block):
        is_fallback = isinstance(node, ast.ExceptHandler) and "ImportError" in ast.dump(node)
        if is_fallback:
            continue
        try:
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                exec(ast.unparse(node), names)
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
                _look_up(node, names)
        except ImportError as error:
            if _is_ours(error.name) or error.name is None:
                yield f"{node.lineno}: {error}"
        except AttributeError as error:
            yield f"{node.lineno}: {error}"
        yield from _check_block(node, names)


def _check_names(file: Path, module: types.ModuleType) -> Iterator[str]:
    text = file.read_text()
    yield from _check_block(ast.parse(text), dict(vars(module)))
    symbols = list(_globals_in(symtable.symtable(text, str(file), "exec")))
    known = {x.get_name() for x in symbols if x.is_assigned() or x.is_imported()}
    for name in {x.get_name() for x in symbols} - known - vars(module).keys():
        if not hasattr(builtins, name):
            yield f" {name} is not defined"
    exec(f"from {module.__name__} import *", {})


def main() -> None:
    warnings.simplefilter("ignore")
    sys.path.insert(0, "")
    loader = importlib.machinery.SourceFileLoader
    setattr(loader, "get_code", cache(loader.get_code))
    files = {".".join(x.with_suffix("").parts).removesuffix(".__init__"): x
             for x in sorted(Path(sys.argv[1]).rglob("*.py"))}
    for name in files:
        for loaded in [x for x in sys.modules if _is_ours(x)]:
            del sys.modules[loaded]
        importlib.import_module(name)
    modules = {x: importlib.import_module(x) for x in files}
    problems = [f"{y}:{z}" for x, y in files.items() for z in _check_names(y, modules[x])]
    sys.exit("\n".join(problems) or 0)


if __name__ == "__main__":
    main()
