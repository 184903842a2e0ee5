"""Seeded fights for any bundle: random actions, each from the states that the last one left."""

from random_sheets import Walker, copied

FIGHT_LENGTH = 25
FIGHTERS = ("a.yaml", "band/b.yaml", "band/c.yaml")
TRIES = 4


class Fights(Walker):
    def __init__(self, game, seed):
        super().__init__(game.bundle, seed)
        self.game, self.sheets = game, {}
        self.key = "state_" if any(it["id"] == "state" for it in self.bundle["stages"]) else "state"

    def cases(self, count, sheets):
        """`count` actions, and between them the other calls that read a state."""
        sheets = [sheet for sheet in sheets if isinstance(sheet, dict)]
        for number in range(count):
            if number % FIGHT_LENGTH == 0:
                self.sheets = {name: copied(self.any_of(sheets)) for name in FIGHTERS}
                for name in FIGHTERS:
                    self._start(name)
            action = self.any_of(self.bundle["actions"])
            for _ in range(TRIES):
                case = self._thrown(self._call("act", action))
                if case["expect"].get("allowed") or self.chance(0.15):
                    break
            yield case
            for role, name in case["expect"].get("sources", {}).items():
                self.sheets[name] = self.sheets[name] | {self.key: case["expect"]["states"][role]}
            if self.chance(0.4):
                yield self._aside()

    def value(self, type, field=None, depth=0):
        if type["base"] != "character":
            return super().value(type, field, depth)
        name = self.any_of(FIGHTERS)
        return self.any_of([*[name] * 12, f"./x/../{name}", self.sheets[name], {}])

    def _start(self, name):
        """With a random state, if it is one that can be read."""
        sheet = self.sheets[name]
        for _ in range(TRIES * self.chance(0.7)):
            tried = sheet | {self.key: self._state(name)}
            problems = self.game.answer({"call": "validate", "sheet": tried})["problems"]
            if not any(problem["path"].startswith(self.key) for problem in problems):
                self.sheets[name] = tried
                return

    def _status(self, name):
        status = self.game.answer({"call": "status", "sheet": name, "sheets": self.sheets})
        self.owned = status.get("picks", [])
        return status

    def _state(self, name):
        state = {}
        for pool in (it for it in self._status(name).get("pools", []) if self.chance(0.3)):
            figure = self.random.randrange(5)
            marks = self.any_of([figure, *({sort: figure} for sort in pool["sorts"])])
            pools = state.setdefault("gained" if pool["starts_empty"] else "spent", {})
            pools[pool["id"]] = {pool["entry"]: marks} if pool["entry"] else marks
        for section in (it for it in self.bundle["sections"] if it.get("play")):
            count = self.random.randrange(2 if section.get("single") else 3)
            state[section["id"]] = [self._lasting(section) for _ in range(count)]
        others = [("../" if "/" in name else "") + other for other in FIGHTERS]
        for link in (it for it in self.bundle.get("links", []) if self.chance(0.7)):
            linked = self.random.sample([*others, self.sheets[FIGHTERS[-1]]], 2)
            state[link["id"]] = linked if link.get("several") else linked[0]
        return state | ({"_app": {"seen": True}} if self.chance(0.2) else {})

    def _lasting(self, section):
        pick = self.pick(section["type"]["kinds"], section)
        time = self.any_of(self.bundle.get("times", []), None)
        lasts = time and self.chance(0.5) and {time["id"]: self.random.randint(1, 3)}
        return {"pick": pick, "lasts": lasts} if lasts else pick

    def _inputs(self, name, target):
        fields = target.get("inputs", [])
        if any("section" in field["type"].get("item", field["type"]) for field in fields):
            self._status(name)
        inputs = self.record(fields)
        spoilt = self.spoil(inputs) if self.chance(0.03) else inputs
        return spoilt if isinstance(spoilt, dict) else inputs

    def _call(self, call, target):
        name, sheets = self.any_of(FIGHTERS), dict(self.sheets)
        if self.chance(0.06):
            sheets[name] = sheets[name] | {self.key: self.spoil(self._state(name))}
        inputs = self._inputs(name, target)
        return {"call": call, "id": target["id"], "inputs": inputs, "sheet": name, "sheets": sheets}

    def _thrown(self, case):
        """With the faces that some random dice showed, or now and then with wrong ones."""
        case = copied(case)
        faces = self.game.answer(case | {"seed": self.random.randrange(10**6)}).get("faces", [])
        faces = self.any_of([*[faces] * (12 if faces else 60), faces[:-1], [*faces, 1]])
        return self.game.answered(case | {"faces": faces})

    def _aside(self):
        call = self.any_of(["status", "layout", "validate", "roll", "turn_order"])
        if call == "roll" and self.bundle["rolls"]:
            return self._thrown(self._call(call, self.any_of(self.bundle["rolls"])))
        if call == "turn_order":
            fighters = self.random.choices(FIGHTERS, k=self.random.randint(1, 5))
            inputs = [self._inputs(name, self.bundle.get(call, {})) for name in fighters]
            case = {"call": call, "fighters": fighters, "inputs": inputs, "sheets": self.sheets}
            return self._thrown(case)
        name = self.any_of(FIGHTERS)
        if call == "validate":
            sheet = self.sheets[name] | {self.key: self.spoil(self._state(name))}
            return self.game.answered(copied({"call": call, "sheet": sheet}))
        call = "status" if call == "roll" else call
        return self.game.answered(copied({"call": call, "sheet": name, "sheets": self.sheets}))
