"""Conditions in words: as clauses, and as things that one needs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...messages import grammar, translate, word
from ...runtime.values.address import Address
from ..nodes import COMPARISONS, FIXED, OPPOSITE, address_of, flatten, is_local
from ..operations import Builtin, Op, Operation
from ..phrases import Words, series, tell
from ..tree import Node
from ..types import is_number
from .lists import named_entry
from .phrasing import bracketed
from .topics import is_held, is_kind_value, opened_by
from .values import Values

_HOW_MANY: dict[Operation, tuple[str, str]] = {
    Op.ANY: ("none", "some"),
    Op.ALL: ("not_all", "all"),
    Builtin.AT_LEAST: ("fewer", "at_least"),
}
"""Where it does not hold, and where it does."""

_COMPOUND, _WRAPPING = (Op.AND, Op.OR, Op.IF, Builtin.AT_LEAST), (Op.NOT, Op.OF)


def _is_compound(node: Node) -> bool:
    """Whether the end of its clause would be unclear in a list."""
    if node.op in _WRAPPING:
        return (node.op, node.args[0].op) == (Op.NOT, Op.TEXT) or _is_compound(node.args[-1])
    return node.op in _COMPOUND


def _listed(parts: Sequence[Node], said: Sequence[Words], both: bool) -> Words:
    pairs = zip(parts, said, strict=True)
    clear = (bracketed(words) if _is_compound(part) else words for part, words in pairs)
    return series(clear, "all_of" if both else "one_of")


def _is(subject: Node, words: Words, predicate: Words) -> Words:
    """A local that `relative` has marked gives way to a pronoun."""
    pronoun = subject.value if subject.op == Op.LOCAL else None
    return tell("formula.is", pronoun=pronoun, subject=words, predicate=predicate)


def _had_at_all(node: Node) -> tuple[Node, bool] | None:
    """For a named rating or a section's count against 0: that, and whether there is to be any."""
    left, figure = node.args
    if figure.op != Op.VALUE or figure.value != 0 or node.op not in (Op.GT, Op.LE, Op.EQ):
        return None
    rated = (
        left.op == Op.RATED and left.args[0].op == Op.ENTRY and node.op != Op.EQ and not left.value
    )
    counted = (rated or left.op == Builtin.COUNT) and is_held(left.args[-1])
    return (left.args[0], node.op == Op.GT) if counted else None


def _is_denial(node: Node) -> bool:
    return node.op in (Op.NOT, Op.NE)


