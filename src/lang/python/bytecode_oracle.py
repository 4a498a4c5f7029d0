"""Renames sampled parameters in a copy of the standard library, and has CPython compare the code.

usage: bytecode_oracle.py REWRIGHT FILES PER_FILE SEED

Each parameter gets a name of its own, so all go in one run. Once those names are read as the old
ones again, every function must compile to what it did.
"""

import ast
import dis
import json
import os
import random
import re
import subprocess
import sys
import sysconfig
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import CodeType

MARK = re.compile(r"Q[0-9]+q\b")
NAMED_VARIABLES = set(dis.haslocal) | set(dis.hasfree)


def parameters(node: ast.AST, owner: str) -> Iterator[tuple[str, str]]:
    """Yields the dotted name of each function with each of its parameters."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef)):
            for argument in ast.iter_child_nodes(child.args):
                if isinstance(argument, ast.arg) and not argument.arg.startswith("__"):
                    yield f"{owner}.{child.name}", argument.arg
        if isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield from parameters(child, f"{owner}.{child.name}")
        else:
            yield from parameters(child, owner)


def describe(value: object) -> object:
    """A constant or a whole code object, with the old names for variables and keywords."""
    if isinstance(value, frozenset):
        return value
    if not isinstance(value, CodeType):
        return MARK.sub("", repr(value))
    steps: list[object] = []
    cells: list[str] = []
    for step in dis.get_instructions(value):
        if step.opname in ("LOAD_CLOSURE", "MAKE_CELL"):
            # These come in the order of their names.
            cells.append(MARK.sub("", step.argval))
        elif step.opcode in dis.hasconst:
            steps.append(describe(value.co_consts[step.arg or 0]))
        elif step.opcode in NAMED_VARIABLES:
            steps.append((step.opname, MARK.sub("", step.argval)))
        elif step.opcode in dis.hasname:
            # A method is loaded another way when its object is named like an imported module.
            steps.append((step.opname.replace("LOAD_METHOD", "LOAD_ATTR"), step.argval))
        elif step.opname not in ("EXTENDED_ARG", "PUSH_NULL"):
            steps.append(step.opname)
    # A use that was missed, or one too many, would make a variable more.
    return steps, sorted(cells), len(value.co_varnames), len(value.co_freevars)


def compiled(path: Path) -> object:
    return describe(compile(path.read_bytes(), path.name, "exec", optimize=2))


def main(rewright: str, files: int, per_file: int, seed: int, tree: Path) -> int:
    chooser = random.Random(seed)
    library = Path(sysconfig.get_path("stdlib"))
    sources = sorted(library.glob("*.py")) + sorted(library.glob("asyncio/*.py"))
    chosen: list[tuple[Path, str, str]] = []
    before = {}
    for number, source in enumerate(chooser.sample(sources, min(files, len(sources)))):
        copy = tree / f"m{number}.py"
        copy.write_bytes(source.read_bytes())
        before[copy] = compiled(copy)
        found = sorted(set(parameters(ast.parse(copy.read_bytes()), copy.stem)))
        # A function that is named after a parameter around it would itself be renamed.
        variables = {f"{of}.{old}" for of, old in found}
        found = [(of, old) for of, old in found if of not in variables]
        chosen += [(copy, *it) for it in chooser.sample(found, min(per_file, len(found)))]

    # A rule takes one parameter name, in all the functions that were chosen with it.
    by_name: dict[str, list[str]] = {}
    for _, of, old in chosen:
        by_name.setdefault(old, []).append(of)
    new_names = {old: f"{old}Q{number}q" for number, old in enumerate(by_name)}
    rules = [{"parameter": old, "to": new_names[old], "of": of} for old, of in by_name.items()]
    (tree / "rewright.json").write_text(json.dumps({"rules": rules}))
    with tempfile.TemporaryDirectory() as journals:
        run = subprocess.run([rewright, "apply", "-q"], cwd=tree, capture_output=True, text=True,
                             env={**os.environ, "XDG_STATE_HOME": journals})
    if run.returncode != 0:
        print(run.stderr)
        return 1

    after = {path: set(parameters(ast.parse(path.read_bytes()), path.stem)) for path in before}
    faults = [f"{of}: {old} was left" for path, of, old in chosen
              if (of, new_names[old]) not in after[path]]
    faults += [f"{path.name} compiles differently" for path in before
               if compiled(path) != before[path]]
    print(*faults, f"{len(chosen)} parameters, {len(faults)} faults", sep="\n")
    return 1 if faults or not chosen else 0


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as directory:
        file_count, parameter_count, first_seed = map(int, sys.argv[2:])
        sys.exit(main(sys.argv[1], file_count, parameter_count, first_seed, Path(directory)))
