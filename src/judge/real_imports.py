"""Runs rules with `import` and `prune_imports` over real code, and compiles the result."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import supplies
from code_trees import CODE_TREES

COLUMNS = ("rules", "matches", "withheld", "files", "broken")
MOST_SHOWN = 5


def _rule(pattern: str, to: str, statement: str = "", *exclude: str) -> dict[str, object]:
    keys: dict[str, object] = {"import": statement} if statement else {"prune_imports": True}
    return {"pattern": pattern, "to": to, "exclude": exclude, **keys}


# Each rule keeps code valid only if its import is right. Names such as `shape` and `path` are
# chosen because many files have them already.
RULES = {
    "tensorflow": [
        _rule("np.prod(${a...})", "prod(${a})", "from numpy import prod"),
        _rule("six.iteritems(${a})", "iteritems(${a})", "from six import iteritems"),
        _rule("array_ops.shape(${a...})", "shape(${a})",
              "from tensorflow.python.ops.array_ops import shape"),
        _rule("math_ops.square(${a})", "operator.pow(${a}, 2)", "import operator"),
    ],
    "stb": [_rule("return 0;", "return EX_OK;", "#include <sysexits.h>")],
    "googletest": [_rule("return false;", "return EX_OK;", "#include <sysexits.h>")],
    "eslint": [
        _rule("path.resolve(${a...})", "resolve(${a})", 'import { resolve } from "path"'),
        _rule("astUtils.isParenthesised(${a...})", "isParenthesised(${a})",
              'import { isParenthesised } from "./rules/utils/ast-utils"'),
        _rule("JSON.stringify(${a})", "util.inspect(${a})", 'import util from "util"'),
    ],
    "rxjs": [
        _rule("innerFrom(${a})", "from(${a})", "import { from } from './internal/observable/from'",
              "from.ts", "innerFrom.ts"),
        _rule("isFunction(${a})", "callable(${a})",
              "import { isFunction as callable } from './internal/util/isFunction'",
              "isFunction.ts"),
        _rule("new Subscription()", "identity(new Subscription())",
              "import { identity } from './internal/util/identity'"),
    ],
    "go": [
        _rule("fmt.Errorf(${a})", "errors.New(${a})", 'import "errors"'),
        _rule("filepath.Join(${a...})", "path.Join(${a})", 'import "path"'),
        _rule("strconv.Quote(${a})", 'fmt.Sprintf("%q", ${a})', 'import "fmt"'),
        _rule("strings.HasPrefix(${a}, ${b})", "bytes.HasPrefix([]byte(${a}), []byte(${b}))",
              'import "bytes"'),
    ],
    "java": [
        _rule("Math.min(${a}, ${b})", "min(${a}, ${b})", "import static java.lang.Math.min;"),
        _rule("Objects.requireNonNull(${a...})", "requireNonNull(${a})",
              "import static java.util.Objects.requireNonNull;"),
        _rule("System.currentTimeMillis()", "Instant.now().toEpochMilli()",
              "import java.time.Instant;"),
        _rule("Predicate<? super ${a}>", "java.util.function.Predicate<? super ${a}>"),
    ],
    "regex-syntax": [
        _rule("cmp::min(${a}, ${b})", "min(${a}, ${b})", "use std::cmp::min;"),
        _rule("fmt::Result", "Written", "use std::fmt::Result as Written;"),
        _rule("fmt::Formatter", "Formatter", "use std::fmt::Formatter;"),
        _rule("Box::new(${a})", "identity(Box::new(${a}))", "use std::convert::identity;"),
    ],
}


def _complaints(tree: Path, wanted: str, *command: str | Path) -> Counter[str]:
    """The lines of a program's output that fit a regex, without their positions."""
    run = subprocess.run(command, cwd=tree, capture_output=True, text=True, check=False)
    if run.stderr:
        raise RuntimeError(f"{command[0]} failed: {run.stderr[-2000:]}")
    return Counter(re.sub(r"\d+[:,]\d+|line \d+", "", x)
                   for x in run.stdout.splitlines() if re.search(wanted, x))


# What a build does not say: undefined and doubled names where they fail only at run time, and
# whether Go's imports are still in order.
LINTERS: dict[str, Callable[[Path, list[str]], Counter[str]]] = {
    "python": lambda tree, files: _complaints(
        tree, "", "flake8", "--isolated", "--jobs=1", "--select=F404,F811,F821,F823,E999", *files),
    "javascript": lambda tree, files: _complaints(
        tree, r"TS(1\d{3}|2300|2304|2448|2451|2552):", "node", supplies.typescript() / "lib/tsc.js",
        "--noEmit", "--checkJs", "--noResolve", "--target", "es2020", *files),
    "go": lambda tree, files: _complaints(tree, "", supplies.go_root() / "bin/gofmt", "-l", *files),
}


def judge(binary: Path, name: str) -> Counter[str]:
    code = CODE_TREES[name]
    assert code.errors
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(code.source(), Path(scratch, "tree"),
                               ignore=shutil.ignore_patterns("testdata"))
        transform = Path(scratch, "transform.json")
        transform.write_text(json.dumps({"files": [f"*{x}" for x in code.suffixes],
                                         "rules": RULES[name]}))
        failed_before = code.errors(copy)
        if "all" in failed_before:
            raise RuntimeError(f"the tree did not build before: {failed_before['all'][-2000:]}")
        run = subprocess.run([binary, "apply", "-t", transform, "--format=json"], cwd=copy,
                             env={**os.environ, "XDG_STATE_HOME": str(Path(scratch, "state"))},
                             stdin=subprocess.DEVNULL, capture_output=True, check=True)
        report = json.loads(run.stdout)
        edits = [x for x in report["findings"] if x["new"] is not None]
        if idle := {x["id"] for x in report["rules"]} - {x["rule"] for x in edits}:
            raise RuntimeError(f"{', '.join(idle)} made no edit in {name}")
        files = sorted({x["path"] for x in edits})
        broken = [f"{x}: {y[:1500]}" for x, y in code.errors(copy).items()
                  if x not in failed_before]
        if lint := LINTERS.get(code.language):
            broken += lint(copy, files) - lint(code.source(), files)

    withheld = [x for x in report["findings"] if x["new"] is None]
    print(f"{name}: {len(files)} files changed")
    for finding in withheld[:MOST_SHOWN]:
        print(f"  {finding['path']}:{finding['line']}: {finding['message']}")
    for problem in broken:
        print(f"  BROKEN: {problem}", flush=True)
    return Counter(rules=len(RULES[name]), matches=sum(x["matches"] for x in report["rules"]),
                   withheld=len(withheld), files=len(files), broken=len(broken))
