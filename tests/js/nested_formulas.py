"""Every construct of the formula language, nested and chained as far as the limits allow."""

from bisect import bisect

from rulewright.formula.syntax import Unparsable, parse

# Each makes a number of the number `#`. `@` is a fresh name. With `#` at 1, each comes to 1.
NUMBERS = [
    "sum(# for @ in [1])",
    "sum(@ for @ in [#])",
    "sum(1 for @ in [1] where # > 0)",
    "sum(@ + 0 for @ in 1..#)",
    "max(# for @ in [1])",
    "min(# / 1 for @ in [1])",
    "count(# for @ in [1])",
    "count(@ for @ in [1] where # == 1)",
    "[# for @ in [1]][1]",
    "max(#, 0)",
    "min(#, skills.lore + 1, 2)",
    "sum([#])",
    "(# + 0)",
    "(2 - #)",
    "(# * 1)",
    "(1 mod (# + 1))",
    "floor(# / 1)",
    "ceil(1 / #)",
    "round_half_up(#)",
    "abs(-#)",
    "(# ^ 1)",
    "[1][#]",
    "same(#)",
    "ones(#)",
    "(if # > 0 then 1 else 0)",
    "(if skills.lore >= 0 then # else 0)",
    "(if skills.lore < 0 then 0 else #)",
    "(if # in [1, 2] then 1 else 0)",
    "(if 1 in [#] then 1 else 0)",
    "(if given(#) then 1 else 0)",
    "skills[if # > 0 then lore else lore]",
    "[f for f in entries.feat where # > 0][1].cost",
]
CONDITIONS = [
    "not not #",
    "(# and skills.lore > 0)",
    "(skills.lore > 3 or (skills.lore > 0 and #))",
    "((#) == true)",
    "any(#, skills.lore > 3)",
    "all(#, skills.lore > 0)",
    "any(# for @ in [1])",
    "all(# for @ in skills)",
    "not all(not # for @ in [1])",
    "any(true for @ in [1] where #)",
    "at_least(1, #, skills.lore > 3)",
    "at_least(1, [# for @ in [1]])",
    "(if # then skills.lore > 0 else false)",
    "(if skills.lore > 0 then # else false)",
    "count(@ for @ in [1] where #) >= 1",
    "holds(#)",
]
LISTS = [
    "sort(#)",
    "reverse(#)",
    "distinct(#)",
    "(# + [])",
    "[@ for @ in #]",
    "[@ * 1 for @ in # where @ > 0]",
    "(if skills.lore > 0 then # else [1])",
]
ROLLS = [
    "total(1, #)",
    "highest(1, 1, #)",
    "die(#)",
    "(# * d1)",
    "again(#)",
    "sum(# for @ in [d1])",
]


def is_refused(text):
    try:
        parse(text)
    except Unparsable:
        return True
    return False


def nested(pattern, seed, around="#"):
    """The deepest that the parser takes."""
    texts = [seed]
    for level in range(100):
        texts.append(pattern.replace("@", f"v{level}").replace("#", texts[-1]))
    texts = [around.replace("#", text) for text in texts]
    return texts[bisect(texts, False, lo=1, key=is_refused) - 1]


def book(formulas, rule="true", rolls=None):
    return {
        "id": "deep",
        "kinds": {"skill": {}, "feat": {"fields": {"cost": {"type": "int", "default": 1}}}},
        "entries": {"skill": {"lore": {}}, "feat": {"dodge": {"requires": rule}}},
        "sections": {"skills": {"rate": "skill", "max": 3}, "feats": {"pick": "feat"}},
        "stages": {"creation": {"buy": {"skills": {}, "feats": {}}}},
        "tables": {"ones": {"key": {"name": "N"}, "value": "int", "rows": {"..0": 1, "1+": 1}}},
        "formulas": {
            "same": {"inputs": {"n": "int"}, "value": "n"},
            "holds": {"inputs": {"b": "bool"}, "value": "b"},
            **formulas,
        },
        "rolls": {"again": {"inputs": {"n": "int"}, "result": "n + d1 - 1"}, **(rolls or {})},
    }


def chained(pattern, seed, links=3):
    """Formulas that each use the one before, from as deep inside as one formula can."""
    texts = [nested(pattern, f"f{n - 1}" if n else seed) for n in range(links)]
    return {f"f{n}": text for n, text in enumerate(texts)} | {"deep": f"f{links - 1}"}


def cases():
    """By name, a book whose formula or roll `deep` is 1 or true on `SHEET`."""
    lore = "skills.lore"
    for pattern in NUMBERS:
        yield pattern, book({"deep": nested(pattern, lore)}, nested(pattern, lore, "# >= 1"))
    for pattern in CONDITIONS:
        text = nested(pattern, f"{lore} > 0")
        yield pattern, book({"deep": text}, text)
    for pattern in LISTS:
        text = nested(pattern, f"[{lore}]", "sum(#)")
        yield pattern, book({"deep": text}, nested(pattern, f"[{lore}]", "1 in #"))
    for pattern in ROLLS:
        yield pattern, book({"deep": "1"}, rolls={"deep_roll": nested(pattern, "d1")})
    for pattern in (
        "(# + 0)",
        "sum(# for @ in [1])",
        f"(if {lore} > 0 then # else 0)",
    ):
        yield f"chain of {pattern}", book(chained(pattern, lore), "deep >= 1")
    for pattern in (f"({lore} > 3 or ({lore} > 0 and #))", "any(# for @ in [1])"):
        yield f"chain of {pattern}", book(chained(pattern, f"{lore} > 0"), "deep")
    steps = {f"s{n}": nested("max(#, 0)", f"s{n - 1}" if n else lore) for n in range(5)}
    yield "steps", book({"deep": {"let": steps, "value": "s4"}}, "deep >= 1")
    steps = {f"s{n}": f"max(s{n - 1}, s{n - 1})" if n else lore for n in range(50)}
    yield "steps used twice", book({"deep": {"let": steps, "value": "s49"}}, "deep >= 1")
    steps = {f"s{n}": f"s{n - 1} and s{n - 1}" if n else f"{lore} > 0" for n in range(50)}
    yield "conditions used twice", book({"deep": {"let": steps, "value": "s49"}}, "deep")
    calls = {
        f"f{n}": {"inputs": {"b": "bool"}, "value": f"f{n - 1}(b and b)" if n else "b"}
        for n in range(38)
    }
    yield "inputs used twice", book(calls | {"deep": f"f37({lore} > 0)"}, f"f37({lore} > 0)")
    calls = {f"f{n}": f"f{n - 1} or f{n - 1}" if n else f"{lore} > 0" for n in range(18)}
    yield "formulas used twice", book(calls | {"deep": "f17"}, "deep")
    wide = " and ".join([f"({lore} > 0 or {lore} > 2)"] * 230)
    yield "wide", book({"deep": wide}, wide)


SHEET = {"creation": {"skills": {"lore": 1}, "feats": ["dodge"]}}
