"""A step's waivers, and whether a check that one of them excused has got worse since."""

from __future__ import annotations

from collections.abc import Mapping

from ...messages import message
from ..values.raw import as_text
from ..values.rules import Condition, Rule
from ..values.verdict import Path
from .faults import Changes
from .journal import Journal
from .step_record import Waiver


def read_waivers(journal: Journal, raw: object, path: Path) -> None:
    """`{rule: reason}`, or a list of those or of `{rule: ..., reason: ...}`."""
    reader, step = journal.reader, journal.step
    step.before = journal.progress.fork()
    for item, here in reader.items(raw, path):
        if isinstance(item, Mapping) and set(item) <= {"rule", "reason"}:
            stated = [(item.get("rule"), item.get("reason"), here)]
        else:
            items = reader.mapping(item, here, "waiver")
            stated = [(rule, reason, (*here, str(rule))) for rule, reason in items]
        for rule, reason, at in stated:
            name, why = reader.rule(rule), as_text(reason)
            if not name or not why:
                reader.fault("missing_field", at, message("verdict.incomplete_waiver"))
            if name:
                waiver = Waiver(why or message("verdict.no_reason"), at)
                step.waivers.setdefault(name, []).append(waiver)


def end_waivers(journal: Journal) -> None:
    for rule, waivers in journal.step.waivers.items():
        for waiver in (it for it in waivers if not it.used):
            words = message("verdict.unused_waiver", rule=rule)
            notes = (message("verdict.how_to_waive"),)
            journal.report("unused_waiver", waiver.path, words, None, notes, "warning")
    journal.step.waivers = {}


def note_waived(journal: Journal, check: Condition[Rule]) -> None:
    progress, before = journal.progress, journal.step.before
    assert before is not None
    earlier = progress.faults.causes.pop(check.id, Changes())
    ratings = [
        (section.id, entry, old, rating > old)
        for section in journal.book.rules.sections
        if section.form == "ratings"
        for entry, rating in progress.view(section.id).items()
        if rating != (old := before.view(section.id).get(entry, 0))
    ]
    picks = {f"#{serial + 1}" for serial in range(before.serial, progress.serial)}
    changes = Changes((*ratings, *earlier.ratings), earlier.picks | picks)
    if _holds_without(journal, check, changes):
        progress.faults.causes[check.id] = changes
    progress.faults.waived[check.id] = (journal.shortfall((check, ())),)


def stays_waived(journal: Journal, check: Condition[Rule]) -> bool:
    """It must be no further from holding, and must not now fail for some other cause."""
    faults, paths = journal.progress.faults, journal.step.paths
    if not faults.was_waived(check.id, journal.shortfall((check, ()))):
        return False
    if paths and check.id in faults.causes:
        same = _holds_without(journal, check, faults.causes[check.id])
    else:
        same = True
    unmeasured = not check.shortfall and any(id in paths for id in check.holds.reads)
    return same and not unmeasured


def _holds_without(journal: Journal, check: Condition[Rule], changes: Changes) -> bool:
    progress = journal.progress.fork()
    for id, entry, old, rose in changes.ratings:
        ratings = progress.view(id)
        ratings[entry] = (min if rose else max)(ratings[entry], old)
    for id in progress.held:
        progress.withdraw(journal.book.sections.by_id[id], changes.picks)
    return Journal(progress).passes([(check, ())])
