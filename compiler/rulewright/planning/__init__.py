"""The cheapest legal steps from a sheet to a goal.

`scope` finds the moves that can bear on the goal, by reading formulas for every character that
this one may become. `search` then tries them on the generated validator, which alone decides what
is legal and what it costs.
"""

from .planner import find_plan
from .result import Plan

__all__ = ["Plan", "find_plan"]
