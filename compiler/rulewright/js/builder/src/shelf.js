// The other books of this game: those published beside this site, and those opened from files.
import { BundleError, fold, loadRulebook } from "rulewright-runtime";

/** @typedef {{id: string, name: string, bases: string[], folder?: string, translations?: string[], titles?: string[]}} Listed */

const OPENED = "rulewright.bundles";
const root = document.documentElement.dataset.root ?? "";

/** The page's own bundle is the first to be defined. */
export const [[OWN_ID, OWN_TEXT]] = Object.entries(bundleTexts);

/** False if there is none. A page on `file://` can fetch nothing but scripts. @param {string} src @returns {Promise<boolean>} */
const run = (src) =>
  new Promise((resolve) => {
    const [onload, onerror] = [() => resolve(true), () => resolve(false)];
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });

/** The text of each, by id. They last as long as the tab. @returns {Record<string, string>} */
function opened() {
  try {
    return JSON.parse(sessionStorage.getItem(OPENED) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {string} text @throws {BundleError | DOMException} */
export function keepOpened(text) {
  const { source: _source, ...bundle } = loadRulebook(text).bundle;
  sessionStorage.setItem(
    OPENED,
    JSON.stringify({ ...opened(), [bundle.id]: JSON.stringify(bundle) }),
  );
  return bundle;
}

/** @type {Promise<unknown> | undefined} */
let listing;

/** Asked for only when it is needed, as a site may be published alone. @returns {Promise<Listed[]>} */
export async function listed() {
  listing ??= run(`${root}${libraryRoot}books.js`);
  await listing;
  const own = Object.values(opened()).map((text) => JSON.parse(text));
  const published = (globalThis.siteBooks ?? []).map((it) => {
    const at = it.translations?.indexOf(document.documentElement.lang) ?? -1;
    return { ...it, name: it.titles?.[at] ?? it.name };
  });
  /** @type {Listed[]} */
  const all = [...published, ...own];
  return [...new Map(all.map((it) => [it.id, it])).values()];
}

/** The folder of another book's site, in this page's language if it has that. @param {string} id */
export function siteOf(id) {
  const { folder, translations = [] } = globalThis.siteBooks?.find((it) => it.id === id) ?? {};
  const { lang } = document.documentElement;
  const inside = translations.includes(lang) ? `${lang}/` : "";
  return folder && `${root}${libraryRoot}${encodeURIComponent(folder)}/${inside}`;
}

/** The bundles of those that are to be had, and of their bases. @param {string[]} names */
async function bundlesOf(names) {
  const books = names.length ? await listed() : [];
  const wanted = books.filter(({ id }) => names.map(fold).includes(fold(id)));
  const bases = [OWN_ID, ...wanted.map(({ id }) => id)].flatMap(
    (id) => books.find((it) => it.id === id)?.bases ?? [],
  );
  const ids = new Set(wanted.length ? [...wanted.map(({ id }) => id), ...bases] : []);
  const texts = [...ids].map(async (id) => {
    const [own, site] = [opened(), siteOf(id)];
    if (Object.hasOwn(own, id)) return own[id];
    if (site && !Object.hasOwn(bundleTexts, id)) await run(`${site}app/bundle.js`);
    return Object.hasOwn(bundleTexts, id) ? bundleTexts[id] : [];
  });
  return (await Promise.all(texts)).flat();
}

/** The page's book with these others, or why there is none. @param {string[]} names @param {string[]} more those of other characters */
export async function mixOf(names, more = []) {
  try {
    const expansions = await bundlesOf([...names, ...more]);
    return loadRulebook(OWN_TEXT, { expansions }).mixed(names);
  } catch (error) {
    if (error instanceof BundleError) return error;
    throw error;
  }
}
