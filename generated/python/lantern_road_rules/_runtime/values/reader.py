"""The one reader of typed values, for printed entries, custom entries, choices and inputs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ...messages import Message, Words, codes, message
from .catalog import Catalog
from .dice_text import parse_dice
from .names import Index, T, closest, fold
from .numbers import LARGEST, Number, parse_number
from .raw import as_text, is_empty, pairs, quoted
from .rules import Entry, Section, Severity
from .types import Field, Pick, Type, Value
from .verdict import Path

LONGEST_LIST = 1_000
_DEEPEST_PATH = 40
_LISTED_IDS = 8
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MAPPINGS = (dict, Mapping)  # the first is quicker to test for
_DESCRIPTION = Field("text", "Text", Type("text"), optional=True)


class Fault(NamedTuple):
    code: str
    path: Path
    words: Words
    advice: Words = ""
    severity: Severity = "error"
    at_key: bool = False
    """The last key of the path is at fault, not its value."""


class Sought(NamedTuple):
    """What an id should name: one of the forms of `verdict.unknown`, and its kind or owner."""

    what: str
    of: str = ""


def outside(number: Number, low: Number | None, high: Number | None) -> tuple[str, Number] | None:
    """Which bound a number passes, `min` or `max`, and that bound."""
    if low is not None and number < low:
        return "min", low
    if high is not None and number > high:
        return "max", high
    return None


def out_of_range(name: str, figure: object, side: str, bound: object) -> Message:
    return message("verdict.out_of_range", name=name, figure=figure, side=side, bound=bound)


class Reader:
    """Each method reports what is wrong and returns its best reading, or None if there is none."""

    def __init__(
        self, catalog: Catalog, report: Callable[[Fault], None], whole: bool = True
    ) -> None:
        """Unless `whole`, a record may leave out anything, and gets no defaults."""
        self._whole = whole
        self.catalog = catalog
        self._report = report
        self.errors = 0
        self.guesses = 0
        """How many of the errors were typos whose meaning was plain."""

    def fault(
        self, code: str, path: Path, words: Words, advice: Words = "", key: bool = False
    ) -> None:
        self.errors += 1
        self._report(Fault(code, path, words, advice, at_key=key))

    def expected(
        self, what: str, raw: object, path: Path, advice: Words = "", kind: str = ""
    ) -> None:
        """`what` is one of the forms of `verdict.expected`."""
        words = message("verdict.expected", what=what, kind=kind, found=quoted(raw))
        self.fault("wrong_type", path, words, advice)

    def known(self, index: Index[T], text: str, path: Path, key: bool = False) -> Sequence[T]:
        """What a spelling may mean. A former id brings a notice."""
        if text in index.by_id:
            return (index.by_id[text],)
        folded = fold(text)
        renamed = index.by_former_id.get(folded)
        if renamed is None:
            return index.by_spelling.get(folded, ())
        words = message("verdict.renamed", found=quoted(text), id=renamed.id)
        self._report(Fault("renamed_id", path, words, severity="notice", at_key=key))
        return (renamed,)

    def find(
        self,
        index: Index[T],
        raw: object,
        path: Path,
        sought: Sought,
        key: bool = False,
        code: str = "unknown_id",
        otherwise: Words = "",
    ) -> T | None:
        """After a likely typo, the thing that was meant, so that the mistake goes no further."""
        if isinstance(raw, str) and raw in index.by_id:
            return index.by_id[raw]
        text, (what, of) = as_text(raw), sought
        if not text:
            words = message("verdict.expected_id", what=what, of=of, found=quoted(raw))
            self.fault("wrong_type", path, words)
            return None
        found = self.known(index, text, path, key)
        if len(found) == 1:
            return found[0]
        if found:
            words = message("verdict.ambiguous", what=what, of=of, found=quoted(text))
            either = message("verdict.write_either", ids=codes(thing.id for thing in found))
            self.fault("ambiguous_name", path, words, either, key)
            return None
        meant, advice = closest(text, index.by_id), otherwise
        if meant is not None:
            advice = message("verdict.did_you_mean", id=meant)
            self.guesses += 1
        elif not otherwise and 0 < len(index.by_id) <= _LISTED_IDS:
            advice = message("verdict.write_one_of", ids=codes(index.by_id))
        words = message("verdict.unknown", what=what, of=of, found=quoted(text))
        self.fault(code, path, words, advice, key)
        return None if meant is None else index.by_id[meant]

    def keyed(
        self,
        index: Index[T],
        items: Iterable[tuple[str, object]],
        path: Path,
        sought: Sought,
        code: str,
    ) -> dict[str, tuple[object, Path]]:
        """A mapping's values and their paths, by the id that each key stands for."""
        found: dict[str, tuple[object, Path]] = {}
        for key, raw in items:
            here = (*path, str(key))
            if key in index.by_id and key not in found:
                found[str(key)] = raw, here
                continue
            errors = self.errors
            thing = self.find(index, key, here, sought, True, code)
            if thing is not None and thing.id not in found:
                found[thing.id] = raw, here
            elif thing is not None and errors == self.errors:
                self.fault(
                    "duplicate_key", here, message("verdict.given_twice", name=thing.name), key=True
                )
        return found

    def note(self, found: dict[str, tuple[object, Path]], id: str, raw: object, path: Path) -> None:
        """Adds to `found` a key that has several spellings."""
        if id in found:
            self.fault("duplicate_key", path, message("verdict.given_twice", name=id), key=True)
        found.setdefault(id, (raw, path))

    def mapping(
        self, raw: object, path: Path, what: str, kind: str = ""
    ) -> list[tuple[str, object]]:
        if type(raw) is dict or isinstance(raw, Mapping):
            return pairs(raw) if self._short(len(raw), path) else []
        if not is_empty(raw):
            self.expected(what, raw, path, kind=kind)
        return []

    def items(self, raw: object, path: Path) -> list[tuple[object, Path]]:
        """A list's items and their paths. One value is a list of one."""
        if not isinstance(raw, (list, tuple)):
            return [] if is_empty(raw) else [(raw, path)]
        if not self._short(len(raw), path):
            return []
        return [(item, (*path, position)) for position, item in enumerate(raw)]

    def _short(self, length: int, path: Path) -> bool:
        if length > LONGEST_LIST:
            self.fault(
                "too_large",
                path,
                message("verdict.too_many_items", count=length, most=LONGEST_LIST),
            )
        return length <= LONGEST_LIST

    def rule(self, raw: object) -> str | None:
        """The address of a rule, as a waiver gives it."""
        return as_text(raw)

    def number(self, raw: object, path: Path, whole: bool) -> Number | None:
        number = parse_number(raw)
        if number is None or (whole and number.denominator != 1):
            self.expected("whole_number" if whole else "number", raw, path)
            return None
        if abs(number.numerator) > LARGEST or number.denominator > LARGEST:
            self.fault("too_large", path, message("verdict.number_too_large", most=LARGEST))
            return None
        return number

    def rating(self, section: Section[Any], raw: object, path: Path) -> Number | None:
        """A number, or a label of the section's ladder."""
        if not section.ladder or parse_number(raw) is not None:
            return self.number(raw, path, section.rating_type == "int")
        ratings = dict(section.ladder)
        rung = self.find(self.catalog.words(ratings), raw, path, Sought("rating"))
        return None if rung is None else ratings[rung.id]

    def value(self, type: Type, raw: object, path: Path, field: Field | None = None) -> Value:
        """`field` bounds each number."""
        if type.base in ("int", "number"):
            number = self.number(raw, path, type.base == "int")
            if number is not None and field and (passed := outside(number, field.min, field.max)):
                self.fault("out_of_range", path, out_of_range(field.name, number, *passed))
            return number
        if type.base == "entry":
            entry = self.entry(type.kinds, raw, path)
            return entry and entry.id
        if type.base == "pick":
            pointer: Section[Any] | None = None
            if type.section:
                pointer = Section(
                    "", "", form="picks", type=type, entry_rules=False, source=type.section
                )
            return self.pick(type.kinds, raw, path, pointer)
        if type.base == "character":
            if isinstance(raw, list | tuple | int | float):
                self.expected("sheet", raw, path)
            return raw  # a sheet, its name, or a character: whoever calls must open it
        if type.base == "list":
            assert type.item is not None
            items = [self.value(type.item, item, at, field) for item, at in self.items(raw, path)]
            return tuple(item for item in items if item is not None)
        if type.base == "map":
            return self._map(type, raw, path, field)
        text = as_text(raw)
        if type.base == "bool":
            truth = _TRUTH.get((text or "").lower())
            if truth is None:
                self.expected("truth", raw, path)
            return truth
        if type.dice:
            dice = parse_dice(text or "")
            if dice is None:
                self.expected("dice", raw, path)
            return None if dice is None else str(dice)
        if type.words and text not in type.words:
            word = self.find(self.catalog.words(type.words), raw, path, Sought("answer"))
            return word and word.id
        if text is None:
            self.expected("text", raw, path, message("verdict.write_quoted"))
        return text

    def _map(self, type: Type, raw: object, path: Path, field: Field | None) -> Value:
        assert type.item is not None
        index, noun = self.catalog.entries(type.kinds), self.catalog.noun(type.kinds)
        items = self.mapping(raw, path, "map", noun)
        found = self.keyed(index, items, path, Sought("entry", noun), "unknown_id")
        values = {}
        for id in filter(found.__contains__, index.by_id) if len(found) > 1 else found:
            value = self.value(type.item, *found[id], field)
            if value is not None and (value != 0 or type.item.base == "bool"):
                values[id] = value
        return values

    def entry(
        self, kinds: tuple[str, ...], raw: object, path: Path, key: bool = False, advice: Words = ""
    ) -> Entry[Any] | None:
        index = self.catalog.entries(kinds)
        if isinstance(raw, str) and raw in index.by_id:
            return index.by_id[raw]
        return self.find(
            index, raw, path, Sought("entry", self.catalog.noun(kinds)), key, otherwise=advice
        )

    def record(
        self,
        fields: Sequence[Field],
        items: Iterable[tuple[str, object]],
        path: Path,
        owner: str,
        what: str,
    ) -> dict[str, Value]:
        """The fields or choices of `owner`, in their declared order and with their defaults."""
        errors = self.errors
        found = (
            self.keyed(Index(fields), items, path, Sought(what, owner), "unknown_key")
            if items
            else {}
        )
        all_keys_known = errors == self.errors
        values = {}
        for field in fields:
            raw, here = found.get(field.id, (None, path))
            if field.id in found and (field.type.item or not is_empty(raw)):
                value = self.value(field.type, raw, here, field)
            elif not self._whole:
                continue
            else:
                value = field.default
                if field.required and field.rank is None and all_keys_known:
                    words = message("verdict.unanswered", what=what, owner=owner, id=field.id)
                    self.fault(f"missing_{what}", path, words)
            if value is not None:
                values[field.id] = value
        return values

    def pick(
        self, kinds: tuple[str, ...], raw: object, path: Path, section: Section[Any] | None = None
    ) -> Pick | None:
        if len(path) > _DEEPEST_PATH:
            self.fault("too_large", path, message("verdict.nested_too_deeply"))
            return None
        entry = self.catalog.entries(kinds).by_id.get(raw) if type(raw) is str else None
        if entry and not self.catalog.choices(entry.kind, entry, section):
            return Pick(entry.kind, entry.id, {})
        answers: object = None
        here = path
        if not isinstance(raw, str) and isinstance(raw, _MAPPINGS) and raw:
            if "name" in raw:
                return self._custom(kinds, raw, path, section)
            if len(raw) > 1:
                words = message("verdict.several_keys", count=len(raw))
                self.fault("wrong_type", path, words, message("verdict.write_pick"))
                return None
            [(raw, answers)] = pairs(raw)
            here = (*path, str(raw))
        custom = any(self.catalog.kinds[kind].custom for kind in kinds)
        if custom and section and section.source and not self._is_printed(kinds, raw):
            own = dict(pairs(answers)) if isinstance(answers, Mapping) else {}
            if section.choices and not own and not is_empty(answers):
                own = {section.choices[0].id: answers}
            return self._custom(kinds, {**own, "name": raw}, here, section)
        entry = self.entry(
            kinds, raw, here, here is not path, message("verdict.write_custom") if custom else ""
        )
        if entry is None:
            return None
        choices = self.catalog.choices(entry.kind, entry, section)
        if is_empty(answers):
            values = self.record(choices, (), path, entry.name, "choice") if choices else {}
        elif not choices:
            words = message("verdict.no_choices", name=entry.name)
            self.fault("unknown_key", here, words, message("verdict.write_just", id=entry.id))
            values = {}
        elif isinstance(answers, _MAPPINGS):
            items = self.mapping(answers, here, "choices")
            values = self.record(choices, items, here, entry.name, "choice")
        else:
            first = self.value(choices[0].type, answers, here, choices[0])
            values = {} if first is None else {choices[0].id: first}
            values |= self.record(choices[1:], (), here, entry.name, "choice")
        return Pick(entry.kind, entry.id, values)

    def _is_printed(self, kinds: tuple[str, ...], raw: object) -> bool:
        index, spelling = self.catalog.entries(kinds), fold(as_text(raw) or "")
        return spelling in index.by_spelling or spelling in index.by_former_id

    def _custom(
        self,
        kinds: tuple[str, ...],
        raw: Mapping[Any, object],
        path: Path,
        section: Section[Any] | None,
    ) -> Pick | None:
        kind = next((k for k in map(self.catalog.kinds.get, kinds) if k and k.custom), None)
        if kind is None:
            words = message("verdict.custom_not_allowed", kind=self.catalog.noun(kinds))
            self.fault("custom_not_allowed", path, words, message("verdict.write_printed"))
            return None
        name = as_text(raw["name"])
        if not name:
            self.expected("name", raw["name"], (*path, "name"))
            return None
        choices = self.catalog.choices(kind.id, None, section)
        stated = () if section and section.source else kind.fields  # it is owned already
        fields = {field.id: field for field in (*stated, *choices) if field.custom}
        items = [
            (key, value)
            for key, value in self.mapping(raw, path, "fields")
            if key != "name" and (key in fields or not key.startswith("_"))
        ]
        values = self.record([*fields.values(), _DESCRIPTION], items, path, name, "field")
        return Pick(kind.id, name, values, custom=True)
