"""A quick sample of `./dev judge moves`, on generated trees: small_trees.py BINARY RUNS

A language is left out when its compiler is not on the PATH.
"""

import json
import random
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from os.path import relpath
from pathlib import Path

import real_moves
from movable_trees import MOVABLE_TREES, MovableTree, complaints, python_errors

FOLDERS = ("desk", "desk/till", "road")
NAMES = ("fee", "toll", "stamp", "parcel", "route", "ledger", "crate_size", "van")


@dataclass(frozen=True)
class Module:
    """It defines one function, which calls those of some earlier modules."""

    folder: str
    name: str
    uses: tuple["Module", ...]

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.name}"

    @property
    def function(self) -> str:
        return "Get" + self.name.title().replace("_", "")


# The ways to reach another module's function: an import, and the call's name.
Styles = list[tuple[str, str]]
Files = Iterator[tuple[str, str]]
Choose = Callable[[Module, Callable[[Module], Styles]], tuple[str, str]]


def _c(module: Module, choose: Choose) -> Files:
    imports, calls = choose(module, lambda x: [
        (f"#include <{x.path}.h>", x.function), (f'#include "{x.path}.h"', x.function),
        (f'#include "{relpath(x.path, module.folder)}.h"', x.function)])
    yield f"include/{module.path}.h", (
        f"#pragma once\n{imports}\nstatic inline int {module.function}() {{ return {calls}; }}\n")


def _java(module: Module, choose: Choose) -> Files:
    def styles(x: Module) -> Styles:
        package, name = "org." + x.folder.replace("/", "."), x.name.title()
        return [(f"import {package}.{name};", f"{name}.{x.function}"),
                (f"import {package}.*;", f"{name}.{x.function}"),
                (f"import static {package}.{name}.{x.function};", x.function),
                ("", f"{package}.{name}.{x.function}")]

    imports, calls = choose(module, styles)
    yield f"src/org/{module.folder}/{module.name.title()}.java", (
        f"package org.{module.folder.replace('/', '.')};\n\n{imports}\n"
        f"public class {module.name.title()} {{\n"
        f"    public static int {module.function}() {{ return {calls}; }}\n}}\n")


def _rust(module: Module, choose: Choose) -> Files:
    def styles(x: Module) -> Styles:
        path = x.path.replace("/", "::")
        way = relpath(x.path, module.path).replace("..", "super").replace("/", "::")
        return [(f"use crate::{path};", f"{x.name}::{x.function}"),
                (f"use {way}::{{self, {x.function}}};", x.function),
                ("", f"crate::{path}::{x.function}")]

    imports, calls = choose(module, styles)
    yield f"src/{module.path}.rs", f"{imports}\npub fn {module.function}() -> u8 {{ {calls} }}\n"
    yield f"src/{module.folder}/mod.rs", f"pub mod {module.name};\n"


def _python(module: Module, choose: Choose) -> Files:
    def styles(x: Module) -> Styles:
        path = "post." + x.path.replace("/", ".")
        way = "." + relpath(x.path, module.folder).replace("../", ".").replace("/", ".")
        return [(f"import {path}", f"{path}.{x.function}"),
                (f"from {path.rpartition('.')[0]} import {x.name}", f"{x.name}.{x.function}"),
                (f"from {way} import {x.function}", x.function)]

    imports, calls = choose(module, styles)
    yield f"post/{module.path}.py", f"{imports}\n\ndef {module.function}():\n    return {calls}\n"
    yield f"post/{module.folder}/__init__.py", ""


def _go(module: Module, choose: Choose) -> Files:
    imports, calls = choose(module, lambda x: [
        (f'import "golang.org/x/post/{x.path}"', f"{x.name}.{x.function}"),
        (f'import the_{x.name} "golang.org/x/post/{x.path}"', f"the_{x.name}.{x.function}")])
    yield f"post/{module.path}/{module.name}.go", (
        f"package {module.name}\n\n{imports}\nfunc {module.function}() int {{ return {calls} }}\n")


def _typescript(module: Module, choose: Choose) -> Files:
    imports, calls = choose(module, lambda x: [
        (f'import {{ {x.function} }} from "@/{x.path}";', x.function),
        (f'import * as {x.name} from "../{relpath(x.path, Path(module.folder).parent)}.js";',
         f"{x.name}.{x.function}")])
    yield f"src/{module.path}.ts", (
        f"{imports}\nexport function {module.function}(): number {{ return {calls}; }}\n")


def _writer(files_of: Callable[[Module, Choose], Files],
            others: dict[str, str]) -> Callable[[Path], None]:
    def install(tree: Path) -> None:
        rng = random.Random(1)

        def choose(module: Module, styles: Callable[[Module], Styles]) -> tuple[str, str]:
            chosen = [rng.choice(styles(x)) for x in module.uses]
            return ("".join(f"{x}\n" for x, _ in chosen if x),
                    " + ".join(["1", *(f"{x}()" for _, x in chosen)]))

        modules: list[Module] = []
        for index, name in enumerate(NAMES):
            uses = tuple(rng.sample(modules, min(index, 3)))
            modules.append(Module(FOLDERS[index % len(FOLDERS)], name, uses))
        for path, text in [*others.items(), *(y for x in modules for y in files_of(x, choose))]:
            (tree / path).parent.mkdir(parents=True, exist_ok=True)
            with open(tree / path, "a") as file:
                file.write(text)

    return install


TSCONFIG = {"compilerOptions": {"noEmit": True, "lib": ["es5"], "types": [],
                                "paths": {"@/*": ["./src/*"]}}}

# By the compiler that each needs.
SMALL_TREES = {
    "cc": MovableTree(
        "c", _writer(_c, {}),
        lambda tree: complaints(tree, "cc", "-fsyntax-only", "-Iinclude", *tree.rglob("*.h")),
        re.compile(r".*\.h"), lambda _: "include", 0.2, None),
    "javac": replace(MOVABLE_TREES["classfile"], install=_writer(_java, {}),
                     area=lambda _: "src/org"),
    "rustc": replace(MOVABLE_TREES["regex-syntax"], install=_writer(_rust, {
        "src/lib.rs": "mod desk;\nmod road;\n", "src/desk/mod.rs": "pub mod till;\n"})),
    "python3": replace(MOVABLE_TREES["docutils"], errors=python_errors("post"),
                       install=_writer(_python, {"post/__init__.py": ""}),
                       movable=re.compile(r"post/.+/.*\.py|post/(?!__).*\.py"),
                       area=lambda _: "post"),
    "go": replace(MOVABLE_TREES["go"], install=_writer(_go, {"go.mod": "module golang.org/x\n"}),
                  errors=lambda tree: complaints(tree, "go", "vet", "./...")),
    "tsc": replace(MOVABLE_TREES["rxjs"], errors=lambda tree: complaints(tree, "tsc"),
                   install=_writer(_typescript, {"tsconfig.json": json.dumps(TSCONFIG)})),
}


def main(binary: Path, runs: int) -> int:
    has_passed = True
    for compiler, code in SMALL_TREES.items():
        rows = real_moves.judge(binary, compiler, code, 1, runs) if shutil.which(compiler) else {}
        for name, counts in rows.items():
            made = counts["runs"] - counts["findings"] - counts["refused"]
            print(f"{name}: {made} made, {counts['broken']} broken", flush=True)
            has_passed &= made >= runs // 2 and not counts["broken"]
    return 0 if has_passed else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), int(sys.argv[2])))
