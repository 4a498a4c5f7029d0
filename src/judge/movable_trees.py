"""Real projects to move files and rename names in, and how to build each."""

import ast
import json
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import supplies


@dataclass(frozen=True)
class MovableTree:
    language: str
    install: Callable[[Path], None]
    errors: Callable[[Path], str]  # Empty when it builds.
    movable: re.Pattern[str]
    area: Callable[[str], str]  # The folder that a file may move about in.
    folder_share: float  # How many of the moves take the file's whole folder.
    # What a file defines: each name after the start that a `symbol` rule writes for it.
    names: Callable[[Path, str], list[tuple[str, str]]] | None


def complaints(tree: Path, *command: str | Path) -> str:
    run = subprocess.run(command, cwd=tree, capture_output=True, text=True, check=False)
    return run.stdout + run.stderr if run.returncode != 0 else ""


def _install_rxjs(tree: Path) -> None:
    """Some of its imports become aliases, and some get the ending of the compiled file."""
    source = shutil.copytree(supplies.rxjs(), tree / "src",
                             ignore=shutil.ignore_patterns("*.json", "*.js"))
    (tree / "tsconfig.base.json").write_text(json.dumps({"compilerOptions": {
        "baseUrl": "src", "paths": {"@util/*": ["internal/util/*"], "@/*": ["*"]}}}))
    (tree / "tsconfig.json").write_text(json.dumps({
        "extends": "./tsconfig.base.json", "include": ["src"], "files": ["src/index.ts"],
        "compilerOptions": {"target": "es2020", "moduleResolution": "node", "noEmit": True,
                            "skipLibCheck": True, "types": []}}))
    styles = ["'@util/", "'@/internal/util/", "'internal/util/", "'../util/"]
    for index, file in enumerate(sorted(source.glob("internal/*/*.ts"))):
        text = file.read_text().replace("from '../util/", "from " + styles[index % len(styles)])
        file.write_text(text.replace("from '../types'", "from '../types.js'"))


def _script_names(file: Path, text: str) -> list[tuple[str, str]]:
    found = re.findall(r"^export (?:function|class|const|interface|type) (\w+)", text, re.M)
    return [(f"{file}#", x) for x in found]


def _install_go(tree: Path) -> None:
    """The copies of golang.org/x that Go's own commands are built with, as one module."""
    vendor = supplies.go_root() / "src/cmd/vendor/golang.org/x"
    for part in ("mod", "sync", "tools/go/ast", "tools/go/cfg", "tools/internal/cfginternal",
                 "tools/cover"):
        shutil.copytree(vendor / part, tree / part)
    version = re.findall(r"^go .*", (supplies.go_root() / "src/go.mod").read_text(), re.M)[0]
    (tree / "go.mod").write_text(f"module golang.org/x\n\n{version}\n")


def _go_errors(tree: Path) -> str:
    """A new name may upset gofmt's columns, so only the imports must be as it wants them."""
    tools = supplies.go_root() / "bin"
    errors = complaints(tree, "env", "GOPROXY=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0",
                        tools / "go", "vet", "./...")
    listed = subprocess.run([tools / "gofmt", "-l", "."], cwd=tree, capture_output=True, text=True,
                            check=False).stdout
    for file in listed.split():
        wanted = subprocess.check_output([tools / "gofmt", tree / file], text=True)
        block = re.compile(r"^import \(.*?^\)", re.M | re.S)
        if block.findall(wanted) != block.findall((tree / file).read_text()):
            errors += f"{file}: gofmt would change its imports\n"
    return errors


def _go_names(file: Path, text: str) -> list[tuple[str, str]]:
    found = re.findall(r"^(?:func|type|var|const) (?!init\b|_)(\w+)", text, re.M)
    return [(f"golang.org/x/{file.parent}.", x) for x in found]


def _install_googletest(tree: Path) -> None:
    shutil.copytree(supplies.googletest(), tree, ignore=shutil.ignore_patterns("test", "samples"))


def _cmake_errors(tree: Path) -> str:
    """CMake wants every source that it names, and the preprocessor every header."""
    build = tree.parent / "build"
    if errors := complaints(tree, "cmake", "-S", tree, "-B", build, "-G", "Ninja",
                            "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"):
        return errors
    return "".join(complaints(build, "sh", "-c", x["command"] + " -E")
                   for x in json.loads((build / "compile_commands.json").read_text()))


