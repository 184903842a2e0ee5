"""`language` and `messages`: a book's readers get its language, and its author gets English."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import rulewright
from rulewright.codegen.package import python_package
from rulewright.messages import joined, speaking
from rulewright.messages.collation import alphabetical, initial
from rulewright.messages.language import plural_category
from rulewright.messages.locales import shipped_language
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs

ROOT = Path(__file__).parents[2]
RULES = """
kinds: {trick: {name: Kniff}}
entries:
  trick:
    a: {name: Ducken}
    b: {name: Rollen}
    c: {name: Salto, requires: a or b}
    d: {name: Finte, repeat: MOST}
sections: {tricks: {pick: trick}}
stages: {creation: {buy: {tricks: {}}}}
"""


@pytest.fixture
def write(tmp_path):
    def write(head, most=1, id="game"):
        (tmp_path / id).mkdir(exist_ok=True)
        (tmp_path / id / "rulebook.yaml").write_text(
            head + RULES.replace("MOST", str(most)), "utf-8"
        )
        return tmp_path / id

    return write


def taking(*tricks):
    return {"creation": {"tricks": list(tricks)}}


def said_by_python(book, sheet):
    return [problem.message for problem in rulewright.validate(book, sheet).problems]


def said_by_both(book, sheet):
    game = {
        "bundle": json.loads(BookOutputs(compiled(book)).bundle),
        "cases": [{"call": "validate", "sheet": sheet}],
    }
    runtime = ROOT / "compiler/rulewright/js/runtime/src/index.js"
    done = subprocess.run(
        ["node", ROOT / "tests/js/answer.mjs", runtime],
        input=json.dumps(game),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    [verdict] = json.loads(done.stdout)
    assert [it["message"] for it in verdict["problems"]] == said_by_python(book, sheet)
    return said_by_python(book, sheet)


@pytest.mark.parametrize(
    ("tag", "needs", "unknown"),
    [
        ("de-AT", "Salto erfordert: Ducken oder Rollen", "es gibt keinen Eintrag der Art Kniff"),
        ("fr", "Salto exige Ducken ou Rollen", "il n’y a pas d’entrée de type kniff"),
        ("es", "Salto requiere Ducken o Rollen", "no hay ninguna entrada de tipo kniff"),
    ],
)
def test_both_runtimes_speak_a_shipped_language(write, node, tag, needs, unknown):
    said = sorted(said_by_both(write(f"language: {tag}"), taking("c", "zzzzzz")))
    assert said[0] == needs
    assert said[1].startswith(unknown)


def test_spanish_conjunctions_follow_the_next_sound(write, node):
    book = write("language: es")
    (book / "rulebook.yaml").write_text(
        "language: es\nkinds: {trick: {}}\n"
        "entries: {trick: {oso: {}, ira: {}, hielo: {}, c: {requires: hielo and ira}}}\n"
        "sections: {tricks: {pick: trick}}\nstages: {creation: {buy: {tricks: {}}}}"
    )
    assert said_by_both(book, taking("c")) == ["C requiere Hielo e Ira"]
    with speaking(shipped_language("es")):
        assert joined("and", ["Ira", "Hielo"]) == "Ira y Hielo"
        assert joined("or", ["Ira", "Oso", "Hielo"]) == "Ira u Oso o Hielo"


POLISH = """
language: pl
messages:
  pl:
    verdict.repeated: {one: raz, few: "{most} few", many: "{most} many", other: other}
"""


@pytest.mark.parametrize(("most", "said"), [(1, "raz"), (2, "2 few"), (12, "12 many")])
def test_a_books_own_catalogue_has_the_plurals_of_its_language(write, node, most, said):
    assert said_by_both(write(POLISH, most), taking(*"d" * (most + 1))) == [said]


def test_a_sentence_that_falls_back_keeps_english_plurals(write, node):
    """In Russian, 21 takes the form of 1."""
    book = write("language: ru", most=21)
    assert said_by_both(book, taking(*"d" * 22)) == ["Finte can be had only 21 times"]
    assert [it.code for it in rulewright.check(book)] == ["no_catalogue"]


@pytest.mark.parametrize(
    ("tag", "categories"),
    [
        ("fr", {0: "one", 1: "one", 2: "other", 1_000_000: "many"}),
        ("ru", {1: "one", 11: "many", 21: "one", 22: "few", 112: "many"}),
        ("ar", {0: "zero", 2: "two", 103: "few", 111: "many", 100: "other"}),
        ("ja", {1: "other"}),
    ],
)
def test_plural_categories_are_those_of_cldr(tag, categories):
    plurals = shipped_language(tag).plurals
    assert {number: plural_category(plurals, number) for number in categories} == categories


def test_rewording_one_form_leaves_the_others(write, node):
    head = "messages: {en: {verdict.repeated: {one: 'No second {name}'}}}"
    assert said_by_both(write(head), taking("d", "d")) == ["No second Finte"]
    assert said_by_python(write(head, 2), taking(*"ddd")) == ["Finte can be had only twice"]


def test_one_process_holds_books_of_several_languages(write):
    books = [rulewright.load(write(f"language: {tag}", id=tag)) for tag in ("de", "en", "fr")]
    with ThreadPoolExecutor(3) as pool:
        verdicts = list(pool.map(lambda book: rulewright.validate(book, taking("c")), books * 20))
    verbs = [verdict.problems[0].message.split()[1] for verdict in verdicts]
    assert verbs == ["erfordert:", "needs", "exige"] * 20
    sites = [BookOutputs(compiled(book)).site for book in books]
    for site, tag, search in zip(
        sites, ("de", "en", "fr"), ("Suchen", "Search", "Rechercher"), strict=True
    ):
        assert f'<html lang="{tag}"' in site["index.html"]
        assert f"<span>{search}</span>" in site["index.html"]


def test_the_generated_package_speaks_it_with_the_standard_library(write, tmp_path):
    for path, text in python_package(compiled(write(POLISH, 2)).model.rules).items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text, "utf-8")
    code = f"import game_rules; print(game_rules.validate({taking(*'ddd')}).problems[0].message)"
    done = subprocess.run([sys.executable, "-S", "-c", code], cwd=tmp_path, capture_output=True)
    assert done.stdout.decode().strip() == "2 few", done.stderr


def test_an_author_is_told_in_english(write):
    book = write("language: de\nexamples: [{sheet: sheets/a.yaml, valid: true}]")
    (book / "sheets").mkdir()
    (book / "sheets/a.yaml").write_text("creation: {tricks: [c]}")
    assert "Salto needs Ducken or Rollen" in rulewright.check(book)[0].render()
    [problem] = rulewright.check(
        write("language: de\nbonus_types: {x: {order: 1000000000000000000000}}")
    )
    assert problem.message.startswith("a number is at most")


@pytest.mark.parametrize(
    ("tag", "names", "letters"),
    [
        ("en", "Ackern Äußeres Élan Eule Laufen Łowy Öffnen Øl Otter Zaubern", "AAEELLOOOZ"),
        ("de", "Masse Maße Mast Öl Opfer", "MMMOO"),
        ("es", "Nube Nuez Ñandú Oso", "NNÑO"),
        ("sv", "Orm Zon Åska Älg Öl", "OZÅÄÖ"),
        ("ru", "Дом Ёж Ель Йод Кот", "ДЕЕЙК"),
    ],
)
def test_names_sort_as_in_the_languages_dictionary(tag, names, letters):
    with speaking(shipped_language(tag)):
        assert alphabetical(names.split()[::-1], str) == names.split()
        assert "".join(map(initial, names.split())) == letters
