"""Real code in each language: the patterns to try on it, and how to compile it."""

import json
import subprocess
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import supplies


@dataclass(frozen=True)
class Rule:
    """A rewrite that keeps code valid. Every match holds the text `literal`."""

    pattern: str
    to: str
    literal: str


@dataclass(frozen=True)
class CodeTree:
    language: str  # As ast-grep names it.
    suffixes: tuple[str, ...]
    source: Callable[[], Path]
    rules: list[Rule]
    # The parts of a copy that do not compile, with the errors. None for a tree that is not built.
    errors: Callable[[Path], dict[str, str]] | None


def _failures(tree: Path, commands: dict[str, list[str | Path]]) -> dict[str, str]:
    runs = {name: subprocess.run(words, cwd=tree, capture_output=True, text=True, check=False)
            for name, words in commands.items()}
    return {name: x.stdout + x.stderr for name, x in runs.items() if x.returncode != 0}


def _python_errors(tree: Path) -> dict[str, str]:
    errors = {}
    for path in tree.rglob("*.py"):
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(path.read_bytes(), path, "exec")
        except SyntaxError as error:
            errors[str(path.relative_to(tree))] = str(error)
    return errors


def _c_errors(tree: Path) -> dict[str, str]:
    return _failures(tree, {
        x.name: ["cc", "-fsyntax-only", "-w", f"-D{x.stem.upper()}_IMPLEMENTATION", x]
        for x in tree.glob("*.c")})


def _cpp_errors(tree: Path) -> dict[str, str]:
    folders = [f"-I{x}{y}" for x in ("googletest", "googlemock") for y in ("", "/include")]
    return _failures(tree, {x.name: ["c++", "-fsyntax-only", "-w", *folders, x]
                            for x in tree.glob("*/src/*-all.cc")})


def _tsc(tree: Path, glob: str, *flags: str) -> dict[str, str]:
    return _failures(tree, {"all": ["node", supplies.typescript() / "lib/tsc.js", "--noEmit",
                                    "--target", "es2020", *flags, *sorted(tree.glob(glob))]})


def _go_errors(tree: Path) -> dict[str, str]:
    """Builds Go's own `go/...` packages with the copy's files in place of theirs."""
    root = supplies.go_root()
    overlay = tree.parent / "overlay.json"
    overlay.write_text(json.dumps({"Replace": {
        str(root / "src/go" / x.relative_to(tree)): str(x) for x in tree.rglob("*.go")}}))
    return _failures(tree, {"all": ["env", "GOPROXY=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0",
                                    root / "bin/go", "build", "-overlay", overlay, "go/..."]})


def _java_errors(tree: Path) -> dict[str, str]:
    return _failures(tree, {"all": ["javac", "-nowarn", "-XDignore.symbol.file",
                                    "--patch-module", f"java.base={tree}",
                                    "-d", tree.parent / "classes", *tree.rglob("*.java")]})


def _rust_errors(tree: Path) -> dict[str, str]:
    return _failures(tree, {"all": ["rustc", "--edition=2018", "--test", "--emit=metadata",
                                    "--cap-lints=allow", "--out-dir", tree.parent, "lib.rs"]})


CODE_TREES = {
    "tensorflow": CodeTree("python", (".py",), supplies.tensorflow, [
        Rule("len(${a}) == 0", "not ${a}", "== 0"),
        Rule("math_ops.square(${a})", "${a} ** 2", "math_ops.square"),
        Rule("${a}.get_shape().ndims", "rank(${a})", "ndims"),
        Rule("${a} not in ${b}", "not ${a} in ${b}", "not in"),
    ], _python_errors),
    "stb": CodeTree("c", (".c",), supplies.stb, [
        Rule("${a} == NULL", "!${a}", "NULL"),
        Rule("fabs(${a})", "${a} < 0 ? -${a} : ${a}", "fabs"),
        Rule("${a} >> 1", "${a} / 2", ">>"),
    ], _c_errors),
    "linux": CodeTree("c", (".c",), supplies.linux, [
        Rule("kmalloc(${a} * ${b}, ${c})", "kmalloc_array(${a}, ${b}, ${c})", "kmalloc("),
        Rule("strlen(${a}) == 0", "!*${a}", "strlen("),
        Rule("${a} % PAGE_SIZE", "${a} & ~PAGE_MASK", "% PAGE_SIZE"),
        Rule("roundup(${a}, ${b})", "DIV_ROUND_UP(${a}, ${b}) * ${b}", "roundup("),
    ], None),
    "googletest": CodeTree("cpp", (".cc", ".h"), supplies.googletest, [
        Rule("${a} == nullptr", "nullptr == ${a}", "nullptr"),
        Rule("${a}.empty()", "${a}.size() == 0", "empty"),
        Rule("static_cast<int>(${a})", "(int)${a}", "static_cast"),
    ], _cpp_errors),
    "eslint": CodeTree("javascript", (".js",), supplies.eslint, [
        Rule("${a} && ${a}.${b}", "${a}?.${b}", "&&"),
        Rule("${a}.length === 0", "!${a}.length", "length"),
        Rule("${a}.includes(${b})", "${a}.indexOf(${b}) >= 0", "includes"),
    ], lambda tree: _tsc(tree, "**/*.js", "--allowJs", "--noResolve")),
    "rxjs": CodeTree("typescript", (".ts",), supplies.rxjs, [
        Rule("${a}.length", '${a}["length"]', "length"),
        Rule("${a} === ${b}", "${b} === ${a}", "==="),
        Rule("${a} ?? ${b}", "${a} || ${b}", "??"),
    ], lambda tree: _tsc(tree, "**/*.ts", "--moduleResolution", "node")),
    "go": CodeTree("go", (".go",), lambda: supplies.go_root() / "src/go", [
        Rule("len(${a}) == 0", "len(${a}) < 1", "len("),
        Rule("${a} != nil", "!(${a} == nil)", "nil"),
        Rule("strings.Contains(${a}, ${b})", "strings.Index(${a}, ${b}) >= 0", "Contains"),
    ], _go_errors),
    "java": CodeTree("java", (".java",), supplies.java_util, [
        Rule("${a} == null", "null == ${a}", "null"),
        Rule("Math.min(${a}, ${b})", "${a} < ${b} ? ${a} : ${b}", "Math.min"),
        Rule("${a} >>> 1", "${a} / 2", ">>>"),
    ], _java_errors),
    "regex-syntax": CodeTree("rust", (".rs",), supplies.regex_syntax, [
        Rule("${a}.unwrap()", '${a}.expect("checked")', "unwrap"),
        Rule("${a}.is_none()", "!${a}.is_some()", "is_none"),
        Rule("${a}.to_string()", "ToString::to_string(&${a})", "to_string"),
    ], _rust_errors),
}
