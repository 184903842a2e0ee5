"""Charges the solving of a roll to the work that a book's checks share."""

from __future__ import annotations

from ..codegen.work import WorkMeter
from ..probability import Meter

_OPERATIONS_A_STEP = 100


def odds_meter(work: WorkMeter) -> Meter:
    return Meter(paying=lambda steps: work.spend(steps * _OPERATIONS_A_STEP))
