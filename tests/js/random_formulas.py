"""Random well-typed formulas over `random_formulas.yaml`.

In a template, `<type>` is any formula of that type. `<$type>` may also use the loop's item, `$`.
Built-in functions get their templates from their signatures, so a new one is tried unasked;
those that take dice, entries or text are written out.
"""

import re
from random import Random

from rulewright.formula.operations import Builtin


def lines(text):
    return [template.strip() for template in re.split(r"[;\n]", text) if template.strip()]


# Some have no value on some sheets, which shows what an operation works out, and in what order.
LEAVES = {
    "int": lines("""
        1; 2; 3; 7; -1; -4; (1 - 1); 999999999999; earned; step.earned; stage.earned
        skills.climb; skills.arms; skills.arms.axe; skills.lore["old maps"]; step.skills.climb
        7 mod earned; steps(earned + 2); step.number; effective(stride)
        effective(stride, without = mood)
        """),
    "number": lines("""
        0.5; -2.5; 3½; 0.1; guard; effective(guard); stats.pace; origin.purse
        budgets.points.left; budgets.points.spent; budgets.points.allowed
        effective(stats.might, without = [mood, late])
        effective(skills.arms.axe); 1 / earned; 1 / step.earned; 1 / (earned - 3)
        """),
    "bool": lines("""
        true; false; feats.alert; step.feats.parry; options.generous; gm("agrees"); origin.noble
        origin == serf; given(origin); given(step.origin); given(origin.motto); given(feats)
        steps(earned + 4) > 0; 1 / earned > 0
        """),
    "text": lines("""
        "Sharp"; ""; origin.motto; origin.name
        """),
    "feat": lines("entries.feat.alert; entries.feat.parry; entries.feat.focus; entries.feat.drill"),
    "rated": lines("entries.stat.wits; entries.stat.pace; entries.skill.arms; entries.skill.climb"),
    "mixed": lines("[entries.stat.wits, entries.skill.arms][earned - 2]"),
    "tool": lines("entries.tool.axe; entries.tool.bow"),
    "dice": lines("entries.tool.axe.damage; entries.tool.bow.damage; origin.dowry"),
    "ints": lines("1..3; 2..1; -2..earned; [3, 1, 3]"),
    "numbers": lines("[0.5, 2, 0.5]; [stats[s] for s in stats]"),
    "feats": lines("feats; step.feats; entries.feat; readied"),
    "conditions": lines("[true, false]; [f.granted for f in feats]"),
}
BRANCHES = {
    "int": lines("""
        <int> + <int>; <int> - <int>; <int> * <int>; <int> mod <int>; -<int>; <int> ^ 2; <int> ^ 0
        <feat>.cost; <ints>[<int>]; steps(<int>); count(<feats>); count(skills); sum(skills)
        skills.arms[<tool>]; max(<int>, <int>); min(<ints>); sum(<ints>); max(step.skills)
        count(<$number> for $ in <ints> where <$bool>); floor(<number> / <number>)
        ceil(<number> / <number>); abs(<int>); count(<feat>.boosts); <feat>.quantity
        count(<$number> for $ in <feats>); <feat>.depth; chain(<feat>); <feat>.worth
        effective(<feat>.worth); position(<number>, <numbers>); position(<text>, [<text>, <text>])
        position(<feat>, <feats>); dice_count(<dice>); dice_sides(<dice>); dice_plus(<dice>)
        count(distinct([<text>, <text>])); skills.lore[<text>]; count(distinct([<mixed>, <mixed>]))
        """),
    "number": lines("""
        <int>; <number> + <number>; <number> - <number>; <number> * <number>; -<number>
        <number> / <number>; <number> mod <number>; <number> ^ 3; (earned - 1) ^ <int>; 1.5 ^ <int>
        rating(<rated>); effective(rating(<rated>)); <numbers>[<int>]; wares(<tool>).price
        rating(<mixed>); effective(rating(<mixed>)); skills[[s for s in skills][<int>]]
        <feat>.boosts.wits; sum(<feat>.boosts); min(stats); scaled(<number>)
        scaled(<number>, <int>, <feat>); sum(<$number> for $ in <feats> where <$bool>)
        """),
    "bool": lines("""
        <bool> and <bool>; <bool> or <bool> or <bool>; not <bool>; <bool> == <bool>
        <number> < <number>; <number> <= <number> <= <number>; <number> > <number>
        <number> >= <number>; <number> == <number>; <number> != <number>; <text> == <text>
        <feat> == <feat>; <feat> != parry; <feat> in <feats>; <feat> not in [alert, focus]
        <number> in <numbers>; <number> not in <ints>; <feat> in entries.feat; <feat>.tier == high
        wits in <feat>.boosts; <feat>.loud; <feat>.granted; <feats>[1].tool == <tool>
        given(<feat>); given(<feat>.after); not given(<feats>[1].tool); given(<number>)
        given(<ints>); same(<feat>, <feat>); among(<feat>, <feats>); <feat>.tier > low
        <feat>.tier <= <feat>.tier; <feat> in readied
        given(<text>); any(<conditions>); all(<conditions>); any(<bool>, <bool>)
        any(<$bool> for $ in <feats>); all(<$bool> for $ in <ints> where <$bool>)
        any(s == arms and skills[s] > <int> for s in skills); <conditions>[<int>]
        given(<feat>.boosts); <text> in [<text>, <text>]; <bool> in <conditions>; origin in [noble]
        <mixed> == <mixed>; <mixed> in [<mixed>, <mixed>]; <mixed> in entries.skill; given(<mixed>)
        """),
    "text": lines("<feat>.name; <mixed>.name; <rated>.name; wares(<tool>).note"),
    "feat": lines("<feat>.after; <feats>[<int>]"),
    "rated": lines("[s for s in skills][<int>]; [s for s in <feat>.boosts][<int>]"),
    "mixed": lines("([s for s in stats] + [s for s in skills])[<int> mod 9]"),
    "tool": lines("<feats>[1].tool"),
    "dice": lines("<tool>.damage"),
    "ints": lines("""
        [<int>]; [<int>, <int>]; <int>..<int> mod 9; <ints> + <ints>; sort(<ints>)
        [<$int> for $ in <feats> where <$bool>]; [$ for $ in <ints>]; [<ints>, <ints>][<int>]
        """),
    "numbers": lines("""
        <ints>; [<number>, <number>]; <numbers> + <numbers>; sort(stats); sort(<feat>.boosts)
        [[<feat>.boosts][<int>].wits]; sort(step.skills)
        [<$number> for $ in <numbers> where <$bool>]
        """),
    "feats": lines("""
        <feat>.needs; [<feat>, <feat>]; <feats> + <feats>; reverse(<feats>); distinct(<feats>)
        [$ for $ in <feats> where <$bool>]; [<$feat> for $ in <ints>]
        """),
    "conditions": lines("""
        [<bool>, <bool>]; distinct(<conditions>); [<$bool> for $ in <numbers> where <$bool>]
        """),
}
DICE = lines("""
    d6; 2d4; die(<int> mod 5); burst(<int> mod 7); total(<int> mod 4, <int>)
    highest(<int> mod 3, 3, <int>); lowest(1, <int> mod 4, <int>); fudge; roll(<dice>)
    pair().low
    """)
