// What could have given a `start` the things that it lists.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { occasions } from "../values/bonuses.js";
import { cached, labelOf } from "../values/catalog.js";
import { attempt } from "../values/errors.js";
import {
  add,
  atMost,
  ceil,
  divide,
  inWords,
  LARGEST,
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
          const key = grant.entry && !grant.choose ? progress.run(grant.entry, ...args).key : "";
          if (key || (!grant.entry && grant.action === "add"))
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

/** More than any sheet can hold. */
const ENDLESS = multiply(LARGEST, LARGEST);

/** The most that the grants of some ratings and picks can give, of each rating and pick. */
export class Grantable {
  /** @type {Map<string, Num>} */
  most = new Map();

  /** @param {Journal} journal @param {RatingPurchase[]} ratings @param {{section: Section, thing: Thing}[]} picks */
  constructor(journal, ratings, picks) {
    for (const { grant, args, source, target, times } of offerings(journal, ratings, picks)) {
      const rule = grant.amount;
      const amount = rule?.reads
        ? ENDLESS
        : max(journal.value(rule, journal.step.path, rule ? 0 : 1, ...args), 0);
      if (source !== target)
        this.most.set(target, add(this.most.get(target) ?? 0, multiply(amount, times)));
    }
  }

  /** Null if no grant reaches it, either way. @param {RatingPurchase} rating */
  of({ section, entry }) {
    const keys = new Set([ratingKey(section, entry), `${section.id}.${entry.id}`]);
    const amounts = [...keys].flatMap((key) => this.most.get(key) ?? []);
    return amounts.length ? amounts.reduce(add) : null;
  }
}

/**
 * Of what no stage sells and nothing on the sheet grants.
 * @param {Journal} journal @param {AmountPurchase[]} amounts @param {RatingPurchase[]} ratings
 * @param {PickPurchase[]} picks
 */
export function warnOfOrphans(journal, amounts, ratings, picks) {
  const { book, progress, step } = journal;
  const { sections, stages } = book.rules;
  if (progress.faults.unread.size) return;
  /** @param {Section} section @param {Words} words @param {Path} path */
  const warn = (section, words, path) =>
    journal.report("ungranted", path, words, addressOf("sections", section.id), [], "warning");
  /** @param {Section} section @param {Words} thing @param {Path} path */
  const warnIfUnsold = (section, thing, path) =>
    stages.some((stage) => buyOf(stage, section)) ||
    warn(section, message("verdict.ungranted", { section: section.name, thing }), path);

  const held = sections.flatMap((section) =>
    progress.held(section).map(({ thing }) => ({ section, thing })),
  );
  const grantable = new Grantable(journal, ratings, held);
  for (const { section, amount, path } of amounts)
    if (amount && !grantable.most.has(`${section.id}.`))
      warnIfUnsold(section, inWords(amount), path);
  for (const rating of ratings) {
    const { section, entry, target, path } = rating;
    if (step.doubted.has(section.id) || inReach(journal, rating, grantable)) continue;
    warn(
      section,
      message("verdict.unreached", { name: entry.name, figure: labelOf(section, target) }),
      path,
    );
  }
  for (const { section, thing, path } of picks) {
    const left = subtract(grantable.most.get(ratingKey(section, thing)) ?? 0, 1);
    grantable.most.set(ratingKey(section, thing), left);
    if (less(left, 0)) warnIfUnsold(section, thing.name, path);
  }
}

/** @param {Journal} journal @param {RatingPurchase} rating @param {Grantable} grantable */
function inReach(journal, rating, grantable) {
  const [{ book, progress }, { section, entry, target, path }] = [journal, rating];
  const [base, given] = [progress.base(section, entry), grantable.of(rating)];
  if (less(target, base)) return given !== null || book.isSoldBack(section);
  const caps = book.rules.stages
    .flatMap((stage) => buyOf(stage, section) ?? [])
    .map((buy) =>
      section.steady && !buy.max?.reads ? journal.value(buy.max, path, ENDLESS, entry) : ENDLESS,
    );
  return atMost(target, add(caps.reduce(max, base), given ?? 0));
}
