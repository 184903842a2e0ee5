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
 */

/** @param {Partial<Kept>} parts @returns {Kept} */
export const newCharacter = (parts = {}) => ({
  key: `${PREFIX}${bundle.id}.${crypto.getRandomValues(new Uint32Array(2)).join("")}`,
  sheet: { rulebook: bundle.id },
  original: "",
  file: "",
  stage: bundle.stages[0]?.id ?? "",
  step: 0,
  used: 0,
  ...parts,
});

/** @param {Mapping} sheet */
export const nameOf = (sheet) => asText(read(sheet, word("name"))).trim() || "Unnamed character";

/** A record that is damaged, or of a later version, is left alone. @param {string} key @returns {Kept | undefined} */
export function recall(key) {
  try {
    const { version, ...kept } = JSON.parse(localStorage.getItem(key) ?? "");
    return version === VERSION && isMapping(kept.sheet)
      ? newCharacter({ ...kept, key })
      : undefined;
  } catch {
    return undefined;
  }
}

/** The one last used comes first. */
export function keptCharacters() {
  const prefixes = [bundle.id, ...(bundle.formerly ?? [])].map((id) => `${PREFIX}${id}.`);
  try {
    return Object.keys(localStorage)
      .filter((key) => prefixes.some((prefix) => key.startsWith(prefix)))
      .flatMap((key) => recall(key) ?? [])
      .sort((a, b) => b.used - a.used);
  } catch {
    return [];
  }
}

/** False if the browser refuses. @param {Kept} character */
export function keep({ key, ...kept }) {
  try {
    localStorage.setItem(key, JSON.stringify({ version: VERSION, ...kept, used: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

/** @param {Kept} character */
export function forget({ key }) {
  if (recall(key)) localStorage.removeItem(key);
}
