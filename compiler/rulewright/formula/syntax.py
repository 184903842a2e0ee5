"""The grammar of formulas, and their untyped tree."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from ..ids import id_pattern
from ..runtime.values.numbers import parse_number

LONGEST_FORMULA = 10_000
DEEPEST_FORMULA = 64
MOST_PARTS = 20_000
"""Once each part that is used twice, such as `b` in `a < b < c`, is written out twice."""

_GRAMMAR = r"""
?formula: IF formula "then" formula "else" formula -> choice
        | either
?either: both ("or" both)*
?both: negation ("and" negation)*
?negation: NOT negation -> prefix
         | comparison
?comparison: span (COMPARE span)*
           | span IN span -> infix
           | span NOT IN span -> not_in
?span: sum | sum TO sum -> infix
?sum: product | sum SIGN product -> infix
?product: signed | product (TIMES | MOD) signed -> infix
?signed: SIGN signed -> prefix
       | power
?power: postfix | postfix POWER signed -> infix
?postfix: atom
        | postfix MEMBER -> member
        | postfix "[" formula CLOSE_LIST -> index
        | postfix "(" (argument ("," argument)* ","? | loop)? CLOSE -> call
?argument: formula | NAME "=" formula -> named
loop: formula "for" NAME IN formula ["where" formula]
?atom: NUMBER -> number
     | DICE -> dice
     | STRING -> string
     | NAME -> name
     | OPEN formula CLOSE -> group
     | OPEN_LIST (formula ("," formula)* ","?)? CLOSE_LIST -> items
     | OPEN_LIST loop CLOSE_LIST -> group
each: NAME IN formula ["where" formula]

