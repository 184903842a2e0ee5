"""Rulebooks that hold nothing but rolls, and odds by trying every face."""

from collections import Counter
from fractions import Fraction

import rulewright


def book_of(folder, text):
    (folder / "rulebook.yaml").write_text("id: game\n" + text, encoding="utf-8")
    return rulewright.load(folder)


def by_every_face(book, roll, inputs=None):
    """Scores every run of faces that the roll accepts."""
    chances = Counter()
    pending = [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        try:
            chances[rulewright.roll(book, roll, inputs, faces=faces).result] += chance
        except rulewright.UsageError as error:
            sides = int(str(error).partition("needs another d")[2])
            pending += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return dict(chances)
