// What a pick gains as it is taken: the picks that it refers to, its records, a grant's answers.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { equals, same } from "../values/functions.js";
import { fits, keyOf, show, toJson } from "../values/things.js";

/** @import { Field, Section } from "../../bundle.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Book } from "../values/book.js" */
/** @import { Terms } from "../values/terms.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */

/** The mark of a reference to nothing that is owned. A condition of the pick then fails. */
const UNOWNED = "?";

/** @param {Thing} thing @param {(id: string) => boolean} wanted */
export const answersOf = (thing, wanted) =>
  new Map([...thing.answers].filter(([id]) => wanted(id)));

/**
 * The first pick that fits, and of which `taken` leaves a copy.
 * @param {Journal} journal @param {string} section @param {Thing} described @param {Thing[]} taken
 */
function owned(journal, section, described, taken) {
  const wanted = described.mark === UNOWNED ? described.but({ mark: "" }) : described;
  const { book, progress } = journal;
  const held = progress.held(book.sections.at(section));
  journal.countSearch(held.length);
  const found = held.find(
    ({ thing, dormant }) =>
      !dormant &&
      same(wanted, thing) &&
      fits(book, wanted, thing) &&
      taken.filter((other) => same(thing, other)).length < thing.quantity,
  );
  return found?.thing ?? wanted.but({ mark: UNOWNED });
}

/** @param {Journal} journal @param {Section} section @param {Terms} terms @param {Thing} thing @param {Field} choice */
function referred(journal, section, terms, thing, { id, type }) {
  const { book, progress } = journal;
  const [wanted, home = ""] = [book.attribute(thing, id), (type.item ?? type).section];
  if (type.item) {
    /** @type {Thing[]} */
    const found = [];
    for (const item of wanted) found.push(owned(journal, home, item, found));
    return found;
  }
  if (!wanted.key) return wanted;
  // Another copy may have room where one has none.
  if (terms.repeat.per?.includes(id)) {
    const copies = progress.held(section).filter((it) => it.thing.key === thing.key);
    const taken = copies.map((it) => book.attribute(it.thing, id));
    const free = owned(journal, home, wanted, taken);
    if (free.mark !== UNOWNED) return free;
  }
  return owned(journal, home, wanted, []);
}

/**
 * The pick as it is written, with the owned picks in place of their descriptions.
 * @param {Journal} journal @param {Section} section @param {Terms} terms @param {Thing} written
 */
export function withReferences(journal, section, terms, written) {
  const { book, progress } = journal;
  const own = (section.choices ?? []).map(({ id }) => id);
  let thing = written;
  for (const choice of terms.references) {
    if (own.includes(choice.id) || !section.source)
      thing = thing.having([[choice.id, referred(journal, section, terms, thing, choice)]]);
  }
  if (!section.source) return thing;
  const wanted = thing.but({ answers: answersOf(thing, (id) => !own.includes(id)) });
  const taken = progress.held(section).map((holding) => holding.thing);
  return takenFrom(book, section, owned(journal, section.source, wanted, taken), thing);
}

/**
 * One of the source's pick, with the answers that `thing` gives to the section's choices.
 * @param {Book} book @param {Section} section @param {Thing} found @param {Thing} thing
 */
function takenFrom(book, { choices = [] }, found, thing) {
  const own = choices.map(({ id }) => id);
  const answers = answersOf(thing, (id) => own.includes(id));
  const theirs = answersOf(found, (id) => id !== "quantity");
  return found.but({ answers: theirs, quantity: 1, granted: thing.granted }).having(
    own.map((id) => [id, book.attribute(thing, id)]),
    answers,
  );
}

/** Each holding that refers to another, with the choices by which it does. @param {Journal} journal */
function* references(journal) {
  for (const [id, held] of journal.progress.holdings) {
    const section = journal.book.sections.at(id);
    journal.countSearch(held.length);
    for (const holding of [...held]) {
      const choices = journal.book.terms(section, holding.thing).references;
      if (section.source || choices.length) yield { section, holding, choices };
    }
  }
}

