// A rulebook and its expansions, and the bundle for any mix of them.

import { message } from "../messages/messages.js";
import { BundleError, ClashError } from "../values/errors.js";
import { compareText, fold } from "../values/names.js";
import { Conflict, mergeBundles } from "./merge.js";
import { isWhole } from "./references.js";
import { link, unlinked } from "./relink.js";
import { unabridged } from "./unabridge.js";
import { same } from "./walk.js";

/** @import { Bundle } from "../../bundle.js" */
/** @import { Json } from "./walk.js" */

/** A mix goes by the name of the book that was loaded. */
const NAMING = ["id", "name", "version", "formerly", "editions", "language", "messages", "words"];

/** @param {Bundle} bundle */
const lineage = ({ id, bases }) => [...bases, id];

/** @param {string} inner @param {string} outer */
const isWithin = (inner, outer) => inner === outer || inner.startsWith(`${outer}.`);

/** @param {string} address */
const thingOf = (address) => address.split(".", address.startsWith("entries.") ? 3 : 2).join(".");

/** @param {string} address */
const isThing = (address) => !address.startsWith("paths.") && thingOf(address) === address;

/** The addresses that both change, as the compiler finds them. @param {Bundle} one @param {Bundle} other */
function contested(one, other) {
  /** @param {Bundle} own @param {Bundle} rival */
  const edits = (own, rival) => own.changes.filter(({ by }) => !lineage(rival).includes(by));
  const theirs = edits(other, one);
  const found = edits(one, other).flatMap(({ action, address }) =>
    theirs.flatMap((edit) => {
      if (!isWithin(address, edit.address) && !isWithin(edit.address, address)) return [];
      const alike = action === edit.action && action !== "changed";
      if (alike && !(action === "added" && address === edit.address && isThing(address))) return [];
      const deeper = address.length > edit.address.length ? address : edit.address;
      return [action, edit.action].includes("removed") ? thingOf(deeper) : deeper;
    }),
  );
  return [...new Set(found)].sort(compareText);
}

export class Shelf {
  /** @param {Bundle} book @param {Bundle[]} others */
  constructor(book, others) {
    this.book = book;
    const related = others.filter((it) => lineage(it).some((id) => lineage(book).includes(id)));
    this.books = new Map([...related, book].map((it) => [fold(it.id), it]));
  }

  /** The ids of those that are here and add something, in order. @param {string[]} names */
  expansions(names) {
    const ids = names.flatMap((name) => this.books.get(fold(name))?.id ?? []);
    return [...new Set(ids)].filter((id) => !lineage(this.book).includes(id)).sort(compareText);
  }

  /** @param {string[]} ids @returns {Bundle} @throws {ClashError | BundleError} */
  mix(ids) {
    const all = [...ids, ...(this.book.bases.length ? [this.book.id] : [])].sort(compareText);
    const attempt = (/** @type {string[]} */ some) => {
      try {
        return this.#merged(some);
      } catch (error) {
        if (error instanceof Conflict) return undefined;
        throw error;
      }
    };
    /** @type {Json | undefined} */
    const mix = attempt([this.book.id, ...ids]);
    if (!mix) {
      const pairs = all.flatMap((one, at) => all.slice(at + 1).map((other) => [one, other]));
      const pair = pairs.find((it) => !attempt(it)) ?? [all[0], all[all.length - 1]];
      const both = contested(this.#bundle(pair[0]), this.#bundle(pair[1]));
      const causes = both.map((address) => message("verdict.both_change", { address }));
      throw new ClashError(pair, causes.length ? causes : [message("verdict.relies_on_change")]);
    }
    const own = Object.entries(this.book).filter(([key]) => NAMING.includes(key));
    const rest = Object.entries(mix).filter(([key]) => !NAMING.includes(key) && key !== "source");
    const bases = lineage(/** @type {Bundle} */ (mix)).filter((id) => id !== this.book.id);
    return /** @type {any} */ ({ ...Object.fromEntries([...rest, ...own]), bases });
  }

  /** @param {string} id */
  #bundle(id) {
    const found = this.books.get(fold(id));
    if (!found) throw new BundleError(`to mix these books, the bundle of \`${id}\` is needed too`);
    return found;
  }

  /** @param {string} id @returns {Bundle} */
  #whole(id) {
    const book = this.#bundle(id);
    return book.bases.reduceRight((own, base) => unabridged(own, this.books.get(fold(base))), book);
  }

  /** @param {string[]} ids @returns {Bundle} */
  #merged(ids) {
    const here = ids.flatMap((id) => this.books.get(fold(id)) ?? []);
    const books = [...new Set(ids)]
      .filter((id) => !here.some(({ bases }) => bases.includes(id)))
      .sort(compareText)
      .map((id) => this.#whole(id));
    for (const book of books) this.#checkEditions(book);
    return books.reduce((ours, theirs) => this.#joined(ours, theirs));
  }

  /** A bundle holds its bases as they were, and would undo their errata. @param {Bundle} book */
  #checkEditions(book) {
    for (const { id, version = "" } of book.attributions ?? []) {
      const base = this.books.get(fold(id));
      if (base && (base.version !== version || !sharesEntries(base, book))) {
        throw new BundleError(
          `\`${book.id}\` was built for another edition of \`${id}\`; build it again with this one`,
        );
      }
    }
  }

  /** @param {Bundle} ours @param {Bundle} theirs @returns {Bundle} */
  #joined(ours, theirs) {
    const shared = lineage(ours).filter((id) => lineage(theirs).includes(id));
    if (!shared.length || contested(ours, theirs).length) throw new Conflict();
    const base = this.#merged(shared);
    const [old, own, other] = [base, ours, theirs].map(({ sections }) => ({
      sections: sections.map(({ id, form, type, entry_rules }) => ({
        id,
        form,
        type,
        entry_rules,
      })),
    }));
    const { sections } = mergeBundles(old, own, other);
    const sides = [ours, theirs].map((it) => unlinked(it, sections));
    const mix = structuredClone(mergeBundles(unlinked(base, sections), sides[0], sides[1]));
    const ids = [...new Set([...lineage(ours), ...lineage(theirs)])];
    Object.assign(mix, { id: ids.at(-1), bases: ids.slice(0, -1), format: 2 });
    mix.hash = `${ours.hash}+${theirs.hash}`;
    mix.changes = [...ours.changes, ...theirs.changes.filter(({ by }) => !shared.includes(by))];
    if (!isWhole(mix)) throw new Conflict();
    link(mix, sides);
    return /** @type {Bundle} */ (mix);
  }
}

/** Whether each entry of the base that the book leaves alone is as the base has it. @param {Bundle} base @param {Bundle} book */
function sharesEntries(base, book) {
  const own = book.changes.filter(({ by }) => !lineage(base).includes(by));
  const touched = new Set(own.map(({ address }) => address.split(".").slice(0, 3).join(".")));
  return Object.entries(base.entries).every(
    ([kind, entries]) =>
      touched.has(`entries.${kind}`) ||
      own.some(({ address }) => isWithin(address, `kinds.${kind}`)) ||
      Object.values(entries).every(
        ({ id, fields }) =>
          touched.has(`entries.${kind}.${id}`) || same(fields, book.entries[kind]?.[id]?.fields),
      ),
  );
}
