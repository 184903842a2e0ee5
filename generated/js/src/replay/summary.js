// The verdict on a sheet that has been replayed.

import { cached } from "../values/catalog.js";
import { bounded } from "../values/functions.js";
import { add, equal, isNumber, numberToJson } from "../values/numbers.js";
import { toJson } from "../values/things.js";
import { lineToJson, problemToJson } from "../values/verdict.js";
import { allowed } from "./closing.js";

/** @import { Definition, Section } from "../../bundle.js" */
/** @import { OwnedPick, Verdict } from "../../index.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Holding, Progress } from "./progress.js" */
/** @import { Thing } from "../values/things.js" */

/** @param {Journal} journal @returns {Verdict} */
export function summarise(journal) {
  const { book, progress } = journal;
  const [character, effective, budgets] = [new Map(), new Map(), new Map()];
  for (const section of book.rules.sections) {
    if (section.form !== "ratings") {
      character.set(section.id, progress.character.now.get(section.id));
      continue;
    }
    const rated = [...progress.ratings(section)].filter(([, rating]) => rating);
    character.set(section.id, written(rated));
    const changed = book.bonusSources(section.id).length ? withBonuses(journal, section) : [];
    if (changed.length) effective.set(section.id, written(changed));
  }
  for (const derived of book.rules.derived) {
    character.set(
      derived.id,
      journal.guard(journal.step.path, () => derivedValue(progress, derived)) ?? null,
    );
  }
  for (const budget of book.rules.budgets) {
    const { pastAllowed, pastSpent, spent, closed } = progress.character.account(budget.id);
    budgets.set(budget.id, {
      allowed: numberToJson(
        add(pastAllowed, budget.resets || closed ? 0 : allowed(journal, budget)),
      ),
      spent: numberToJson(add(pastSpent, spent)),
    });
  }
  return {
    sheet: null,
    valid: journal.problems.every((problem) => problem.severity !== "error"),
    problems: journal.problems.map(problemToJson),
    budgets: toJson(budgets),
    character: toJson(character),
    effective: toJson(effective),
    picks: [...progress.holdings].flatMap(([section, held]) =>
      held.map((holding) => pickToJson(section, holding)),
    ),
    ledger: journal.ledger.map(lineToJson),
  };
}

/** With its bonuses. @param {Progress} progress @param {Definition} derived */
function derivedValue(progress, { id, body }) {
  const value = progress.run(body);
  return isNumber(value) ? bounded(progress.character.withBonuses(value, id, null)) : value;
}

/** As a sheet writes them, specialties under their entry. @param {(readonly [Thing, Num])[]} ratings */
function written(ratings) {
  /** @type {Map<string, any>} */
  const found = new Map();
  for (const [{ id, key, answers }, rating] of ratings) {
    const [specialty] = answers.values();
    if (key === id) found.set(id, rating);
    else cached(found, id, () => new Map()).set(specialty, rating);
  }
  return found;
}

/** @param {Journal} journal @param {Section} section */
function withBonuses(journal, section) {
  /** @type {[Thing, Num][]} */
  const changed = [];
  journal.guard(journal.step.path, () => {
    for (const [entry, rating] of journal.progress.ratings(section)) {
      const total = journal.progress.character.withBonuses(rating, section.id, entry);
      if (!equal(total, rating)) changed.push([entry, total]);
    }
  });
  return changed;
}

/** @param {string} section @param {Holding} holding @returns {OwnedPick} */
function pickToJson(section, { thing, path, grantedBy, dormant = false }) {
  return {
    section,
    kind: thing.kind,
    id: thing.custom ? null : thing.id,
    name: thing.name,
    [thing.custom ? "fields" : "choices"]: toJson(thing.answers),
    path: path.join("."),
    granted_by: grantedBy || null,
    dormant,
  };
}