/** Those of the picks of a section that something refers to. @param {Journal} journal @param {Section} of */
export function marksInUse(journal, of) {
  /** @type {Set<string>} */
  const marks = new Set();
  for (const { section, holding, choices } of references(journal)) {
    for (const { mark } of choices.flatMap(({ id }) => journal.book.attribute(holding.thing, id)))
      marks.add(mark);
    if (section.source === of.id) marks.add(holding.thing.mark);
  }
  return marks;
}

/** Puts a pick in the place of the older copy that had its mark. @param {Journal} journal @param {Thing} heir */
export function renewReferences(journal, heir) {
  const { book, progress } = journal;
  /** @param {Thing} target */
  const renewed = (target) => (target.mark === heir.mark ? heir : target);
  for (const { section, holding, choices } of references(journal)) {
    let { thing } = holding;
    if (section.source && thing.mark === heir.mark) thing = takenFrom(book, section, heir, thing);
    for (const { id, type } of choices) {
      const value = book.attribute(thing, id);
      thing = thing.having([[id, type.item ? value.map(renewed) : renewed(value)]]);
    }
    progress.update(section, holding.key, { ...holding, thing });
  }
}

/**
 * `start` has no history to record, so there the sheet's own figures stand.
 * @param {Journal} journal @param {Section} section @param {Thing} taken @param {Thing} old
 * @param {Path} path
 */
export function withRecords(journal, { records = {} }, taken, old, path) {
  let thing = taken;
  for (const [id, rule] of Object.entries(records)) {
    if (journal.starting && thing.answers.has(id)) continue;
    const value = journal.value(rule, path, journal.book.attribute(thing, id), thing, old);
    thing = thing.having([[id, value]], new Map([[id, toJson(value)]]));
  }
  const recorded = Object.keys(records);
  return recorded.length ? thing.but({ recorded }) : thing;
}

/** To compare with a copy that was taken at another time. @param {Section} section @param {Thing} thing */
export const unrecorded = ({ records = {} }, thing) =>
  thing.but({ answers: answersOf(thing, (id) => !Object.hasOwn(records, id)) });

/**
 * Where the pick is refused anyway, a record that it misstates is no second mistake.
 * @param {Journal} journal @param {Section} section @param {Thing} written @param {Thing} thing @param {Path} path
 */
export function checkRecords(journal, section, written, thing, path) {
  if (!section.records || journal.isFaulty(path)) return;
  for (const id of Object.keys(section.records)) {
    const value = journal.book.attribute(thing, id);
    if (!written.answers.has(id) || equals(journal.book.attribute(written, id), value)) continue;
    const words = message("verdict.recorded_otherwise", {
      name: thing.name,
      choice: id,
      value: show(value),
    });
    journal.report("invalid_choice", path, words, addressOf("sections", section.id, "records", id));
  }
}

/** Those that are not blank, as plain data. @param {[string, any][]} values @returns {Map<string, any>} */
const asAnswers = (values) =>
  new Map(
    values.filter(([, value]) => keyOf(value) !== "").map(([id, value]) => [id, toJson(value)]),
  );

/** With the choices that a grant or an effect answers. @param {Thing} given @param {[string, any][]} values */
export const withAnswers = (given, values) => given.having(values, asAnswers(values));

/**
 * With its defaults, references and records.
 * @param {Journal} journal @param {Section} section @param {Thing} given @param {Path} path
 */
export function asGranted(journal, section, given, path) {
  const { book } = journal;
  const terms = book.terms(section, given);
  /** @type {[string, any][]} */
  const defaults = terms.choices
    .filter((choice) => !given.answers.has(choice.id) && choice.default !== undefined)
    .map((choice) => [choice.id, book.link(choice.type, book.defaultOf(choice))]);
  const thing = given.having(defaults, asAnswers(defaults));
  const ids = [...terms.choices.map(({ id }) => id), ...thing.answers.keys()];
  const answers = new Map(
    ids.filter((id) => thing.answers.has(id)).map((id) => [id, thing.answers.get(id)]),
  );
  const stated = new Set([...thing.stated, ...answers.keys()]);
  const referring = withReferences(
    journal,
    section,
    terms,
    thing.but({ granted: true, answers, stated }),
  );
  return withRecords(journal, section, referring, book.blank(section.type), path);
}
