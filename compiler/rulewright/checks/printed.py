"""Runs what needs no character: the checks on printed entries, and what texts hold."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, partial

from ..codegen.work import OutOfWork
from ..diagnostics import Diagnostic, Note
from ..formula.facts import fields_read, reads_character
from ..formula.tree import Formula
from ..model.rulebook import Embed
from ..runtime.replay.parts import part_breaches, part_tests
from ..runtime.replay.refusals import failure
from ..runtime.values.address import Address
from ..runtime.values.character import blank_character
from ..runtime.values.functions import RuleError
from ..runtime.values.rules import Condition, Entry
from ..runtime.values.things import Thing
from .study import Study

_SET_BY_A_SHEET = {"granted", "quantity"}
_LINKS_OR_TAGS = re.compile(r"\][(:]|\[\^|</?[A-Za-z]")


def check_printed_entries(study: Study) -> Iterator[Diagnostic]:
    checker = _Checker(study)
    for entry in filter(checker.has_checks, study.index.entries.values()):
        address, subject = Address("entries", entry.kind, entry.id), f"a check of {entry.name}"
        try:
            with study.limited_work():
                found = list(checker.faults(entry))
        except OutOfWork:
            found = [study.too_much_work(study.index.place(address), subject, address)]
        except RuleError as error:
            found = [study.no_value(error, study.index.place(address), subject)]
        if any(fault.severity == "error" for fault in found):
            study.faulty.add((entry.kind, entry.id))
        yield from found


class _Checker:
    def __init__(self, study: Study) -> None:
        self._study, self._index, self._book = study, study.index, study.program.book
        self._blank = blank_character(self._book)
        self._fields_read = cache(
            partial(
                fields_read,
                named={**self._index.functions["call"], **self._index.rules.kind_values},
            )
        )

    def _unknowns(self, entry: Entry[Formula]) -> set[str]:
        kind = self._index.kinds[entry.kind]
        sections = [s for s in self._index.rules.sections if kind.id in s.type.kinds]
        lists = (entry.choices, kind.choices, *(section.choices for section in sections))
        return {choice.id for choices in lists for choice in choices} | _SET_BY_A_SHEET

    def has_checks(self, entry: Entry[Formula]) -> bool:
        kind = self._index.kinds[entry.kind]
        return bool(kind.checks or entry.checks or self._book.nested[kind.id])

    def faults(self, entry: Entry[Formula]) -> Iterator[Diagnostic]:
        kind = self._index.kinds[entry.kind]
        thing, unknown = self._book.thing(kind.id, entry.id), self._unknowns(entry)
        for check in (*kind.checks, *entry.checks):
            # A part on its own has no owner and no fellow parts.
            yield from self._run(
                entry, check, thing, unknown | ({"owner"} if kind.part_of else set())
            )
        for rule, (part,) in part_tests(self._book, thing):
            for condition in self._index.conditions[rule.id]:
                yield from self._run(entry, condition, part, unknown - set(part.answers))
        for _, (code, rule_id, message) in part_breaches(self._book, self._blank, thing):
            if code == "repeated_pick" or self._has_fixed_limits(Address(rule_id)):
                place = self._index.place(Address("entries", kind.id, entry.id))
                note = Note("the rule is here", self._index.place(rule_id))
                yield Diagnostic("failed_check", str(message), place, notes=(note,))

    def _has_fixed_limits(self, address: Address) -> bool:
        _, kind, *id = address.parts
        scales = [self._index.kinds[kind].rated]
        scales += [self._index.entries[kind, id[0]].rated] if id else []
        return not any(f and f.reads for scale in scales if scale for f in (scale.min, scale.max))

    def _run(
        self, entry: Entry[Formula], check: Condition[Formula], thing: Thing, unknown: set[str]
    ) -> Iterator[Diagnostic]:
        run = self._study.program.run
        if reads_character(check.holds) or unknown & self._fields_read(check.holds):
            return
        if not run(check.holds, thing):
            words = run(check.message, thing) if check.message else ""
            address = Address("entries", entry.kind, entry.id)
            yield Diagnostic(
                "failed_check",
                f"{entry.name} breaks a rule: {words}"
                if words
                else str(failure(check, entry.name)),
                self._index.place(address),
                check.severity,
                notes=(Note("the rule is here", check.holds.place),),
                about=address,
            )


def check_live_values(study: Study) -> Iterator[Diagnostic]:
    for address, text in study.rulebook.texts():
        for formula in text.parts:
            if isinstance(formula, Formula) and (
                not formula.parameters or address.group == "entries"
            ):
                owner = address.parts[1:3]
                this = [study.program.book.thing(*owner)] if formula.parameters else []
                try:
                    with study.limited_work():
                        study.program.run(formula, *this)
                except OutOfWork:  # no page could show it
                    message = "this live value takes more work than is left for this book"
                    yield Diagnostic("too_large", message, formula.place)
                except RuleError as error:
                    yield study.no_value(error, formula.place, "this live value")


def check_filters(study: Study) -> Iterator[Diagnostic]:
    """The `where` of each embedded list, for every entry."""
    for address, text in study.rulebook.texts():
        for embed in text.parts:
            if not isinstance(embed, Embed) or not (where := embed.where):
                continue
            kind = study.index.kinds[embed.address.id]
            things = [
                study.program.book.thing(id, entry.id)
                for id in kind.members or (kind.id,)
                for entry in study.index.kinds[id].entries
            ]
            try:
                with study.limited_work():
                    chosen = [it for it in things if study.program.run(where, it)]
            except OutOfWork:
                message = "this filter takes more work than is left for this book"
                yield Diagnostic("too_large", message, where.place)
            except RuleError as error:
                yield study.no_value(error, where.place, "this filter")
            else:
                if not chosen and not study.rulebook.rules.bases:
                    message = "no entry passes this filter, so the list is empty"
                    yield Diagnostic("dead_link", message, where.place, "warning", about=address)


def check_markup(study: Study) -> Iterator[Diagnostic]:
    texts = [
        (at, text) for at, text in study.rulebook.texts() if _LINKS_OR_TAGS.search(text.written)
    ]
    if texts:
        from .markup import MarkupCheck  # the parser is slow to import

        check = MarkupCheck(study.rulebook)
        for address, text in texts:
            yield from check.faults(address, text)
