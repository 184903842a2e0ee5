"""One immutable `Rulebook`: names resolved, formulas typed."""

from .build import build_model, compile_formula
from .rulebook import Rulebook

__all__ = ["Rulebook", "build_model", "compile_formula"]
