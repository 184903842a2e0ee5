"""An example in words."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from ..formula.phrases import Words, capital, series, spaced, tell, titled
from ..model.rulebook import Example
from ..probability import percent
from ..runtime.values.address import Address
from ..runtime.values.types import Value
from . import blocks as b
from .scenes import action_example, inputs_given, player, turns_example
from .wording import Wording, named_value


def home_of_example(example: Example) -> Address:
    """What it stands beside, if anything."""
    if example.about or example.fighters:
        return Address(example.about or "turn_order")
    if example.action:
        return Address("actions", example.action)
    return Address("rolls", example.roll) if example.roll else Address()


def worked_example(words: Wording, example: Example) -> b.Blocks:
    if example.action:
        return action_example(words, example)
    return turns_example(words, example) if example.fighters else (_sentence(words, example),)


def _sentence(words: Wording, example: Example) -> b.Paragraph:
    if example.formula:
        formula = example.formula

        english = words.english()
        if example.sheet and formula.node.type.base == "bool":  # a clause, which would say "you"
            english = replace(english, whose=words.sheet(example.sheet))
        asked = english.value(words.simplifier.keeping_names(formula.node))
        answer = b.styled("strong", words.data(example.gives, formula.node.type))
        if example.sheet:
            return b.paragraph(
                b.tell(
                    "pages.example_for",
                    character=player(words, example.sheet, example.state),
                    question=asked,
                    answer=answer,
                )
            )
        return b.paragraph(b.tell("pages.example", question=capital(asked), answer=answer))
    if not example.roll:
        return b.paragraph(
            tell(
                "pages.example_legal" if example.valid else "pages.example_illegal",
                character=words.sheet(example.sheet),
            )
        )
    roll = next(roll for roll in words.book.rules.rolls if roll.id == example.roll)
    inputs = inputs_given(words, roll.inputs, example.inputs)
    if example.sheet:
        inputs.insert(0, tell("pages.roller", who=player(words, example.sheet, example.state)))
    parts = dict(roll.gives.parts)

    def said(name: str, value: Value) -> Words:
        if not name:
            return words.data(value, roll.gives)
        return named_value(titled(name), words.data(value, parts[name]))

    if example.faces is None:
        chances = (
            tell(
                "pages.example_chance",
                result=said(*result),
                chance=percent(Fraction(chance)),
            )
            for result, chance in (example.odds or {}).items()
        )
        if inputs:
            return b.paragraph(tell("pages.example_odds_with", inputs=inputs, chances=chances))
        return b.paragraph(capital(series(chances, "semicolons")))
    gives = example.gives.items() if parts else [("", example.gives)]
    return b.paragraph(
        b.tell(
            "pages.example_roll_with" if inputs else "pages.example_roll",
            inputs=inputs,
            dice=len(example.faces),
            faces=(spaced(str(face)) for face in example.faces),
            answer=b.styled("strong", series((said(*it) for it in gives), "commas")),
        )
    )
