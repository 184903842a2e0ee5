"""A rulebook ready to run: its data joined to the classes of its generated module."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from math import inf
from typing import Any, TypeVar

from ...messages import message
from .address import Address
from .catalog import Catalog
from .functions import RuleError
from .names import Index, fold
from .numbers import Number
from .reader import Reader
from .rules import Adjustment, Entry, Function, Row, Rule, Rules, Section, Table
from .terms import Terms
from .things import Thing, attribute, show
from .types import Pick, Type, Value

T = TypeVar("T", bound=Thing)
_CACHED_CELLS = 1_000
_PLAIN = frozenset(("int", "number", "bool", "text"))
_BLANKS: dict[str, object] = {"int": 0, "number": 0, "bool": False, "text": "", "list": ()}


class LinkedBook(Catalog):
    def __init__(
        self, rules: Rules[Rule], character: type[Any], classes: Mapping[str, type[Thing]]
    ) -> None:
        super().__init__(rules.kinds, rules.sections)
        self.rules, self.language, self.word_names = rules, rules.language, rules.word_names
        self.character_class = character
        self.reader: Callable[..., Reader] = Reader
        """What reads its sheets. An editor puts in one that notes each id."""
        self.sections = Index(rules.sections)
        self.stages = Index(rules.stages)
        self.budgets = Index(rules.budgets)
        self.options = Index(rules.options)
        self.formulas = Index(rules.formulas)
        self.rolls = Index(rules.rolls)
        self.tables = Index(rules.tables)
        self.pools = Index(rules.pools)
        self.times = Index(rules.times)
        self.actions = Index(rules.actions)
        self.state_key = rules.state_key
        self.retired = {
            Address("entries", kind.id, entry.id)
            for kind in rules.kinds
            for entry in kind.entries
            if entry.retired
        }
        self.bonus_types = {type.id: type for type in rules.bonus_types}
        self.kind_values = rules.kind_values
        self.slots = {section.id: attribute(section.id) for section in rules.sections}
        self._classes = classes
        self._terms: dict[tuple[str, str, str], Terms] = {}
        self._blanks = {kind: cls("") for kind, cls in classes.items()}
        self._things = {
            kind: {entry.id: cls(entry.id) for entry in self.kinds[kind].entries}
            for kind, cls in classes.items()
        }
        for kind, cls in classes.items():
            self._fill_class(kind, cls)
        for kind in classes:
            for entry in self.kinds[kind].entries:
                self._things[kind][entry.id].id = entry.id
                self._things[kind][entry.id].name = entry.name
        self._fill_entries()

    def _fill_class(self, id: str, cls: type[Thing]) -> None:
        """Whatever an entry does not state, it inherits as a blank."""
        kind = self.kinds[id]
        cls.kind = id
        for name, type in kind.attributes.items():
            setattr(cls, attribute(name), self.blank(type))
        if kind.part_of:
            setattr(cls, "owner", self._blanks[kind.part_of])  # noqa: B010 - only parts declare it

    def _fill_entries(self) -> None:
        entries = [entry for kind in self.rules.kinds for entry in kind.entries]
        # Picks and parts are copies, so their originals must be whole before they are made.
        copying = {kind.id for kind in self.rules.kinds if self.nested[kind.id]}
        for _ in range(len(copying) + 1):
            for entry in entries:
                self._fill(self._things[entry.kind][entry.id], entry.fields)
            entries = [entry for entry in entries if entry.kind in copying]

    @cached_property
    def callables(self) -> Index[Function[Rule] | Table]:
        """Where two share an id, the later wins."""
        return Index((*self.rules.tables, *self.rules.derived, *self.rules.formulas))

    @cached_property
    def nested(self) -> dict[str, tuple[str, ...]]:
        """For each kind, its fields and choices that hold picks or parts."""

        def nests(type: Type, owner: str) -> bool:
            parts = any(self.kinds[kind].part_of == owner for kind in type.kinds)
            inner = bool(type.item and nests(type.item, owner))
            return not type.section and (type.base == "pick" or parts or inner)

        return {
            kind.id: tuple(name for name, type in kind.attributes.items() if nests(type, kind.id))
            for kind in self.rules.kinds
        }

    def _fill(self, thing: Thing, values: Mapping[str, Value]) -> None:
        types = self.kinds[thing.kind].attributes
        own = vars(thing)
        for name, value in values.items():
            if name in types:
                own[attribute(name)] = self.link(types[name], value, thing)
            elif name == "quantity":
                thing.quantity = value
        thing.stated = thing.stated.union(values)

    def blank(self, type: Type) -> Any:
        if type.base in ("entry", "pick"):
            return self._blanks[type.kinds[0]]
        if type.base == "character":
            return self.character_class.nobody_(self)
        if type.base == "results":
            return tuple(self.blank(part) for _, part in type.parts)
        return {} if type.base == "map" else _BLANKS[type.base]

    def blank_of(self, cls: type[T]) -> T:
        blank = self._blanks[cls.kind]
        assert isinstance(blank, cls)
        return blank

    def all_of(self, cls: type[T]) -> dict[str, T]:
        things: dict[str, Any] = self._things[cls.kind]
        return things

    def thing(self, kind: str, id: str) -> Thing:
        return self._things[kind][id]

    def things(self, kinds: tuple[str, ...]) -> Iterator[Thing]:
        for kind in kinds:
            yield from self._things[kind].values()

    def link(self, type: Type, value: Value, owner: Thing | None = None) -> Any:
        """Plain data as generated code wants it."""
        if type.base in _PLAIN:
            return value
        if type.base == "list":
            assert type.item is not None
            return tuple(self.link(type.item, item, owner) for item in value)
        if type.base == "map":
            assert type.item is not None
            keys = Type("entry", type.kinds)
            return {self.link(keys, k, owner): self.link(type.item, v) for k, v in value.items()}
        if type.base == "pick":
            thing = self.make(value)
        elif type.base == "entry":
            thing = self._things[self.entries(type.kinds).by_id[value].kind][value]
        else:
            return value
        if owner is not None and self.kinds[thing.kind].part_of == owner.kind:
            return thing.but(owner=owner)
        return thing

    def make(self, pick: Pick) -> Thing:
        if pick.custom:
            thing = self._classes[pick.kind]("*" + fold(pick.id))
            thing.id, thing.name, thing.custom = str(thing), pick.id, True
            self._fill(thing, self._defaults(pick.kind))
        elif pick.values:
            thing = self._things[pick.kind][pick.id].but()
        else:
            return self._things[pick.kind][pick.id]
        thing.answers = pick.values
        self._fill(thing, pick.values)
        return thing

    def _defaults(self, kind: str) -> dict[str, Value]:
        return {f.id: f.default for f in self.kinds[kind].fields if f.default is not None}

    def unlisted(self, kind: str, id: str, name: str) -> Thing:
        """An id that an open section rates, though the book does not print it."""
        thing = self._classes[kind](id)
        thing.id, thing.name = id, name
        self._fill(thing, self._defaults(kind))
        return thing

    def specialty(self, entry: T, answer: str) -> T:
        """The key under which one specialty of an entry is rated."""
        choices = self.choices(entry.kind, self.entry_of(entry))
        if not choices or not answer:
            return entry
        key = f"{entry.id}.{answer if isinstance(answer, Thing) else fold(answer)}"
        thing = entry.but(
            key, name=str(message("verdict.answered", name=entry.name, answers=[show(answer)]))
        )
        thing.answers = {choices[0].id: str(answer)}
        thing.stated |= {choices[0].id}
        setattr(thing, attribute(choices[0].id), answer)
        return thing

    def entry_of(self, thing: Thing) -> Entry[Rule] | None:
        return self.entries((thing.kind,)).by_id.get(thing.id)

    def terms(self, section: Section[Rule] | None, thing: Thing) -> Terms:
        key = (section.id if section else "", thing.kind, thing.id)
        return self._terms.get(key) or self._make_terms(section, thing)

    def _make_terms(self, section: Section[Rule] | None, thing: Thing) -> Terms:
        """Those that the book does not print share their kind's."""
        printed = thing.id in self._things[thing.kind]
        key = (section.id if section else "", thing.kind, thing.id if printed else "")
        if key not in self._terms:
            entry = self.entry_of(thing)
            choices = self.choices(thing.kind, entry, section)
            self._terms[key] = Terms(self.kinds[thing.kind], entry, section, choices)
        return self._terms[key]

    @cached_property
    def zeros(self) -> dict[str, dict[Thing, Number]]:
        """Each section of ratings before anything is bought. Specialties appear only when rated."""
        return {
            section.id: {
                thing: 0
                for thing in self.things(section.type.kinds)
                if not self.choices(thing.kind, self.entry_of(thing), section)
            }
            for section in self.rules.sections
            if section.form == "ratings"
        }

    @cached_property
    def rateable(self) -> dict[str, dict[str, Thing]]:
        """The same entries, by id."""
        return {id: {thing.id: thing for thing in zeros} for id, zeros in self.zeros.items()}

    @cached_property
    def fixed_bases(self) -> dict[str, dict[Thing, Number]]:
        """The zeros, with each base that does not read the character."""
        moving = set(self.rules.moving_bases)
        found = {}
        for id, zeros in self.zeros.items():
            found[id] = dict(zeros)
            for thing in zeros:
                base = self.terms(self.sections.by_id[id], thing).base
                if base and (id, thing) not in moving:
                    found[id][thing] = base.run(None, thing)
        return found

    @cached_property
    def adjustments(self) -> dict[str, dict[str, tuple[Adjustment[Rule], ...]]]:
        """By section, and then by the stage in which they apply."""
        return {
            section.id: {
                stage.id: tuple(
                    it for it in section.adjustments if stage.id in (it.stages or [stage.id])
                )
                for stage in self.rules.stages
            }
            for section in self.rules.sections
        }

    @cached_property
    def spans(self) -> dict[str, list[tuple[str, Any]]]:
        """For `now`, `step` and `stage`: the attribute of each section, and its first value."""

        def first(section: Section[Rule], span: str) -> Any:
            if section.form == "ratings":
                return (self.fixed_bases if span == "now" else self.zeros)[section.id]
            if section.form == "number":
                return 0
            return self.blank(section.type) if section.single else []

        return {
            span: [
                (self.slots[section.id], first(section, span))
                for section in self.rules.sections
                if span == "now" or span in section.tracked
            ]
            for span in ("now", "step", "stage")
        }

    @cached_property
    def floored(self) -> frozenset[str]:
        """The sections in which some rating has a `min`."""
        scales = {kind.id: [it.rated for it in (kind, *kind.entries)] for kind in self.rules.kinds}
        return frozenset(
            section.id
            for section in self.rules.sections
            if section.form == "ratings"
            for scale in chain([section.scale], *(scales[kind] for kind in section.type.kinds))
            if scale and scale.min
        )

    @cached_property
    def conditional_ratings(self) -> frozenset[str]:
        """The sections in which some rating may have something to meet."""
        return frozenset(
            section.id
            for section in self.rules.sections
            if section.form == "ratings"
            for thing in (*self.things(section.type.kinds), self.blank(section.type))
            if self.terms(section, thing).conditional
        )

    @cached_property
    def refunded(self) -> frozenset[str]:
        """The sections of which some stage buys back for a price."""
        return frozenset(id for s in self.rules.stages for id, it in s.sell.items() if it.refund)

    @cached_property
    def repaid(self) -> frozenset[str]:
        """The sections of which some stage gives back what was paid."""
        sales = (sale for stage in self.rules.stages for sale in stage.sell.items())
        return frozenset(id for id, sell in sales if sell.refund_paid)

    @cached_property
    def values_of(self) -> dict[str, dict[str, Function[Rule]]]:
        """For each kind that has any, its derived values and its families', by their full names."""
        found: dict[str, dict[str, Function[Rule]]] = {}
        for name, value in self.kind_values.items():
            owner = self.kinds[name.removesuffix(f".{value.id}")]
            for kind in owner.members or (owner.id,):
                found.setdefault(kind, {})[name] = value
        return found

    @cached_property
    def sold_back(self) -> frozenset[str]:
        """The sections that some stage lets a character lower or drop."""
        return frozenset(id for stage in self.rules.stages for id in stage.sell)

    @cached_property
    def required(self) -> dict[str, tuple[str, ...]]:
        """For each stage, the sections that may be required and that it is the first to sell."""
        left = [section.id for section in self.rules.sections if section.required]
        found = {}
        for stage in self.rules.stages:
            found[stage.id] = tuple(id for id in left if id in stage.buy)
            left = [id for id in left if id not in stage.buy]
        return found

    @cached_property
    def positions(self) -> dict[str, dict[str, int]]:
        return {
            section.id: {id: n for n, id in enumerate(self.entries(section.type.kinds).by_id)}
            for section in self.rules.sections
            if section.form == "ratings"
        }

    @cached_property
    def bonus_sources(self) -> dict[str, list[tuple[Section[Rule], set[str] | None]]]:
        """For each section or derived value that has bonuses, the sections whose entries give
        them, and which entries; None if a whole kind does."""
        sources: dict[str, dict[str, set[str] | None]] = {}
        for section in self.rules.sections:
            for kind in (self.kinds[id] for id in section.type.kinds if section.entry_rules):
                for entry in kind.entries:
                    for bonus in chain(entry.bonuses, *(rank.bonuses for rank in entry.ranks)):
                        ids = sources.setdefault(bonus.to, {}).setdefault(section.id, set())
                        if ids is not None:
                            ids.add(entry.id)
                for bonus in kind.bonuses:
                    sources.setdefault(bonus.to, {})[section.id] = None
        return {
            to: [(self.sections.by_id[id], ids) for id, ids in found.items()]
            for to, found in sources.items()
        }

    @cached_property
    def _rows(self) -> dict[str, tuple[list[Any], list[Row]]]:
        def start(row: Row) -> Any:
            if isinstance(row.key, str):
                return row.key
            return -inf if row.key[0] is None else row.key[0]

        ordered = {table.id: sorted(table.rows, key=start) for table in self.rules.tables}
        return {id: ([start(row) for row in rows], rows) for id, rows in ordered.items()}

    def row(self, table: str, key: int | str, place: str = "") -> Row:
        starts, rows = self._rows[table]
        declared = self.tables.by_id[table]
        position = bisect_right(starts, key) - 1
        held = rows[position].key
        if isinstance(held, tuple) and isinstance(key, int):
            lows, highs = (held[0], declared.key.min), (held[1], declared.key.max)
            fits = all(n is None or n <= key for n in lows) and all(
                n is None or key <= n for n in highs
            )
        else:
            fits = held == key
        if not fits:
            raise RuleError(message("verdict.no_row", table=declared.name, row=show(key)), place)
        return rows[position]

    def cell(self, table: str, column: str, key: int | str, place: str = "") -> Any:
        value = self.row(table, key, place).cells.get(column)
        type = next(c.type for c in self.tables.by_id[table].columns if c.id == column)
        return self.blank(type) if value is None else self.link(type, value)


class Column(dict[Any, Any]):
    """One column of a table, by key. Each cell is worked out when it is first asked for."""

    def __init__(self, book: LinkedBook, table: str, column: str) -> None:
        self._book, self._table, self._column = book, table, column

    def __missing__(self, key: int | str) -> Any:
        cell = self._book.cell(self._table, self._column, key, Address("tables", self._table))
        if len(self) < _CACHED_CELLS:
            self[key] = cell
        return cell
