"""Says why something is out of reach, in the game's words, with the line of every edge."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from ..diagnostics import Diagnostic, Note, Place
from ..formula.types import is_number
from ..graphs.catalogue import Key
from ..graphs.intervals import Bound, as_span
from ..graphs.need_trees import Fact, Need
from ..graphs.words import Words, figure, listing
from .answers import Answerer
from .support import Link, Obstacle
from .survey import Finding, Setback
from .ways import Ways

_MOST_EDGES = 40
_LOOSEN = "take one of these prerequisites away, or give it an alternative with `or`"


class Reasons:
    def __init__(self, ways: Ways) -> None:
        self._ways, self._ceilings, self._catalogue = ways, ways.ceilings, ways.catalogue
        self._words = Words(ways.ceilings)

    def of(self, finding: Finding) -> Diagnostic:
        fact = finding.facts[0]
        if finding.setbacks:
            return self._refuted(fact, finding.setbacks)
        ways = self._ways.of(fact)
        if len(finding.facts) > 1 or any(way.need.possible for way in ways):
            return self._cycle(finding.facts)
        return self._shut(fact, [leaf for way in ways for leaf in _nevers(way.need)])

    def _place(self, fact: Fact) -> Place:
        return self._catalogue.place(f"{fact.key.address}.ranks.{fact.level}")

    def _shut(self, fact: Fact, nevers: list[Need]) -> Diagnostic:
        """Each way to it asks for something that is never so, or there is no way."""
        key, words = fact.key, self._words
        name = words.fact(fact)
        filters = {id(leaf.node) for leaf in self._terms_of_sale(fact)}
        own = [leaf for leaf in nevers if id(leaf.node) not in filters or not leaf.node]
        if not own:
            return self._unsold(fact, nevers)
        first, *others = {(leaf.place, leaf.fact): leaf for leaf in own}.values()
        place = first.place or self._place(fact)
        notes = tuple(Note(f"nor can it have {self._asked(leaf)}", leaf.place) for leaf in others)
        if first.choice:
            return self.impossible_choice(key, first.choice)
        if first.node:
            message = f"{name} needs {self._asked(first)}, but that is never so"
            notes = (*self._ranges(first), *notes)
            return Diagnostic("impossible_requirement", message, place, notes=notes)
        message = f"{name} needs {self._asked(first)}, but {words.ceiling(first.key)}"
        notes = (*words.ceiling_notes(first.key), *notes)
        help = "ask for less, or raise the limit"
        return Diagnostic("above_maximum", message, place, notes=notes, help=help)

    def _asked(self, leaf: Need) -> str:
        if leaf.node:
            return self._words.condition(leaf.node, leaf.wanted)
        return f"an answer to `{leaf.choice}`" if leaf.choice else self._words.fact(leaf.fact)

    def _ranges(self, leaf: Need) -> Iterator[Note]:
        """The bounds of the sides of a comparison."""
        for side in leaf.node.args if leaf.node and leaf.node.op[0] in "<>=!" else ():
            if side.op != "value" and is_number(side.type):
                span = as_span(self._ceilings.evaluate(side, leaf.names or {}))
                if bounds := self._words.span(span):
                    yield Note(f"{self._words.value(side)} is always {bounds}")

    def _terms_of_sale(self, fact: Fact) -> Iterator[Need]:
        key, needs = fact.key, self._ways.needs
        yield from _nevers(needs.of_all(self._catalogue.sections[key.section].requires, key.thing))
        for stage in self._catalogue.sellers[key.section]:
            requires = stage.buy[key.section].requires
            yield from _nevers(needs.of_all(requires, *self._ways.purchase(fact)))

    def _unsold(self, fact: Fact, refusals: list[Need]) -> Diagnostic:
        key, words, catalogue = fact.key, self._words, self._catalogue
        name, section = words.fact(fact), catalogue.sections[key.section]
        if catalogue.sellers[key.section] and not refusals:
            message = f"{name} is out of reach: {words.ceiling(key)}"
            notes = tuple(words.ceiling_notes(key))
            return Diagnostic("above_maximum", message, self._place(fact), notes=notes)
        if not self._ceilings.gifts.to_section.get(key.section) and not refusals:
            message = f"no stage sells {section.name}, and nothing grants any"
            help = f"add `{section.id}` to the `buy` of a stage"
            address = f"sections.{section.id}"
            return Diagnostic(
                "never_sold", message, catalogue.place(address), help=help, about=address
            )
        places = {leaf.place: self._asked(leaf) for leaf in refusals}
        return Diagnostic(
            "never_sold",
            f"no stage sells {name}, and nothing grants it",
            self._place(fact),
            notes=tuple(Note(f"a purchase needs {asked}", at) for at, asked in places.items()),
            help="if it is there only to be read, say why in `accept: {never_sold: ...}`",
            about=key.address,
        )

    def impossible_choice(self, key: Key, id: str) -> Diagnostic:
        choice = next(choice for choice in self._catalogue.choices(key) if choice.id == id)
        refusals = Answerer(self._ceilings).refusals(key, choice) or []
        notes = [Note(f"an answer needs {self._words.holds(c)}", c.holds.place) for c in refusals]
        if not notes:
            notes = [Note(f"the book has no {' or '.join(choice.type.kinds) or 'such value'}")]
        owners = (key.address, f"kinds.{key.kind}", f"sections.{key.section}")
        about = self._catalogue.rulebook.about
        address = next((a for o in owners if (a := f"{o}.choices.{id}") in about), key.address)
        message = f"nothing can be the `{id}` of {self._catalogue.name(key)}"
        return Diagnostic("impossible_choice", message, about[address].place, notes=tuple(notes))

    def _cycle(self, facts: list[Fact]) -> Diagnostic:
        knot, seen, links = set(facts), {facts[0]}, list[Link]()
        pending = [facts[0]]
        while pending:
            fact = pending.pop()
            leaves = (leaf for way in self._ways.of(fact) for leaf in way.need.leaves())
            inside = {(n.fact, at): Link(fact, n, at) for n, at, _ in leaves if n.fact in knot}
            links += inside.values()
            new = dict.fromkeys(other for other, _ in inside if other not in seen)
            pending += reversed(new)
            seen.update(new)
        names = list(
            dict.fromkeys(self._catalogue.name(link.owner.key) for link in links if link.owner)
        )
        message = f"{listing(names)} need each other, so none of them can be first"
        if len(names) == 1:
            message = f"{names[0]} needs itself"
        place = next((link.place for link in links if link.place), self._place(facts[0]))
        help = "take one of these prerequisites away, or give the cycle a way in"
        notes = tuple(self._edges(links))
        return Diagnostic("prerequisite_cycle", message, place, notes=notes, help=help)

    def _edges(self, links: Iterable[Link]) -> Iterator[Note]:
        """An exclusion holds both ways but is written once. It ends the story, so it comes last."""
        once: dict[object, Link] = {}
        for link in (link for link in links if link.place and link.owner):
            asks = link.need.op != "lacks" and (link.owner, link.need.fact)
            once.setdefault((link.place, asks), link)
        written = sorted(once.values(), key=lambda link: link.need.op == "lacks")
        for owner, need, place in written[:_MOST_EDGES]:
            assert owner
            subject, other = (
                self._words.fact(owner),
                self._words.fact(need.fact) if need.key.kind else "",
            )
            if need.op == "option" and need.node:
                state = "on" if need.wanted else "off"
                yield Note(f"{subject} needs the option `{need.node.name}` {state}", place)
            elif need.op == "lacks":
                yield Note(f"{subject} cannot be taken with {other}", place)
            elif place in self._ceilings.gifts.places:
                yield Note(f"{subject} can be granted by {other}", place)
            else:
                yield Note(f"{subject} needs {other}", place)
        if len(written) > _MOST_EDGES:
            yield Note(f"and so on, for {len(written) - _MOST_EDGES} more")

    def _refuted(self, goal: Fact, setbacks: Sequence[Setback]) -> Diagnostic:
        ordered = sorted(setbacks, key=lambda it: it.obstacle.kind in ("lost", "cycle"))
        ways: dict[str, Diagnostic] = {}
        for found in (self._setback(goal, setback) for setback in ordered):
            ways.setdefault(found.message, found)
        first, *others = ways.values()
        if not others:
            return first
        notes: list[Note] = []
        for number, found in enumerate(ways.values()):
            notes.append(Note(f"by {'another' if number else 'one'} way, {found.message}"))
            notes += [note for note in found.notes if note not in notes]
        message = f"every way to {self._words.fact(goal)} is shut"
        return replace(first, message=message, notes=tuple(notes))

    def _setback(self, goal: Fact, setback: Setback) -> Diagnostic:
        obstacle, words = setback.obstacle, self._words
        name, place, notes = words.fact(goal), self._place(goal), tuple(self._edges(setback.links))
        names = [words.fact(fact) for fact in obstacle.facts if fact != goal]
        if obstacle.pool:
            return self._run_out(goal, setback, notes)
        if obstacle.kind == "check":
            message = f"no character can have {name}"
            message += " with all that it needs" if names else ""
            notes += (Note("that always breaks this rule", obstacle.place),)
            return Diagnostic("impossible_requirement", message, place, notes=notes)
        if obstacle.kind == "twice":
            pick = words.fact(obstacle.facts[0])
            message = f"{name} grants {pick} to a character who must have it already"
            notes = (Note(f"{pick} can be had only once", obstacle.place),)
            return Diagnostic("conflicting_prerequisites", message, place, notes=notes)
        if obstacle.kind == "late":
            early, late = obstacle.facts[0], obstacle.facts[-1]
            message = (
                f"{words.fact(early)} needs {words.fact(late)}, which is not sold until too late"
            )
            notes += tuple(Note(words.where_sold(fact)) for fact in (early, late))
            first, then = late.key.section, early.key.section
            help = f"sell `{then}` in a later stage too, or `{first}` in an earlier one"
            if self._catalogue.sellers[first][:1] == self._catalogue.sellers[then][-1:]:
                help = f"a step buys its sections in order, so put `{first}` before `{then}`"
            return Diagnostic("sold_too_late", message, place, notes=notes, help=help)
        if obstacle.kind == "lost":
            message = f"{name} needs {names[0]}, which is out of reach"
        elif obstacle.kind == "cycle":
            message = f"{words.fact(obstacle.facts[0])} needs itself"
        elif obstacle.kind == "option":
            message = f"{name} needs the same option both on and off"
        else:
            message = f"{name} needs {self._clash(goal, obstacle)}"
        return Diagnostic("conflicting_prerequisites", message, place, notes=notes, help=_LOOSEN)

    def _clash(self, goal: Fact, obstacle: Obstacle) -> str:
        bars = [link for link in obstacle.links if link.need.op == "lacks"]
        keys = {key for link in bars if link.owner for key in (link.owner.key, link.need.key)}
        facts = [fact for fact in obstacle.facts if fact != goal]
        names = [self._words.fact(fact) for fact in facts if fact.key in keys or not bars]
        if len(names) == 1 and goal.key in keys:
            return f"{names[0]}, but cannot be taken with it"
        if len(names) == len(bars) == 2:
            return f"{listing(names)}, which exclude each other"
        return f"{listing(names)}, and no order of purchases allows that"

    def _run_out(self, goal: Fact, setback: Setback, edges: tuple[Note, ...]) -> Diagnostic:
        pool, words, catalogue = setback.obstacle.pool, self._words, self._catalogue
        assert pool
        name, place = words.fact(goal), self._place(goal)
        total, most = figure(sum(setback.charged.values())), figure(pool.supply)
        notes = (*edges, Note(f"the limit of {most} comes from here", pool.place))
        if pool.budgets:
            purse = listing([catalogue.budgets[id].name for id in pool.budgets])
            subject = f"{name}, with all that it needs," if edges else name
            message = f"{subject} costs at least {total}, but nobody has more than {most} {purse}"
            if len(costs := self._costs(setback.charged)) > 1:
                notes += (Note(f"at the lowest prices, that is {listing(costs)}"),)
            help = "lower a price, ask for less, or allow more"
            return Diagnostic("too_expensive", message, place, notes=notes, help=help)
        section = catalogue.sections[pool.section].name
        if pool.single:
            rivals = [words.fact(fact) for fact in setback.charged if fact != goal]
            also = "" if len(rivals) > 1 else " beside it"
            message = f"{name} needs {listing(rivals)}{also}, but {section} holds only one pick"
            return Diagnostic(
                "conflicting_prerequisites", message, place, notes=notes, help=_LOOSEN
            )
        when = f" in {listing([stage.name for stage in pool.stages])}" if pool.stages else ""
        message = (
            f"{name} takes at least {total} purchases in {section}, "
            f"but nobody has more than {most}{when}"
        )
        help = "shorten the chain, or raise the limit"
        return Diagnostic("too_many_picks", message, place, notes=notes, help=help)

    def _costs(self, charged: Mapping[Fact, Bound]) -> list[str]:
        """The levels of one rating together."""
        totals: dict[Key, tuple[Fact, Bound]] = {}
        for fact, cost in charged.items():
            highest, so_far = totals.get(fact.key, (fact, 0))
            totals[fact.key] = max(highest, fact), so_far + cost
        return [f"{figure(cost)} for {self._words.fact(fact)}" for fact, cost in totals.values()]


def _nevers(need: Need) -> Iterator[Need]:
    """The leaves that make it impossible."""
    pending = [need]
    while pending:
        need = pending.pop()
        if need.op == "never":
            yield need
        elif not need.possible:
            pending += reversed(need.parts)
