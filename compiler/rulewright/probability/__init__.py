"""The exact chance of each result of a roll."""

from .chances import TooLarge
from .solving import Odds, percent, row_label, solve, solve_table

__all__ = ["Odds", "TooLarge", "percent", "row_label", "solve", "solve_table"]
