// Reading how much of each limit a step has used.

import { addressOf } from "../values/address.js";
import { attempt } from "../values/errors.js";
import { max } from "../values/numbers.js";
import { Thing, ThingMap } from "../values/things.js";
import { buyOf, sellOf } from "./prices.js";

/** @import { Condition, Formula, Gauge, Section, Stage } from "../../bundle.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Path } from "../values/verdict.js" */
/** @import { Journal } from "./journal.js" */

/** @typedef {{rule: string, name: string, section: string | null, pick: Path | null, used: Num, allowed: Num | null}} Measured */

/** @param {Journal} journal @param {Condition[]} checks */
export function measureChecks(journal, checks) {
  for (const check of checks) {
    for (const gauge of check.shows ?? [])
      note(journal, () => read(journal, check, gauge, [], gauge.about ?? null, null));
  }
}

/**
 * Just before it is taken, which is when its checks are judged.
 * @param {Journal} journal @param {Section} section @param {Thing} thing @param {Path} path
 */
export function measurePick(journal, section, thing, path) {
  for (const check of journal.book.terms(section, thing).checks) {
    for (const gauge of check.shows ?? [])
      note(journal, () => read(journal, check, gauge, [thing], section.id, path));
  }
}

/** @param {Journal} journal */
export function measureSections(journal) {
  for (const section of journal.book.rules.sections) {
    const { id, limit, play } = section;
    if (!limit || play) continue;
    const [rule, count] = [addressOf("sections", id, "limit"), journal.progress.bought(section)];
    note(journal, () => counted(journal, rule, section, count, limit));
  }
}

/** @param {Journal} journal @param {Stage} stage */
export function measureStage(journal, stage) {
  for (const [action, termsOf] of Object.entries({ buy: buyOf, sell: sellOf })) {
    for (const section of journal.book.rules.sections) {
      const limit = termsOf(stage, section)?.limit;
      if (!limit) continue;
      const rule = addressOf("stages", stage.id, action, section.id, "limit");
      note(journal, () =>
        counted(journal, rule, section, journal.step.counts.get(rule) ?? 0, limit),
      );
    }
  }
}

/**
 * A figure that has no value is left out. The verdict reports that, if it matters.
 * @param {Journal} journal @param {() => Measured[]} measure
 */
function note(journal, measure) {
  for (const limit of attempt(measure, () => [])) journal.limits?.push(limit);
}

/** Whether a pick that is still missing decides it. @param {Journal} journal @param {Formula} [allowed] */
const isOpen = ({ progress }, allowed) =>
  allowed?.reads?.some((id) => progress.faults.gaps.has(id));

/** @param {Journal} journal @param {string} rule @param {Section} section @param {Num} used @param {Formula} limit @returns {Measured[]} */
function counted(journal, rule, { id, name }, used, limit) {
  if (isOpen(journal, limit)) return [];
  const allowed = max(journal.progress.run(limit), 0);
  return [{ rule, name, section: id, pick: null, used, allowed }];
}

/**
 * Whether it is an entry at 0, as a list of some other section's ratings gives them too.
 * @param {Journal} journal @param {Formula | undefined} each @param {unknown} item @param {string | null} shownIn
 */
const isLacking = ({ progress }, each, item, shownIn) =>
  item instanceof Thing &&
  each?.reads?.some((id) => {
    const view = progress.character.now.get(id);
    return id !== shownIn && view instanceof ThingMap && view.get(item.key) === 0;
  });

/**
 * @param {Journal} journal @param {Condition} check @param {Gauge} gauge @param {Thing[]} given
 * @param {string | null} section @param {Path | null} pick @returns {Measured[]}
 */
function read(journal, check, { name, used, allowed, each, when }, given, section, pick) {
  if (isOpen(journal, allowed)) return [];
  const { progress } = journal;
  const all = each ? Array.from(progress.run(each, ...given), (item) => [...given, item]) : [given];
  return all
    .filter((args) => !when || progress.run(when, ...args))
    .filter(
      (args) => !isLacking(journal, each, args.at(-1), section) || progress.run(used, ...args),
    )
    .map((args) => ({
      rule: check.address,
      name: progress.run(name, ...args),
      section,
      pick,
      used: progress.run(used, ...args),
      allowed: allowed ? progress.run(allowed, ...args) : null,
    }));
}
