"""Playing one step of a stage."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ...messages import Words, codes, message
from ..values.raw import is_empty
from ..values.reader import Sought
from ..values.rules import Buy, Rule, Section, Sell, Stage
from ..values.things import Thing
from ..values.verdict import Path
from . import closing
from .amounts import AmountPurchase
from .binding import with_references
from .drops import drop
from .gaps import doubts_of_stage_checks, suppose
from .gauges import measure_sections, measure_stage
from .journal import Found, Journal
from .ordering import Purchase, settle, take_legal
from .purchases import read_drops, read_picks, read_ratings
from .questions import left_to_buy, only_answers, report_unanswered, set_answers_aside
from .ratings import RatingPurchase
from .step_record import Step, Test
from .support import end_of_list, report_losses, wake
from .waivers import read_waivers

FREE: Buy[Rule] = Buy()
_NO_REFUND: Sell[Rule] = Sell()


def split_step(
    journal: Journal, raw: object, path: Path, own: tuple[str, ...]
) -> tuple[Found, Found]:
    """A step's sections by id, and the keys among `own` that it has."""
    reader, sections = journal.reader, journal.book.sections
    errors = reader.errors
    items = reader.mapping(raw, path, "step")
    if errors != reader.errors:
        journal.progress.faults.unread.update(sections.by_id)
    special: Found = {}
    rest = []
    for key, value in items:
        if key in sections.by_id:
            rest.append((key, value))
        elif key.lower() in own:
            reader.note(special, key.lower(), value, (*path, str(key)))
        elif not key.startswith("_") and key.lower() not in ("name", "notes"):
            rest.append((key, value))
    found = reader.keyed(sections, rest, path, Sought("section"), "unknown_key")
    for id in [id for id in found if sections.by_id[id].play]:
        words = message("verdict.of_play", section=sections.by_id[id].name)
        advice = message("verdict.write_in_state", key=journal.book.state_key)
        reader.fault("not_in_stage", found.pop(id)[1], words, advice)
    return {id: given for id, given in found.items() if not is_empty(given[0])}, special


def play_step(journal: Journal, stage: Stage[Rule], raw: object, path: Path) -> None:
    progress, rules = journal.progress, journal.book.rules
    step = journal.step = Step(stage.id, path, len(journal.ledger))
    progress.begin("step")
    journal.changed(path)
    found, special = split_step(journal, raw, path, ("drop", "waive"))
    step.paths = {id: here for id, (_, here) in found.items()}
    if "waive" in special:
        read_waivers(journal, *special["waive"])
    required = journal.book.required[stage.id]
    if "drop" in special:
        filled = [id for id, held in progress.held.items() if held]
        _drop(journal, stage, *special["drop"])
        required = (*required, *filled)
    step.refused.clear()
    if progress.faults.supposed:
        suppose(journal, found)
    set_answers_aside(journal, found, stage.buy.__contains__, lambda it: _buy_all(it, stage, found))
    _buy_all(journal, stage, found, required)
    if step.answers:
        _buy_all(journal, stage, left_to_buy(journal, found))
    report_unanswered(journal)
    wake(journal)
    if step.suspects:
        report_losses(journal)
    close_step(journal, required)
    unread = progress.faults.unread
    if progress.faults.supposed:
        progress.faults.unread = doubts_of_stage_checks(journal)
    closing.run_checks(journal, stage.checks)
    progress.faults.unread = unread
    if journal.limits is not None:
        measure_stage(journal, stage)
    for budget in rules.budgets:
        if budget.resets == "step" and stage.id in budget.stages:
            closing.lapse(journal, budget, path, closed=False)


def close_step(journal: Journal, required: Collection[str]) -> None:
    rules = journal.book.rules
    for section in rules.sections:
        if section.id in required and closing.is_missing(journal, section):
            closing.report_missing(journal, section)
        if section.limit:
            closing.check_limit(journal, section)
    if journal.limits is not None:
        measure_sections(journal)
    closing.check_ratings(journal)
    if journal.step.waivers:
        closing.check_minima(journal, only_waived=True)
    closing.check_budgets(journal)
    closing.run_checks(journal, rules.checks)


def _buy_all(
    journal: Journal, stage: Stage[Rule], found: Found, required: Collection[str] = ()
) -> None:
    sections, missing = journal.book.rules.sections, []
    if stage.any_order:
        lists = [_read(journal, stage, it, *found[it.id]) for it in sections if it.id in found]
        purchases = [purchase for each in lists for purchase in each]
        _set_patience(purchases, True)
        _settle(journal, purchases)
        return
    early: list[tuple[int, Test, Section[Rule]]] = []
    for position, section in enumerate(sections):
        if section.id in found:
            _settle(journal, _read(journal, stage, section, *found[section.id]))
            if early or journal.step.refused:
                early = _explain_order(journal, early, section)
        elif section.id in required and _stays_missing(journal, stage, found, sections[position:]):
            # Known now, so that what follows from the gap is not reported as well.
            missing.append(section)
            journal.lose_track(section)
    for section in missing:
        journal.progress.faults.unread.remove(section.id)
        closing.report_missing(journal, section)


def _explain_order(
    journal: Journal, early: list[tuple[int, Test, Section[Rule]]], section: Section[Rule]
) -> list[tuple[int, Test, Section[Rule]]]:
    """Adds a note to each earlier refusal that this section would have met. Gives the rest."""
    refused, journal.step.refused = journal.step.refused, []
    unmet = []
    for at, test, home in (*early, *((at, test, section) for at, test in refused)):
        condition, args = test
        if args and isinstance(args[0], Thing) and condition.code == "not_owned":
            terms = journal.book.terms(home, args[0])
            args = (with_references(journal, home, terms, args[0]),) if terms.references else args
        if not journal.passes([(condition, args)]):
            unmet.append((at, test, home))
        elif home is not section and not journal.unsure(condition.holds):
            problem = journal.problems[at]
            note = message("verdict.comes_later", section=home.name, later=section.name)
            journal.problems[at] = problem._replace(details=(*problem.details, note))
    return unmet