def _install_copy(source: Callable[[], Path]) -> Callable[[Path], None]:
    def install(tree: Path) -> None:
        shutil.copytree(source(), tree / "src")

    return install


def _java_errors(tree: Path) -> str:
    """The JDK's own copy of these classes is kept out of sight."""
    return complaints(tree, "javac", "-nowarn", "--limit-modules", "java.base",
                      "-d", tree.parent / "classes", *tree.rglob("*.java"))


def _java_names(file: Path, text: str) -> list[tuple[str, str]]:
    package = ".".join(file.parent.parts[1:])
    members = re.findall(r"^    (?:\w+ )?static (?:final )?\w+ (\w+) ?[(=;]", text, re.M)
    return [(f"{package}.", file.stem), *((f"{package}.{file.stem}.", x) for x in members)]


def _rust_tree(source: Callable[[], Path], *features: str) -> MovableTree:
    def errors(tree: Path) -> str:
        return complaints(tree, "rustc", "--edition=2018", "--test", "--emit=metadata",
                          "--cap-lints=allow", *(f'--cfg=feature="{x}"' for x in features),
                          "--out-dir", tree.parent, "src/lib.rs")

    return MovableTree("rust", _install_copy(source), errors, re.compile(r"src/(?!lib\.rs).*\.rs"),
                       lambda _: "src", 0.1, None)


def python_errors(package: str) -> Callable[[Path], str]:
    script = Path(__file__).resolve().with_name("python_imports.py")
    return lambda tree: complaints(tree, sys.executable, "-B", script, package)


def _python_names(file: Path, text: str) -> list[tuple[str, str]]:
    module = ".".join(file.with_suffix("").parts).removesuffix(".__init__")
    names: list[str] = []
    for node in ast.parse(text).body:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            names.append(node.name)
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            names.append(node.targets[0].id)
    return [(f"{module}.", x) for x in names if not x.startswith("__")]


def _python_tree(package: str, name: str, *left_out: str) -> MovableTree:
    def install(tree: Path) -> None:
        shutil.copytree(supplies.python_package(package, name), tree / name,
                        ignore=shutil.ignore_patterns(*left_out))

    return MovableTree("python", install, python_errors(name),
                       re.compile(rf"{name}/(?!__init__).*\.py"), lambda _: name, 0.1,
                       _python_names)


# Many moves in these cross a border of visibility, or touch a module that is loaded by its name.
# They must be reported, so the share of runs with a finding has no limit.
ENTANGLED_TREES = ("classfile", "ttf-parser", "docutils")

MOVABLE_TREES = {
    "rxjs": MovableTree(
        "typescript", _install_rxjs,
        lambda tree: complaints(tree, "node", supplies.typescript() / "lib/tsc.js"),
        re.compile(r"src/.*\.ts"), lambda _: "src", 0.2, _script_names),
    "go": MovableTree("go", _install_go, _go_errors, re.compile(r".*\.go"),
                      lambda path: path.partition("/")[0], 1, _go_names),
    "googletest": MovableTree(
        "cpp", _install_googletest, _cmake_errors,
        re.compile(r"\w+/(src|include/g[a-z]+)/.*\.(h|cc)"),
        lambda path: "/".join(path.split("/")[:3 if "/include/" in path else 2]), 0.1, None),
    "classfile": MovableTree(
        "java", _install_copy(supplies.java_classfile), _java_errors,
        re.compile(r".*/[A-Z]\w*\.java"), lambda _: "src/com/sun/tools", 0.2, _java_names),
    "jline": MovableTree(
        "java", _install_copy(supplies.jline), _java_errors,
        re.compile(r".*/[A-Z]\w*\.java"), lambda _: "src/jdk/internal/org/jline", 0.2, _java_names),
    "regex-syntax": _rust_tree(
        supplies.regex_syntax,
        *(f"unicode-{x}" for x in ("age", "bool", "case", "gencat", "perl", "script", "segment"))),
    "ttf-parser": _rust_tree(supplies.ttf_parser, "std", "opentype-layout", "apple-layout",
                             "variable-fonts", "glyph-names"),
    # Those wrap parsers from other packages, which import docutils in turn.
    "docutils": _python_tree("python3-docutils", "docutils", "*mark_wrapper.py"),
    "markdown-it": _python_tree("python3-markdown-it", "markdown_it"),
}