# No check may read these, so they stand at the top of a formula only.
IN_PLAY = lines("""
    on(self, <number>); not on(self, <bool>); on(crew, <int>); given(crew); self.name == <text>
    pools.health + <int>; crew.pools.health
    """)
_ITEMS = {"ints": "int", "numbers": "number", "feats": "feat"}
_TYPES = {"list": "numbers", "scalars": "numbers", "widest": "number", "first": "numbers"}

_BY_HAND = re.findall(r"(\w+)\(<(?:dice|feat|text)>", "".join(BRANCHES["int"] + BRANCHES["bool"]))

for op in (op for op in Builtin if op not in _BY_HAND):
    operands = ", ".join(f"<{_TYPES.get(domain, domain)}>" for domain in op.signature.operands)
    BRANCHES[_TYPES.get(op.signature.result, op.signature.result)].append(f"{op}({operands})")
for type, templates in BRANCHES.items():
    templates.append(f"if <bool> then <{type}> else <{type}>")


class Author:
    def __init__(self, seed):
        self._random = Random(seed)

    def formula(self, type, depth, names=(), dice=False):
        """`names` are the locals, each with its type."""
        choose, chance = self._random.choice, self._random.random
        if dice and type == "int" and chance() < 0.6:
            return self.filled(choose(DICE if depth > 0 else DICE[:2]), depth, names, dice)
        if depth > 0 and chance() < 0.9:
            return self.filled(choose(BRANCHES[type]), depth, names, dice)
        own = [name for name, its in names if its == type or (its, type) == ("int", "number")]
        return choose(own) if own and chance() < 0.7 else f"({choose(LEAVES[type])})"

    def filled(self, template, depth, names=(), dice=False):
        item, source = f"v{depth}", re.search(r"\$ in <(\w+)>", template)
        # Dice may stand neither in the middle of a chain nor inside `effective`.
        dice = dice and template.count("<=") < 2 and "effective" not in template

        def hole(found):
            inner = (*names, (item, _ITEMS[source[1]])) if found[1] else names
            return self.formula(found[2], depth - 1, inner, dice)

        return "(" + re.sub(r"<(\$?)(\w+)>", hole, template).replace("$", item) + ")"

    def with_a_step(self, type, depth):
        step = self._random.choice(list(LEAVES))
        value = self.formula(type, depth, (("named", step),))
        return {"let": {"named": self.formula(step, 1)}, "value": value}

    def repeating(self):
        state = (("score", "int"), ("turn", "int"))
        return {
            "repeat": {
                "start": {"score": self.formula("int", 1, dice=True), "turn": 0},
                "while": f"turn < 3 and {self.formula('bool', 1, state)}",
                "next": {"score": self.formula("int", 1, state, dice=True), "turn": "turn + 1"},
            },
            "result": "score",
        }
