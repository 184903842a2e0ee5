"""Fields that hide what a formula surely meant: a section, a derived value, a formula or an entry.

A field's bare name comes first, and books rely on that. So a shared name is reported only where
the other thing would fit, and the formula itself shows that the field makes no sense.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..diagnostics import Diagnostic, Note
from ..formula.facts import called
from ..formula.nodes import COMPARISONS, flatten, is_local
from ..formula.operations import Op
from ..formula.tree import Formula, Node
from ..formula.types import BOOL, NUMBER, comparable, entry_of
from ..runtime.values.address import Address
from ..runtime.values.types import Type
from .study import Study

_READS_A_CHARACTER = (Op.SECTION, Op.BUDGET, Op.OPTION, Op.GM, Op.EFFECTIVE)


def check_hidden_names(study: Study) -> Iterator[Diagnostic]:
    hidden = _hidden(study)
    if not hidden:
        return
    for formula in study.rulebook.formulas:
        mentions = [n for n in formula.node.walk() if _is_own_field(n) and n.name in hidden]
        for field in {node.name: node for node in reversed(mentions) if _is_bare(node)}.values():
            rivals = (rival for rival, type in hidden[field.name] if comparable(type, field.type))
            rival = next(rivals, None)
            if rival and (sign := _sign(study, formula, field, mentions)):
                yield _warning(study, formula, *sign, rival)


def _hidden(study: Study) -> dict[str, list[tuple[Address, Type]]]:
    """By the name of a field, the full forms and the types of the other things of that name."""
    rules = study.rulebook.rules
    fields = {name for kind in rules.kinds for name in kind.attributes}
    others = [(Address("sections", section.id), section.value_type) for section in rules.sections]
    others += [
        (function.body.address, function.gives)
        for function in (*rules.derived, *rules.formulas)
        if not any(field.required for field in function.inputs)
    ]
    for section in rules.sections:
        for key in study.character.listings[section.id].values():
            if key.id in fields:
                type = NUMBER if section.form == "ratings" else BOOL
                others.append((Address("sections", section.id, key.id), type))
    others += [
        (Address("entries", kind, id), entry_of(kind))
        for kind, id in study.index.entries
        if id in fields
    ]
    hidden: dict[str, list[tuple[Address, Type]]] = {}
    for form, type in others:
        if (name := form.id) in fields:
            hidden.setdefault(name, []).append((form, type))
    return hidden


def _is_own_field(node: Node) -> bool:
    return node.op == Op.FIELD and is_local(node.args[0], "this")


def _is_bare(field: Node) -> bool:
    """Where `this` is implied, it has the place of the name."""
    return field.place == field.args[0].place


def _sign(
    study: Study, formula: Formula, field: Node, mentions: list[Node]
) -> tuple[Node, str] | None:
    """A bare mention of the field, and what shows that it was not meant."""

    def bare_in(part: Node) -> Node | None:
        found = (n for n in part.walk() if _is_own_field(n) and n.name == field.name)
        return next(filter(_is_bare, found), None)

    if any(node.name == field.name and not _is_bare(node) for node in mentions):
        return field, f"so it is the same as the `this.{field.name}` beside it"
    for node in formula.node.walk():
        compares = node.op in (*COMPARISONS, Op.SUB) and _shape(node.args[0]) == _shape(
            node.args[1]
        )
        if compares and (mention := bare_in(node.args[1])):
            return mention, "so both sides are the same"
    for part in _tests(study, formula, field):
        if (mention := bare_in(part)) and not _reads_character(study, part):
            return mention, "so this condition asks nothing of the character"
    return None


def _shape(node: Node) -> list[tuple[object, ...]]:
    return [(part.op, part.name, part.value, len(part.args)) for part in node.walk()]


def _tests(study: Study, formula: Formula, field: Node) -> list[Node]:
    """The conditions that are there to ask something of a character."""
    group, path = formula.address.group, formula.address.parts[1:]
    if group == "kinds" and path[1] == "requires":
        return flatten(formula.node, Op.AND)  # an alternative may exempt some entries
    if group != "entries" or not {"requires", "when"} & set(path[2:]):
        return []
    choices = (
        *study.index.kinds[path[0]].choices,
        *study.index.entries[path[0], path[1]].choices,
    )
    if any(choice.id == field.name for choice in choices):
        return flatten(formula.node, Op.AND) if "requires" in path[2:] else []
    return [test for part in flatten(formula.node, Op.AND) for test in flatten(part, Op.OR)]


def _reads_character(study: Study, node: Node) -> bool:
    return any(
        part.op in _READS_A_CHARACTER
        or (part.op == Op.FIELD and part.name in ("owner", "granted"))
        or (called(part) and study.index.formulas[called(part)].reads)
        for part in node.walk()
    )


def _warning(study: Study, formula: Formula, field: Node, sign: str, rival: Address) -> Diagnostic:
    about = study.rulebook.about.get(rival)
    return Diagnostic(
        "hidden_name",
        f"`{field.name}` is this entry's own field here, {sign}",
        field.place,
        "warning",
        notes=(Note(f"the field hides `{rival}`", about.place if about else None),),
        help=f"write `{rival}` for that, or `this.{field.name}` for the field",
        about=formula.address,
    )
