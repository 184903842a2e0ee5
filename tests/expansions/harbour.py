"""A core book with two expansions, and ways to judge a sheet by them."""

import json
import shutil
import subprocess
from pathlib import Path

import rulewright
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs

BOOKS = Path(__file__).parent / "books"
ALL = ["core", "storms", "relics"]


def copy_books(folder):
    return Path(shutil.copytree(BOOKS, folder / "books"))


def place_of(id, books=BOOKS):
    return books / id if (books / id).is_dir() else books / f"{id}.yaml"


def bundle_of(location):
    return json.loads(BookOutputs(compiled(location)).bundle)


def sheet(books=ALL, **creation):
    return {"rulebook": books, "creation": creation}


def in_python(book, sheet):
    verdict = rulewright.validate(book, sheet).to_dict()
    clash = any(problem["code"] == "books_clash" for problem in verdict["problems"])
    offers = [] if clash else [offer.to_dict() for offer in rulewright.offers(book, sheet)]
    return {"verdict": verdict, "offers": offers}


def in_node(node, *games):
    """For each `(bundle, expansions, sheets)`, what `in_python` gives for each sheet."""
    given = [dict(zip(("bundle", "expansions", "sheets"), game, strict=True)) for game in games]
    done = subprocess.run(
        [node, "--no-opt", Path(__file__).parent / "mix.mjs"],
        input=json.dumps(given),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


RIDER = {"skills": {"rigging": 3}, "boons": ["sea_legs"], "feats": ["storm_rider"]}
CASES = [
    # Rigging rises from Wits 1 to 3 for 2, the boon is free, and Storm Rider costs 4.
    (sheet(**RIDER), [], 6),
    (sheet(ALL[::-1], **RIDER), [], 6),
    # Guard is (2 + 1) * 2, enough for the compass, which costs 2 and gives Lookout.
    (sheet(**RIDER, relics=["compass"]), [], 8),
    (sheet(boons=["sea_legs"], relics=["compass"]), ["missing_prerequisite"], 2),
    # Relics changes what Storms means by `seasoned`.
    (sheet(stats={"grit": 2}, feats=["sea_legs", "storm_rider"]), ["missing_prerequisite"], 8),
    (sheet(ALL[:2], stats={"grit": 2}, feats=["sea_legs", "storm_rider"]), [], 7),
    # Steady asks for Sea Legs among the feats alone, and takes the default cost of Relics.
    (sheet(boons=["sea_legs"], feats=["steady"]), ["missing_prerequisite"], 2),
    (sheet(feats=["sea_legs", "steady"]), [], 4),
    # Each adds a prerequisite to Brawler.
    (sheet(stats={"grit": 2, "wits": 2}, feats=["brawler"]), ["missing_prerequisite"], 7),
    (sheet(stats={"grit": 2}, boons=["sea_legs"], feats=["brawler"]), ["missing_prerequisite"], 5),
    (sheet(stats={"grit": 2, "wits": 2}, boons=["sea_legs"], feats=["brawler"]), [], 7),
    # The skill of Storms starts at Wits, as Relics has it.
    (sheet(stats={"wits": 3}, skills={"bailing": 4}), [], 5),
    (sheet(**RIDER | {"feats": ["storm_rider", "navigator"]}), [], 9),
    (sheet(["core"], feats=["storm_rider"]), ["unknown_id"], 0),
    (sheet(["core", "relics"], feats=["sea_legs"]), [], 2),
    (sheet(["core", "krakens"], feats=["sea_legs"]), ["wrong_rulebook"], 1),
]
"""A sheet, the codes of its errors, and the points that it spends."""
