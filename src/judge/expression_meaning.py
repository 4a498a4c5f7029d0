"""What independent tools make of small programs: equal for equal ones, and None for an error."""

import ast
import json
import re
import subprocess
import tempfile
import warnings
from pathlib import Path

Meanings = list[str | None]


def _python_tree(node: object) -> str:
    if isinstance(node, list):
        return f"[{','.join(map(_python_tree, node))}]"
    if isinstance(node, ast.Name):
        return node.id
    if not isinstance(node, ast.AST):
        return repr(node)
    if isinstance(node, ast.BoolOp):
        # CPython makes one node of `a or b or c`, which means `(a or b) or c`.
        first, *rest = map(_python_tree, node.values)
        return f"{type(node.op).__name__}(" * len(rest) + first + "".join(f",{x})" for x in rest)
    fields = [_python_tree(getattr(node, x)) for x in node._fields]
    return f"{type(node).__name__}({','.join(fields)})"


def python_meanings(programs: list[str]) -> Meanings:
    def read(program: str) -> str | None:
        try:
            return _python_tree(ast.parse(program).body)
        except SyntaxError:
            return None

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return [read(x) for x in programs]


def typescript_meanings(package: Path, programs: list[str]) -> Meanings:
    done = subprocess.run(["node", Path(__file__).with_name("read_typescript.js"), package],
                          input=json.dumps(programs).encode(), stdout=subprocess.PIPE, check=True)
    return list(json.loads(done.stdout))


C_DECLARATIONS = """
typedef unsigned short word;
long a, b, c, d, r, w, t[256], *q = &t[1];
struct { long m; } s, *p = &s;
long f(long x) { return x * 31 + 5; }
long g(long x, long y) { return x * 17 - y * 3; }
"""

# Prints a hash of what each function leaves in `r`, over values that are mostly small, so that
# zeros and equal operands are common. A trap, as from a division by zero, is a result too.
C_MAIN = """
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
static sigjmp_buf trap;
static void on_trap(int number) { siglongjmp(trap, number); }
static unsigned long state, hash;
static long pick(int range) {
    state = state * 6364136223846793005UL + 1;
    return (long)(state >> 40) % range - range / 4;
}
int main(void) {
    static int i, round;
    struct sigaction action = {0};
    action.sa_handler = on_trap;
    action.sa_flags = SA_NODEFER;
    sigaction(SIGFPE, &action, 0);
    sigaction(SIGSEGV, &action, 0);
    for (i = 0; i < 256; ++i) t[i] = pick(40);
    for (i = 0; functions[i]; ++i) {
        state = hash = 0;
        for (round = 0; round < 48; ++round) {
            int range = round % 3 == 0 ? 4 : round % 3 == 1 ? 16 : 100000;
            a = pick(range), b = pick(range), c = pick(range), d = pick(range);
            s.m = pick(range), *q = pick(range), r = 0;
            if (sigsetjmp(trap, 0)) r = 1234567; else functions[i]();
            hash = hash * 1000003 + r;
        }
        printf("%lu\\n", hash);
    }
    return 0;
}
"""


def c_meanings(programs: list[str]) -> Meanings:
    """Compiled by tcc, which is quick enough for so many. cc says which ones have errors."""
    def compile_with(command: list[str], chosen: list[int]) -> subprocess.CompletedProcess[str]:
        functions = "".join(f'#line 1 "{x}"\n' + programs[x].replace("run(", f"run{x}(", 1)
                            for x in chosen)
        table = f"void (*functions[])(void) = {{{''.join(f'run{x},' for x in chosen)} 0}};"
        source.write_text(f'{C_DECLARATIONS}{functions}#line 1 "main"\n{table}{C_MAIN}')
        return subprocess.run([*command, "-w", source], capture_output=True, text=True, check=False)

    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "all.c")
        valid = list(range(len(programs)))
        while (done := compile_with(["tcc", "-run"], valid)).returncode != 0:
            errors = done.stderr + compile_with(["cc", "-fsyntax-only"], valid).stderr
            broken = {int(x) for x in re.findall(r"(?m)^(?:\S*/)?(\d+):[\d:]+ error", errors)}
            if not broken:
                raise RuntimeError(f"the C expressions could not be run: {errors}")
            valid = [x for x in valid if x not in broken]
    values = dict(zip(valid, done.stdout.split(), strict=True))
    return [values.get(x) for x in range(len(programs))]
