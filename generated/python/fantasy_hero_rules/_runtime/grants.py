"""Taking a pick in, carrying out its grants, and ending them."""

from __future__ import annotations

from typing import Any, NamedTuple

from .bonuses import occasions
from .functions import RuleError, bounded
from .journal import Journal
from .numbers import Number, show_number
from .parts import Breach, answer, repeat_breach
from .progress import Effect, Holding, Progress
from .rules import Grant, Rule, Section
from .terms import Terms
from .things import Thing, attribute, show, to_json
from .verdict import Line, Path

DEEPEST_GRANT = 50


class Source(NamedTuple):
    key: str
    this: Thing
    path: Path
    depth: int = 0


def rank_key(section: str, entry: Thing, rating: Number) -> str:
    return f"{section}.{entry}@{rating}"


def describe(thing: Thing) -> str:
    """A pick's name with its short answers."""
    if thing.custom or not thing.answers:
        return thing.name
    answers = [
        show(value)
        for choice in thing.answers
        if choice != "quantity" and (value := getattr(thing, attribute(choice))) not in ((), {})
    ]
    name = f"{thing.name} ({', '.join(answers)})" if answers else thing.name
    return name if thing.quantity == 1 else f"{name} x {thing.quantity}"


def rating_change(entry: Thing, before: Number, after: Number) -> str:
    return f"{entry.name} {show_number(before)} to {show_number(after)}"


def fits(pattern: Thing, thing: Thing) -> bool:
    """Whether `thing` is that entry, with every answer that `pattern` states."""
    if pattern != thing:
        return False
    choices = [choice for choice in pattern.answers if choice not in ("quantity", "text")]
    return pattern.custom or all(answer(pattern, c) == answer(thing, c) for c in choices)


def earlier_picks(
    progress: Progress, section: Section[Rule], thing: Thing, without: Holding | None = None
) -> list[Thing]:
    counts, held = progress.counts[section.id], progress.held[section.id]
    none_asleep = not section.single and len(progress.view(section.id)) == len(held)
    if thing not in counts and none_asleep:
        return []
    return [h.thing for h in held if h.thing == thing and h is not without]


def room_for(
    journal: Journal,
    section: Section[Rule],
    terms: Terms,
    thing: Thing,
    path: Path,
    replacing: Holding | None = None,
) -> bool:
    """Reports a pick that repeats too often, or that finds its single section filled."""
    held = journal.progress.held[section.id]
    if section.single and held and replacing is None:
        if section.id in journal.step.doubted:
            return False
        message = f"{section.name} holds one pick, and already has {held[0].thing.name}"
        breach: Breach | None = Breach("already_filled", f"sections.{section.id}.single", message)
    elif terms.repeat.max is None and not terms.repeat.per:
        return True
    else:
        breach = repeat_breach(
            terms, thing, earlier_picks(journal.progress, section, thing, replacing)
        )
    if breach is None or not journal.report(breach.code, path, breach.message, breach.rule):
        return True
    # It cannot be held, so what would have followed from it is left unjudged.
    journal.progress.unread.add(section.id)
    journal.doubt_grants(terms.grants)
    return False


def take(
    journal: Journal, section: Section[Rule], terms: Terms, holding: Holding, depth: int = 0
) -> None:
    progress, thing, path = journal.progress, holding.thing, holding.path
    journal.count_purchase(path)
    grants = terms.grants
    if terms.ranks or terms.choices:
        rank = _check_rank_choices(journal, section, terms, holding)
        grants += tuple(grant for r in terms.ranks if r.at == rank for grant in r.grants)
    progress.hold(section, holding)
    journal.changed(path)
    if grants:
        carry_out(journal, grants, Source(holding.key, thing, path, depth))


def _check_rank_choices(
    journal: Journal, section: Section[Rule], terms: Terms, holding: Holding
) -> int:
    """Which time this is that the pick is taken, if that matters."""
    ranked = [choice for choice in terms.choices if choice.rank is not None]
    if not ranked and not terms.ranks:
        return 0
    thing = holding.thing
    rank = len(earlier_picks(journal.progress, section, thing)) + 1
    for choice in ranked:
        if choice.rank == rank and choice.required and choice.id not in thing.answers:
            message = f"{thing.name} needs the choice `{choice.id}` at rank {rank}"
            journal.reader.fault("missing_choice", holding.path, message)
        elif choice.rank != rank and choice.default is None and choice.id in thing.answers:
            message = f"{thing.name} has the choice `{choice.id}` at rank {choice.rank}, not {rank}"
            journal.reader.fault("unknown_key", holding.path, message)
    return rank


