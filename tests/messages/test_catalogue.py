"""The code and the catalogue agree, and messages come out in the right form."""

import ast
import re
from fractions import Fraction
from pathlib import Path

import pytest
from rulewright import messages
from rulewright.formula.phrases import Phrase, tell
from rulewright.messages import codes, joined, message, translate
from rulewright.messages.language import catalogue

SOURCE = Path(messages.__file__).parents[1]
PARTS = sorted(file.stem for file in (SOURCE / "messages/en").glob("*.json"))
ENTRIES = {f"{part}.{name}": entry for part in PARTS for name, entry in catalogue(part).items()}
KEY = re.compile(rf"""["']((?:{"|".join(PARTS)})\.(?!js\b|json\b|html\b)\w+)["']""")
JOINTS = {key for key, entry in ENTRIES.items() if re.search("{items}.*{item}", str(entry))}


def keys_in(pattern, folder=""):
    files = (file for file in (SOURCE / folder).rglob(pattern) if "vendor" not in file.parts)
    return {key for file in files for key in KEY.findall(file.read_text("utf-8"))}


def placeholders(entry):
    forms = [entry] if isinstance(entry, str) else [f"{{{entry['by']}}}", *entry.values()]
    return {name for form in forms for name in re.findall(r"\{(\w+)(?::\w+)?\}", form)}


def test_every_key_is_in_the_catalogue_and_every_entry_is_used():
    assert (
        keys_in("*.py") | keys_in("*.js") | keys_in("*.html")
    ) - JOINTS == ENTRIES.keys() - JOINTS


def test_both_runtimes_say_the_same_things():
    """In Python, it is the compiler that mixes books."""
    python = keys_in("*.py", "runtime") | keys_in("mixing.py", "project") | {"common.code"}
    assert keys_in("*.js", "js/runtime") == python


def test_each_message_gets_the_arguments_that_its_entry_names():
    calls = [
        node
        for file in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) in ("message", "translate", "tell", "b.tell")
    ]
    assert len(calls) > 80
    for call in calls:
        given = {keyword.arg for keyword in call.keywords}
        for key in KEY.findall(ast.unparse(call.args[0])) if None not in given else ():
            assert placeholders(ENTRIES[key]) <= given, key


@pytest.mark.parametrize(("most", "words"), [(1, "once"), (2, "twice"), (3, "3 times")])
def test_a_number_chooses_its_form(most, words):
    said = message("verdict.repeated", name="Dodge", most=most)
    assert str(said) == f"Dodge can be had only {words}"


def test_lists_fractions_and_other_messages_are_put_in_words():
    assert str(message("verdict.write_either", ids=codes("abc"))) == "write `a` or `b` or `c`"
    left = message("verdict.left_unspent", budget="Points", left=Fraction(9, 2))
    assert str(message("verdict.waived", reason=left)).endswith("Points: 4 1/2 left unspent")


def test_an_argument_is_never_read_as_a_template():
    assert str(message("verdict.needs", name="{requirement}", requirement="{0}")) == (
        "{requirement} needs {0}"
    )


def test_a_name_that_is_a_word_of_the_catalogue_chooses_no_form():
    assert translate("formula.local", id="by", name="by") == "the by"


@pytest.mark.parametrize(
    ("items", "words"), [("", ""), ("a", "a"), ("ab", "a or b"), ("abc", "a, b or c")]
)
def test_the_last_joint_of_a_list_may_differ(items, words):
    assert joined("one_of", items) == words


def test_an_argument_keeps_its_links():
    dodge, parry = Phrase("Dodge", "entries.feat.dodge"), Phrase("Parry", "entries.feat.parry")
    assert tell("pages.holds_in", stages=[(dodge,), (parry,)]) == (
        Phrase("This holds in "),
        dodge,
        Phrase(" and "),
        parry,
        Phrase("."),
    )
