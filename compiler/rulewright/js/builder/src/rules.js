// The page's rulebook, and finding things in it by what a sheet calls them.
import * as runtime from "rulewright-runtime";
import { alwaysSpeak, Language } from "rulewright-runtime/messages/messages.js";
import { PAGE_DEPTH, pageOf } from "rulewright-runtime/values/address.js";

export { runtime };
export const book = runtime.loadRulebook(bundleText);
export const bundle = book.bundle;
alwaysSpeak(new Language(bundle));

/** The runtime has said why it cannot do something. @param {unknown} error @returns {error is Error} */
export const isRefusal = (error) =>
  error instanceof runtime.InputError || error instanceof runtime.RuleError;

const CACHE_SIZE = 400;

/**
 * The page is drawn again after each keystroke, and asks the runtime mostly the same things.
 * @template {unknown[]} A @template R
 * @param {(...data: A) => R} work
 * @returns {(...data: A) => R}
 */
export function memoize(work) {
  /** @type {Map<string, R>} */
  const known = new Map();
  return (...data) => {
    const key = JSON.stringify(data);
    const result = known.get(key) ?? work(...data);
    if (known.size >= CACHE_SIZE) known.clear();
    known.set(key, result);
    return result;
  };
}

export const judge = memoize(book.validate);
export const offersOf = memoize(book.offers);
export const limitsOf = memoize(book.limits);
export const questionsOf = memoize(book.questions);

/** A text may link to these too, and each has a page of its own. */
const DEPTHS = { ...PAGE_DEPTH, chapters: 2, rolls: 2, tables: 2 };

/** @param {string} address */
export function urlOf(address) {
  const page = pageOf(address, DEPTHS).map(encodeURIComponent).join("/");
  const anchor = encodeURIComponent(address);
  return `${document.documentElement.dataset.root ?? ""}${page || "index"}.html#${anchor}`;
}

/**
 * The thing that a sheet means, by its id, a former id or its name, in any spelling.
 * @template {Named} T
 * @param {readonly T[]} things
 * @param {unknown} typed
 */
export function named(things, typed) {
  const exact = things.find((thing) => thing.id === String(typed));
  if (exact) return exact;
  const wanted = runtime.fold(String(typed));
  /** @param {string} text */
  const fits = (text) => runtime.fold(text) === wanted;
  return (
    things.find((thing) => [thing.id, ...(thing.formerly ?? [])].some(fits)) ??
    things.find((thing) => fits(thing.name))
  );
}

/** For an id that the book itself gives. @param {string} id */
export const sectionAt = (id) => /** @type {Section} */ (named(bundle.sections, id));

/** @param {Type} type */
export const kindsOf = (type) =>
  (type.kinds ?? []).flatMap((id) => bundle.kinds.filter((kind) => kind.id === id));

/** @type {WeakMap<Type, Entry[]>} */
const entriesByType = new WeakMap();

/** @param {Type} type */
export function entriesOf(type) {
  const entries =
    entriesByType.get(type) ??
    /** @type {Entry[]} */ ((type.kinds ?? []).flatMap((kind) => book.entries(kind)));
  entriesByType.set(type, entries);
  return entries;
}

/** The kind of which a sheet may invent an entry here. @param {Type} type */
export const customKind = (type) => kindsOf(type).find((kind) => kind.custom);