IF: "if"
IN: "in"
NOT: "not"
MOD: "mod"
TO: ".."
SIGN: "+" | "-"
TIMES: "*" | "/"
POWER: "^"
OPEN: "("
CLOSE: ")"
OPEN_LIST: "["
CLOSE_LIST: "]"
COMPARE.2: "==" | "!=" | "<=" | ">=" | "<" | ">"
NUMBER.2: /([0-9]+(\.[0-9]+|[¼-¾⅐-⅞])?|[¼-¾⅐-⅞])(?!\w)/
DICE.2: /[0-9]*d[0-9]+(?!\w)/
STRING: /"[^"]*"|'[^']*'/
MEMBER: /\.(<id>|`<id>`)/
NAME: /<id>|`<id>`/
%ignore /\s+/
"""

_HELP = {
    "=": "to compare, write `==`",
    "&": "write `and`",
    "|": "write `or`",
    "!": "write `not`",
    "%": "for a remainder, write `mod`",
    ",": "to need several things, join them with `and`",
    "elif": "write `else if`",
    "×": "write `*`",
}
_NAME = re.compile(r"\b(?!(?:if|then|else|and|or|not|in|mod|true|false|d[0-9]+)\b)[a-z_]\w*")
_ONLY_NAMES_DIFFER = re.compile(r"(?!.*\bfor\b)(?:[<>=!]=|[a-z0-9_ .,()<>])*+")


class Syntax(NamedTuple):
    form: str
    """The operator as written, or the construct: `name`, `member`, `call`, `chain`, `for`..."""
    start: int
    end: int
    args: tuple[Syntax, ...] = ()
    value: Any = None
    depth: int = 1
    size: int = 1


class Unparsable(Exception):
    code = "formula_syntax"

    def __init__(self, message: str, start: int, end: int, help: str = "", lacks: str = "") -> None:
        """`lacks` is a word or bracket that should follow, if the formula only ends too soon."""
        self.message, self.start, self.end, self.help = message, start, end, help
        self.lacks = lacks


class _TooLarge(Unparsable):
    code = "too_large"


def _make(form: str, first: Any, last: Any, *args: Syntax, value: object = None) -> Syntax:
    start = (first.start_pos or 0) if isinstance(first, Token) else first.start
    end = (last.end_pos or 0) if isinstance(last, Token) else last.end
    depth = 1 + max((arg.depth for arg in args), default=0)
    size = 1 + sum(arg.size for arg in args)
    if depth > DEEPEST_FORMULA:
        message = f"this formula nests more than {DEEPEST_FORMULA} deep"
        raise _TooLarge(message, start, end, "move a part of it into a named formula or a table")
    if size > MOST_PARTS:
        message = "this nests too many chains of comparisons, each of which repeats its middle"
        raise _TooLarge(message, start, end, "name the middle in `let`")
    return Syntax(form, start, end, args, value, depth, size)


def _word(token: Token) -> str:
    return str(token).strip(".`")


@v_args(inline=True)
class _Build(Transformer[Token, Syntax]):
    def choice(self, word: Token, *parts: Syntax) -> Syntax:
        return _make("if", word, parts[-1], *parts)

    def either(self, *parts: Syntax) -> Syntax:
        return _make("or", parts[0], parts[-1], *parts)

    def both(self, *parts: Syntax) -> Syntax:
        return _make("and", parts[0], parts[-1], *parts)

    def prefix(self, sign: Token, operand: Syntax) -> Syntax:
        return _make({"-": "neg", "+": "plus"}.get(sign, "not"), sign, operand, operand)

    def infix(self, left: Syntax, sign: Token, right: Syntax) -> Syntax:
        return _make(str(sign), left, right, left, right)

    def comparison(self, *parts: Any) -> Syntax:
        links = [self.infix(*parts[at : at + 3]) for at in range(0, len(parts) - 2, 2)]
        return links[0] if len(links) == 1 else _make("chain", links[0], links[-1], *links)

    def not_in(self, left: Syntax, _: Token, word: Token, right: Syntax) -> Syntax:
        return _make("not", left, right, self.infix(left, word, right))

    def member(self, owner: Syntax, name: Token) -> Syntax:
        return _make("member", owner, name, owner, value=_word(name))

    def index(self, owner: Syntax, key: Syntax, close: Token) -> Syntax:
        return _make("index", owner, close, owner, key)

    def call(self, *parts: Any) -> Syntax:
        return _make("call", parts[0], parts[-1], *parts[:-1])

    def named(self, name: Token, value: Syntax) -> Syntax:
        return _make("named", name, value, value, value=_word(name))

    def loop(self, item: Syntax, *each: Any) -> Syntax:
        head = self.each(*each)
        return _make("for", item, head, item, *head.args, value=head.value)

    def each(self, name: Token, _: Token, source: Syntax, where: Syntax | None) -> Syntax:
        parts = (source,) if where is None else (source, where)
        return _make("for", name, parts[-1], *parts, value=_word(name))

    def number(self, token: Token) -> Syntax:
        number = parse_number(str(token))
        if number is None:
            raise _TooLarge("this number is too long", token.start_pos or 0, token.end_pos or 0)
        return _make("value", token, token, value=number)

    def dice(self, token: Token) -> Syntax:
        count, sides = (self.number(token.update(value=n or "1")) for n in token.split("d"))
        return _make("dice", token, token, count, sides)

    def string(self, token: Token) -> Syntax:
        return _make("value", token, token, value=str(token)[1:-1])

    def name(self, token: Token) -> Syntax:
        if token in ("true", "false"):
            return _make("value", token, token, value=token == "true")
        return _make("name", token, token, value=_word(token))

    def group(self, opening: Token, inner: Syntax, closing: Token) -> Syntax:
        if inner.form in ("name", "member"):
            return inner
        return inner._replace(start=opening.start_pos or 0, end=closing.end_pos or 0)

    def items(self, *parts: Any) -> Syntax:
        return _make("list", parts[0], parts[-1], *parts[1:-1])


@cache
def _parser(id: str) -> Lark:
    grammar = _GRAMMAR.replace("<id>", id)
    return Lark(grammar, parser="lalr", start=["formula", "each"], transformer=_Build())


def parse(text: str, each: bool = False) -> Syntax:
    """With `each`, the head of a loop (`x in list where ...`), as the list of its items."""
    if len(text) > LONGEST_FORMULA:
        raise _TooLarge(f"a formula has at most {LONGEST_FORMULA} characters", 0, 1)
    if each:
        tree = _parse(text, "each")
        item = Syntax("name", tree.start, tree.end, value=tree.value)
        return tree._replace(args=(item, *tree.args))
    if (number := parse_number(text)) is not None:
        return Syntax("value", 0, len(text), value=number)
    if _ONLY_NAMES_DIFFER.fullmatch(text):
        # Most prerequisites of a large book share a few shapes, and each shape is parsed once.
        with suppress(Unparsable):
            return _with_names(_parse(_NAME.sub(lambda name: "x" * len(name[0]), text)), text)
    return _parse(text)


def tokens(text: str) -> Iterator[Token]:
    """As far as the text can be read."""
    with suppress(UnexpectedInput):
        yield from _parser(id_pattern(text)).lex(text[:LONGEST_FORMULA])


@lru_cache(maxsize=50_000)
def _parse(text: str, start: str = "formula") -> Syntax:
    try:
        tree: object = _parser(id_pattern(text)).parse(text, start=start)
    except UnexpectedInput as error:
        raise _explain(text, error, start == "each") from None
    assert isinstance(tree, Syntax)
    return tree


def _with_names(shape: Syntax, text: str) -> Syntax:
    form, start, end, args, value, depth, size = shape
    if form in ("name", "member"):
        value = text[end - len(value) : end]
    args = args and tuple([_with_names(arg, text) for arg in args])
    return Syntax(form, start, end, args, value, depth, size)


def _explain(text: str, error: UnexpectedInput, each: bool) -> Unparsable:
    help = "write `name in list`, and perhaps `where condition`" if each else ""
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        wanted = {"THEN": "then", "ELSE": "else", "CLOSE": ")", "CLOSE_LIST": "]"}
        lacks = next((word for name, word in wanted.items() if name in error.accepts), "")
        message = f"this formula ends where {f'`{lacks}`' if lacks else 'a value'} should follow"
        end = len(text.rstrip())
        return Unparsable(message, max(end - 1, 0), end, help, lacks or "0")
    start = error.pos_in_stream or 0
    found = str(error.token) if isinstance(error, UnexpectedToken) else text[start]
    if found in "\"'":
        help = "close the quotation marks"
    elif found.lower() in ("and", "or", "not", "if", "then", "else") and not found.islower():
        help = f"write `{found.lower()}`"
    elif found in ("if", "for") and re.search(r"\bfor\b", text[:start]):
        help = (
            "filter with `where`" if found == "if" else "put one loop inside the other's `sum(...)`"
        )
    elif re.search(rf"{id_pattern(text)}\s+$", text[:start]) and found[0].isalnum():
        help = help or "an operator may be missing; an id has `_` in place of spaces"
    message = f"`{found}` cannot stand here in a formula"
    return Unparsable(message, start, start + len(found), _HELP.get(found, help))
