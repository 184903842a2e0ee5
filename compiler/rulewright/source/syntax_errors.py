"""Turns a YAML or JSON parser error into a diagnostic that names the likely cause and fix."""

from __future__ import annotations

import json
import re

from yaml import MarkedYAMLError, YAMLError
from yaml.reader import ReaderError

from ..diagnostics import Diagnostic, File, Note, Place
from .text import place_at

MAX_DEPTH = 64
QUOTE_IT = "put the whole value in quotes"

_VALUE_START = re.compile(r"\s*(?:- +)*(?:[^\s:\[{'\"][^:]*: +)?")
_ODD_GAP = re.compile(r"[\w -]+:[^\S \t]")
_LINE_UP = "start it in the same column as the lines that it belongs with"


def too_deep(place: Place) -> Diagnostic:
    return Diagnostic("too_large", f"this is nested deeper than the limit of {MAX_DEPTH}", place)


def explain_error(error: YAMLError, file: File) -> Diagnostic:
    in_json = _json_mistake(file) if file.path.lower().endswith(".json") else None
    return in_json or _yaml_mistake(error, file)


def _json_mistake(file: File) -> Diagnostic | None:
    """Someone who wrote JSON is not helped by advice about YAML."""
    try:
        json.loads(file.text, parse_int=str)
    except json.JSONDecodeError as error:
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
        if file.text.startswith(("//", "/*", "#"), error.pos):
            cause = "JSON has no comments"
        elif file.text.startswith("```", error.pos):
            cause = "delete this Markdown fence, and its partner"
        place = place_at(file, error.pos)
        return Diagnostic("json_syntax", f"this is not valid JSON: {cause}", place)
    except RecursionError:
        pass
    return None


def _yaml_mistake(error: YAMLError, file: File) -> Diagnostic:
    if isinstance(error, ReaderError):
        message = f"the invisible character U+{error.character:04X} cannot stand in a file"
        return _syntax(message, place_at(file, file.text.find(chr(error.character))), "delete it")
    if not isinstance(error, MarkedYAMLError) or error.problem_mark is None:
        return _syntax(f"this file is not valid YAML: {error}", Place(file, 1, 1), "")
    place, start = (
        Place(file, mark.line + 1, mark.column + 1)
        for mark in (error.problem_mark, error.context_mark or error.problem_mark)
    )
    return _explain(error.problem or "", error.context or "", place, start)


def _explain(problem: str, context: str, place: Place, start: Place) -> Diagnostic:
    """`place` is where the parser gave up, and `start` where what it was reading began."""
    file = place.file
    line = file.line(place.line)
    indentation = line[: len(line) - len(line.lstrip())]
    value_at = match.end() if (match := _VALUE_START.match(line)) else 0
    opener = line[value_at : value_at + 1]

    if "nesting depth" in problem:  # the scanner has read ahead, to a higher limit of its own
        return too_deep(place)
    if "\t" in indentation or line[place.column - 1 : place.column] == "\t":
        tab = place._replace(column=line.find("\t") + 1)
        message = "a tab stands here, where YAML allows only spaces"
        return Diagnostic("tab_indentation", message, tab, help="replace each tab with spaces")
    if line.startswith("```"):
        return _syntax("this is a Markdown fence, not YAML", place, "delete it, and its partner")
    for number in range(place.line, max(place.line - 3, 0), -1):
        if gap := _ODD_GAP.match(file.line(number)):
            message = "a special space follows this colon, and YAML reads it as text"
            return _syntax(
                message, Place(file, number, gap.end()), "retype it as an ordinary space"
            )
    if "quoted scalar" in context and "escape" not in problem:
        return _syntax("this quote is never closed", start, "end the text with the same quote")
    if "escape" in problem:
        help = "write `\\\\` for a backslash, or use single quotes"
        return _syntax("inside double quotes, a backslash starts an escape", place, help)
    if "flow" in context and re.search(r"\w\[$", line[: place.column]):
        return _syntax("inside `{ }` or `[ ]`, a formula with a `[` needs quotes", place, QUOTE_IT)
    if "flow" in context:
        bracket = file.line(start.line)[start.column - 1 : start.column]
        notes = (Note(f"the `{bracket}` opens here", start),) if start != place else ()
        help = "look for a missing comma or closing bracket; quote a value that has its own"
        message = "a comma or a closing bracket is missing, or a value needs quotes"
        return Diagnostic("yaml_syntax", message, place, notes=notes, help=help)
    if "could not find expected ':'" in problem:
        help = "write `key: value`, with a space after the colon; indent a line that continues text"
        return _syntax("this line has no `: ` after its key", start, help)
    if "mapping values are not allowed" in problem:
        if value_at > len(indentation) and place.column > value_at:
            message = "a colon and a space inside a value read as the start of another key"
            return Diagnostic("unquoted_colon", message, place, help=QUOTE_IT)
        help = f"if it is a key, check its indentation and the `: ` above; if text, {QUOTE_IT}"
        return _syntax("this line continues the value above it, but has a colon", place, help)
    if place.column == len(indentation) + 1 and "block" in context:
        return _syntax("this line does not line up with those above it", place, _LINE_UP)
    if opener and opener in "[{'\"`@%*&!|>-?,]}" and place.column > value_at:
        message = f"a value that starts with {opener} has a special meaning in YAML"
        return _syntax(message, place._replace(column=value_at + 1), QUOTE_IT)
    return _syntax(f"this is not valid YAML: {problem}", place, "")


def _syntax(message: str, place: Place, help: str) -> Diagnostic:
    return Diagnostic("yaml_syntax", message, place, help=help)
