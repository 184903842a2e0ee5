// The character on show in this tab, and every change to it.
//
// Other tabs may have the same character open, so nothing is ever stored from a copy: an edit is
// the difference between two versions, and is merged into what is stored at that moment. Undoing
// is the same difference the other way round.
import { same } from "./data.js";
import { merge } from "./merge.js";
import { say } from "./messages.js";
import { judge, own } from "./rules.js";
import {
  allStored,
  isVacant,
  lastOpened,
  load,
  newCharacter,
  onChangeElsewhere,
  rememberedLog,
  rememberLog,
  rememberPlace,
  store,
} from "./storage.js";

/** @typedef {import("./storage.js").Character} Character */
/** @typedef {import("./merge.js").Content} Content */
/** @typedef {import("./play/events.js").Happening} Happening */
/** @typedef {{before: Character, after: Character}} Change */
/** In play, one edit may change `others` too, and has an `event` for the log. @typedef {Change & {others?: Change[], event?: Happening}} Edit */

const MOST_UNDONE = 200;
const MOST_LOGGED = 50;

/** @param {Content} a @param {Content} b */
const sameContent = (a, b) => a.original === b.original && same(a.sheet, b.sheet);

/** @param {Change} change */
const reversed = ({ before, after }) => ({ before: after, after: before });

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
    return this.character.hash !== own.hash;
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
  panels = new Map(history.state?.panels);
  /** The text so far of a box that tidies what is typed when it is left. @type {{box: string, text: string} | undefined} */
  typing;
  #lastBox = "";
  /** A blank character is not stored before its first change. */
  #wasStored = false;
  /** The events that can no longer be undone. */
  #earlier = rememberedLog();

  /** @param {(drawn?: () => void) => void} render */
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

  /** The attributes of a `details` that stays as the player left it. @param {string} key */
  foldable(key) {
    const ontoggle = (/** @type {Event} */ { target }) =>
      this.panels.set(key, /** @type {HTMLDetailsElement} */ (target).open);
    return { open: this.panels.get(key), ontoggle };
  }

  get log() {
    return [...this.#earlier, ...this.past.flatMap(({ event }) => event ?? [])].slice(-MOST_LOGGED);
  }

  clearLog() {
    this.#earlier = [];
    this.past = this.past.map((edit) => ({ ...edit, event: undefined }));
    rememberLog([]);
    this.render();
  }

  /** Takes in what other tabs have changed. Each tab has its own place in the sheet. */
  #refresh() {
    const stored = load(this.character.key);
    if (!stored) return;
    this.#wasStored = true;
    this.character = { ...this.character, file: stored.file };
    if (sameContent(stored, this.character)) return;
    this.character = { ...this.character, sheet: stored.sheet, original: stored.original };
    this.typing = undefined;
    this.#lastBox = "";
  }

  /** @param {Edit} edit */
  edit(edit, box = "") {
    const done = this.#apply(edit);
    if (done && (done.event || !sameContent(done.before, done.after))) {
      const earlier = box && box === this.#lastBox ? this.past.pop() : undefined;
      const before = (earlier ?? done).before;
      this.past = [...this.past.slice(-MOST_UNDONE), { ...done, before }];
      this.future = [];
      this.#lastBox = box;
      if (done.event) rememberLog(this.log);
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
    const done =
      edit && this.#apply({ ...edit, ...reversed(edit), others: edit.others?.map(reversed) });
    if (done) to.push(done);
    if (edit?.event) rememberLog(this.log);
    this.typing = undefined;
    this.#lastBox = "";
    this.render();
  }

  /** The edit as it came out, unless the player was asked and declined. @param {Edit} edit */
  #apply({ before, after, others = [], event }) {
    if (before.key !== this.character.key) this.#show(load(before.key) ?? before, true);
    this.#refresh();
    const { merged, conflicts } = merge(before, after, this.character);
    // One that has been deleted stays so.
    const aside = others.flatMap((it) => {
      const known = load(it.before.key);
      return known ? { known, ...merge(it.before, it.after, known) } : [];
    });
    const contested = conflicts > 0 || aside.some((it) => it.conflicts > 0);
    if (this.deleted && !confirm(say("builder.confirm_restore"))) return undefined;
    if (contested && !confirm(say("builder.confirm_replace"))) return undefined;
    // Other tabs go on while a question is open.
    const known = this.character;
    this.#refresh();
    const current = this.character;
    const content = merge(known, merged, current).merged;
    this.#store({ ...current, ...content, stage: after.stage, step: after.step });
    const changes = aside.flatMap(({ known, merged }) => {
      const before = load(known.key);
      return before ? { before, after: { ...before, ...merge(known, merged, before).merged } } : [];
    });
    for (const { after } of changes) store(after, after.used);
    return { before: current, after: this.character, others: changes, event };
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

  /** Moving about stores nothing but this tab's place. @param {string} stage @param {() => void} [drawn] */
  go(stage, step = 0, drawn = undefined) {
    this.#refresh();
    this.#lastBox = "";
    this.character = { ...this.character, stage, step };
    rememberPlace(this.character);
    this.render(drawn);
  }

  /** @param {Character} character a new one, or one from a list that may be out of date */
  switchTo(character) {
    this.#earlier = this.log;
    this.past = [];
    this.future = [];
    this.#show(character, character.used > 0);
    if (this.deleted) rememberPlace(character);
    else this.#store(this.character);
    this.render();
  }

  /** To another at the table. What was done can still be undone, which turns back. @param {string} key */
  turnTo(key) {
    const { stage } = this.character;
    this.#show(load(key) ?? this.character, true);
    this.go(stage);
  }

  /** @param {Character} character @param {boolean} wasStored */
  #show(character, wasStored) {
    this.typing = undefined;
    this.#lastBox = "";
    this.panels.clear();
    this.character = character;
    this.#wasStored = wasStored;
    this.#refresh();
  }
}
