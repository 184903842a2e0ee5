// The kept characters as the runtime takes them in play: each under its key, with its links resolved.
//
// A sheet's link is the name of a file, so that saved sheets find each other in a folder too. Here
// it means the kept character that is saved under that name.
import { asList, asMapping, isMapping, read, unlessEmpty, word, write } from "./data.js";
import { bundle, runtime } from "./rules.js";
import { NAME, STATE } from "./step.js";
import { nameOf, storedCharacters } from "./storage.js";

/** @typedef {import("./storage.js").Character} Character */

const STATE_KEY = word(STATE);
export const LINKS = bundle.links ?? [];

/** @param {Mapping} sheet */
export const stateOf = (sheet) => asMapping(read(sheet, STATE_KEY));

/** @param {Mapping} sheet @param {Mapping} state */
export const withState = (sheet, state) => write(sheet, STATE_KEY, unlessEmpty(state));

/** Each name is replaced, also in the sheets that are written inside it. @param {Mapping} sheet @param {(name: string) => string | undefined} replace @returns {Mapping} */
function relinked(sheet, replace) {
  /** @param {unknown} it */
  const renewed = (it) => (isMapping(it) ? relinked(it, replace) : replace(`${it}`));
  return LINKS.reduce((done, link) => {
    const stated = read(stateOf(done), link, LINKS);
    if (asList(stated).length === 0) return done;
    const value = Array.isArray(stated)
      ? stated.flatMap((it) => renewed(it) ?? [])
      : renewed(stated);
    return withState(done, write(stateOf(done), link, value, LINKS));
  }, sheet);
}

/** Those that a link could mean. It holds only if there is just one. @param {string} name @param {Character[]} kept */
export const meantBy = (name, kept) =>
  kept.filter(({ file }) => file && file === name.trim().split("/").at(-1));

/** @param {string} name @param {Character[]} kept */
function keyMeant(name, kept) {
  const meant = meantBy(name, kept);
  return meant.length === 1 ? meant[0].key : undefined;
}

/** The name of a file that means this character and no other. @param {Character} character @param {Character[]} kept */
export function fileFor({ key, file, sheet }, kept) {
  const taken = new Set(kept.filter((it) => it.key !== key).map((it) => it.file));
  if (file && !taken.has(file)) return file;
  const stem = runtime.fold(nameOf(sheet));
  let free = `${stem}.yaml`;
  for (let copy = 2; taken.has(free); copy++) free = `${stem}_${copy}.yaml`;
  return free;
}

/** The one on show comes first, and may not be stored yet. @param {Character} character */
export const keptWith = (character) => [
  character,
  ...storedCharacters().filter(({ key }) => key !== character.key),
];

/**
 * For the runtime's `sheets`. It refuses a link that means nobody, unless those are left out.
 * @param {Character[]} kept
 */
export const keptSheets = (kept = storedCharacters(), { dropBroken = false } = {}) =>
  new Map(
    kept.map(({ key, sheet }) => [
      key,
      relinked(
        write(sheet, NAME, nameOf(sheet)),
        (name) => keyMeant(name, kept) ?? (dropBroken ? undefined : name),
      ),
    ]),
  );

/** Its sheet with a state from the runtime, and each link as it was written. @param {Character} character @param {Mapping} state @param {Character[]} kept */
export function sheetAfter({ sheet }, state, kept) {
  /** @type {Map<string | undefined, string>} */
  const names = new Map();
  relinked(sheet, (name) => void names.set(keyMeant(name, kept), name));
  return relinked(withState(sheet, state), (key) => names.get(key) ?? key);
}
