// Reading what one section of a step asks for.

import { message } from "../messages/messages.js";
import { closest, compareText, fold, strip } from "../values/names.js";
import { less } from "../values/numbers.js";
import { isEmpty, isMapping, quoted } from "../values/raw.js";
import { LONGEST_LIST, Reader } from "../values/reader.js";
import { Thing } from "../values/things.js";
import { pathKey } from "../values/verdict.js";
import { noteRetired } from "./editions.js";
import { PickPurchase } from "./picks.js";
import { RatingPurchase } from "./ratings.js";

/** @import { Buy, Section } from "../../bundle.js" */
/** @import { Book } from "../values/book.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Path } from "../values/verdict.js" */

/** @param {Journal} journal @param {Section} section @param {Buy} buy @param {unknown} raw @param {Path} path */
export function readPicks(journal, section, buy, raw, path) {
  const { book, reader } = journal;
  const purchases = [];
  const { errors } = reader;
  const items = reader.items(raw, path);
  let unread = errors !== reader.errors;
  for (const [item, here] of items) {
    if (journal.step.answering.has(pathKey(here))) continue;
    const before = reader.errors - reader.guesses;
    const pick = reader.pick(section.type.kinds, item, here, section);
    const flawed = before !== reader.errors - reader.guesses;
    if (pick?.custom && !section.source) warnOfNamesake(journal, section, pick.id, here);
    unread ||= flawed;
    if (!pick) continue;
    const thing = book.make(pick);
    noteRetired(journal, thing, here);
    const purchase = new PickPurchase(journal, section, buy, thing, here, flawed, item);
    purchases.push(purchase);
    if (flawed) journal.doubtGrants(purchase.terms.grants, purchase.thing);
  }
  if (unread && purchases.length) journal.progress.faults.unread.add(section.id);
  else if (unread) journal.loseTrack(section);
  return purchases;
}

/** @param {Journal} journal @param {Section} section @param {string} name @param {Path} path */
function warnOfNamesake(journal, section, name, path) {
  const [printed] = journal.book.entries(section.type.kinds).bySpelling.get(fold(name)) ?? [];
  if (!printed) return;
  const words = message("verdict.custom_namesake");
  const notes = [message("verdict.write_namesake", { id: printed.id })];
  journal.report("custom_namesake", path, words, null, notes, "warning");
}

/**
 * A drop names only as many choices as it takes to tell the pick from others.
 * @param {Journal} journal @param {Section} section @param {unknown} raw @param {Path} path
 * @returns {[Thing, Path][]}
 */
export function readDrops(journal, section, raw, path) {
  const { book, progress } = journal;
  const reader = new Reader(book, (fault) => journal.misread(fault), false);
  return reader.items(raw, path).flatMap(([item, here]) => {
    const id = typeof item === "string" ? `*${fold(item)}` : "";
    const named =
      progress.copies(section, new Thing("", id)) &&
      progress.held(section).find(({ thing }) => thing.key === id);
    if (named) return [[named.thing.but({ quantity: 1 }), here]];
    const pick = reader.pick(section.type.kinds, item, here, section);
    return pick ? [[book.make(pick), here]] : [];
  });
}

/**
 * In the rulebook's order, with ids that it does not list sorted last.
 * @param {Journal} journal @param {Section} section @param {Buy} buy @param {unknown} raw @param {Path} path
 */