class English(Values):
    def statement(self, node: Node, holds: bool = True) -> Words:
        op, args, this_copy = node.op, node.args, translate("formula.this_one")
        if op in COMPARISONS:
            if had := _had_at_all(node):
                return self._have_any(had[0], had[1] == holds)
            subject, relation = self._comparison(node, holds)
            return _is(subject, self.term(subject), relation)
        match op:
            case Op.NOT:
                return self.statement(args[0], not holds)
            case Op.OF:
                return self.seen_by(args[0]).statement(args[1], holds)
            case Op.OR if holds and _is_denial(args[0]) and not all(map(_is_denial, args)):
                unless, rest = ([it for it in args if _is_denial(it) == no] for no in (True, False))
                condition, then = self._joined(unless, False, True), self._joined(rest, True, False)
                return tell("formula.if_then", condition=condition, then=then)
            case Op.AND | Op.OR:
                return self._joined(flatten(node, op), holds, (op == Op.AND) == holds)
            case Op.LOCAL if not holds:
                return tell("formula.not", condition=self.value(node))
            case Op.VALUE:
                return tell("formula.always" if node.value == holds else "formula.never")
            case Op.OWNS | Op.IN if is_held(args[1]):
                return self._have("some" if holds else "not", self.value(args[0]))
            case Builtin.SAME | Builtin.AMONG if self.this not in ("", this_copy):
                # An entry's name would stand for any copy of it.
                return replace(self, this=this_copy).statement(node, holds)
            case Builtin.SAME | Builtin.ALIKE:
                return self.statement(node._replace(op=Op.EQ), holds)
            case Op.OWNS | Op.IN | Builtin.AMONG:
                return self._membership(args[0], args[1], holds)
            case Op.GIVEN if args[0].op == Op.LINK or is_held(args[0]) and args[0].type.kinds:
                return self._have_any(args[0], holds)
            case Op.GIVEN | Op.STATED:
                subject = args[0] if op == Op.GIVEN else node._replace(op=Op.FIELD)
                given = tell("formula.given" if holds else "formula.not_given")
                return _is(subject, self.value(subject), given)
            case Op.OPTION:
                key = "formula.option_on" if holds else "formula.option_off"
                return tell(key, option=self.link(address_of(node)))
            case Op.GM:
                key = "formula.gm_confirms" if holds else "formula.gm_does_not_confirm"
                return tell(key, text=word(node.value))
            case Op.ANY | Op.ALL | Builtin.AT_LEAST:
                return self._quantified(node, holds)
            case Op.FIELD:
                mark = tell(
                    "formula.marked" if holds else "formula.not_marked",
                    id=node.name,
                    field="" if node.name == "granted" else self.field_name(node),
                )
                return _is(args[0], self.value(args[0]), mark)
            case Op.TEXT | Op.LOCAL | Op.IF:
                said = self.value(node)
                return said if holds else tell("formula.untrue", clause=said)
            case Op.ROLL:
                return tell("formula.succeeds" if holds else "formula.fails", roll=self.value(node))
        return tell(
            "formula.holds" if holds else "formula.does_not_hold", condition=self.value(node)
        )

    def _have(self, how: str, thing: Words) -> Words:
        key = "formula.has" if self.whose else "formula.have"
        return tell(key, how=how, who=self.whose, thing=thing)

    def _have_any(self, what: Node, holds: bool) -> Words:
        """Of an entry, a section or a link."""
        name = self.link(address_of(what) or Address("sections", what.name))
        if not holds or what.op == Op.ENTRY or what.type.item:
            return self._have("none" if not holds else "any" if what.type.item else "some", name)
        onset = grammar.onset(name[0].text)
        return self._have("some", tell("formula.any_one", onset=onset, item=name))

    def _joined(self, parts: Sequence[Node], holds: bool, both: bool) -> Words:
        if not parts[1:]:
            return self.statement(parts[0], holds)
        if all(part.op in COMPARISONS and any(a.op in FIXED for a in part.args) for part in parts):
            subjects, relations = zip(*(self._comparison(p, holds) for p in parts), strict=True)
            if len(named := set(map(self.term, subjects))) == 1:
                return _is(subjects[0], named.pop(), _listed(parts, relations, both))
        return _listed(parts, [self.statement(part, holds) for part in parts], both)

    def _membership(self, item: Node, among: Node, holds: bool) -> Words:
        if among.op == Op.FIELD and not is_local(item, self.subject):
            return tell(
                "formula.includes" if holds else "formula.does_not_include",
                number=grammar.number(self.field_name(among)),
                list=self.value(among),
                item=self.term(item),
            )
        place = tell(
            "formula.among" if holds else "formula.not_among",
            op=among.op.name.lower(),
            items=self.alternatives(among),
        )
        return _is(item, self.term(item), place)

    def requirement(self, node: Node) -> Words:
        return self.thing_needed(node) or tell("formula.needs_that", condition=self.statement(node))

    def thing_needed(self, node: Node, holds: bool = True) -> Words:
        """A noun phrase, or nothing if the condition has no such form."""
        op, args = node.op, node.args
        if op == Op.NOT:
            return self.thing_needed(args[0], not holds)
        if op in (Op.AND, Op.OR):
            return self._all_needed(flatten(node, op), holds, (op == Op.AND) == holds)
        if op in COMPARISONS:
            return self._level_needed(node, holds)
        if not holds:
            return ()
        if op in (Op.OWNS, Op.IN) and is_held(args[1]) and not is_local(args[0], "this"):
            return self.value(args[0])
        if op == Op.OPTION:
            return tell("formula.needs_option", option=self.link(address_of(node)))
        if op == Op.GM:
            return tell("formula.needs_gm", text=word(node.value))
        if op == Op.ANY and args[0].op == Op.FOR and is_held(args[0].args[0]):
            return self._any_one(args[0], args[0].args[2])
        if op == Builtin.AT_LEAST and args[1].op == Op.LIST:
            things = self._all_needed(args[1].args)
            return things and tell("formula.needs_some", count=self.value(args[0]), things=things)
        return ()

    def _all_needed(self, parts: Sequence[Node], holds: bool = True, both: bool = True) -> Words:
        needs = [self.thing_needed(part, holds) for part in parts]
        return _listed(parts, needs, both) if all(needs) else ()

    def relative(self, test: Node, several: bool) -> Words:
        opened = opened_by(test, self.subject, "plural" if several else "singular")
        if opened and not self.whose:
            return self.statement(opened)
        said = self.statement(test)
        return tell("formula.where", condition=bracketed(said) if _is_compound(test) else said)

    def _any_one(self, items: Node, test: Node) -> Words:
        item = self.one(items, [test])
        if named_entry(items, [test]):
            return item
        return tell("formula.any_one", onset=grammar.onset(self._noun(items)), item=item)

    def _level_needed(self, node: Node, holds: bool) -> Words:
        if had := _had_at_all(node):
            return self.value(had[0]) if had[1] == holds and had[0].op == Op.ENTRY else ()
        (subject, other), op = node.args, node.op if holds else OPPOSITE[node.op]
        if is_held(subject) and other.op == Op.ENTRY and op == Op.EQ:
            section = self.section(subject)
            return tell("formula.needs_pick", entry=self.value(other), section=section)
        if other.op != Op.VALUE:
            return ()
        if subject.op == Builtin.COUNT and op == Op.GE:
            items = self.several(subject.args[0])
            return tell("formula.needs_count", count=self.value(other), items=items)
        with_bonuses = subject.op == Op.EFFECTIVE and not subject.value
        rated = subject.args[0] if with_bonuses else subject
        if rated.op not in (Op.RATED, Op.RATING, Op.DERIVED) or not is_number(rated.type):
            return ()
        if rated.value == "apart" or is_kind_value(rated):
            return ()
        _, level = self._comparison(node, holds)
        if rated.op == Op.DERIVED or rated.args[0].op in (Op.ENTRY, Op.SPECIALTY):
            key = "formula.needs_effective_level" if with_bonuses else "formula.needs_level"
            return tell(key, name=self.value(rated), level=level)
        if not with_bonuses and is_local(rated.args[0], self.subject):
            return tell("formula.needs_own_rating", level=level)
        if not with_bonuses and (rated.op == Op.RATING or is_held(rated.args[1])):
            subject = rated.args[0]
        return tell("formula.needs_at_level", thing=self.value(subject), level=level)

    def _comparison(self, node: Node, holds: bool) -> tuple[Node, Words]:
        """What is compared, and what is said of it."""
        (left, right), op = node.args, node.op if holds else OPPOSITE[node.op]
        if right.op == Op.VALUE and op in (Op.GE, Op.LE):
            key = "formula.from_word" if right.type.words else "formula.from_figure"
            return left, tell(key, op=op.name.lower(), bound=self.value(right))
        key = "formula.relation_in_order" if right.type.words else "formula.relation"
        tighter = right.op == (Builtin.MIN if op in (Op.LT, Op.LE) else Builtin.MAX)
        each = tighter and op not in (Op.EQ, Op.NE) and right.args[0].op == Op.LIST
        bounds = (each and right.args[0].args) or [right]
        return left, series(tell(key, op=op.name.lower(), bound=self.term(it)) for it in bounds)

    def _quantified(self, node: Node, holds: bool) -> Words:
        items = node.args[-1]
        if items.op == Op.FOR and node.op == Op.ALL and holds:
            condition = self.inside(items).statement(items.args[2])
            return tell("formula.true_for_each", item=self.each(items), condition=condition)
        if items.op == Op.FOR and node.op == Op.ANY:
            source, _, test = items.args
            thing = self._any_one(items, test) if holds else self.one(items, [test])
            if is_held(source) and source.type.base == "list":
                return self._have("some" if holds else "none", thing)
            return tell("formula.there_is" if holds else "formula.there_is_none", thing=thing)
        many = _HOW_MANY[node.op][holds]
        count = self.value(node.args[0]) if node.op == Builtin.AT_LEAST else ()
        listed = items.op == Op.LIST and items.args
        conditions = map(self.statement, listed) if listed else [self.value(items)]
        return tell("formula.some_of_these", many=many, count=count, conditions=conditions)