def rise(
    journal: Journal,
    section: Section[Rule],
    terms: Terms,
    entry: Thing,
    new: Number,
    path: Path,
    depth: int = 0,
) -> None:
    """Raises a rating by one increment or less, with the grants of doing so."""
    ratings = journal.progress.view(section.id)
    current, ratings[entry] = ratings[entry], new
    journal.count_purchase(path)
    journal.changed(path)
    if terms.grants or terms.ranks:
        ranks = (g for rank in terms.ranks if current < rank.at <= new for g in rank.grants)
        source = Source(rank_key(section.id, entry, new), entry, path, depth)
        carry_out(journal, (*terms.grants, *ranks), source)


def carry_out(journal: Journal, grants: tuple[Grant[Rule], ...], source: Source) -> None:
    if source.depth > DEEPEST_GRANT and grants:
        message = f"{source.this.name} is granted through more than {DEEPEST_GRANT} other grants"
        journal.report("too_large", source.path, message)
        return
    for grant in grants:
        try:
            for args in occasions(grant, journal.progress.character, source.this):
                if grant.action == "give":
                    _give(journal, grant, args, source)
                elif grant.action == "fund":
                    _fund(journal, grant, args, source)
                else:
                    _rate(journal, grant, args, source)
        except RuleError as error:
            journal.broken(error, source.path)


def _fund(journal: Journal, grant: Grant[Rule], args: tuple[object, ...], source: Source) -> None:
    assert grant.amount is not None
    amount = bounded(grant.amount.run(*args))
    journal.progress.effects.append(Effect(source.key, grant.to, None, amount))
    if amount and not journal.starting:
        journal.progress.accounts[grant.to].extra += amount
        sign = "+" if amount > 0 else ""
        item = f"{journal.book.budgets.by_id[grant.to].name} {sign}{show_number(amount)}"
        journal.ledger.append(Line(source.path, item, granted_by=source.this.name))


def _rate(journal: Journal, grant: Grant[Rule], args: tuple[object, ...], source: Source) -> None:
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
        entries = [key for key in progress.view(section.id) if key.id == target]
    for entry in entries:
        if journal.starting:
            if grant.action == "add":
                progress.effects.append(Effect(source.key, section.id, entry, amount))
            continue
        before = progress.rating(section, entry)
        after = {"add": before + amount, "raise": max(before, amount), "set": amount}[grant.action]
        if after > before:
            after = max(before, min(after, journal.value(terms.max, source.path, after, entry)))
        elif after < before:
            after = min(before, max(after, journal.value(terms.min, source.path, 0, entry)))
        slack = None if grant.action == "add" else after - min(after, amount)
        progress.effects.append(Effect(source.key, section.id, entry, after - before, slack))
        if after == before:
            continue
        item = rating_change(entry, before, after)
        journal.ledger.append(Line(source.path, item, granted_by=source.this.name))
        if before <= progress.base(section, entry) < after:
            journal.review([(c, (entry,)) for c in terms.checks], entry.name, source.path)
        move(journal, section, entry, after, source.path, source.depth + 1)


def move(
    journal: Journal, section: Section[Rule], entry: Thing, new: Number, path: Path, depth: int = 0
) -> None:
    """Sets a rating, and starts or ends the grants of each rank on the way."""
    terms = journal.book.terms(section, entry)
    ratings = journal.progress.view(section.id)
    current = ratings[entry]
    has_grants = bool(terms.grants or terms.ranks)
    if new < current or not has_grants:
        ratings[entry] = new
        journal.changed(path)
    while has_grants and current > new:
        journal.count_purchase(path)
        end_grants(journal, rank_key(section.id, entry, current), path, depth=depth)
        current = max(current - terms.increment, new)
    while has_grants and current < new:
        current = min(current + terms.increment, new)
        rise(journal, section, terms, entry, current, path, depth)


