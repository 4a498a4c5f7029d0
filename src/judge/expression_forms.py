"""The forms that random expressions, patterns and templates are made of, in each language."""

from dataclasses import dataclass

ATOM = 99
# Where a form may stand. Each use allows the ones before it.
CODE, TEMPLATE, PATTERN = range(3)


@dataclass(frozen=True, eq=False)
class Form:
    """`text` has a `§` for each operand. One below its slot's level needs parentheses."""

    text: str
    level: int = ATOM
    slots: tuple[int, ...] = ()
    use: int = PATTERN


@dataclass(frozen=True)
class Grammar:
    suffix: str
    comment: str
    breaks_anywhere: bool  # Else a line breaks only inside brackets.
    atoms: list[Form]
    operators: list[Form]
    frames: list[Form]  # A function around one statement.
    enclosed: str = "({})"  # An operand that can be read in one way only.


# The space marks the pair as the generator's, so that the ones that rewright adds can be told.
GROUP = Form("( § )", ATOM, (0,))


def atoms(*texts: str) -> list[Form]:
    return [Form(x) for x in texts]


def from_left(level: int, *signs: str) -> list[Form]:
    return [Form(f"§ {x} §", level, (level, level + 1)) for x in signs]


def prefixes(level: int, *signs: str) -> list[Form]:
    return [Form(f"{x}§", level, (level,)) for x in signs]


def frames(outline: str, level: int, *statements: str) -> list[Form]:
    return [Form(outline.replace("§", x), ATOM, (level,)) for x in statements]


PYTHON = Grammar(
    ".py", "#", False,
    [*atoms("a", "b", "c", "d", "1", "2", "None"), Form('"s"', use=TEMPLATE)],
    [
        Form("§, §", 0, (3, 3), TEMPLATE), Form("yield §", 0, (3,), CODE),
        Form("§ for k in §", 1, (3, 5), CODE), Form("w := §", 2, (3,), CODE),
        Form("lambda k: §", 3, (3,)), Form("§ if § else §", 4, (5, 5, 3)),
        *from_left(5, "or"), *from_left(6, "and"), *prefixes(7, "not "),
        *(Form(f"§ {x} §", 8, (9, 9)) for x in ("==", "!=", "<", "in", "not in", "is", "is not")),
        Form("§ < § <= §", 8, (9, 9, 9)),
        *from_left(9, "|"), *from_left(10, "^"), *from_left(11, "&"), *from_left(12, "<<", ">>"),
        *from_left(13, "+", "-"), *from_left(14, "*", "/", "//", "%", "@"),
        *prefixes(15, "-", "+", "~"), Form("§ ** §", 16, (17, 15)), Form("await §", 17, (18,)),
        Form("§.m", 18, (18,)), Form("§.n", 18, (18,)), Form("§(§)", 18, (18, 1)),
        Form("§(§, §)", 18, (18, 3, 3)), Form("§[§]", 18, (18, 3)),
        Form("g(0, key=§, *§)", 18, (3, 3), TEMPLATE), Form("h[0, §:§]", 18, (3, 3), TEMPLATE),
        Form("[§, §]", ATOM, (3, 3)), Form("[*§]", ATOM, (9,), TEMPLATE),
        Form("{§: §}", ATOM, (3, 3)), Form("[§ for k in § if §]", ATOM, (3, 5, 5), TEMPLATE),
        Form('f"{§}"', ATOM, (5,), TEMPLATE), Form("f'={§!r:>9}'", ATOM, (5,), TEMPLATE),
    ],
    frames("async def run():\n    §\n", 3, "r = §", "r += §", "§", "return §", "if §: pass",
           "assert §, why", "for i in §: pass", "with § as i: pass"))

TYPESCRIPT = Grammar(
    ".ts", "//", True,
    [*atoms("a", "b", "c", "d", "1", "2", "null"), Form('"s"', use=TEMPLATE),
     Form("--v", 16, use=TEMPLATE), Form("v++", 16, use=TEMPLATE)],
    [
        Form("§, §", 0, (1, 1), TEMPLATE), *prefixes(1, "w = ", "w += ", "async k => "),
        Form("§ ? § : §", 2, (3, 1, 1)), Form("§ ?? §", 3, (6, 6)),
        *from_left(4, "||"), *from_left(5, "&&"), *from_left(6, "|"), *from_left(7, "^"),
        *from_left(8, "&"), *from_left(9, "===", "!="),
        *from_left(10, "<", ">", ">=", "in", "instanceof"),
        Form("§ as T", 10, (10,)), Form("§ satisfies T", 10, (10,)),
        *from_left(11, "<<", ">>>"), *from_left(12, "+", "-"), *from_left(13, "*", "/", "%"),
        Form("§ ** §", 14, (16, 14)),
        *prefixes(15, "-", "+", "!", "~", "typeof ", "void ", "await ", "<any>"),
        Form("§?.o", 17, (18,)), Form("§?.p.q", 17, (18,), TEMPLATE), Form("§!", 18, (18,)),
        Form("§.m", 18, (18,)), Form("§.n", 18, (18,)), Form("§(§)", 18, (18, 1)),
        Form("§(§, §)", 18, (18, 1, 1)), Form("§[§]", 18, (18, 1)),
        Form("new §(§)", 18, (ATOM, 1)), Form("[§, §]", ATOM, (1, 1)),
        Form("[0, 0, ...§]", ATOM, (1,), TEMPLATE), Form("{key: §}", ATOM, (1,), TEMPLATE),
        Form("`=${§}`", ATOM, (1,), TEMPLATE),
    ],
    frames("async function run() {\n    §\n}\n", 1, "r = §;", "const r = §;", "§;", "return §;",
           "if ( § ) stop();", "for (const i of §) stop();", "throw §;"),
    # The compiler takes `a < ((b) > (c))` for type arguments. The reader sees through this.
    "$[{}]")

C = Grammar(
    ".c", "//", True,
    [*atoms("a", "b", "c", "d", "1", "2", "s.m", "p->m"), Form("*q", 14)],
    [
        Form("§, §", 0, (1, 1), TEMPLATE), *prefixes(1, "w = "), Form("§ ? § : §", 2, (3, 1, 2)),
        *from_left(3, "||"), *from_left(4, "&&"), *from_left(5, "|"), *from_left(6, "^"),
        *from_left(7, "&"), *from_left(8, "==", "!="), *from_left(9, "<", ">", ">="),
        *from_left(10, "<<", ">>"), *from_left(11, "+", "-"), *from_left(12, "*", "/", "%"),
        *prefixes(13, "(char)", "(word)"), *(Form(f"{x}§", 14, (13,)) for x in "-+!~"),
        Form("sizeof §", 14, (14,)), Form("f(§)", ATOM, (1,)), Form("g(§, §)", ATOM, (1, 1)),
        Form("t[(unsigned char)§]", ATOM, (13,)),
    ],
    frames("void run(void)\n{\n    §\n}\n", 1, "r = §;", "long i = §; r = i;", "if (§) r = 7;",
           "for (r = §; 0;) {}"))
