"""Evaluation traces for `eval --explain`, from generated code run with tracing on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from ..diagnostics import Place
from ..formula.english import English, ladder_of, readable, step_words
from ..formula.facts import called
from ..formula.operations import Builtin, Op
from ..formula.phrases import say, text_of, titled
from ..formula.tree import Formula, Node
from ..formula.types import is_number
from ..messages import translate
from ..model.rulebook import Rulebook
from ..runtime.play.cast import Cast
from ..runtime.values.address import Address
from ..runtime.values.bonuses import Applied, Trimmed, fold_bonuses
from ..runtime.values.character import Character, blank_character
from ..runtime.values.numbers import Number
from ..runtime.values.things import Thing, attribute, show, to_json
from .program import Program

T = TypeVar("T")
MOST_TERMS = 5_000
_SUMS = (Op.ADD, Op.SUB)


@dataclass
class Term:
    """One part of a formula, what it came to, and the parts that it was worked out from."""

    text: str
    place: Place
    value: Any = None
    terms: list[Term] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "value": to_json(self.value),
            **self.place.to_dict(),
            "terms": [term.to_dict() for term in self.terms],
        }


class _Trace:
    """What traced code calls around each term."""

    _character: Character

    def __init__(self, program: Program) -> None:
        self._program = program
        self._sections = {section.id: section for section in program.rulebook.rules.sections}
        self._open: list[Term] = []
        self._foreign = 0
        """How many of the open terms are about another character."""
        self._count = 0
        self._listening = False
        self._locals: list[dict[int, object]] = [{}]
        """For each open term, what each mention of a local in it stood for."""

    def enter(self, number: int, item: object) -> tuple[Node, object] | None:
        self._count += self._listening
        if not self._listening or self._count > MOST_TERMS:
            return None
        assert self._program.unit.traced is not None
        node = self._program.unit.traced[number]
        self._open.append(Term("", node.place))
        self._foreign += node.op == Op.OF and item is None
        self._locals.append({})
        return node, item

    def leave(self, entered: tuple[Node, object] | None, value: T) -> T:
        if entered is not None:
            node, item = entered
            term = self._open.pop()
            term.value = value
            self._foreign -= node.op == Op.OF and item is None
            if node.op == Op.LOCAL:
                self._locals[-1][id(node)] = value
            shown = self._part(term, node) if item is None else self._item(term, item)
            self._open[-1].terms += shown
            # A formula that uses itself meets the same mentions again, for other entries.
            inner = self._locals.pop()
            own = (id(it) for it in node.walk() if id(it) in inner)
            self._locals[-1] = {at: inner[at] for at in own} | self._locals[-1]
        return value

    def _item(self, term: Term, item: object) -> list[Term]:
        """Of a list. Those that add nothing would drown those that do."""
        term.text = (
            show(item) if isinstance(item, str) else translate("explain.for_item", item=show(item))
        )
        term.terms = [inner for inner in term.terms if inner.terms or inner.value != item]
        return [term] if term.value != 0 else []

    def _part(self, term: Term, node: Node) -> list[Term]:
        if node.op == Op.IF:
            return term.terms
        if node.op == Op.LOCAL and isinstance(term.value, str):
            return []  # The terms around it call it by its name.
        term.text = self._words(node)
        ladder = ladder_of(node, self._sections)
        if ladder and isinstance(label := ladder.label(term.value), str):
            term.text = translate("explain.labelled", rating=term.text, label=label)
        if not self._foreign and node.op != Op.OF:
            term.terms += [self._figure(part) for part in node.args if _is_figure(part)]
        if node.op in _SUMS and node.args[0].op in _SUMS and term.terms:
            term.terms[:1] = term.terms[0].terms
        elif node.op == Op.OF and term.terms:  # the last is the same thing, but for whose it is
            term.place, term.terms = term.terms[-1].place, term.terms[-1].terms
        elif self._foreign:
            pass
        elif node.op == Op.BUDGET:
            term.terms = self._budget(node, term.terms)
        elif node.op == Builtin.SUM and node.args[0].op == Op.VALUES:
            term.terms += self._ratings(node.args[0].args[0])
        if address := called(node) or node.op == Op.TABLE and Address("tables", node.name):
            term.place = self._program.rulebook.about[address].place
        return [term]

    def _figure(self, section: Node) -> Term:
        value = getattr(self._character, attribute(section.name))
        return Term(self._words(section), section.place, value)

    def _words(self, node: Node) -> str:
        """A local that holds an entry or a word is called by what it holds."""
        english = English(self._name_of, "")
        inner = {part.name for part in node.walk() if part.op == Op.FOR}
        for part in (
            part for part in node.walk() if part.op == Op.LOCAL and part.name not in inner
        ):
            if isinstance(value := self._locals[-1].get(id(part)), str):
                english = english.calling(part.name, show(value))
            elif len(part.name) <= 2:
                english = english.calling(part.name, part.name)
        if "this" in english.bound:
            english = replace(english, subject="")
        return text_of(english.value(readable(node, self._sections)))

    def _budget(self, node: Node, formula: list[Term]) -> list[Term]:
        if node.value != "left":
            return formula
        place = self._program.rulebook.about[Address("budgets", node.name)].place
        with self._unheard():
            budgets = self._character.budgets
            allowed, spent = budgets.allowed(node.name), budgets.spent(node.name)
        return [
            Term(translate("explain.allowed"), place, allowed, formula),
            Term(translate("explain.spent"), place, spent),
        ]

    def _ratings(self, section: Node) -> list[Term]:
        if section.op != Op.SECTION or section.value != "now":
            return []
        ratings = getattr(self._character, attribute(section.name))
        return [Term(show(entry), section.place, n) for entry, n in ratings.items() if n]

    def _name_of(self, written: str) -> str:
        address = Address(written)
        about = self._program.rulebook.about.get(address)
        return about.name if about else titled(address.id)

    @contextmanager
    def _unheard(self) -> Iterator[None]:
        listening, self._listening = self._listening, False
        yield
        self._listening = listening

    def start(self, root: Term, character: Character, cast: Cast) -> None:
        self._open, self._character, self._listening = [root], character, True
        for each in {character, *(actor.character for actor in cast.actors)}:
            self._listen(each)
        cast.on_entry = lambda actor: self._listen(actor.character)

    def _listen(self, character: Character) -> None:
        def links(id: str) -> Sequence[Character]:
            with self._unheard():  # a linked sheet is replayed when it is first asked for
                return linked(id) if linked else ()

        def with_bonuses(
            plain: Number, to: str, entry: Thing | None = None, without: tuple[str, ...] = ()
        ) -> Number:
            heard = self._listening and self._count <= MOST_TERMS
            with self._unheard():
                total = fold_bonuses(self._program.book, character, plain, to, entry, without)
            if heard:
                self._open[-1].terms += (self._step(step, to) for step in total.trace)
            return total.value

        linked, character.links_ = character.links_, links
        vars(character)["with_bonuses"] = with_bonuses

    def _step(self, step: Applied | Trimmed, to: str) -> Term:
        """An addition's term holds what it adds; any other's holds the figure that it leaves."""
        about = self._program.rulebook.about
        id = step.type if isinstance(step, Trimmed) else step.bonus.type
        type = id and self._name_of(Address("bonus_types", id))
        if isinstance(step, Trimmed):
            source, counts = "", True
            place = about[Address("bonus_types", id)].place if id else self._open[-1].place
        else:
            source, counts, kind = step.source.name, step.counts, step.source.kind
            home = Address("entries", kind, step.source.id)
            place = about.get(home, about[Address("kinds", kind)]).place
            if step.bonus.operation == "add":
                return Term(_addition(step, type), place, step.amount * counts)
        said = text_of(step_words(step, say(source), say(type), self._sections.get(to)))
        text = translate("explain.after" if counts else "explain.unchanged", step=said)
        return Term(text, place, step.value)


def _addition(step: Applied, type: str) -> str:
    kind = translate(
        "explain.typed_bonus" if type else "explain.bonus",
        sign="minus" if step.amount < 0 else "plus",
        type=type,
    )
    key = "explain.bonus_from" if step.counts else "explain.bonus_not_counted"
    return translate(key, bonus=kind, size=step.amount, source=step.source.name)


def _is_figure(node: Node) -> bool:
    """A section of one number, which generated code reads without a trace."""
    return node.op == Op.SECTION and node.value == "now" and is_number(node.type)


class Explainer:
    def __init__(self, rulebook: Rulebook) -> None:
        self._program = Program(rulebook, tracing=True)
        self.book = self._program.book
        self._trace = self._program.namespace["trace"] = _Trace(self._program)

    def explain(
        self, formula: Formula, cast: Cast, character: Character | None, args: Sequence[object]
    ) -> Term:
        """The characters are of `book`. Raises `RuleError` where the formula has no value."""
        root = Term(formula.source, formula.place)
        character = character or blank_character(self.book)
        self._trace.start(root, character, cast)
        root.value = self._program.run(formula, *args, character=character)
        return root.terms[0] if len(root.terms) == 1 and formula.node.op != Op.IF else root
