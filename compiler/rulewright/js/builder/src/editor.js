// The character on show in this tab, and every change to it.
//
// Other tabs may have the same character open, so nothing is ever stored from a copy: an edit is
// the difference between two versions, and is merged into what is stored at that moment. Undoing
// is the same difference the other way round.
import { same } from "./data.js";
import { merge } from "./merge.js";
import { say } from "./messages.js";
import { bundle, judge } from "./rules.js";
import {
  allStored,
  isVacant,
  lastOpened,
  load,
  newCharacter,
  onChangeElsewhere,
  rememberPlace,
  store,
} from "./storage.js";

/** @typedef {import("./storage.js").Character} Character */
/** @typedef {import("./merge.js").Content} Content */
/** @typedef {{before: Character, after: Character}} Edit */

const MOST_UNDONE = 200;

/** @param {Content} a @param {Content} b */
const sameContent = (a, b) => a.original === b.original && same(a.sheet, b.sheet);

/** The character as it was when a view was drawn. A control or a dialog may keep it for any time. */
export class Snapshot {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.character = editor.character;
    this.sheet = this.character.sheet;
    this.verdict = judge(this.sheet);
  }

  /** The character was last seen under other rules. */
  get outdated() {
    return this.character.hash !== bundle.hash;
  }

  /**
   * False if the player was asked, and declined.
   * @param {Partial<Character>} changes
   * @param {string} box names a text box: what is typed there in one go is undone in one go
   */
  change(changes, box = "") {
    return this.editor.edit(
      { before: this.character, after: { ...this.character, ...changes } },
      box,
    );
  }
}

export class Editor {
  /** @type {Edit[]} */
  past = [];
  /** @type {Edit[]} */
  future = [];
  /** The panels that the player has opened or closed. @type {Map<string, boolean>} */
  panels = new Map();
  /** The text so far of a box that tidies what is typed when it is left. @type {{box: string, text: string} | undefined} */
  typing;
  #lastBox = "";
  /** A blank character is not stored before its first change. */
  #wasStored = false;

  /** @param {() => void} render */
  constructor(render) {
    this.render = render;
    this.character = lastOpened();
    this.#refresh();
    rememberPlace(this.character);
    addEventListener("beforeunload", (event) => {
      rememberPlace(this.character);
      if (!allStored()) event.preventDefault();
    });
    const catchUp = () => {
      this.#refresh();
      render();
    };
    onChangeElsewhere((base, mine, theirs) => merge(base, mine, theirs).merged, catchUp);
    // A page that waits in the browser's history hears of no changes.
    addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  }

  get deleted() {
    return this.#wasStored && !load(this.character.key);
  }

  /** Takes in what other tabs have changed. Each tab has its own place in the sheet. */
  #refresh() {
    const stored = load(this.character.key);
    if (!stored) return;
    this.#wasStored = true;
    if (sameContent(stored, this.character)) return;
    this.character = { ...this.character, sheet: stored.sheet, original: stored.original };
    this.typing = undefined;
    this.#lastBox = "";
  }

  /** @param {Edit} edit @param {string} box */
  edit(edit, box) {
    const done = this.#apply(edit);
    if (done && !sameContent(done.before, done.after)) {
      const earlier = box && box === this.#lastBox ? this.past.pop() : undefined;
      const before = (earlier ?? done).before;
      this.past = [...this.past.slice(-MOST_UNDONE), { before, after: done.after }];
      this.future = [];
      this.#lastBox = box;
    }
    this.render();
    return Boolean(done);
  }

  undo() {
    this.#revert(this.past, this.future);
  }

  redo() {
    this.#revert(this.future, this.past);
  }

  /** @param {Edit[]} from @param {Edit[]} to */
  #revert(from, to) {
    // One that the player declines is passed over, or it would bar the way to those before it.
    const edit = from.pop();
    const done = edit && this.#apply({ before: edit.after, after: edit.before });
    if (done) to.push(done);
    this.typing = undefined;
    this.#lastBox = "";
    this.render();
  }

  /** The edit as it came out, unless the player was asked and declined. @param {Edit} edit */
  #apply({ before, after }) {
    this.#refresh();
    const { merged, conflicts } = merge(before, after, this.character);
    if (this.deleted && !confirm(say("builder.confirm_restore"))) return undefined;
    if (conflicts > 0 && !confirm(say("builder.confirm_replace"))) return undefined;
    // Other tabs go on while a question is open.
    const known = this.character;
    this.#refresh();
    const current = this.character;
    const content = merge(known, merged, current).merged;
    this.#store({ ...current, ...content, stage: after.stage, step: after.step });
    return { before: current, after: this.character };
  }

  /** Stores a character that another tab has deleted. */
  restore() {
    this.#refresh();
    this.#store(this.character);
    this.render();
  }

  /** A record that this page cannot read is never written over. @param {Character} character */
  #store(character) {
    const key = load(character.key) || isVacant(character.key) ? character.key : newCharacter().key;
    this.character = { ...character, key };
    this.#wasStored = true;
    store(this.character);
    rememberPlace(this.character);
  }

  /** Moving about stores nothing but this tab's place. @param {string} stage */
  go(stage, step = 0) {
    this.#refresh();
    this.#lastBox = "";
    this.character = { ...this.character, stage, step };
    rememberPlace(this.character);
    this.render();
  }

  /** @param {Character} character a new one, or one from a list that may be out of date */
  switchTo(character) {
    this.past = [];
    this.future = [];
    this.typing = undefined;
    this.#lastBox = "";
    this.panels.clear();
    this.character = character;
    this.#wasStored = character.used > 0;
    this.#refresh();
    if (this.deleted) rememberPlace(character);
    else this.#store(this.character);
    this.render();
  }
}
