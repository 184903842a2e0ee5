// The character on show: its sheet, its verdict, where the player is, and undoing.
import { same } from "./data.js";
import { bundle, judge } from "./rules.js";
import { allKept, keep, lastOnShow, markTab, recall } from "./shelf.js";

/** @typedef {import("./shelf.js").Kept} Kept */

const MOST_UNDONE = 200;

export class Draft {
  /** @type {Kept[]} */
  past = [];
  /** @type {Kept[]} */
  future = [];
  /** The panels that the player has opened or closed. @type {Map<string, boolean>} */
  panels = new Map();
  #typing = "";

  /** @param {() => void} render */
  constructor(render) {
    this.render = render;
    this.character = lastOnShow();
    this.verdict = judge(this.sheet);
    addEventListener("beforeunload", (event) => {
      markTab(this.character.key);
      if (!allKept()) event.preventDefault();
    });
    addEventListener("storage", ({ key }) => {
      const changed = key === this.character.key && recall(key);
      if (changed && !same(changed.sheet, this.sheet)) this.#show(changed);
      else render();
    });
  }

  /** The character was last seen under other rules. */
  get outdated() {
    return this.character.hash !== bundle.hash;
  }

  get sheet() {
    return this.character.sheet;
  }

  /**
   * @param {Partial<Kept>} changes
   * @param {string} typing names a text box: what is typed there in one go is undone in one go
   */
  change(changes, typing = "") {
    if (!typing || typing !== this.#typing) {
      this.past = [...this.past.slice(-MOST_UNDONE), this.character];
    }
    this.#typing = typing;
    this.future = [];
    this.#keep({ ...this.character, ...changes });
  }

  /** @param {string} stage */
  go(stage, step = 0) {
    this.#typing = "";
    this.#keep({ ...this.character, stage, step });
  }

  /** @param {Kept} character */
  switchTo(character) {
    this.past = [];
    this.future = [];
    this.#typing = "";
    this.panels.clear();
    this.#keep(character);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {Kept[]} from @param {Kept[]} to */
  #travel(from, to) {
    const character = from.pop();
    if (!character) return;
    to.push(this.character);
    this.#typing = "";
    this.#keep(character);
  }

  /** @param {Kept} character */
  #keep(character) {
    keep(character);
    this.#show(character);
  }

  /** @param {Kept} character */
  #show(character) {
    this.verdict = judge(character.sheet);
    this.character = character;
    this.render();
  }
}
