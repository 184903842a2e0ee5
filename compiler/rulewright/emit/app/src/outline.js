// Where each key and list item stands in a YAML text, and where its comments are.

const { EVENT_ID, COLLECTION_STYLE } = jsyaml;

/**
 * @typedef {object} Outline
 * @property {number} start negative for a value that is left out
 * @property {number} end where its last scalar ends
 * @property {string} [text] of a scalar
 * @property {boolean} aliased it repeats something that stands elsewhere
 * @property {Item[]} [items] of a list or a mapping that has a line for each
 */
/** @typedef {{start: number, end: number, key?: string, value: Outline}} Item */

/** @param {string} text */
export function outline(text) {
  const events = jsyaml.parseEvents(text, {});
  const letters = text.split("");
  let position = 1;

  /** @returns {Outline} */
  function next() {
    const event = events[position++];
    if (event?.type === EVENT_ID.ALIAS) {
      return { start: event.anchorStart, end: event.anchorEnd, aliased: true };
    }
    if (event?.type === EVENT_ID.SCALAR) {
      const { valueStart: start, valueEnd: end } = event;
      for (let at = Math.max(start, 0); at < end; at++) {
        if (letters[at] !== "\n" && letters[at] !== " ") letters[at] = "x";
      }
      return { start, end, text: jsyaml.getScalarValue(text, event), aliased: false };
    }
    if (event?.type !== EVENT_ID.MAPPING && event?.type !== EVENT_ID.SEQUENCE) {
      return { start: -1, end: -1, aliased: false };
    }
    /** @type {Item[]} */
    const items = [];
    const block = event.style === COLLECTION_STYLE.BLOCK;
    let end = event.start;
    while (events[position].type !== EVENT_ID.POP) {
      const key = event.type === EVENT_ID.MAPPING ? next() : undefined;
      const value = next();
      const start = key ? keyStart(key.start) : block && items.length > 0 ? dashAfter(end) : end;
      end = Math.max(end, start + 1, key?.end ?? 0, value.end);
      items.push({ start, end, key: key?.text, value });
    }
    position++;
    const aliased = items.some((item) => item.value.aliased);
    return { start: event.start, end, aliased, items: block ? items : undefined };
  }

  /** @param {number} start */
  const keyStart = (start) => (/["']/.test(text.charAt(start - 1)) ? start - 1 : start);

  /** @param {number} from */
  function dashAfter(from) {
    const dash = /^ *-/gm;
    dash.lastIndex = from;
    return dash.test(text) ? dash.lastIndex - 1 : from;
  }

  const root = next();
  /** The text with the letters of every scalar replaced, so that each `#` begins a comment. */
  const masked = letters.join("");
  return { root, masked };
}
