"""Reads typed values, replays sheets, lists what can be bought and rolls dice.

It needs only the standard library, and ships unchanged inside each generated package.
"""

from .values.functions import RuleError
from .values.verdict import Line, Problem, Verdict

__all__ = ["Line", "Problem", "RuleError", "Verdict"]