def _give(journal: Journal, grant: Grant[Rule], args: tuple[object, ...], source: Source) -> None:
    assert grant.entry is not None
    book, progress = journal.book, journal.progress
    section = book.sections.by_id[grant.to]
    given: Thing = grant.entry.run(*args)
    if not given:
        return
    terms = book.terms(section, given)
    thing = given.but(granted=True)
    answers: dict[str, Any] = {}
    for choice in terms.choices:
        if choice.id in grant.choices:
            value = grant.choices[choice.id].run(*args)
        elif choice.id not in given.answers and choice.default is not None:
            value = book.link(choice.type, choice.default)
        else:
            continue
        setattr(thing, attribute(choice.id), value)
        if value != "":
            answers[choice.id] = to_json(value)
    thing.answers = {**given.answers, **answers}
    thing.stated = given.stated.union(answers)

    holding = Holding(progress.new_key(), thing, source.path, source.key, source.this.name)
    if journal.starting:
        listed = (h for h in progress.held[section.id] if not h.source and fits(thing, h.thing))
        if twin := next(listed, None):
            granted = twin.thing.but(granted=True)
            linked = twin._replace(thing=granted, source=source.key, granted_by=source.this.name)
            progress.update(section, twin.key, linked)
            journal.step.listed.add(twin.key)
            return
    if room_for(journal, section, terms, thing, source.path):
        journal.review([(c, (thing,)) for c in terms.checks], thing.name, source.path)
        if not journal.starting:
            journal.ledger.append(Line(source.path, describe(thing), granted_by=source.this.name))
        take(journal, section, terms, holding, source.depth + 1)


def _granted_by(progress: Progress, key: str) -> list[tuple[Section[Rule], Holding]]:
    return [
        (progress.book.sections.by_id[section], holding)
        for section, held in progress.held.items()
        for holding in held
        if holding.source == key
    ]


def release(
    journal: Journal, section: Section[Rule], holding: Holding, path: Path, depth: int = 0
) -> None:
    """Removes a pick, and whatever it granted."""
    journal.progress.update(section, holding.key, None)
    end_grants(journal, holding.key, path, undo=not holding.dormant, depth=depth)


def end_grants(journal: Journal, key: str, path: Path, undo: bool = True, depth: int = 0) -> None:
    progress = journal.progress
    while ended := [at for at, effect in enumerate(progress.effects) if effect.source == key]:
        effect = progress.effects.pop(ended[-1])
        if undo:
            _check_not_sold(journal, effect, path)
            _shift(
                journal, effect, -_hand_over(progress.effects, ended[-1], effect), path, depth + 1
            )
    for section, holding in _granted_by(progress, key):
        journal.ledger.append(
            Line(path, f"Lose {describe(holding.thing)}", granted_by=holding.granted_by)
        )
        release(journal, section, holding, path, depth)
    journal.changed(path)


def _hand_over(effects: list[Effect], first: int, ended: Effect) -> Number:
    """Later grants that raise the rating to a level make up for an ended one. Gives the rest."""
    lost = ended.amount
    for at in range(first, len(effects)):
        later = effects[at]
        if (
            lost > 0
            and later.slack is not None
            and (later.to, later.entry) == (ended.to, ended.entry)
        ):
            spare = min(lost, later.slack)
            effects[at] = later._replace(
                amount=later.amount + lost - spare, slack=later.slack - spare
            )
            lost = spare
    return lost


def _check_not_sold(journal: Journal, effect: Effect, path: Path) -> None:
    """Selling granted points and then dropping their source would make points from nothing."""
    if effect.entry is None or (effect.to, effect.entry) not in journal.progress.lowered:
        return
    section, entry = journal.book.sections.by_id[effect.to], effect.entry
    least = journal.value(journal.book.terms(section, entry).min, path, 0, entry)
    if journal.progress.rating(section, entry) - effect.amount < least:
        message = f"this granted {entry.name} that has since been sold, so it cannot be taken back"
        journal.report("under_minimum", path, message, f"sections.{section.id}.min")


def set_dormant(
    journal: Journal, section: Section[Rule], holding: Holding, dormant: bool, path: Path
) -> None:
    """While a pick sleeps, so do its grants."""
    progress = journal.progress
    progress.update(section, holding.key, holding._replace(dormant=dormant))
    for effect in [effect for effect in progress.effects if effect.source == holding.key]:
        _shift(journal, effect, -effect.amount if dormant else effect.amount, path)
    for home, granted in _granted_by(progress, holding.key):
        if granted.dormant != dormant:
            set_dormant(journal, home, granted, dormant, path)
    journal.changed(path)


def _shift(journal: Journal, effect: Effect, amount: Number, path: Path, depth: int = 0) -> None:
    if effect.entry is None:
        journal.progress.accounts[effect.to].extra += amount
        return
    section, entry = journal.book.sections.by_id[effect.to], effect.entry
    terms = journal.book.terms(section, entry)
    before = journal.progress.rating(section, entry)
    after = max(before + amount, min(before, journal.value(terms.min, path, 0, entry)))
    after = min(after, max(before, journal.value(terms.max, path, after, entry)))
    if after != before:
        journal.ledger.append(Line(path, rating_change(entry, before, after)))
    move(journal, section, entry, after, path, depth)
