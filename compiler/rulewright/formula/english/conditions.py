"""Conditions in words: as clauses, and as things that one needs."""

from __future__ import annotations

from collections.abc import Sequence

from ..operations import Builtin, Op, Operation
from ..ops import COMPARISONS, FIXED, OPPOSITE, flatten, is_local, is_true
from ..phrases import Words, join, say, series, text_of
from ..tree import Node
from .values import Values

_MIRROR: dict[Operation, Op] = {Op.LT: Op.GT, Op.LE: Op.GE, Op.GT: Op.LT, Op.GE: Op.LE}
_RELATIONS: dict[Operation, str] = {
    Op.EQ: "",
    Op.NE: "not ",
    Op.LT: "less than ",
    Op.LE: "at most ",
    Op.GT: "more than ",
    Op.GE: "at least ",
}
_PLACES: dict[Operation, str] = {Op.LIST: "", Op.RANGE: "from ", Op.ENTRIES: "on "}
_DISTRIBUTES: dict[Operation, tuple[Op, ...]] = {
    Builtin.MIN: (Op.LT, Op.LE),
    Builtin.MAX: (Op.GT, Op.GE),
}
"""The comparisons that hold against each number if they hold against the result."""


def _is_compound(node: Node) -> bool:
    return (
        _is_compound(node.args[0])
        if node.op == Op.NOT
        else node.op in (Op.AND, Op.OR, Op.IF, Builtin.AT_LEAST)
    )


def _listed(parts: Sequence[Node], said: Sequence[Words], last: str) -> Words:
    pairs = zip(parts, said, strict=True)
    return series(
        [say("(", words, ")") if _is_compound(part) else words for part, words in pairs], last
    )


def _a(noun: Words) -> Words:
    return say("an " if noun[0].text[:1].lower() in "aeio" else "a ", noun)


def _is_held(node: Node) -> bool:
    """Whether it is a section of the character as it stands."""
    return node.op == Op.SECTION and node.value not in ("step", "stage")


def _rated_at_all(node: Node) -> bool | None:
    """For a comparison of a named rating with 0: whether it says that there is any."""
    rating, figure = node.args
    if rating.op != Op.RATED or rating.args[0].op != Op.ENTRY or not _is_held(rating.args[1]):
        return None
    against_zero = figure.op == Op.VALUE and figure.value == 0 and node.op in (Op.GT, Op.LE)
    return node.op == Op.GT if against_zero else None


