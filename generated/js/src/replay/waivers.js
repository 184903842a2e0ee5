// A step's waivers, and whether a check that one of them excused has got worse since.

import { message } from "../messages/messages.js";
import { cached } from "../values/catalog.js";
import { equal, less, max, min } from "../values/numbers.js";
import { asMap, asText, isMapping } from "../values/raw.js";
import { Journal } from "./journal.js";

/** @import { Condition } from "../../bundle.js" */
/** @import { Path } from "../values/verdict.js" */
/** @import { Changes } from "./faults.js" */
/** @import { Progress } from "./progress.js" */

/**
 * `{rule: reason}`, or a list of those or of `{rule: ..., reason: ...}`.
 * @param {Journal} journal @param {unknown} raw @param {Path} path
 */
export function readWaivers({ reader, step, progress }, raw, path) {
  step.before = progress.fork();
  /** @param {unknown} named @param {unknown} why @param {Path} at */
  const note = (named, why, at) => {
    const [rule, reason] = [asText(named), asText(why)];
    if (!rule || !reason) reader.fault("missing_field", at, message("verdict.incomplete_waiver"));
    if (rule)
      cached(step.waivers, rule, () => []).push({
        reason: reason || message("verdict.no_reason"),
        path: at,
        used: false,
      });
  };
  for (const [item, here] of reader.items(raw, path)) {
    const keys = asMap(item);
    if (isMapping(item) && [...keys.keys()].every((key) => key === "rule" || key === "reason")) {
      note(keys.get("rule"), keys.get("reason"), here);
      continue;
    }
    for (const [rule, reason] of reader.mapping(item, here, "waiver")) {
      note(rule, reason, [...here, rule]);
    }
  }
}

/** @param {Journal} journal */
export function endWaivers(journal) {
  for (const [rule, waivers] of journal.step.waivers) {
    for (const { path } of waivers.filter(({ used }) => !used)) {
      const [words, notes] = [
        message("verdict.unused_waiver", { rule }),
        [message("verdict.how_to_waive")],
      ];
      journal.report("unused_waiver", path, words, null, notes, "warning");
    }
  }
  journal.step.waivers = new Map();
}

/** @param {Journal} journal @param {Condition} check */
export function noteWaived(journal, check) {
  const { book, progress } = journal;
  const [{ causes, waived }, before] = [
    progress.faults,
    /** @type {Progress} */ (journal.step.before),
  ];
  const earlier = causes.get(check.address);
  const moved = book.rules.sections.flatMap((section) =>
    (section.form === "ratings" ? [...progress.ratings(section)] : []).flatMap(
      ([entry, rating]) => {
        const old = before.ratings(section).get(entry.key) ?? 0;
        return equal(rating, old) ? [] : { section, entry, old, rose: less(old, rating) };
      },
    ),
  );
  const changes = {
    ratings: [...moved, ...(earlier?.ratings ?? [])],
    picks: new Set(earlier?.picks),
  };
  for (let serial = before.serial; serial < progress.serial; serial++)
    changes.picks.add(`#${serial + 1}`);
  if (holdsWithout(journal, check, changes)) causes.set(check.address, changes);
  else causes.delete(check.address);
  waived.set(check.address, [journal.shortfall([check, []])]);
}

/**
 * It must be no further from holding, and must not now fail for some other cause.
 * @param {Journal} journal @param {Condition} check
 */
export function staysWaived(journal, check) {
  const [{ faults }, { paths }] = [journal.progress, journal.step];
  if (!faults.wasWaived(check.address, journal.shortfall([check, []]))) return false;
  const cause = faults.causes.get(check.address);
  const unmeasured = !check.shortfall && check.holds.reads?.some((id) => paths.has(id));
  return !unmeasured && (!paths.size || !cause || holdsWithout(journal, check, cause));
}

/** @param {Journal} journal @param {Condition} check @param {Changes} changes */
function holdsWithout(journal, check, { ratings, picks }) {
  const progress = journal.progress.fork();
  for (const { section, entry, old, rose } of ratings)
    progress.ratings(section).set(entry, (rose ? min : max)(progress.rating(section, entry), old));
  for (const section of journal.book.rules.sections)
    if (section.form === "picks") progress.withdraw(section, picks);
  return new Journal(progress).passes([[check, []]]);
}
