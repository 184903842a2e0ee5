"""The model as Python source, and loading that source."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .validator import Validator as Validator

if TYPE_CHECKING:
    from .program import Program as Program
else:

    def __getattr__(name: str) -> object:
        """`Program` comes late, so that loading code from the cache needs none of the compiler."""
        if name != "Program":
            raise AttributeError(name)
        from .program import Program

        return Program
