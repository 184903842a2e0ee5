"""Rulewright compiles a tabletop game's rules from YAML.

The names in this module are the whole public API. Every submodule is private.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from .codegen.explain import Term as Term
    from .diagnostics import Diagnostic as Diagnostic
    from .diffs.differences import Differences as Differences
    from .planning.result import Plan as Plan
    from .project.book import Book as Book
    from .project.book import load as load
    from .project.build import BuildResult as BuildResult
    from .project.build import build as build
    from .project.check import check as check
    from .project.dice import Drawn as Drawn
    from .project.dice import Rolled as Rolled
    from .project.dice import draw as draw
    from .project.dice import roll as roll
    from .project.diff import diff as diff
    from .project.errors import RulesError as RulesError
    from .project.errors import UsageError as UsageError
    from .project.evaluate import evaluate as evaluate
    from .project.evaluate import explain as explain
    from .project.export_table import ExportedTable as ExportedTable
    from .project.export_table import export_table as export_table
    from .project.foundry import FoundryModule as FoundryModule
    from .project.foundry import export_foundry as export_foundry
    from .project.generate import generate as generate
    from .project.graph import graph as graph
    from .project.init import InitResult as InitResult
    from .project.init import init as init
    from .project.odds import Odds as Odds
    from .project.odds import odds as odds
    from .project.plan import limits as limits
    from .project.plan import offers as offers
    from .project.plan import plan as plan
    from .project.play import Acted as Acted
    from .project.play import Ordered as Ordered
    from .project.play import act as act
    from .project.play import status as status
    from .project.play import turn_order as turn_order
    from .project.preview import Preview as Preview
    from .project.preview import Round as Round
    from .project.preview import serve as serve
    from .project.printing import Printed as Printed
    from .project.printing import sheet as sheet
    from .project.release import Release as Release
    from .project.release import release as release
    from .project.translating import Translating as Translating
    from .project.translating import translate as translate
    from .project.typesetting import pdf as pdf
    from .project.validate import validate as validate
    from .runtime.replay.offers import Offer as Offer
    from .runtime.values.verdict import Limit as Limit
    from .runtime.values.verdict import Problem as Problem
    from .runtime.values.verdict import Verdict as Verdict

# Each name is imported when it is first used, so a command pays only for what it needs.
_HOMES = {
    "Acted": "project.play",
    "Book": "project.book",
    "BuildResult": "project.build",
    "Diagnostic": "diagnostics",
    "Differences": "diffs.differences",
    "Drawn": "project.dice",
    "ExportedTable": "project.export_table",
    "FoundryModule": "project.foundry",
    "InitResult": "project.init",
    "Odds": "project.odds",
    "Limit": "runtime.values.verdict",
    "Offer": "runtime.replay.offers",
    "Ordered": "project.play",
    "Plan": "planning.result",
    "Preview": "project.preview",
    "Printed": "project.printing",
    "Problem": "runtime.values.verdict",
    "Release": "project.release",
    "Rolled": "project.dice",
    "Round": "project.preview",
    "RulesError": "project.errors",
    "Term": "codegen.explain",
    "Translating": "project.translating",
    "UsageError": "project.errors",
    "Verdict": "runtime.values.verdict",
    "act": "project.play",
    "build": "project.build",
    "check": "project.check",
    "diff": "project.diff",
    "draw": "project.dice",
    "evaluate": "project.evaluate",
    "explain": "project.evaluate",
    "export_table": "project.export_table",
    "export_foundry": "project.foundry",
    "generate": "project.generate",
    "graph": "project.graph",
    "init": "project.init",
    "load": "project.book",
    "odds": "project.odds",
    "limits": "project.plan",
    "offers": "project.plan",
    "pdf": "project.typesetting",
    "plan": "project.plan",
    "release": "project.release",
    "roll": "project.dice",
    "serve": "project.preview",
    "sheet": "project.printing",
    "status": "project.play",
    "translate": "project.translating",
    "turn_order": "project.play",
    "validate": "project.validate",
}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)

    def __dir__() -> list[str]:
        return __all__
