"""An example of a formula or a roll, in words."""

from __future__ import annotations

from fractions import Fraction

from ..formula.phrases import capital, join, say, series
from ..model.rulebook import Example
from ..probability import percent
from . import blocks as b
from .wording import Wording


def worked_example(words: Wording, example: Example) -> b.Paragraph:
    if example.formula:
        formula = example.formula
        whose = say("For ", words.sheet(example.sheet), ", ") if example.sheet else ()
        asked = words.english().value(words.simplifier.keeping_names(formula.node))
        answer = words.data(example.gives, formula.node.type)
        return b.paragraph(capital(say(whose, asked)), ": ", b.styled("strong", answer))
    if not example.roll:
        verdict = " is legal." if example.valid else " is not legal."
        return b.paragraph(words.sheet(example.sheet), verdict)
    roll = next(roll for roll in words.book.rules.rolls if roll.id == example.roll)
    stated = (
        field for field in roll.inputs if example.inputs.get(field.id) not in (None, field.default)
    )
    inputs = [say(f"{f.name} ", words.data(example.inputs[f.id], f.type)) for f in stated]
    setting = say("with ", series(inputs), ", ") if inputs else ()
    if example.faces is None:
        chances = (
            say(words.data(result, roll.gives), f" comes {percent(Fraction(chance))} of the time")
            for result, chance in (example.odds or {}).items()
        )
        return b.paragraph(capital(say(setting, join(chances, "; "))))
    dice = f"rolling {', '.join(map(str, example.faces))}" if example.faces else "rolling no dice"
    answer = words.data(example.gives, roll.gives)
    return b.paragraph(capital(say(setting, dice, " gives ")), b.styled("strong", answer))
