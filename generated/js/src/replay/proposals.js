// The ways to add one purchase to a step, whatever spellings the step uses.

import { cached, isRequired } from "../values/catalog.js";
import { add, numberToJson } from "../values/numbers.js";
import { asMap, isEmpty } from "../values/raw.js";
import { Journal } from "./journal.js";
import { inOrder, readRatings } from "./purchases.js";
import { FREE, splitStep } from "./steps.js";

/** @import { Section } from "../../bundle.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Progress } from "./progress.js" */
/** @import { Turn } from "./sheets.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */

/** @typedef {Map<string, unknown>} Written */
/**
 * @typedef {object} Candidate
 * @property {Thing} thing
 * @property {() => Written} step made only for one that is tried
 * @property {Path} path
 * @property {string[]} choices
 * @property {Num} [rating]
 * @property {string} [specialty]
 */

/** Stands in for a specialty that the player has yet to name. */
const UNNAMED = "\u2026";

export class StepDraft {
  /** What the step calls each section that it has. @type {Map<string, string>} */
  #keys = new Map();
  #before;
  #book;
  #path;
  #play;

  /** @param {Progress} before @param {Turn} turn @param {(step: Written) => Progress} play */
  constructor(before, [, raw, path], play) {
    this.#before = before;
    this.#book = before.book;
    this.#path = path;
    this.#play = play;
    this.step = written(raw);
    const { found } = splitStep(new Journal(before.fork()), this.step, [], ["drop", "waive"]);
    for (const [id, [stated, [key]]] of found) {
      const { form, single } = this.#book.sections.at(id);
      this.#keys.set(id, `${key}`);
      if (form === "picks" && !single) this.step.set(`${key}`, [stated].flat());
    }
  }

  /** @param {Section} section @returns {Iterable<Candidate>} */
  proposals(section) {
    const key = this.#keys.get(section.id) ?? section.id;
    if (section.form === "number") return [];
    return section.form === "picks" ? this.#picks(section, key) : this.#ratings(section, key);
  }

  /** The step without the sections that follow this one. @param {Section} section */
  #upTo(section) {
    const { sections } = this.#book.rules;
    const later = sections.slice(sections.indexOf(section) + 1).map(({ id }) => this.#keys.get(id));
    return new Map([...this.step].filter(([key]) => !later.includes(key)));
  }

  /** @param {Section} section @param {string} key @returns {Candidate[]} */
  #picks(section, key) {
    const listed = this.#keys.has(section.id) ? [this.step.get(key)].flat() : [];
    const path = section.single ? [...this.#path, key] : [...this.#path, key, listed.length];
    /** @type {Progress | undefined} */
    let reached;
    return this.#book.things(section.type.kinds).map((thing) => {
      const terms = this.#book.terms(section, thing);
      let choices = terms.requiredChoices;
      if (terms.rankedChoices.length) {
        reached ??= this.#play(this.#upTo(section));
        const rank = section.single ? 1 : reached.lines(section, thing) + 1;
        const asked = terms.choices.filter((it) => isRequired(it) && (it.rank ?? rank) === rank);
        choices = asked.map(({ id }) => id);
      }
      const step = () =>
        new Map(this.step).set(key, section.single ? thing.id : [...listed, thing.id]);
      return { thing, step, path, choices: [...choices] };
    });
  }

  /** One at a time, as each may play the step. @param {Section} section @param {string} key @returns {Iterable<Candidate>} */
  *#ratings(section, key) {
    const [given, opening] = [written(this.step.get(key)), this.#upTo(section)];
    const stated = readRatings(new Journal(this.#before.fork()), section, FREE, given, []);
    const byThing = new Map(stated.map((purchase) => [purchase.entry.key, purchase]));
    const spelt = new Map(stated.map(({ entry, path }) => [entry.id, path[0]]));
    const compare = inOrder(this.#book, section);
    /** @type {Map<number, Progress>} */
    const known = new Map();
    /** The character once the first few of the section's ratings have been applied. @param {number} count */
    const after = (count) =>
      cached(known, count, () => {
        const first = stated
          .slice(0, count)
          .reduce((ratings, { path, target }) => withRating(ratings, path, target), new Map());
        return this.#play(new Map(opening).set(key, first));
      });

    const held = [
      ...after(stated.length).ratings(section).things(),
      ...stated.map(({ entry }) => entry),
    ];
    for (const thing of this.#rateable(section, held)) {
      const [specialty] = thing.answers.values();
      const purchase = byThing.get(thing.key);
      const path = purchase?.path ?? [
        spelt.get(thing.id) ?? thing.id,
        ...(specialty ? [specialty] : []),
      ];
      const current =
        purchase?.target ??
        after(stated.filter(({ entry }) => compare(entry, thing) < 0).length).rating(
          section,
          thing,
        );
      const { increment, choices } = this.#book.terms(section, thing);
      const [rating, unnamed] = [add(current, increment), specialty === UNNAMED];
      yield {
        thing: unnamed ? this.#book.thing(thing.kind, thing.id) : thing,
        step: () => new Map(this.step).set(key, withRating(given, path, rating)),
        path: [...this.#path, key, ...path],
        choices: unnamed ? [choices[0].id] : [],
        rating,
        specialty: unnamed ? undefined : specialty,
      };
    }
  }

  /**
   * In the book's order: what has a rating, and each specialty that could have one.
   * @param {Section} section @param {Thing[]} held
   */
  #rateable(section, held) {
    const book = this.#book;
    const specialties = book.things(section.type.kinds).flatMap((entry) => {
      const [choice] = book.terms(section, entry).choices;
      if (!choice) return [];
      const { kinds, words = [UNNAMED] } = choice.type;
      return (kinds ? book.things(kinds) : words).map((answer) => book.specialty(entry, answer));
    });
    /** @type {Map<string, Thing>} */
    const things = new Map();
    for (const thing of [...held, ...specialties]) cached(things, thing.key, () => thing);
    const positions = book.positions(section);
    /** @param {Thing} thing */
    const position = ({ id }) => positions.get(id) ?? positions.size;
    return [...things.values()].sort((a, b) => position(a) - position(b));
  }
}

/** @param {Written} ratings @param {Path} path @param {Num} rating @returns {Written} */
function withRating(ratings, [key, ...rest], rating) {
  const inner = () => withRating(written(ratings.get(`${key}`)), rest, rating);
  return new Map(ratings).set(`${key}`, rest.length ? inner() : numberToJson(rating));
}

/**
 * Without what is empty, which buys nothing and may be the key to add in another spelling.
 * @param {unknown} raw @returns {Written}
 */
const written = (raw) => new Map([...asMap(raw)].filter(([, value]) => !isEmpty(value)));
