// The characters that this browser keeps for this rulebook, each under a key of its own.
import { asText, isMapping, read, word } from "./data.js";
import { bundle } from "./rules.js";

/** Raise it when the form of `Kept` changes, and convert older records in `recall`. */
const VERSION = 1;
const PREFIX = "rulewright.character.";

/**
 * @typedef {object} Kept
 * @property {string} key
 * @property {Mapping} sheet
 * @property {string} original the text that it was opened from, for its comments and layout
 * @property {string} file the name of that file
 * @property {string} stage where the player is; empty for the finished sheet
 * @property {number} step
 * @property {number} used when it was last on show
 * @property {string} hash of the rules under which it was last on show
 */

/**
 * The records that storage refused. They ride in the tab's history, which outlasts a reload.
 * @type {Map<string, string>}
 */
const refused = new Map(history.state?.refused);

export const allKept = () => refused.size === 0;

/** @param {Partial<Kept>} parts @returns {Kept} */
export const newCharacter = (parts = {}) => ({
  key: `${PREFIX}${bundle.id}.${crypto.getRandomValues(new Uint32Array(2)).join("")}`,
  sheet: { rulebook: bundle.id },
  original: "",
  file: "",
  stage: bundle.stages[0]?.id ?? "",
  step: 0,
  used: 0,
  hash: bundle.hash,
  ...parts,
});

/** @param {Mapping} sheet */
export const nameOf = (sheet) => asText(read(sheet, word("name"))).trim() || "Unnamed character";

/** A browser may refuse storage and history at any call. @template T @param {() => T} work */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export const recordAt = (key) => refused.get(key) ?? attempt(() => localStorage.getItem(key)) ?? "";

/** A record that is damaged, or of a later version, is left alone. @param {string} key */
export function recall(key) {
  const { version, ...kept } = attempt(() => JSON.parse(recordAt(key))) ?? {};
  const blank = newCharacter();
  const whole = Object.entries(blank).every(
    ([name, usual]) => !(name in kept) || typeof kept[name] === typeof usual,
  );
  if (version !== VERSION || !isMapping(kept.sheet) || !whole) return undefined;
  return newCharacter({ ...kept, key });
}

function keys() {
  const prefixes = [bundle.id, ...(bundle.formerly ?? [])].map((id) => `${PREFIX}${id}.`);
  const all = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...refused.keys()]);
  return [...all].filter((key) => prefixes.some((prefix) => key.startsWith(prefix)));
}

/** The one last used comes first. */
export const keptCharacters = () =>
  keys()
    .flatMap((key) => recall(key) ?? [])
    .sort((a, b) => b.used - a.used);

export const unreadableKeys = () => keys().filter((key) => !recall(key));

/** Each tab remembers its own character across a reload. */
export const lastOnShow = () =>
  recall(history.state?.character) ?? keptCharacters()[0] ?? newCharacter();

/** Stores the character, as this tab's own. @param {Kept} character */
export function keep({ key, ...kept }) {
  const wasKept = allKept();
  const record = { version: VERSION, ...kept, used: Date.now(), hash: bundle.hash };
  refused.set(key, JSON.stringify(record));
  store();
  if (history.state?.character !== key || !wasKept || !allKept()) markTab(key);
}

function store() {
  for (const [key, record] of refused) {
    attempt(() => {
      localStorage.setItem(key, record);
      refused.delete(key);
    });
  }
}

/** @param {string} character its key */
export const markTab = (character) =>
  attempt(() => history.replaceState({ character, refused: [...refused] }, ""));

/** That may make room for what was refused. @param {string} key */
export function forget(key) {
  refused.delete(key);
  attempt(() => localStorage.removeItem(key));
  store();
  markTab(history.state?.character);
}
