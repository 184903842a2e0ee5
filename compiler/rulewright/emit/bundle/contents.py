"""Encodes each sort of thing in a rulebook as JSON for the bundle."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ...formula.lowering import type_json
from ...formula.phrases import text_of
from ...formula.tree import Formula
from ...graphs.graph import Edge
from ...messages import joined
from ...messages.language import RUNTIME_PARTS, Language
from ...pages import blocks
from ...pages.addresses import former_addresses
from ...pages.context import PageContext
from ...pages.formulas import working
from ...pages.lines import line_on
from ...pages.prices import PriceList
from ...pages.terms import RuleTerms, this_one
from ...runtime.values import rules as rt
from ...runtime.values.address import Address
from ...runtime.values.names import Index
from ...runtime.values.things import to_json
from ...source.book import Attribution
from .parts import Parts, repeat_json
from .play import Play
from .sheet import Layout
from .source import source_json, stated_fields
from .trees import Json, stated
from .versions import format_of


class Contents(Parts):
    def __init__(self, context: PageContext, prices: PriceList) -> None:
        super().__init__(context)
        self._prices = prices
        self._plain = RuleTerms(context)
        self._fields = {kind.id: Index(kind.fields) for kind in context.rules.kinds}

    def book(self) -> Json:
        book, rules = self._context.book, self._context.rules
        front = book.about[""]
        return {
            "format": format_of(book),
            "id": rules.id,
            "name": rules.name,
            "version": rules.version,
            **_language(rules.language),
            **stated(word_names={word: list(names) for word, names in rules.word_names.items()}),
            **stated(
                formerly=list(rules.formerly),
                names=list(rules.names),
                text=self.markdown(front.text),
                licence=front.licence,
            ),
            **stated(editions=[_edition(edition) for edition in rules.editions]),
            **stated(gm=book.gm),
            "credits": list(book.credits),
            "bases": list(rules.bases),
            **stated(attributions=[self._attribution(base) for base in book.attributions]),
            "changes": [
                {"action": change.action, "address": change.address, "by": change.book}
                for change in book.changes
            ],
            "former_ids": dict(self._former_ids()),
            "kinds": [self._kind(kind) for kind in rules.kinds],
            "entries": {
                kind.id: {entry.id: self._entry(entry) for entry in kind.entries}
                for kind in rules.kinds
                if not kind.members
            },
            "sections": [self._section(section) for section in rules.sections],
            "stages": [self._stage(stage) for stage in rules.stages],
            "budgets": [self._budget(budget) for budget in rules.budgets],
            "checks": self.conditions(rules.checks),
            "options": self._group("options"),
            "bonus_types": [self._bonus_type(type) for type in rules.bonus_types],
            "derived": [self._definition(each) for each in rules.derived],
            "formulas": [self._definition(each) for each in rules.formulas],
            "rolls": [self._definition(each) for each in rules.rolls],
            "tables": [self._table(table) for table in rules.tables],
            **Play(self._context).rules(),
            **stated(sheet=Layout(self._context).blocks()),
            "moving_bases": [{"section": at, "entry": id} for at, id in rules.moving_bases],
            "graph": [_edge(edge) for edge in self._context.graph.edges],
            "chapters": [self.named(Address("chapters", id)) for id in book.chapters],
            "rulings": [
                self.named(Address("rulings", ruling.id))
                | {"problem": self.markdown(ruling.problem)}
                | {"reading": self.markdown(ruling.reading)}
                for ruling in book.rulings
            ],
            "source": source_json(book),
        }

    def _attribution(self, base: Attribution) -> Json:
        things = {
            address: stated(source=source, licence=licence)
            for address, source, licence in base.things
            if address in self._context.credits
        }
        terms = stated(
            version=base.version, licence=base.licence, credits=list(base.credits), things=things
        )
        return {"id": base.id, "name": base.name, **terms}

    def _group(self, group: str) -> list[Json]:
        return [self.named(address) for address in self._context.things(group)]

    def _bonus_type(self, type: rt.BonusType[Formula]) -> Json:
        own = stated(order=type.order or None, max=self.formula(type.max, self._plain))
        return self.named(Address("bonus_types", type.id)) | own

    def _former_ids(self) -> Iterator[tuple[str, str]]:
        book = self._context.book
        for address in map(Address, book.about) if book.has_former_ids else ():
            olds = former_addresses(book, address)
            yield from ((old, address) for old in olds if old not in book.about)

    def _entry_rules(
        self, rules: rt.EntryRules[Formula], address: Address, terms: RuleTerms
    ) -> Json:
        return repeat_json(rules.repeat) | stated(
            requires=rules.requires and self.conditions(rules.requires),
            checks=rules.checks and self.conditions(rules.checks),
            choices=rules.choices and self.fields(rules.choices, address / "choices"),
            replaces=self.formula(rules.replaces, terms),
            grants=rules.grants and self.grants(rules.grants, terms),
            bonuses=rules.bonuses and self.bonuses(rules.bonuses, terms),
            rated=self.scale(rules.rated, terms),
        )

    def _kind(self, kind: rt.Kind[Formula]) -> Json:
        address = Address("kinds", kind.id)
        return {
            **self.named(address),
            "plural": self._context.words.plural(kind.id),
            **stated(
                members=list(kind.members),
                part_of=kind.part_of,
                custom=kind.custom,
                fields=self.fields(kind.fields, address / "fields"),
                attributes={id: type_json(type) for id, type in kind.attributes.items()},
                order=[entry.id for entry in kind.entries],
                paths=[list(path) for path in self._context.book.paths.get(kind.id, ())],
                derived=[self._definition(value) for value in kind.derived],
            ),
            **self._entry_rules(kind, address, RuleTerms(self._context, this_one(kind))),
        }

    def _entry(self, entry: rt.Entry[Formula]) -> Json:
        address, terms = Address("entries", entry.kind, entry.id), self._prices.terms(entry)
        ranks = [
            {"at": to_json(rank.at)}
            | self.described(address / "ranks" / str(rank.at))
            | stated(
                requires=self.conditions(rank.requires),
                grants=self.grants(rank.grants, terms),
                bonuses=self.bonuses(rank.bonuses, terms),
            )
            for rank in entry.ranks
        ]
        named, line = self.named(address, terms.thing), line_on(self._context, entry, terms)
        return {
            "kind": entry.kind,
            "book": self._context.book.book_of(address),
            **named,
            **({} if line == named.get("text", "") else {"line": line}),
            "fields": to_json(entry.fields),
            **self._entry_rules(entry, address, terms),
            **stated(
                ranks=ranks,
                prices=list(self._list_prices(entry, terms)),
                retired=entry.retired,
                defaulted=self._defaulted(entry),
            ),
        }

    def _defaulted(self, entry: rt.Entry[Formula]) -> list[str]:
        """In a mix, an expansion may change the defaults that another's entries take."""
        written = (
            self._context.book.source.tree.mapping("entries").mapping(entry.kind).mapping(entry.id)
        )
        own = stated_fields(self._fields[entry.kind], written).values()
        return [id for id in entry.fields if id not in own]

    def _list_prices(self, entry: rt.Entry[Formula], terms: RuleTerms) -> Iterator[Json]:
        prices = self._prices
        for section in prices.sections_of(entry.kind):
            for offer in prices.of_section[section.id]:
                if not prices.for_sale(offer, entry):
                    continue
                price: Json = {"stage": offer.stage.id, "section": section.id}
                ladder = prices.quote(offer, entry).ladder if offer.buy.pay else {}
                fixed = None in ladder
                words = prices.span(offer, ladder.values()) if fixed else prices.rule(offer, terms)
                price["english"] = text_of(words)
                if fixed or not offer.buy.pay:
                    cost = zip(offer.buy.pay, ladder.get(None, ()), strict=True)
                    price["cost"] = to_json(dict(cost))
                yield price

    def _section(self, section: rt.Section[Formula]) -> Json:
        address, terms = Address("sections", section.id), self._prices.general_terms(section)
        adjustments = [
            self.named(address / "adjustments" / adjustment.id)
            | stated(
                stages=list(adjustment.stages),
                when=self.formula(adjustment.when, terms),
                price=self.formula(adjustment.price, terms),
            )
            for adjustment in section.adjustments
        ]
        return {
            **self.named(address),
            "form": section.form,
            "type": type_json(section.type),
            **repeat_json(section.repeat),
            **({} if section.entry_rules else {"entry_rules": False}),
            **stated(
                single=section.single,
                open=section.open,
                quantity=section.quantity,
                dormant=section.dormant,
                fractional=section.rating_type == "number",
                scale=self.scale(section.scale, terms),
                required=self.formula(section.required, terms),
                limit=self.formula(section.limit, terms),
                requires=self.conditions(section.requires),
                choices=self.fields(section.choices, address / "choices"),
                checks=self.conditions(section.checks),
                adjustments=adjustments,
                needed=section.needed,
                steady=section.steady,
                tracked=list(section.tracked),
                source=section.source,
                records={id: self.formula(rule, terms) for id, rule in section.records.items()},
                ladder=[{"label": label, "at": to_json(at)} for label, at in section.ladder],
                marked=section.marked,
                asked=section.asked,
                play=section.play,
                resets=list(section.resets),
            ),
        }

    def _stage(self, stage: rt.Stage[Formula]) -> Json:
        return self.named(Address("stages", stage.id)) | stated(
            repeats=stage.repeats,
            any_order=stage.any_order,
            buy=[self._buy(*each) for each in stage.buy.items()],
            sell=[self._sell(*each) for each in stage.sell.items()],
            checks=self.conditions(stage.checks),
        )

    def _terms_of(self, section: str) -> RuleTerms:
        return self._prices.general_terms(
            next(each for each in self._context.rules.sections if each.id == section)
        )

    def _amounts(self, amounts: Mapping[str, Formula], terms: RuleTerms) -> list[Json]:
        return [{"budget": id, "amount": self.formula(rule, terms)} for id, rule in amounts.items()]

    def _buy(self, section: str, buy: rt.Buy[Formula]) -> Json:
        terms = self._terms_of(section)
        slots = [
            stated(
                budget=slot.budget,
                when=self.formula(slot.when, terms),
                worth=self.formula(slot.worth, terms),
            )
            for slot in buy.use_first
        ]
        return stated(
            section=section,
            pay=self._amounts(buy.pay, terms),
            use_first=slots,
            requires=self.conditions(buy.requires),
            max=self.formula(buy.max, terms),
            limit=self.formula(buy.limit, terms),
            replaces=self.formula(buy.replaces, terms),
        )

    def _sell(self, section: str, sell: rt.Sell[Formula]) -> Json:
        terms = self._terms_of(section)
        return stated(
            section=section,
            refund=self._amounts(sell.refund, terms),
            refund_paid=sell.refund_paid,
            granted=sell.granted,
            requires=self.conditions(sell.requires),
            limit=self.formula(sell.limit, terms),
        )

    def _budget(self, budget: rt.Budget[Formula]) -> Json:
        return self.named(Address("budgets", budget.id)) | stated(
            allowed=self.formula(budget.allowed, self._plain),
            until=budget.until,
            resets=budget.resets,
            leftover=budget.leftover != "allow" and budget.leftover,
            stages=list(budget.stages),
        )

    def _definition(self, function: rt.Function[Formula]) -> Json:
        address = function.body.address
        steps = working(self._context, function)
        # A line for each step, in the form `label: words`, which `diffs/` reads.
        english = "\n".join(
            blocks.text(label)
            + ": "
            + joined("semicolons", (blocks.text(x.content) for x in lines))
            for label, lines in steps
        )
        return self.named(address) | stated(
            inputs=self.fields(function.inputs, address / "inputs"),
            gives=type_json(function.gives),
            reads_character=function.reads_character,
            recursive=function.recursive,
            body={"english": english} | self._trees.formula(function.body),
        )

    def _table(self, table: rt.Table) -> Json:
        address = Address("tables", table.id)
        return {
            **self.named(address),
            "key": self.field(table.key, address / "key"),
            "columns": self.fields(table.columns, address / "columns"),
            **stated(roll=table.roll, again=table.again),
            "rows": [_row_key(row.key) | {"cells": to_json(row.cells)} for row in table.rows],
        }


def _edition(edition: rt.EarlierEdition) -> Json:
    changed = [{"address": address, "english": words} for address, words in edition.changed]
    return {"version": edition.version, "changed": changed}


def _row_key(key: str | tuple[int | None, int | None]) -> Json:
    return {"key": key} if isinstance(key, str) else stated(**{"from": key[0], "to": key[1]})


def _edge(edge: Edge) -> dict[str, Any]:
    return {
        "from": edge.source.address,
        "relation": "unlocks" if edge.relation == "requires" else edge.relation,
        "to": edge.target.address,
    } | stated(
        rating=to_json(edge.rating),
        rank=to_json(edge.rank),
        optional=not edge.necessary,
        indirect=not edge.direct,
    )


def _language(language: Language) -> Json:
    return stated(
        language=language.tag != "en" and language.tag,
        messages=dict(language.only(RUNTIME_PARTS).messages),
        words=dict(language.words),
        singulars=dict(language.singulars),
    )
