"""Taking a pick or an increment in, carrying out its grants, and ending them."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ...messages import Message, message
from ..values.bonuses import occasions
from ..values.functions import RuleError, bounded
from ..values.numbers import Number
from ..values.rules import Grant, Rule, Section
from ..values.terms import Terms
from ..values.things import Thing, fits
from ..values.verdict import Line, Path
from .binding import as_granted, check_records, renew_references, unrecorded, with_answers
from .faults import breach
from .history import Effect, History
from .journal import Journal
from .progress import Claim, Holding, Increment, MadeGrant
from .questions import as_before, ask, leaves_open
from .vacancy import check_rank_choices, describe, is_full, room_for

DEEPEST_GRANT = 50


class Grantor(NamedTuple):
    key: str
    this: Thing
    path: Path
    depth: int = 0
    loose: bool = False
    """It can be given up, or what granted it can."""


def rating_change(section: Section[Rule], entry: Thing, before: Number, after: Number) -> Message:
    old, new = map(section.label, (before, after)) if section.ladder else (before, after)
    return message("verdict.rating_change", name=entry.name, before=old, after=new)


def lowest(journal: Journal, section: Section[Rule], entry: Thing) -> Number:
    """A rating below this has had points sold that it no longer has."""
    least = journal.value(journal.book.terms(section, entry).min, journal.step.path, 0, entry)
    bound: Number = min(least, journal.progress.base(section, entry))
    return bound


def grants_at(terms: Terms, low: Number, high: Number) -> tuple[Grant[Rule], ...]:
    """Those of one increment, or of one more holding."""
    if not terms.ranks:
        return terms.grants
    return (*terms.grants, *(g for r in terms.ranks if low < r.at <= high for g in r.grants))


def take(
    journal: Journal,
    section: Section[Rule],
    terms: Terms,
    holding: Holding,
    giver: Grantor | None = None,
    mark: str = "",
) -> None:
    """With the `mark` of the copy that it replaces, what referred to that refers to this."""
    if section.marked and not section.source:
        holding = holding._replace(thing=holding.thing.but(mark_=mark or holding.key))
    if mark:
        renew_references(journal, holding.thing)
    progress, thing, path = journal.progress, holding.thing, holding.path
    journal.count_purchase(path)
    rank = progress.lines(section, thing) + 1 if terms.ranks or terms.ranked_choices else 1
    if terms.ranked_choices:
        check_rank_choices(journal, terms, holding, rank)
    progress.hold(section, holding)
    if progress.faults.waived:
        progress.faults.waived.pop(section.address / "required", None)
    journal.changed(path)
    if terms.grants or terms.ranks:
        loose = giver.loose if giver else section.id in journal.book.sold_back
        source = Grantor(holding.key, thing, path, giver.depth + 1 if giver else 0, loose)
        carry_out(journal, grants_at(terms, rank - 1, rank), source)


def rise(
    journal: Journal,
    section: Section[Rule],
    terms: Terms,
    entry: Thing,
    new: Number,
    path: Path,
    depth: int = 0,
) -> None:
    """Raises a rating by one increment or less. Up to its base, that grants nothing."""
    progress, rating = journal.progress, (section.id, entry)
    ratings = progress.view(section.id)
    current, ratings[entry] = ratings[entry], new
    journal.count_purchase(path)
    journal.changed(path)
    if not (terms.grants or terms.ranks) or new <= progress.base(section, entry):
        return
    # A base that fell may have carried the rating below a rank whose grants still stand.
    below = progress.granting.get(rating)
    standing = below.ranks if below else frozenset()
    ranks = [rank for rank in terms.ranks if current < rank.at <= new and rank.at not in standing]
    if grants := (*terms.grants, *(grant for rank in ranks for grant in rank.grants)):
        key, drift = progress.new_key(), progress.drift.get(rating, 0)
        standing = standing.union(rank.at for rank in ranks)
        progress.granting[rating] = Increment(current - drift, new - drift, key, below, standing)
        loose = section.id in journal.book.sold_back
        carry_out(journal, grants, Grantor(key, entry, path, depth, loose))


def carry_out(journal: Journal, grants: tuple[Grant[Rule], ...], source: Grantor) -> None:
    if source.depth > DEEPEST_GRANT and grants:
        words = message("verdict.granted_too_deeply", name=source.this.name, most=DEEPEST_GRANT)
        journal.report("too_large", source.path, words)
        return
    journal.granting.append(source.key)
    for grant in grants:
        try:
            for args in occasions(grant, journal.progress.character, source.this):
                if grant.action == "give":
                    _give(journal, grant, args, source)
                elif grant.action == "fund":
                    _fund(journal, grant, args, source)
                elif grant.entry is None:
                    _add(journal, grant, args, source)
                else:
                    _rate(journal, grant, args, source)
        except RuleError as error:
            journal.broken(error, source.path)
    journal.granting.pop()


def _note(journal: Journal, source: Grantor, grant: MadeGrant) -> None:
    made = journal.progress.grants_made
    made[source.key] = (*made.get(source.key, ()), grant)


def _fund(journal: Journal, grant: Grant[Rule], args: tuple[object, ...], source: Grantor) -> None:
    assert grant.amount is not None
    amount = bounded(grant.amount.run(*args))
    period = journal.progress.periods.get(grant.to, 0)
    _note(journal, source, MadeGrant("budget", grant.to, "", amount, period))
    if amount and not journal.starting:
        journal.progress.accounts[grant.to].extra += amount
        key = "verdict.budget_gains" if amount > 0 else "verdict.budget_loses"
        item = message(key, budget=journal.book.budgets.by_id[grant.to].name, amount=amount)
        journal.ledger.append(Line(source.path, item, granted_by=source.this.name))


def _add(journal: Journal, grant: Grant[Rule], args: tuple[object, ...], source: Grantor) -> None:
    assert grant.amount is not None
    amount = bounded(grant.amount.run(*args))
    _note(journal, source, MadeGrant("number", grant.to, "", amount))
    if not (journal.starting and grant.to in journal.step.paths):  # a stated total includes it
        _move_number(journal, grant.to, amount, source.path, source.this.name)


def _move_number(journal: Journal, id: str, amount: Number, path: Path, by: str | None) -> None:
    journal.progress.add(id, amount)
    journal.changed(path)
    if amount and not journal.starting:
        key = "verdict.budget_gains" if amount > 0 else "verdict.budget_loses"
        item = message(key, budget=journal.book.sections.by_id[id].name, amount=amount)
        journal.ledger.append(Line(path, item, granted_by=by))


def _rate(journal: Journal, grant: Grant[Rule], args: tuple[object, ...], source: Grantor) -> None:
    assert grant.entry is not None and grant.amount is not None
    progress = journal.progress
    section = journal.book.sections.by_id[grant.to]
    target: Thing = grant.entry.run(*args)
    amount = bounded(grant.amount.run(*args))
    if not target:
        return
    terms = journal.book.terms(section, target)
    entries = [target]
    if terms.choices and target == target.id:
        rated = progress.view(section.id).items()
        entries = [key for key, n in rated if key.id == target and n > progress.base(section, key)]
    for entry in entries:
        if journal.starting and grant.action != "add":
            continue  # nobody can tell how much of the stated rating it gave
        before = progress.rating(section, entry)
        effect = _effect(journal, section, entry, grant, amount, source)
        history = progress.histories.get((section.id, entry))
        if history is None:
            history = progress.histories[section.id, entry] = History()
        after = before + history.record(effect, before)
        _note(journal, source, MadeGrant("rating", section.id, entry, effect.serial))
        if after == before or journal.starting:
            continue
        item = rating_change(section, entry, before, after)
        journal.ledger.append(Line(source.path, item, granted_by=source.this.name))
        if before <= progress.base(section, entry) < after:
            journal.review([(c, (entry,)) for c in terms.checks], entry.name, source.path)
        move(journal, section, entry, after, source.path, source.depth + 1)


def _effect(
    journal: Journal,
    section: Section[Rule],
    entry: Thing,
    grant: Grant[Rule],
    amount: Number,
    source: Grantor,
) -> Effect:
    """A grant, with the limits at which it stops."""
    progress, terms = journal.progress, journal.book.terms(section, entry)
    progress.serial += 1
    action: Literal["add", "raise", "set"] = "add"
    limit = None
    if not journal.starting:
        most = journal.value(terms.max, source.path, None, entry)
        least = journal.value(terms.min, source.path, 0, entry)
        limit = most if amount > 0 else least
        if grant.action != "add":
            before = progress.rating(section, entry)
            level = max(amount, min(least, before))
            action = "set" if grant.action == "set" else "raise"
            amount = level if most is None else min(level, max(most, before))
            limit = min(lowest(journal, section, entry), before)
    return Effect(progress.serial, source.key, action, amount, limit, loose=source.loose)


def move(
    journal: Journal, section: Section[Rule], entry: Thing, new: Number, path: Path, depth: int = 0
) -> None:
    """Sets a rating, and starts or ends the grants of each increment on the way."""
    progress, terms, rating = (
        journal.progress,
        journal.book.terms(section, entry),
        (section.id, entry),
    )
    ratings = progress.view(section.id)
    left = new - ratings[entry]
    if left > 0 and (terms.grants or terms.ranks):
        while left > 0:
            gain = min(left, terms.increment)
            rise(journal, section, terms, entry, ratings[entry] + gain, path, depth)
            left -= gain
        return
    ratings[entry] = new
    journal.changed(path)
    level = new - progress.drift.get(rating, 0)
    while (top := progress.granting.get(rating)) and top.high > level:
        progress.granting[rating] = top.below
        journal.count_purchase(path)
        end_grants(journal, top.mark, path, depth=depth)


def _give(journal: Journal, grant: Grant[Rule], args: tuple[object, ...], source: Grantor) -> None:
    assert grant.entry is not None
    section = journal.book.sections.by_id[grant.to]
    given = grant.entry.run(*args)
    if grant.choose and journal.scouting and section.id in grant.entry.reads:
        given = [*given, *grant.entry.run(as_before(journal, section), *args[1:])]
    options = [
        with_answers(it, {id: rule.run(*args) for id, rule in grant.choices.items()})
        if grant.choices
        else it
        for it in (given if grant.choose else [given])
        if it
    ]
    asks = grant.asks and options and leaves_open(journal, section, options[0])
    answered = False
    if grant.choose or asks:
        count = grant.choose.run(*args) if grant.choose else 1
        asker = source.this, source.path, not source.depth
        for thing, path in ask(journal, section, grant, options, count, *asker):
            _hand_over(journal, section, thing, source, path, shared=True, listed=True)
            answered = True
    for thing in () if grant.choose or answered else options:
        # One that is left open can only share a copy that another source has had answered.
        if not asks or is_full(
            journal.progress, section, journal.book.terms(section, thing), thing
        ):
            _hand_over(journal, section, thing, source, source.path, grant.shared)


def _hand_over(
    journal: Journal,
    section: Section[Rule],
    given: Thing,
    source: Grantor,
    path: Path,
    shared: bool,
    listed: bool = False,
) -> None:
    """If it may be `shared`, a copy that another source gave will do where there is no room."""
    progress, terms = journal.progress, journal.book.terms(section, given)
    thing = as_granted(journal, section, given, path)
    claim = Claim(source.key, source.this.name)
    if listed:
        check_records(journal, section, given, thing, path)
    elif journal.scouting:
        journal.step.given.add((section.id, thing))
    if progress.copies(section, thing):
        pattern, held = unrecorded(section, thing), progress.held[section.id]
        journal.count_search(len(held))
        twins = [holding for holding in held if fits(pattern, holding.thing)]
        stated = journal.starting and not listed
        twin = next((it for it in twins if not it.source), None) if stated else None
        if twin:
            journal.step.listed.add(twin.key)
        elif shared and is_full(progress, section, terms, thing):
            others = (it for it in twins if it.source and not (listed and claim in it.claims))
            twin = next(others, None)
        if twin and listed and not journal.starting:
            words = message("verdict.gift_held", name=thing.name, source=twin.granted_by)
            journal.report("repeated_pick", path, words, severity="warning")
        if twin:
            if twin.key not in journal.granting:  # or the two would keep each other for ever
                _note(journal, source, MadeGrant("pick", section.id, twin.key))
                _reassign(journal, section, twin, (*twin.claims, claim), path)
            return
    if room_for(journal, section, terms, thing, path):
        journal.review([(c, (thing,)) for c in terms.checks], thing.name, path)
        if not journal.starting:
            journal.ledger.append(Line(path, describe(thing), granted_by=claim.name))
        holding = Holding(progress.new_key(), thing, path, source.key, claim.name, claims=(claim,))
        if listed and journal.starting:
            journal.step.listed.add(holding.key)
        _note(journal, source, MadeGrant("pick", section.id, holding.key))
        take(journal, section, terms, holding, source)


def _reassign(
    journal: Journal,
    section: Section[Rule],
    holding: Holding,
    claims: tuple[Claim, ...],
    path: Path,
    depth: int = 0,
) -> None:
    """Gives a pick other sources. It sleeps when they all do, and goes with the last."""
    if not claims:
        item = message("verdict.lose", pick=describe(holding.thing))
        journal.ledger.append(Line(path, item, granted_by=holding.granted_by))
        release(journal, section, holding, path, depth)
    else:
        first = next((claim for claim in claims if not claim.asleep), claims[0])
        slept = bool(holding.source) and all(claim.asleep for claim in holding.claims)
        holding = holding._replace(
            thing=holding.thing.but(granted=True),
            source=first.source,
            granted_by=first.name,
            paid=(),
            claims=claims,
        )
        journal.progress.update(section, holding.key, holding)
        if first.asleep != slept and first.asleep != holding.dormant:
            set_dormant(journal, section, holding, first.asleep, path)


def release(
    journal: Journal, section: Section[Rule], holding: Holding, path: Path, depth: int = 0
) -> None:
    """Removes a pick, and whatever it granted. Later copies of it each go down one rank."""
    progress, thing = journal.progress, holding.thing
    terms, later = journal.book.terms(section, thing), []
    if terms.ranks:
        held = progress.held[section.id][progress.position(section, holding.key) :]
        later = [other for other in held[1:] if terms.series(other.thing) == terms.series(thing)]
    progress.update(section, holding.key, None)
    end_grants(journal, holding.key, path, holding.dormant, depth)
    for rank, other in enumerate(later, progress.lines(section, thing) - len(later) + 1):
        if any(it.grants and it.at in (rank, rank + 1) for it in terms.ranks):
            grant_anew(journal, section, other.key, grants_at(terms, rank - 1, rank), path)


def grant_anew(
    journal: Journal, section: Section[Rule], key: str, grants: tuple[Grant[Rule], ...], path: Path
) -> None:
    """Puts these in the place of the grants that a holding has made."""
    if holding := journal.progress.holding(section, key):
        end_grants(journal, key, path, holding.dormant)
        carry_out(journal, grants, Grantor(key, holding.thing, path, loose=True))
        if holding.dormant:
            set_dormant(journal, section, holding, True, path)


def end_grants(
    journal: Journal, key: str, path: Path, asleep: bool = False, depth: int = 0
) -> None:
    progress = journal.progress
    made = progress.grants_made.pop(key, ())
    for grant in reversed(made):
        if grant.form == "rating":
            _revise(journal, grant, "ended", path, depth + 1)
        elif grant.form == "budget" and not asleep:
            _defund(journal, grant, path)
        elif grant.form == "number" and not asleep:
            _move_number(journal, grant.to, -grant.figure, path, None)
    step = journal.step
    for grant in (grant for grant in made if grant.form in ("pick", "used")):
        section = journal.book.sections.by_id[grant.to]
        if grant.form == "used":
            if (grant.figure or step.refunding) and not step.buying_off:
                words = message("verdict.granted_and_used", name=grant.key)
                journal.report("still_needed", path, words, section.address)
        elif holding := progress.holding(section, grant.key):
            claims = tuple(claim for claim in holding.claims if claim.source != key)
            _reassign(journal, section, holding, claims, path, depth)
        elif not step.buying_off:
            for heir in [it for it in progress.held[section.id] if it.traded_for == key][:1]:
                words = message("verdict.granted_and_traded", name=heir.thing.name)
                journal.report("still_needed", path, words, section.address)
    journal.changed(path)


def use_up(journal: Journal, section: Section[Rule], holding: Holding, refunded: bool) -> None:
    """Notes for its sources that some of a granted pick has been dropped."""
    made = journal.progress.grants_made
    for claim in holding.claims:
        before = made.get(claim.source, ())
        earlier = [it for it in before if it.form == "used"]
        if not earlier or (refunded and not earlier[0].figure):
            used = MadeGrant("used", section.id, holding.thing.name, refunded)
            made[claim.source] = (*(it for it in before if it.form != "used"), used)


def _defund(journal: Journal, grant: MadeGrant, path: Path) -> None:
    """If the budget has lapsed since, the grant can come back only out of what was left."""
    progress, period = journal.progress, (grant.to, grant.period)
    if grant.period == progress.periods.get(grant.to, 0):
        progress.accounts[grant.to].extra -= grant.figure
    elif period in progress.lapsed and not journal.step.buying_off:
        left = progress.lapsed[period] - grant.figure
        progress.lapsed[period] = max(left, 0)
        if left < 0:
            budget = journal.book.budgets.by_id[grant.to]
            words = message("verdict.granted_and_spent", budget=budget.name)
            journal.report("over_budget", path, words, budget.address)


def set_dormant(
    journal: Journal, section: Section[Rule], holding: Holding, dormant: bool, path: Path
) -> None:
    """While a pick sleeps, so do its grants."""
    progress = journal.progress
    progress.update(section, holding.key, holding._replace(dormant=dormant))
    made = progress.grants_made.get(holding.key, ())
    for grant in reversed(made) if dormant else made:
        if grant.form == "rating":
            _revise(journal, grant, "asleep" if dormant else "awake", path)
        elif grant.form == "budget":
            if grant.period == progress.periods.get(grant.to, 0):
                progress.accounts[grant.to].extra += -grant.figure if dormant else grant.figure
        elif grant.form == "number":
            progress.add(grant.to, -grant.figure if dormant else grant.figure)
        elif grant.form == "pick":
            home = journal.book.sections.by_id[grant.to]
            if granted := progress.holding(home, grant.key):
                claims = tuple(
                    claim._replace(asleep=dormant) if claim.source == holding.key else claim
                    for claim in granted.claims
                )
                _reassign(journal, home, granted, claims, path)
    journal.changed(path)


def _revise(
    journal: Journal,
    grant: MadeGrant,
    state: Literal["ended", "asleep", "awake"],
    path: Path,
    depth: int = 0,
) -> None:
    progress, section, entry = journal.progress, journal.book.sections.by_id[grant.to], grant.key
    assert isinstance(entry, Thing)
    history, before = progress.histories[section.id, entry], progress.rating(section, entry)
    after = before + history.revise(grant.figure, state)
    journal.count_purchase(path, history.work)
    most = max(before, journal.value(journal.book.terms(section, entry).max, path, after, entry))
    if after > most:
        progress.serial += 1
        after += history.record(Effect(progress.serial, "", "cap", most), after)
    if after < min(before, least := lowest(journal, section, entry)):
        words = message("verdict.granted_and_sold", name=entry.name)
        if journal.report("under_minimum", path, words, section.address / "min"):
            after = min(before, least)
        else:
            progress.faults.note_breach(*breach(section.id, entry, "min", after, least), False)
    if after != before:
        journal.ledger.append(Line(path, rating_change(section, entry, before, after)))
        move(journal, section, entry, after, path, depth)
