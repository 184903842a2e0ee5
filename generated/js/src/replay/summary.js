// The verdict on a sheet that has been replayed.

import { cached } from "../values/catalog.js";
import { attempt } from "../values/errors.js";
import { bounded } from "../values/functions.js";
import { add, equal, isNumber, numberToJson } from "../values/numbers.js";
import { toJson } from "../values/things.js";
import { lineToJson, problemToJson } from "../values/verdict.js";
import { allowed } from "./closing.js";

/** @import { Definition, Section } from "../../bundle.js" */
/** @import { OwnedPick, Verdict } from "../../index.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Holding } from "./progress.js" */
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
  for (const derived of book.rules.derived)
    character.set(derived.id, derivedValue(journal, derived.id, derived));
  for (const budget of book.rules.budgets) {
    const { pastAllowed, pastSpent, spent, closed } = progress.character.account(budget.id);
    budgets.set(budget.id, {
      allowed: numberToJson(
        add(pastAllowed, budget.resets || closed ? 0 : allowed(journal, budget)),
      ),
      spent: numberToJson(add(pastSpent, spent)),
    });
  }
  const picks = [...progress.holdings].flatMap(([section, held]) =>
    held.map((holding) => pickToJson(journal, section, holding)),
  );
  const derived = ratedValues(journal);
  return {
    sheet: null,
    valid: journal.problems.every((problem) => problem.severity !== "error"),
    problems: journal.problems.map(problemToJson),
    budgets: toJson(budgets),
    character: toJson(character),
    effective: toJson(effective),
    ...(derived.size && { derived: toJson(derived) }),
    picks,
    ledger: journal.ledger.map(lineToJson),
  };
}

/**
 * With its bonuses. It need have no value for an entry that is not `held`.
 * @param {Journal} journal @param {string} name @param {Definition} definition @param {Thing | null} of
 */
function derivedValue(journal, name, { body }, of = null, held = true) {
  const { character } = journal.progress;
  return attempt(
    () => {
      const value = of ? character.run(body, of) : character.run(body);
      return isNumber(value) ? bounded(character.withBonuses(value, name, of)) : value;
    },
    (error) => {
      if (held) journal.broken(error, journal.step.path);
      return null;
    },
  );
}

/** @param {Journal} journal @param {Thing} thing @param {boolean} held */
function valuesOf(journal, thing, held) {
  const values = journal.book.valuesOf.get(thing.kind) ?? [];
  return new Map(
    Array.from(values, ([name, value]) => [
      value.id,
      derivedValue(journal, name, value, thing, held),
    ]),
  );
}

/** @param {Journal} journal */
function ratedValues(journal) {
  const [{ book, progress }, found] = [journal, new Map()];
  for (const section of book.valuesOf.size ? book.rules.sections : []) {
    if (section.form !== "ratings" || section.entry_rules === false) continue;
    const rated = [...progress.ratings(section)].filter(([{ kind }]) => book.valuesOf.has(kind));
    if (rated.length)
      found.set(
        section.id,
        written(rated.map(([it, rating]) => [it, valuesOf(journal, it, rating !== 0)])),
      );
  }
  return found;
}

/** As a sheet writes them, specialties under their entry. @param {(readonly [Thing, unknown])[]} ratings */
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

/** @param {Journal} journal @param {string} section @param {Holding} holding @returns {OwnedPick} */
function pickToJson(journal, section, { thing, path, grantedBy, dormant = false }) {
  return {
    section,
    kind: thing.kind,
    id: thing.custom ? null : thing.id,
    name: thing.name,
    [thing.custom ? "fields" : "choices"]: toJson(thing.answers),
    path: path.join("."),
    granted_by: grantedBy || null,
    dormant,
    ...(journal.book.valuesOf.has(thing.kind) && {
      derived: toJson(valuesOf(journal, thing, !dormant)),
    }),
  };
}
