"""Conditions in words: as clauses, and as things that one needs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...messages import grammar, translate, word
from ...runtime.values.address import Address
from ..nodes import COMPARISONS, FIXED, OPPOSITE, address_of, flatten, is_local, is_true
from ..operations import Builtin, Op, Operation
from ..phrases import Words, series, tell
from ..tree import Node
from .topics import is_held, is_kind_value, opened_by
from .values import Values, bracketed, named_entry

_DISTRIBUTES: dict[Operation, tuple[Op, ...]] = {
    Builtin.MIN: (Op.LT, Op.LE),
    Builtin.MAX: (Op.GT, Op.GE),
}
"""The comparisons that hold against each number if they hold against the result."""


def _is_compound(node: Node) -> bool:
    if node.op in (Op.NOT, Op.OF):
        return _is_compound(node.args[-1])
    return node.op in (Op.AND, Op.OR, Op.IF, Builtin.AT_LEAST)


def _listed(parts: Sequence[Node], said: Sequence[Words], joint: str = "all_of") -> Words:
    pairs = zip(parts, said, strict=True)
    return series(
        (bracketed(words) if _is_compound(part) else words for part, words in pairs), joint
    )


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
        op, args = node.op, node.args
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
            case Op.FIGURE:
                return self.statement(args[0], holds)
            case Op.OR if holds and _is_denial(args[0]) and not all(map(_is_denial, args)):
                unless, rest = ([it for it in args if _is_denial(it) == no] for no in (True, False))
                condition, then = self._joined(unless, False, True), self._joined(rest, True, False)
                return tell("formula.if_then", condition=condition, then=then)
            case Op.TEXT:
                return (
                    self.value(node) if holds else tell("formula.untrue", clause=self.value(node))
                )
            case Builtin.ALIKE:
                return self.statement(node._replace(op=Op.EQ), holds)
            case Op.AND | Op.OR:
                return self._joined(flatten(node, op), holds, (op == Op.AND) == holds)
            case Op.LOCAL:
                return (
                    self.value(node) if holds else tell("formula.not", condition=self.value(node))
                )
            case Op.VALUE:
                return tell("formula.always" if node.value == holds else "formula.never")
            case Op.OWNS | Op.IN if is_held(args[1]):
                return self._have("some" if holds else "not", self.value(args[0]))
            case Op.IN if args[1].op == Op.LIST and not args[1].args:
                return tell("formula.never" if holds else "formula.always")
            case Builtin.SAME | Builtin.AMONG if self.this not in (
                "",
                own := translate("formula.this_one"),
            ):
                # An entry's name would stand for any copy of it.
                return replace(self, this=own).statement(node, holds)
            case Builtin.SAME:
                other = tell(
                    "formula.relation", op="eq" if holds else "ne", bound=self.term(args[1])
                )
                return _is(args[0], self.term(args[0]), other)
            case Op.OWNS | Op.IN | Builtin.AMONG:
                return self._membership(args[0], args[1], holds)
            case Op.GIVEN if args[0].op == Op.LINK or is_held(args[0]) and args[0].type.kinds:
                return self._have_any(args[0], holds)
            case Op.GIVEN | Op.STATED:
                subject = args[0] if op == Op.GIVEN else node._replace(op=Op.FIELD)
                return _is(
                    subject,
                    self.value(subject),
                    tell("formula.given" if holds else "formula.not_given"),
                )
            case Op.OPTION:
                return tell(
                    "formula.option_on" if holds else "formula.option_off",
                    option=self.link(address_of(node)),
                )
            case Op.GM:
                return tell(
                    "formula.gm_confirms" if holds else "formula.gm_does_not_confirm",
                    text=word(node.value),
                )
            case Op.ANY | Op.ALL | Builtin.AT_LEAST:
                return self._quantified(node, holds)
            case Op.FIELD:
                mark = tell(
                    "formula.marked" if holds else "formula.not_marked",
                    id=node.name,
                    field="" if node.name == "granted" else self.field_name(node),
                )
                return _is(args[0], self.value(args[0]), mark)
            case Op.IF:
                condition, then = self.statement(args[0]), self.statement(args[1], holds)
                if holds and is_true(args[2]):
                    return tell("formula.if_then", condition=condition, then=then)
                return tell(
                    "formula.if_then_else",
                    condition=condition,
                    then=then,
                    otherwise=self.statement(args[2], holds),
                )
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
        joint = "all_of" if both else "one_of"
        if not parts[1:]:
            return self.statement(parts[0], holds)
        if all(part.op in COMPARISONS and any(a.op in FIXED for a in part.args) for part in parts):
            subjects, relations = zip(*(self._comparison(p, holds) for p in parts), strict=True)
            if len(named := set(map(self.term, subjects))) == 1:
                return _is(subjects[0], named.pop(), series(relations, joint))
        return _listed(parts, [self.statement(part, holds) for part in parts], joint)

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
        parts = flatten(node, Op.AND)
        needs = [self.thing_needed(part) for part in parts]
        if all(needs):
            return self.thing_needed(node)
        things = [(part, need) for part, need in zip(parts, needs, strict=True) if need]
        rest = tuple(part for part, need in zip(parts, needs, strict=True) if not need)
        clause = self.statement(rest[0] if len(rest) == 1 else node._replace(args=rest))
        if not things:
            return tell("formula.needs_that", condition=clause)
        listed = _listed([part for part, _ in things], [need for _, need in things])
        return tell("formula.needs_things_and_that", things=listed, condition=clause)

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
        if op in (Op.OWNS, Op.IN) and is_held(args[1]):
            return self.value(args[0])
        if op == Op.OPTION:
            return tell("formula.needs_option", option=self.link(address_of(node)))
        if op == Op.GM:
            return tell("formula.needs_gm", text=word(node.value))
        if op == Op.ANY and args[0].op == Op.FOR and is_held(args[0].args[0]):
            return self._any_one(args[0], args[0].args[2])
        if op == Builtin.AT_LEAST and args[1].op == Op.LIST:
            needs = [self.thing_needed(part) for part in args[1].args]
            if all(needs):
                return tell(
                    "formula.needs_some",
                    count=self.value(args[0]),
                    things=_listed(args[1].args, needs),
                )
        return ()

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
        if is_held(subject) and other.op == Op.ENTRY:
            return tell(
                "formula.needs_pick" if op == Op.EQ else "formula.needs_other_pick",
                entry=self.value(other),
                section=self.link(Address("sections", subject.name)),
            )
        if subject.op == Builtin.COUNT and other.op == Op.VALUE and op == Op.GE:
            return tell(
                "formula.needs_count", count=self.value(other), items=self.several(subject.args[0])
            )
        rated = subject.args[0] if subject.op == Op.EFFECTIVE else subject
        if rated.op not in (Op.RATED, Op.RATING, Op.DERIVED) or subject.type.base not in (
            "int",
            "number",
        ):
            return ()
        without = subject.op == Op.EFFECTIVE and subject.value
        if other.op != Op.VALUE or without or rated.value == "apart" or is_kind_value(rated):
            return ()
        _, level = self._comparison(node, holds)
        if rated.op == Op.DERIVED or rated.args[0].op in (Op.ENTRY, Op.SPECIALTY):
            return tell(
                "formula.needs_effective_level"
                if subject.op == Op.EFFECTIVE
                else "formula.needs_level",
                name=self.value(rated),
                level=level,
            )
        if subject.op in (Op.RATED, Op.RATING):
            if is_local(subject.args[0], self.subject):
                return tell("formula.needs_own_rating", level=level)
            if subject.op == Op.RATING or is_held(subject.args[1]):
                subject = subject.args[0]
        return tell("formula.needs_at_level", thing=self.value(subject), level=level)

    def _comparison(self, node: Node, holds: bool) -> tuple[Node, Words]:
        """What is compared, and what is said of it."""
        (left, right), op = node.args, node.op if holds else OPPOSITE[node.op]
        if right.op == Op.VALUE and op in (Op.GE, Op.LE):
            key = "formula.from_word" if right.type.words else "formula.from_figure"
            return left, tell(key, op=op.name.lower(), bound=self.value(right))
        tighter = _DISTRIBUTES.get(right.op, ())
        listed = op in tighter and right.args[0].op == Op.LIST and right.args[0].args
        bounds = [
            tell(
                "formula.relation_in_order" if bound.type.words else "formula.relation",
                op=op.name.lower(),
                bound=self.term(bound),
            )
            for bound in listed or [right]
        ]
        return left, series(bounds)

    def _quantified(self, node: Node, holds: bool) -> Words:
        items = node.args[-1]
        if items.op == Op.LIST and items.args and node.op != Builtin.AT_LEAST:
            return self.statement(items._replace(op=Op.OR if node.op == Op.ANY else Op.AND), holds)
        count: Words = ()
        if node.op == Builtin.AT_LEAST:
            many, count = "at_least" if holds else "fewer", self.value(node.args[0])
        else:
            many = (("none", "some") if node.op == Op.ANY else ("not_all", "all"))[holds]
        if items.op == Op.LIST:
            return tell(
                "formula.some_of_these",
                many=many,
                count=count,
                conditions=map(self.statement, items.args),
            )
        if items.op != Op.FOR:
            return tell("formula.some_of_list", many=many, count=count, list=self.value(items))
        source, _, test = items.args
        owned = is_held(source) and source.type.base == "list"
        if node.op == Builtin.AT_LEAST:
            passing = items._replace(
                args=(source, test._replace(op=Op.AND, args=items.args[1:]), test)
            )
            return tell(
                "formula.count_reaches" if holds else "formula.count_falls_short",
                items=self.several(passing),
                count=count,
            )
        if node.op == Op.ALL:
            if holds:
                return tell(
                    "formula.true_for_each",
                    item=self.one(items),
                    condition=self.inside(items).statement(test),
                )
            holds, test = True, test._replace(op=Op.NOT, args=(test,))
        thing = self._any_one(items, test) if holds else self.one(items, [test])
        if owned:
            return self._have("some" if holds else "none", thing)
        return tell("formula.there_is" if holds else "formula.there_is_none", thing=thing)
