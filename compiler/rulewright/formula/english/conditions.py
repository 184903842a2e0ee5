"""Conditions in words: as clauses, and as things that one needs."""

from __future__ import annotations

from collections.abc import Sequence

from ..ops import COMPARISONS, FIXED, OPPOSITE, flatten, is_local, is_true
from ..phrases import Words, join, say, series, text_of
from ..tree import Node
from .values import Values

_MIRROR = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_RELATIONS = {
    "==": "",
    "!=": "not ",
    "<": "less than ",
    "<=": "at most ",
    ">": "more than ",
    ">=": "at least ",
}


def _is_compound(node: Node) -> bool:
    return (
        _is_compound(node.args[0])
        if node.op == "not"
        else node.op in ("and", "or", "if", "at_least")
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
    return node.op == "section" and node.value not in ("step", "stage")


def _rated_at_all(node: Node) -> bool | None:
    """For a comparison of a named rating with 0: whether it says that there is any."""
    rating, figure = node.args
    if rating.op != "rated" or rating.args[0].op != "entry" or not _is_held(rating.args[1]):
        return None
    return (
        {">": True, "<=": False}.get(node.op) if (figure.op, figure.value) == ("value", 0) else None
    )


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
            case "not":
                return self.statement(args[0], not holds)
            case "and" | "or":
                return self._joined(flatten(node, op), holds, (op == "and") == holds)
            case "local":
                return say("not " * (not holds), self.value(node))
            case "value":
                return say("always" if node.value == holds else "never")
            case "owns" | "in" if _is_held(args[1]):
                return say("you have " if holds else "you do not have ", self.value(args[0]))
            case "owns" | "in":
                return self._membership(args[0], args[1], holds)
            case "given":
                return say(self.value(args[0]), verb, "given")
            case "stated":
                return say(self.value(node._replace(op="field")), verb, "given")
            case "option":
                return say(self._option(node), verb, "in use")
            case "gm":
                return say(f"the GM {'confirms' if holds else 'does not confirm'} “{node.value}”")
            case "any" | "all" | "at_least":
                return self._quantified(node, holds)
            case "field":
                mark = "granted" if node.name == "granted" else f"marked “{self.field_name(node)}”"
                return say(self.value(args[0]), verb, mark)
            case "if":
                start = say(
                    "if ", self.statement(args[0]), " then ", self.statement(args[1], holds)
                )
                if holds and is_true(args[2]):
                    return start
                return say(start, ", and otherwise ", self.statement(args[2], holds))
            case "roll":
                return say(self.value(node), " succeeds" if holds else " fails")
        return say(self.value(node), " holds" if holds else " does not hold")

    def _joined(self, parts: Sequence[Node], holds: bool, both: bool) -> Words:
        last = "and" if both else "or"
        if all(part.op in COMPARISONS and any(a.op in FIXED for a in part.args) for part in parts):
            subjects, relations = zip(*(self._comparison(p, holds) for p in parts), strict=True)
            if len(named := set(map(self.term, subjects))) == 1:
                return say(*named, " is ", series(relations, last))
        return _listed(parts, [self.statement(part, holds) for part in parts], last)

    def _membership(self, item: Node, among: Node, holds: bool) -> Words:
        if among.op == "field" and not is_local(item, self.subject):
            several = self.field_name(among).endswith("s")
            verb = (("does not include", "includes"), ("do not include", "include"))[several][holds]
            return say(self.value(among), f" {verb} ", self.term(item))
        own = [x for x in among.args if x.op == "field" and is_local(x.args[0], self.subject)]
        if holds and among.op == "list" and own and len(own) == len(among.args):
            fields = series([self.field_name(field) for field in own], "or")
            return say("its ", fields, " is ", self.term(item))
        where = {"list": "", "range": "from ", "entries": "on "}.get(among.op, "among ")
        verb = " is " if holds else " is not "
        return say(self.term(item), verb, where, self.alternatives(among))

    def requirement(self, node: Node) -> Words:
        parts = flatten(node, "and")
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
        return say(_listed([p for p, _ in things], [n for _, n in things], "and"), ", and ", clause)

    def thing_needed(self, node: Node, holds: bool = True) -> Words:
        """A noun phrase, or nothing if the condition has no such form."""
        op, args = node.op, node.args
        if op == "not":
            return self.thing_needed(args[0], not holds)
        if op in ("and", "or"):
            parts = flatten(node, op)
            needs = [self.thing_needed(part, holds) for part in parts]
            return (
                _listed(parts, needs, "and" if (op == "and") == holds else "or")
                if all(needs)
                else ()
            )
        if op in COMPARISONS:
            return self._level_needed(node, holds)
        if not holds:
            return ()
        if op in ("owns", "in") and _is_held(args[1]):
            return self.value(args[0])
        if op == "option":
            return self._option(node)
        if op == "gm":
            return say(f"the GM's approval ({node.value})")
        if op == "any" and args[0].op == "for" and _is_held(args[0].args[0]):
            return _a(self.one(args[0], [args[0].args[2]]))
        if op == "at_least" and args[1].op == "list":
            needs = [self.thing_needed(part) for part in args[1].args]
            if all(needs):
                return say("any ", self.value(args[0]), " of ", _listed(args[1].args, needs, "and"))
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
        if _is_held(subject) and other.op == "entry":
            if (node.op == "==") == holds:
                return say("the ", self.value(other), " ", self.link(f"sections.{subject.name}"))
            return say("any ", self.link(f"sections.{subject.name}"), " but ", self.value(other))
        if subject.op == "count" and other.op == "value" and relation[-1].text.endswith(" or more"):
            return say(relation, " of ", self.several(subject.args[0]))
        rated = subject.args[0] if subject.op == "effective" else subject
        if rated.op not in ("rated", "rating", "derived") or subject.type.base not in (
            "int",
            "number",
        ):
            return ()
        bare = other.op == "value" and (
            rated.op == "derived" or rated.args[0].op in ("entry", "specialty")
        )
        if subject.op == "effective" and bare:
            return say(self.value(rated), " ", relation, " with bonuses")
        if other.op != "value":
            return ()
        if subject.op in ("rated", "rating") and not bare:
            thing = subject.args[0]
            if is_local(thing, self.subject):
                return say("a rating of ", relation)
            if subject.op == "rating" or _is_held(subject.args[1]):
                return say(self.value(thing), " at ", relation)
        return say(self.value(subject), " " if bare else " at ", relation)

    def _option(self, node: Node) -> Words:
        return say("the ", self.link(f"options.{node.name}"), " option")

    def _comparison(self, node: Node, holds: bool) -> tuple[Node, Words]:
        """What is compared, and what is said of it."""
        op = node.op if holds else OPPOSITE[node.op]
        left, right = node.args
        if left.op in FIXED and right.op not in FIXED:
            op, left, right = _MIRROR[op], right, left
        if right.op == "value" and op in (">=", "<="):
            return left, say(self.value(right), " or more" if op == ">=" else " or less")
        tighter = {"min": ("<", "<="), "max": (">", ">=")}.get(right.op, ())
        listed = op in tighter and right.args[0].op == "list" and right.args[0].args
        bounds = [say(_RELATIONS[op], self.term(bound)) for bound in listed or [right]]
        return left, series(bounds)

    def _quantified(self, node: Node, holds: bool) -> Words:
        items = node.args[-1]
        if items.op == "list" and items.args and node.op != "at_least":
            return self.statement(items._replace(op="or" if node.op == "any" else "and"), holds)
        if node.op == "at_least":
            many = say("at least " if holds else "fewer than ", self.value(node.args[0]))
        else:
            many = say({"any": ("none", "one"), "all": ("not all", "all")}[node.op][holds])
        if items.op == "list":
            return say(many, " of these hold: ", join(map(self.statement, items.args), "; "))
        if items.op != "for":
            return say(many, " of ", self.value(items), " hold")
        source, _, test = items.args
        owned = _is_held(source) and source.type.base == "list"
        if node.op == "at_least":
            passing = items._replace(
                args=(source, test._replace(op="and", args=items.args[1:]), test)
            )
            return say("the number of ", self.several(passing), " is ", many)
        if node.op == "all":
            if holds:
                return say("for each ", self.one(items), ", ", self.inside(items).statement(test))
            holds, test = True, test._replace(op="not", args=(test,))
        item = self.one(items, [test])
        return say("you have " if owned else "there is ", _a(item) if holds else say("no ", item))