export function readRatings(journal, section, buy, raw, path) {
  const { book, reader, progress } = journal;
  /** @type {Map<string, RatingPurchase>} */
  const found = new Map();
  let { errors } = reader;
  const items = reader.mapping(raw, path, "ratings");
  if (errors !== reader.errors) progress.faults.unread.add(section.id);
  for (const [key, value] of items) {
    const here = [...path, key];
    errors = reader.errors;
    const entry = ratedEntry(journal, section, key, value, here);
    if (!entry || isEmpty(value)) continue;
    const misspelt = errors !== reader.errors;
    for (const [thing, figure, at] of specialties(journal, section, entry, value, here)) {
      const rating = reader.rating(section, figure, at);
      if (rating === null) {
        progress.faults.unread.add(section.id);
      } else if (!found.has(thing.key)) {
        found.set(thing.key, new RatingPurchase(journal, section, buy, thing, rating, at));
      } else if (!misspelt) {
        reader.fault("duplicate_key", at, message("verdict.given_twice", { name: thing.name }));
      }
    }
  }
  for (const { entry, target, path: at } of found.values()) {
    if (book.entryOf(entry)?.retired && less(progress.rating(section, entry), target))
      noteRetired(journal, entry, at);
  }
  const compare = inOrder(book, section);
  return [...found.values()].sort((a, b) => compare(a.entry, b.entry));
}

/** @param {Book} book @param {Section} section @returns {(a: Thing, b: Thing) => number} */
export function inOrder(book, section) {
  const positions = book.positions(section);
  /** @param {Thing} entry */
  const position = ({ id }) => positions.get(id) ?? positions.size;
  return (a, b) => position(a) - position(b) || compareText(a.key, b.key);
}

/** @param {Journal} journal @param {Section} section @param {string} key @param {unknown} value @param {Path} path */
function ratedEntry(journal, section, key, value, path) {
  const { book, reader, progress } = journal;
  const { kinds = [] } = section.type;
  const index = book.entries(kinds);
  const folded = section.open ? fold(key) : "";
  if (!strip(folded) || index.bySpelling.has(folded) || index.byFormerId.has(folded)) {
    const entry = reader.entry(kinds, key, path, true);
    return entry && book.thing(entry.kind, entry.id);
  }
  if (isEmpty(value) && /[\p{Nd}:\uff1a]/u.test(key)) {
    const advice = message("verdict.write_rating");
    reader.fault("wrong_type", path, message("verdict.no_rating", { found: quoted(key) }), advice);
    progress.faults.unread.add(section.id);
    return null;
  }
  const ratings = progress.ratings(section);
  // Any word is legal here, so only the likeliest slips are worth a warning.
  const alike = ratings
    .things(LONGEST_LIST)
    .flatMap(({ key: id }) => ([...id][0].toLowerCase() === [...folded][0] ? id : []));
  const meant = !ratings.has(folded) && closest(key, alike, 1);
  if (meant) {
    const words = message("verdict.possible_typo", { found: quoted(key), kind: book.noun(kinds) });
    journal.report(
      "possible_typo",
      path,
      words,
      null,
      [message("verdict.did_you_mean", { id: meant })],
      "warning",
    );
  }
  const [initial, ...rest] = strip(key).replaceAll("_", " ");
  return book.unlisted(kinds[0], folded, initial.toUpperCase() + rest.join(""));
}

/**
 * @param {Journal} journal @param {Section} section @param {Thing} entry @param {unknown} raw
 * @param {Path} path @returns {[Thing, unknown, Path][]}
 */
function specialties({ book, reader, progress }, section, entry, raw, path) {
  const [choice] = book.terms(section, entry).choices;
  if (!choice) return [[entry, raw, path]];
  if (!isMapping(raw)) {
    const advice = message("verdict.write_specialty", { id: entry.id, choice: choice.id });
    reader.fault(
      "missing_choice",
      path,
      message("verdict.no_specialty", { name: entry.name, choice: choice.id }),
      advice,
    );
    progress.faults.unread.add(section.id);
    return [];
  }
  return reader.mapping(raw, path, "specialties").flatMap(([key, figure]) => {
    const here = [...path, key];
    const answer = reader.value(choice.type, key, here);
    if (answer === "") reader.expected("specialty", key, here);
    if (answer === "" || answer === null) return [];
    return [[book.specialty(entry, book.link(choice.type, answer)), figure, here]];
  });
}
