"""From a rulebook's tree to its model: first every name, then every formula, then the text."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ..diagnostics import Report
from ..formula.compile import type_formula
from ..formula.estimate import (
    Estimate,
    estimate,
)
from ..formula.symbols import Symbols
from ..formula.tree import Formula
from ..formula.types import UNKNOWN
from ..messages import speaking
from ..runtime.values.address import Address
from ..runtime.values.rules import Named, Rules, Section
from ..runtime.values.types import Type
from ..source.book import Source
from ..source.tree import Scalar, Tree
from . import (
    actions,
    bonuses,
    conditions,
    documents,
    entry_rules,
    functions,
    kinds,
    layout,
    pools,
    relations,
    sections,
    stages,
)
from .context import NO_SCOPE, Context, as_formula, check_cost, scalar, things
from .cycles import order_bases
from .menu import read_menu
from .rulebook import About, Rulebook, Site
from .tables import read_table
from .text import TextReader
from .translated import translated_sheets, with_translated_values, with_words
from .usage import SPANS, with_usage


def build_model(source: Source, report: Report) -> Rulebook | None:
    """None if this or an earlier phase found an error."""
    model = draft_model(source, report)
    return None if report.failed else model


def draft_model(source: Source, report: Report) -> Rulebook:
    """With errors too, and then only fit to look things up in."""
    with speaking(source.language):
        return _draft(source, report)


def _draft(source: Source, report: Report) -> Rulebook:
    context = Context(source, report)
    tree = source.tree
    rules = _declare(context)
    paths, rules = _type(context, rules)
    rules = with_translated_values(context, rules)
    for group in ("rulings", "chapters", "claims"):
        for id, keys in things(tree, group):
            context.declare(Address(group, id), id, keys)
    kinds.check_spellings(context)
    texts = TextReader(context)
    documents.describe_all(context, texts)
    rulings = tuple(documents.read_ruling(texts, *ruling) for ruling in things(tree, "rulings"))
    claims = tuple(documents.read_claim(context, *claim) for claim in things(tree, "claims"))
    examples = documents.read_examples(context, texts, rules)
    menu = read_menu(context, texts)
    pools.keep_play_out_of_history(context, rules)
    rules = replace(rules, moving_bases=order_bases(context, rules))
    rules = replace(rules, sections=with_usage(rules, context.formulas, context.symbols.told_apart))
    rules = with_words(context, rules)
    credits = tuple(context.name("credits", line) for line in tree.words("credits"))
    site = tree.mapping("site")
    colour, logo, stylesheet = (
        str(scalar(site, key) or "") for key in ("colour", "logo", "stylesheet")
    )

    def inherited(written: Tree) -> bool:
        return written.place.file.label.partition("/")[0] in source.bases

    sites = {
        str(id): str(address)
        for id, address in site.mapping("bases").items()
        if context.known(id, source.bases, "base of this book")
        # What stands beside a base's site need not stand beside this one.
        and not (str(address)[0] == "." and inherited(address) and "republish" not in site)
    }
    republish = context.flag(site, "republish", default=True)
    if not (republish or site.mapping("bases")):
        message = "without `bases`, the site has nowhere to send its readers"
        help = "write `bases: {ID: ADDRESS}` beside it"
        report.error("missing_key", message, site.key("republish").place, help=help)
    return Rulebook(
        rules=rules,
        about=dict(context.about.items()),
        paths=paths,
        rulings=rulings,
        examples=examples,
        claims=claims,
        chapters=tuple(map(str, tree.mapping("chapters"))),
        credits=credits,
        site=Site(colour, logo, stylesheet, menu, sites, republish),
        sheets=translated_sheets(context),  # type: ignore[arg-type]  # located keys are text
        assets=source.assets,
        changes=source.changes,
        attributions=source.attributions,
        formulas=tuple(context.formulas),
        units=tuple(context.translator.units.values()),
        wordings=context.symbols.wordings,
        source=source,
        published=context.published,
        gm=source.secrets.any or bool(source.secrets.former),
    )


def _declare(context: Context) -> Rules[Any]:
    """Everything that a formula can name, with no formulas in it yet."""
    tree, source = context.tree, context.source
    title = scalar(tree, "title")
    assert title is not None
    name, names = context.name("name", title), context.translator.names("name", title)
    formerly = tuple(map(str, tree.words("formerly")))
    context.about[Address()] = About(name, title.place, formerly=formerly, names=names)
    context.described[Address()] = tree, NO_SCOPE
    declared = {kind.id: kind for kind in kinds.declare_kinds(context)}
    earlier: dict[str, Section[Any]] = {}
    for id, keys in things(tree, "sections"):
        earlier[id] = sections.declare_section(context, id, keys, declared, earlier)
    sheet = tuple(earlier.values())
    rules: Rules[Any] = Rules(
        source.id,
        name,
        formerly=formerly,
        names=names,
        version=str(scalar(tree, "version") or ""),
        editions=source.editions,
        bases=source.bases,
        language=source.language,
        kinds=tuple(declared.values()),
        sections=sheet,
    )
    context.symbols = Symbols(rules, source.broken)
    rules = replace(
        rules,
        kinds=tuple(
            functions.declare_kind_values(context, kinds.with_values(context, kind, sheet))
            for kind in rules.kinds
        ),
        budgets=tuple(
            stages.declare_budget(context, *it) for it in things(tree, "budgets", "allowed")
        ),
        options=tuple(
            Named(**context.declare(Address("options", id), id, keys))
            for id, keys in things(tree, "options")
        ),
        tables=tuple(read_table(context, *it) for it in things(tree, "tables")),
        derived=functions.declare_functions(context, "derived"),
        formulas=functions.declare_functions(context, "formulas"),
        rolls=functions.declare_functions(context, "rolls"),
        pools=tuple(pools.declare_pool(context, *it) for it in things(tree, "pools", "max")),
        times=pools.declare_times(context),
        links=tuple(pools.declare_link(context, *it) for it in things(tree, "links")),
        bonus_types=tuple(bonuses.declare_type(context, *it) for it in things(tree, "bonus_types")),
    )
    context.symbols = Symbols(rules, source.broken)
    return rules


def _type(
    context: Context, rules: Rules[Any]
) -> tuple[dict[str, tuple[tuple[str, ...], ...]], Rules[Formula]]:
    tree = context.tree
    typed = functions.type_functions(context)
    for table in rules.tables:
        functions.check_table_roll(
            context, table, tree.mapping("tables").mapping(table.id), typed["rolls"]
        )
    paths, on_paths = relations.read_paths(context)
    exclusions = relations.read_exclusions(context)
    played = tuple(stages.read_stage(context, *stage) for stage in things(tree, "stages"))
    return paths, replace(
        rules,
        kinds=tuple(
            replace(
                entry_rules.with_rules(context, kind, on_paths, exclusions),
                derived=typed.get(Address("kinds", kind.id), ()),
            )
            for kind in rules.kinds
        ),
        bonus_types=tuple(bonuses.with_max(context, type) for type in rules.bonus_types),
        sections=tuple(sections.with_rules(context, section) for section in rules.sections),
        stages=played,
        budgets=tuple(stages.with_allowance(context, budget, played) for budget in rules.budgets),
        checks=conditions.checks(context, Address(), tree, NO_SCOPE),
        derived=typed["derived"],
        formulas=typed["formulas"],
        rolls=typed["rolls"],
        pools=tuple(pools.with_limits(context, pool) for pool in rules.pools),
        actions=actions.read_actions(context),
        turn_order=actions.read_turn_order(context),
        sheet=layout.read_layout(context, rules),
    )


def compile_formula(
    book: Rulebook, text: Scalar, report: Report, expected: Type = UNKNOWN
) -> Formula | None:
    """A formula from outside the book, such as a question or a goal."""
    rules = book.rules
    symbols = Symbols(rules)
    symbols.from_outside = True
    symbols.wordings |= book.wordings
    estimates: dict[str, Estimate] = {}
    symbols.checked = {
        f.body.address: f.body
        for f in (*rules.derived, *rules.formulas, *rules.rolls, *rules.kind_values.values())
    }
    for formula in book.formulas:
        if symbols.checked.get(formula.address) is formula:
            estimates[formula.address] = estimate(formula.node, symbols, estimates)
    own = Report()
    node = type_formula(text, text.place_of, symbols, own, NO_SCOPE, expected)
    check_cost(node, symbols, estimates, own)
    formula = as_formula(Address("formula"), node, NO_SCOPE, text, symbols)
    for read in sorted(formula.reads):
        if read.what in SPANS and read.what not in symbols.sections[read.id].tracked:
            own.error(
                "type_error",
                f"`{read.what}.{read.id}` has a value only while a sheet is replayed",
                node.place,
            )
    report.extend(own)
    return None if own.failed else formula
