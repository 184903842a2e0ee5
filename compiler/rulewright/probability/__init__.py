"""The exact chance of each result of a roll."""

from .chances import Meter, TooLarge
from .solving import Odds, chances_of, percent, row_label, solve, solve_table

__all__ = [
    "Meter",
    "Odds",
    "TooLarge",
    "chances_of",
    "percent",
    "row_label",
    "solve",
    "solve_table",
]
