// The characters that this browser stores for this rulebook, each under a key of its own.
import { asText, isMapping, read, word } from "./data.js";
import { say } from "./messages.js";
import { bundle, own } from "./rules.js";

/** Raise it when the form of `Character` changes, and convert older records in `decode`. */
const VERSION = 1;
const PREFIX = "rulewright.character.";

/**
 * @typedef {object} Character
 * @property {string} key
 * @property {Mapping} sheet
 * @property {string} original the text that it was opened from, for its comments and layout
 * @property {string} file the name of that file, or the one by which a link names it
 * @property {string} stage where the player is; empty for the finished sheet
 * @property {number} step
 * @property {number} used when it was last opened or changed
 * @property {string} hash of the rules under which that was
 */

/**
 * The records that storage refused. They ride in the tab's history, which outlasts a reload.
 * @type {Map<string, string>}
 */
const refused = new Map(history.state?.refused);

export const allStored = () => refused.size === 0;

/** With its version, a later edition can say what has changed for it. */
export const blankSheet = () => ({
  rulebook: own.id,
  ...(own.version && { version: own.version }),
});

/** @param {Partial<Character>} parts @returns {Character} */
export const newCharacter = (parts = {}) => ({
  key: `${PREFIX}${bundle.id}.${crypto.getRandomValues(new Uint32Array(2)).join("")}`,
  sheet: blankSheet(),
  original: "",
  file: "",
  stage: bundle.stages[0]?.id ?? "",
  step: 0,
  used: 0,
  hash: own.hash,
  ...parts,
});

/** @param {Mapping} sheet */
export const nameOf = (sheet) => asText(read(sheet, word("name"))).trim() || say("builder.unnamed");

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

/** @param {string} key */
export const isVacant = (key) => recordAt(key) === "";

/** None for a record that is damaged, or of a later version. @param {string} key @param {string | null} record */
function decode(key, record) {
  const { version, ...parts } = attempt(() => JSON.parse(record ?? "")) ?? {};
  const whole = Object.entries(newCharacter()).every(
    ([name, usual]) => !(name in parts) || typeof parts[name] === typeof usual,
  );
  if (version !== VERSION || !isMapping(parts.sheet) || !whole) return undefined;
  return newCharacter({ ...parts, key });
}

/** @param {string} key */
export const load = (key) => decode(key, recordAt(key));

function keys() {
  const prefixes = [bundle.id, ...(bundle.formerly ?? [])].map((id) => `${PREFIX}${id}.`);
  const all = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...refused.keys()]);
  return [...all].filter((key) => prefixes.some((prefix) => key.startsWith(prefix)));
}

/** The one last used comes first. */
export const storedCharacters = () =>
  keys()
    .flatMap((key) => load(key) ?? [])
    .sort((a, b) => b.used - a.used);

export const unreadableKeys = () => keys().filter((key) => !load(key));

/** Each tab remembers its own character and place across a reload. @returns {Character} */
export function lastOpened() {
  const last = load(history.state?.character);
  return last ? { ...last, ...history.state.place } : (storedCharacters()[0] ?? newCharacter());
}

/** Browsers ration changes to the history, so it is spared those that change nothing. @param {object} parts */
function updateHistory(parts = {}) {
  const state = { ...history.state, ...parts, refused: [...refused] };
  if (JSON.stringify(state) === JSON.stringify(history.state)) return;
  attempt(() => history.replaceState(state, ""));
}

/** @param {Character} character */
export const rememberPlace = ({ key, stage, step }) =>
  updateHistory({ character: key, place: { stage, step } });

/** @param {Character} character @param {string[]} expansions @param {[string, boolean][]} panels */
export function reloadWith(character, expansions, panels) {
  rememberPlace(character);
  updateHistory({ expansions, panels });
  // A history that refuses them would lead here again.
  if (history.state?.expansions?.join() === expansions.join()) location.reload();
}

/** The log of play is this tab's too. @returns {import("./play/events.js").Happening[]} */
export const rememberedLog = () => history.state?.log ?? [];

/** @param {ReturnType<typeof rememberedLog>} log */
export const rememberLog = (log) => updateHistory({ log });

/** @param {Character} character */
export function store({ key, ...parts }, used = Date.now()) {
  const record = { version: VERSION, ...parts, used, hash: own.hash };
  refused.set(key, JSON.stringify(record));
  flush();
}

function flush() {
  for (const [key, record] of refused) {
    attempt(() => {
      localStorage.setItem(key, record);
      refused.delete(key);
    });
  }
  updateHistory();
}

/** That may make room for what was refused. @param {string} key */
export function remove(key) {
  refused.delete(key);
  attempt(() => localStorage.removeItem(key));
  flush();
}

/**
 * A record that waits for room is merged with another tab's change, or it would undo that later.
 * @param {(base: Character, mine: Character, theirs: Character) => Partial<Character>} merge
 * @param {() => void} notify
 */
export function onChangeElsewhere(merge, notify) {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key !== null && refused.has(key)) {
      const [base, mine, theirs] = [oldValue, recordAt(key), newValue].map((it) => decode(key, it));
      if (base && mine && theirs) store({ ...mine, ...merge(base, mine, theirs) });
      else {
        refused.delete(key);
        updateHistory();
      }
    }
    notify();
  });
}
