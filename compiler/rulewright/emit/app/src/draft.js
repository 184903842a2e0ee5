// The character on show: its sheet, its verdict, where the player is, and undoing.
import { same } from "./data.js";
import { book } from "./rules.js";
import { keep, keptCharacters, newCharacter, recall } from "./shelf.js";

/** @typedef {import("./shelf.js").Kept} Kept */

const MOST_UNDONE = 200;

export class Draft {
  /** @type {Kept[]} */
  past = [];
  /** @type {Kept[]} */
  future = [];
  /** The panels that the player has opened or closed. @type {Map<string, boolean>} */
  panels = new Map();
  /** Whether the browser took the last change. */
  safe = true;
  #typing = "";

  /** @param {() => void} render */
  constructor(render) {
    this.render = render;
    // Each tab remembers its own character across a reload.
    this.character = recall(history.state?.character) ?? keptCharacters()[0] ?? newCharacter();
    this.verdict = book.validate(this.sheet);
    addEventListener("storage", ({ key }) => {
      const changed = key === this.character.key && recall(key);
      if (changed && !same(changed.sheet, this.sheet)) this.#show(changed);
      else render();
    });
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
    this.safe = keep(character);
    if (history.state?.character !== character.key) {
      history.replaceState({ character: character.key }, "");
    }
    this.#show(character);
  }

  /** @param {Kept} character */
  #show(character) {
    if (character.sheet !== this.sheet) this.verdict = book.validate(character.sheet);
    this.character = character;
    this.render();
  }
}
