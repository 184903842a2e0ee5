// What could have given a `start` the things that it lists.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { occasions } from "../values/bonuses.js";
import { cached } from "../values/catalog.js";
import { attempt } from "../values/errors.js";
import {
  add,
  atMost,
  ceil,
  divide,
  inWords,
  less,
  max,
  multiply,
  subtract,
} from "../values/numbers.js";
import { buyOf } from "./prices.js";
import { ratingKey } from "./progress.js";

/** @import { Words } from "../messages/messages.js" */
/** @import { Grant, Section } from "../../bundle.js" */
/** @import { AmountPurchase } from "./amounts.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { PickPurchase } from "./picks.js" */
/** @import { RatingPurchase } from "./ratings.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */

/**
 * Every grant that these may make. A `when` may have held at some time, so it is ignored.
 * @param {Journal} journal @param {RatingPurchase[]} ratings
 * @param {{section: Section, thing: Thing}[]} picks
 */
function offerings({ book, progress }, ratings, picks) {
  /** @type {{grant: Grant, args: unknown[], source: string, target: string, times: Num}[]} */
  const found = [];
  /** @param {Section} section @param {Thing} thing @param {Num | null} level @param {Num} count */
  const offer = (section, thing, level, count) => {
    const { grants, ranks } = book.terms(section, thing);
    const reached = ranks.filter(({ at }) => level === null || atMost(at, level));
    const all = [
      ...(less(0, count) ? grants : []).map((grant) => ({ grant, times: count })),
      ...reached.flatMap((rank) => rank.grants ?? []).map((grant) => ({ grant, times: 1 })),
    ];
    for (const { grant, times } of all) {
      const note = () => {
        for (const args of occasions(grant, progress.character, thing, true)) {
          const key = grant.entry && progress.run(grant.entry, ...args).key;
          if (key)
            found.push({
              grant,
              args,
              source: ratingKey(section, thing),
              target: `${grant.to}.${key}`,
              times,
            });
        }
      };
      attempt(note, () => {});
    }
  };
  for (const { section, entry, target, terms } of ratings)
    offer(section, entry, target, ceil(divide(target, terms.increment)));
  for (const { section, thing } of picks) offer(section, thing, null, 1);
  return found;
}

/**
 * The picks that the others may grant, each with the number of grants that lead to it.
 * @param {Journal} journal @param {RatingPurchase[]} ratings @param {PickPurchase[]} picks
 */
export function couldBeGranted(journal, ratings, picks) {
  /** @type {Map<string, string[]>} */
  const gives = new Map();
  for (const { grant, source, target } of offerings(journal, ratings, picks))
    if (grant.action === "give") cached(gives, source, () => []).push(target);
  const targets = new Set([...gives.values()].flat());
  /** @type {Map<string, number>} */
  const depths = new Map();
  const pending = [...gives.keys()].filter((source) => !targets.has(source));
  for (const source of pending) {
    for (const target of gives.get(source) ?? []) {
      if (depths.has(target)) continue;
      depths.set(target, (depths.get(source) ?? 0) + 1);
      pending.push(target);
    }
  }
  return depths;
}

/**
 * Of what no stage sells and nothing on the sheet grants.
 * @param {Journal} journal @param {AmountPurchase[]} amounts @param {RatingPurchase[]} ratings
 * @param {PickPurchase[]} picks
 */
export function warnOfOrphans(journal, amounts, ratings, picks) {
  const { book, progress, step } = journal;
  const { sections, stages } = book.rules;
  const unsold = sections.filter(
    (it) => step.paths.has(it.id) && !stages.some((stage) => buyOf(stage, it)),
  );
  if (progress.faults.unread.size || !unsold.length) return;
  /** @param {Section} section @param {Words} name @param {Path} path */
  const warn = (section, name, path) => {
    if (!unsold.includes(section)) return;
    const words = message("verdict.ungranted", { section: section.name, thing: name });
    journal.report("ungranted", path, words, addressOf("sections", section.id), [], "warning");
  };

  const held = sections.flatMap((section) =>
    progress.held(section).map(({ thing }) => ({ section, thing })),
  );
  /** @type {Map<string, Num>} */
  const most = new Map();
  const unbounded = new Set();
  for (const { grant, args, source, target, times } of offerings(journal, ratings, held)) {
    const amount = grant.amount?.reads
      ? 0
      : max(journal.value(grant.amount, step.path, grant.amount ? 0 : 1, ...args), 0);
    if (source === target) continue;
    if (grant.amount?.reads) unbounded.add(target);
    most.set(target, add(most.get(target) ?? 0, multiply(amount, times)));
  }
  for (const { section, amount, path } of amounts) if (amount) warn(section, inWords(amount), path);
  for (const { section, entry, target, path } of ratings) {
    const keys = [...new Set([ratingKey(section, entry), `${section.id}.${entry.id}`])];
    const reach = keys.map((key) => most.get(key) ?? 0).reduce(add, progress.base(section, entry));
    if (less(reach, target) && !keys.some((key) => unbounded.has(key)))
      warn(
        section,
        message("common.entry_with_figure", { entry: entry.name, figure: target }),
        path,
      );
  }
  for (const { section, thing, path } of picks) {
    const left = subtract(most.get(ratingKey(section, thing)) ?? 0, 1);
    most.set(ratingKey(section, thing), left);
    if (less(left, 0)) warn(section, thing.name, path);
  }
}