def _stays_missing(
    journal: Journal, stage: Stage[Rule], found: Found, sections: Sequence[Section[Rule]]
) -> bool:
    """Of the first section. The others may yet grant its pick, or do away with the need."""
    section, *later = sections
    if not closing.is_missing(journal, section) or journal.waiver(section.address / "required"):
        return False
    trial = journal.trial()
    for other in later:
        if other.id in found:
            _settle(trial, _read(trial, stage, other, *found[other.id]))
    trial.progress.faults.unread = journal.progress.faults.unread
    return closing.is_missing(trial, section)


def _read(
    journal: Journal, stage: Stage[Rule], section: Section[Rule], raw: object, path: Path
) -> Sequence[Purchase]:
    buy = stage.buy.get(section.id, FREE)
    unsold = section.id not in stage.buy
    if section.form == "ratings":
        ratings = read_ratings(journal, section, buy, raw, path)
        if unsold and _asks_for_ratings(journal, stage, ratings):
            buy = _not_here(journal, stage, section, path)
            for rating in ratings:
                rating.buy = buy
        return ratings
    if section.form == "picks":
        if unsold and not only_answers(journal, raw, path):
            buy = _not_here(journal, stage, section, path)
        return read_picks(journal, section, buy, raw, path)
    amount = journal.reader.number(raw, path, section.type.base == "int")
    if amount is None:
        journal.progress.faults.unread.add(section.id)
        return ()
    buy = _not_here(journal, stage, section, path) if unsold and amount else buy
    return [AmountPurchase(journal, section, buy, amount, path)]


def _settle(journal: Journal, purchases: Sequence[Purchase]) -> None:
    """What waits may need a dormant pick that the others have woken."""
    waiting = take_legal(journal, purchases)
    while waiting and (wake(journal) or _set_patience(waiting, False)):
        waiting = take_legal(journal, waiting)
    if waiting:
        settle(journal, waiting)
    if journal.step.losses:
        end_of_list(journal)
    if journal.progress.has_dormant:
        wake(journal)


def _set_patience(purchases: Sequence[Purchase], patient: bool) -> bool:
    """Of the ratings. True if that changes any."""
    changed = [x for x in purchases if isinstance(x, RatingPurchase) and x.patient != patient]
    for rating in changed:
        rating.patient = patient
    return bool(changed)


def _asks_for_ratings(journal: Journal, stage: Stage[Rule], ratings: list[RatingPurchase]) -> bool:
    """Lowering has an error of its own, and a stage that sells a section may restate it."""
    changes = [r.target - journal.progress.rating(r.section, r.entry) for r in ratings]
    restated = any(r.target and r.section.id not in stage.sell for r in ratings)
    return any(change > 0 for change in changes) or (restated and not any(changes))


def _not_here(
    journal: Journal, stage: Stage[Rule], section: Section[Rule], path: Path
) -> Buy[Rule]:
    """If the GM waives that, the price is that of the last stage to sell it, or else the next."""
    stages = journal.book.rules.stages
    others = codes(other.id for other in stages if section.id in other.buy)
    notes: tuple[Words, ...] = (message("verdict.belongs_in", stages=others),) if others else ()
    if any(it[: len(path)] == path for it in journal.step.answering):
        notes = (message("verdict.more_than_given"), *notes)
    words = message("verdict.not_bought_here", section=section.name, stage=stage.name)
    rule, case = stage.address, f"buy.{section.id}"
    if journal.report("not_in_stage", path, words, rule, notes, case=case):
        journal.step.doubted.add(section.id)
        return FREE
    for seller in _nearest_first(journal, stage):
        if buy := seller.buy.get(section.id):
            journal.step.priced_as[section.id] = seller.id
            return Buy(buy.pay, buy.use_first)
    return FREE


def _nearest_first(journal: Journal, stage: Stage[Rule]) -> tuple[Stage[Rule], ...]:
    """The earlier stages from the latest back, and then the later ones."""
    stages = journal.book.rules.stages
    at = [other.id for other in stages].index(stage.id)
    return (*reversed(stages[:at]), *stages[at:])


def _drop(journal: Journal, stage: Stage[Rule], raw: object, path: Path) -> None:
    found, _ = split_step(journal, raw, path, ())
    for section in journal.book.rules.sections:
        if section.id not in found:
            continue
        picks, here = found[section.id]
        if section.form != "picks":
            words = message("verdict.nothing_to_drop", section=section.name)
            journal.reader.fault("wrong_type", here, words, message("verdict.write_lower"))
            continue
        sell = stage.sell.get(section.id, _NO_REFUND)
        if section.id not in stage.sell:
            words = message("verdict.not_dropped_here", section=section.name, stage=stage.name)
            case = f"sell.{section.id}"
            if journal.report("not_in_stage", here, words, stage.address, case=case):
                journal.step.doubted.add(section.id)
            else:
                others = (it.sell.get(section.id) for it in _nearest_first(journal, stage))
                nearest = next(filter(None, others), sell)
                sell = Sell(nearest.refund, nearest.refund_paid, granted=nearest.granted)
        for thing, at in read_drops(journal, section, picks, here):
            drop(journal, section, sell, thing, at)
        end_of_list(journal)