class English(Values):
    def statement(self, node: Node, holds: bool = True) -> Words:
        op, args = node.op, node.args
        verb = " is " if holds else " is not "
        if op in COMPARISONS:
            if (rated := _rated_at_all(node)) is not None:
                return say("you have " if rated == holds else "you have no ", self.value(args[0]))
            subject, relation = self._comparison(node, holds)
            return say(self.term(subject), " is ", relation)
        match op:
            case Op.NOT:
                return self.statement(args[0], not holds)
            case Op.AND | Op.OR:
                return self._joined(flatten(node, op), holds, (op == Op.AND) == holds)
            case Op.LOCAL:
                return say("not " * (not holds), self.value(node))
            case Op.VALUE:
                return say("always" if node.value == holds else "never")
            case Op.OWNS | Op.IN if _is_held(args[1]):
                return say("you have " if holds else "you do not have ", self.value(args[0]))
            case Op.OWNS | Op.IN:
                return self._membership(args[0], args[1], holds)
            case Op.GIVEN:
                return say(self.value(args[0]), verb, "given")
            case Op.STATED:
                return say(self.value(node._replace(op=Op.FIELD)), verb, "given")
            case Op.OPTION:
                return say(self._option(node), verb, "in use")
            case Op.GM:
                return say(f"the GM {'confirms' if holds else 'does not confirm'} “{node.value}”")
            case Op.ANY | Op.ALL | Builtin.AT_LEAST:
                return self._quantified(node, holds)
            case Op.FIELD:
                mark = "granted" if node.name == "granted" else f"marked “{self.field_name(node)}”"
                return say(self.value(args[0]), verb, mark)
            case Op.IF:
                start = say(
                    "if ", self.statement(args[0]), " then ", self.statement(args[1], holds)
                )
                if holds and is_true(args[2]):
                    return start
                return say(start, ", and otherwise ", self.statement(args[2], holds))
            case Op.ROLL:
                return say(self.value(node), " succeeds" if holds else " fails")
        return say(self.value(node), " holds" if holds else " does not hold")

    def _joined(self, parts: Sequence[Node], holds: bool, both: bool) -> Words:
        last = "all_of" if both else "one_of"
        if all(part.op in COMPARISONS and any(a.op in FIXED for a in part.args) for part in parts):
            subjects, relations = zip(*(self._comparison(p, holds) for p in parts), strict=True)
            if len(named := set(map(self.term, subjects))) == 1:
                return say(*named, " is ", series(relations, last))
        return _listed(parts, [self.statement(part, holds) for part in parts], last)

    def _membership(self, item: Node, among: Node, holds: bool) -> Words:
        if among.op == Op.FIELD and not is_local(item, self.subject):
            several = self.field_name(among).endswith("s")
            verb = (("does not include", "includes"), ("do not include", "include"))[several][holds]
            return say(self.value(among), f" {verb} ", self.term(item))
        own = [x for x in among.args if x.op == Op.FIELD and is_local(x.args[0], self.subject)]
        if holds and among.op == Op.LIST and own and len(own) == len(among.args):
            fields = series([self.field_name(field) for field in own], "one_of")
            return say("its ", fields, " is ", self.term(item))
        where = _PLACES.get(among.op, "among ")
        verb = " is " if holds else " is not "
        return say(self.term(item), verb, where, self.alternatives(among))

    def requirement(self, node: Node) -> Words:
        parts = flatten(node, Op.AND)
        needs = [self.thing_needed(part) for part in parts]
        if all(needs):
            return self.thing_needed(node)
        things = [(part, need) for part, need in zip(parts, needs, strict=True) if need]
        rest = tuple(part for part, need in zip(parts, needs, strict=True) if not need)
        clause = say(
            "that ", self.statement(rest[0] if len(rest) == 1 else node._replace(args=rest))
        )
        if not things:
            return clause
        return say(
            _listed([p for p, _ in things], [n for _, n in things], "all_of"), ", and ", clause
        )

    def thing_needed(self, node: Node, holds: bool = True) -> Words:
        """A noun phrase, or nothing if the condition has no such form."""
        op, args = node.op, node.args
        if op == Op.NOT:
            return self.thing_needed(args[0], not holds)
        if op in (Op.AND, Op.OR):
            parts = flatten(node, op)
            needs = [self.thing_needed(part, holds) for part in parts]
            return (
                _listed(parts, needs, "all_of" if (op == Op.AND) == holds else "one_of")
                if all(needs)
                else ()
            )
        if op in COMPARISONS:
            return self._level_needed(node, holds)
        if not holds:
            return ()
        if op in (Op.OWNS, Op.IN) and _is_held(args[1]):
            return self.value(args[0])
        if op == Op.OPTION:
            return self._option(node)
        if op == Op.GM:
            return say(f"the GM's approval ({node.value})")
        if op == Op.ANY and args[0].op == Op.FOR and _is_held(args[0].args[0]):
            return _a(self.one(args[0], [args[0].args[2]]))
        if op == Builtin.AT_LEAST and args[1].op == Op.LIST:
            needs = [self.thing_needed(part) for part in args[1].args]
            if all(needs):
                return say(
                    "any ", self.value(args[0]), " of ", _listed(args[1].args, needs, "all_of")
                )
        return ()

    def relative(self, test: Node, several: bool) -> Words:
        first, *rest = clause = self.statement(test)
        if _is_compound(test):
            return say("where (", clause, ")")
        itself = f"{text_of(self.bound[self.subject])} is "
        for start, relative in (
            ("its ", "whose "),
            (itself, "that are " if several else "that is "),
        ):
            if first.text.startswith(start) and not first.address:
                return say(relative, first.text.removeprefix(start), tuple(rest))
        return say("where ", clause)

    def _level_needed(self, node: Node, holds: bool) -> Words:
        if (at_all := _rated_at_all(node)) is not None:
            return self.value(node.args[0]) if at_all == holds else ()
        subject, relation = self._comparison(node, holds)
        other = node.args[subject is node.args[0]]
        if _is_held(subject) and other.op == Op.ENTRY:
            if (node.op == Op.EQ) == holds:
                return say("the ", self.value(other), " ", self.link(f"sections.{subject.name}"))
            return say("any ", self.link(f"sections.{subject.name}"), " but ", self.value(other))
        if (
            subject.op == Builtin.COUNT
            and other.op == Op.VALUE
            and relation[-1].text.endswith(" or more")
        ):
            return say(relation, " of ", self.several(subject.args[0]))
        rated = subject.args[0] if subject.op == Op.EFFECTIVE else subject
        if rated.op not in (Op.RATED, Op.RATING, Op.DERIVED) or subject.type.base not in (
            "int",
            "number",
        ):
            return ()
        bare = other.op == Op.VALUE and (
            rated.op == Op.DERIVED or rated.args[0].op in (Op.ENTRY, Op.SPECIALTY)
        )
        if subject.op == Op.EFFECTIVE and bare:
            return say(self.value(rated), " ", relation, " with bonuses")
        if other.op != Op.VALUE:
            return ()
        if subject.op in (Op.RATED, Op.RATING) and not bare:
            thing = subject.args[0]
            if is_local(thing, self.subject):
                return say("a rating of ", relation)
            if subject.op == Op.RATING or _is_held(subject.args[1]):
                return say(self.value(thing), " at ", relation)
        return say(self.value(subject), " " if bare else " at ", relation)

    def _option(self, node: Node) -> Words:
        return say("the ", self.link(f"options.{node.name}"), " option")

    def _comparison(self, node: Node, holds: bool) -> tuple[Node, Words]:
        """What is compared, and what is said of it."""
        op = node.op if holds else OPPOSITE[node.op]
        left, right = node.args
        if left.op in FIXED and right.op not in FIXED:
            op, left, right = _MIRROR.get(op, op), right, left
        if right.op == Op.VALUE and op in (Op.GE, Op.LE):
            return left, say(self.value(right), " or more" if op == Op.GE else " or less")
        tighter = _DISTRIBUTES.get(right.op, ())
        listed = op in tighter and right.args[0].op == Op.LIST and right.args[0].args
        bounds = [say(_RELATIONS[op], self.term(bound)) for bound in listed or [right]]
        return left, series(bounds)

    def _quantified(self, node: Node, holds: bool) -> Words:
        items = node.args[-1]
        if items.op == Op.LIST and items.args and node.op != Builtin.AT_LEAST:
            return self.statement(items._replace(op=Op.OR if node.op == Op.ANY else Op.AND), holds)
        if node.op == Builtin.AT_LEAST:
            many = say("at least " if holds else "fewer than ", self.value(node.args[0]))
        else:
            many = say((("none", "one") if node.op == Op.ANY else ("not all", "all"))[holds])
        if items.op == Op.LIST:
            return say(many, " of these hold: ", join(map(self.statement, items.args), "; "))
        if items.op != Op.FOR:
            return say(many, " of ", self.value(items), " hold")
        source, _, test = items.args
        owned = _is_held(source) and source.type.base == "list"
        if node.op == Builtin.AT_LEAST:
            passing = items._replace(
                args=(source, test._replace(op=Op.AND, args=items.args[1:]), test)
            )
            return say("the number of ", self.several(passing), " is ", many)
        if node.op == Op.ALL:
            if holds:
                return say("for each ", self.one(items), ", ", self.inside(items).statement(test))
            holds, test = True, test._replace(op=Op.NOT, args=(test,))
        item = self.one(items, [test])
        return say("you have " if owned else "there is ", _a(item) if holds else say("no ", item))
