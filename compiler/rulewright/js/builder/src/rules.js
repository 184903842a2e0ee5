// The page's rulebook, and finding things in it by what a sheet calls them.
import * as runtime from "rulewright-runtime";
import { alwaysSpeak, Language } from "rulewright-runtime/messages/messages.js";
import { booksOn } from "rulewright-runtime/mixing/dispatch.js";
import { PAGE_DEPTH, pageOf } from "rulewright-runtime/values/address.js";
import { mixOf, OWN_TEXT, siteOf } from "./shelf.js";
import { memoize, memoizeWork } from "./slices.js";

export { runtime };

/** The expansions that this page was loaded for. With others, it is loaded again. @type {string[]} */
export const EXPANSIONS = history.state?.expansions ?? [];
const mix = await mixOf(EXPANSIONS);
/** Why they cannot be used. */
export const trouble = mix instanceof Error ? mix : undefined;
export let book = mix instanceof Error ? runtime.loadRulebook(OWN_TEXT) : mix;
export const bundle = book.bundle;

/** The page's book alone, whatever it is mixed with. */
export const own = book.mixed([]).bundle;

/** The books that a sheet lists beside this one and its bases. @param {unknown} sheet */
export function expansionsOn(sheet) {
  const known = [own.id, own.name, ...(own.names ?? []), ...own.bases, ...(own.formerly ?? [])].map(
    runtime.fold,
  );
  const names = booksOn(sheet).map(runtime.fold);
  return [...new Set(names)].filter((name) => !known.includes(name)).sort();
}

/** Lets rolls and actions take characters who use other expansions. @param {unknown[]} sheets */
export async function makeRoomFor(sheets) {
  const more = sheets.flatMap(expansionsOn);
  const wider = more.length && !trouble ? await mixOf(EXPANSIONS, more) : book;
  if (!(wider instanceof Error)) book = wider;
}
alwaysSpeak(new Language(bundle));

/** The runtime has said why it cannot do something. @param {unknown} error @returns {error is Error} */
export const isRefusal = (error) =>
  [runtime.InputError, runtime.RuleError, runtime.BundleError].some((it) => error instanceof it);

/** Where books clash, that is the mistake, and not that they are absent. @param {unknown} sheet @returns {Verdict} */
function verdictOf(sheet) {
  const verdict = book.validate(sheet);
  if (!(trouble instanceof runtime.ClashError)) return verdict;
  const { message, notes } = trouble;
  const first = verdict.problems.find(({ code }) => code === "wrong_rulebook");
  const clash = first && { ...first, code: "books_clash", path: "rulebook", message, notes };
  return clash ? { ...verdict, problems: [clash] } : verdict;
}

export const judge = memoize(verdictOf);
export const offersOf = memoizeWork(book.offersInSlices);
export const limitsOf = memoize(book.limits);
export const questionsOf = memoize(book.questions);

/** A text may link to these too, and each has a page of its own. */
const DEPTHS = { ...PAGE_DEPTH, chapters: 2, rolls: 2, tables: 2 };

/** Undefined for what comes from a book that has no site beside this one. @param {string} address */
export function urlOf(address) {
  const page = pageOf(address, DEPTHS).map(encodeURIComponent).join("/");
  const anchor = encodeURIComponent(address);
  const added = bundle.changes.find(
    (it) => it.action === "added" && `${address}.`.startsWith(`${it.address}.`),
  );
  const foreign = added && ![own.id, ...own.bases].includes(added.by);
  const home = foreign ? siteOf(added.by) : (document.documentElement.dataset.root ?? "");
  return home === undefined ? home : `${home}${page || "index"}.html#${anchor}`;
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
    things.find((thing) => fits(thing.names?.[0] ?? thing.name)) ??
    things.find((thing) => thing.names?.some(fits))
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
