"""Generated Python, JavaScript and the interpreter of `diff` agree on every operation."""

import json
from pathlib import Path

import pytest
from random_formulas import BRANCHES, IN_PLAY, LEAVES, Author
from ruamel.yaml import YAML
from rulewright.codegen.module import module_code
from rulewright.codegen.validator import Validator, load_code
from rulewright.formula.lowering import PUBLIC
from rulewright.formula.operations import OPERATIONS, Op
from rulewright.formula.types import INT, is_entry, is_number, item_of
from rulewright.interpreter import book_of
from rulewright.project.book import compiled
from runtimes import Game, answers_in_node, failures

HERE = Path(__file__).parent
SEED, ROLLS = 1, 24
SHEETS = [
    {},
    {
        "name": "Odo",
        "state": {"spent": {"health": 2}},
        "options": ["generous"],
        "creation": {
            "origin": "noble",
            "stats": {"might": 3, "wits": 2, "pace": "3/2"},
            "skills": {"arms": {"axe": 2, "bow": 3}, "lore": {"Old Maps": 1}},
            "feats": [{"focus": "axe"}, "drill"],
        },
        "play": [{"earned": 2}, {"earned": 1, "skills": {"climb": 2}, "feats": ["parry"]}],
    },
    {
        "creation": {
            "origin": "serf",
            "earned": 5,
            "feats": [{"focus": "bow"}, {"focus": "axe"}],
            "readied": [{"focus": "axe"}],
        }
    },
]


def random_rules(seed):
    author = Author(seed)
    rules = YAML(typ="safe").load(HERE / "random_formulas.yaml")
    written = [author.with_a_step(type, 2) for type in [*LEAVES] * 3]
    for templates in (*BRANCHES.values(), IN_PLAY):
        written += [author.filled(it, depth) for it in templates for depth in (1, 2, 3)]
    rules["formulas"] |= {f"f{n}": formula for n, formula in enumerate(written)}
    for n in range(ROLLS):
        rules["rolls"][f"r{n}"] = author.formula(["int", "bool"][n % 2], 3, dice=True)
        rules["rolls"][f"again{n}"] = author.repeating()
    shown = (author.formula(type, 2) for type in [*LEAVES] * 3)
    # Only a sheet with this option fails them, so that a formula's case does not word them all.
    rules["options"]["told"], rule = {}, "not options.told"
    rules["checks"] = {
        f"c{n}": {"rule": rule, "message": f"It is {{{{ {text} }}}}.", "severity": "notice"}
        for n, text in enumerate(shown)
    }
    return rules


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("random")
    (folder / "rulebook.yaml").write_text(json.dumps(random_rules(SEED), indent=1))
    return folder


@pytest.fixture(scope="module")
def nodes(folder):
    return [node for formula in compiled(folder).model.formulas for node in formula.node.walk()]


def test_the_formulas_use_every_operation(nodes):
    assert set(OPERATIONS) - {node.op for node in nodes} == {Op.ERROR}


def test_the_three_evaluators_agree(folder):
    game = Game(folder)
    told = [sheet | {"options": [*sheet.get("options", []), "told"]} for sheet in SHEETS]
    cases = [{"call": "validate", "sheet": sheet} for sheet in told]
    for formula in (it for it in game.bundle["formulas"] if "inputs" not in it):
        cases += [{"call": "evaluate", "id": formula["id"], "sheet": sheet} for sheet in SHEETS]
    cases = [game.answered(case) for case in cases]
    assert all("It is " in json.dumps(case["expect"]["problems"]) for case in cases[: len(told)])

    # The code of a package does not count its work, as the code that checks run does.
    as_shipped = game.run_by(load_code(module_code(compiled(folder).model.rules)))
    assert failures(cases, map(as_shipped.answer, cases)) == []
    from_bundle = game.run_by(Validator(book_of(game.bundle)))
    assert failures(cases, map(from_bundle.answer, cases)) == []

    # Judging a sheet rolls no dice, so the interpreter of `diff` has none.
    for roll in (it for it in game.bundle["rolls"] if "inputs" not in it):
        case = {"call": "roll", "id": roll["id"], "sheet": SHEETS[1]}
        if "faces" in (rolled := game.answer(case | {"seed": SEED})):
            cases.append(game.answered(case | {"faces": rolled["faces"]}))
    [in_node] = answers_in_node([{"bundle": game.bundle, "cases": cases}])
    assert (
        failures([case | {"expect": as_in_node(case["expect"])} for case in cases], in_node) == []
    )


def as_in_node(data):
    """JavaScript gives a whole number that a float cannot hold as text."""
    return json.loads(json.dumps(data), parse_int=lambda n: int(n) if abs(int(n)) < 2**53 else n)


def is_in(domain, type):
    if type.parts:
        return domain in ("list", "any")  # a roll's results are a list, in their order
    if domain in ("list", "numbers", "conditions", "scalars"):
        item = {"numbers": "number", "conditions": "bool"}.get(domain, "any")
        return type.base == "list" and is_in(item, item_of(type))
    return {"any": True, "number": is_number(type), "entry": is_entry(type)}.get(
        domain, type.base == domain
    )


def test_every_node_has_the_types_of_its_signature(nodes):
    for node in nodes:
        operands, result, more, _ = node.op.signature
        types = [arg.type for arg in node.args]
        extra = [more] * (len(types) - len(operands)) if more else []
        for domain, type in zip([*operands, *extra], types, strict=True):
            assert is_in(domain, type), node
        if result == "first":
            assert node.type == types[0], node
        elif result == "widest":
            assert (node.type == INT) == all((t.item or t) == INT for t in types), node
        else:
            assert is_in(result, node.type), node


def test_the_schema_and_the_manual_list_the_public_operations():
    schema = json.loads((HERE.parents[1] / "schemas/bundle.schema.json").read_text("utf-8"))
    assert sorted(schema["$defs"]["Operation"]["enum"]) == sorted(PUBLIC)
    manual = (HERE.parents[1] / "docs/bundles.md").read_text("utf-8")
    assert [name for name in PUBLIC if f"`{name}`" not in manual] == []
