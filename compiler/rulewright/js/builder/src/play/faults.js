// Why something cannot be done, and clearing the part of a state that cannot be read.
import { stateOf, withState } from "../cast.js";
import { asMapping, at, isEmpty, same, without } from "../data.js";
import { closeDialog, openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { say } from "../messages.js";
import { problemItem } from "../problems.js";
import { isOfState } from "../step.js";
import { nameOf } from "../storage.js";
import { isError, Table } from "./events.js";

/** @import { PlayProblem } from "rulewright-runtime" */
/** @import { Editor } from "../editor.js" */

/** Without the pool's figure or the whole pick at that path, and without what that leaves empty. @param {Mapping} sheet @param {string} path */
function cleared(sheet, path) {
  const [, part, ...below] = path.split(".");
  if (part === undefined) return withState(sheet, {});
  const state = stateOf(sheet);
  const item = Array.isArray(at(state, part)) ? below.slice(0, 1) : [];
  const paths = /^(spent|gained)$/i.test(part) ? [below, []] : [item, below];
  const rest = paths.map((it) => without(state, [part, ...it].join(".")));
  return withState(sheet, pruned(rest.find((it) => !same(it, state)) ?? state, part));
}

/** @param {unknown} state @param {string} part */
function pruned(state, part) {
  const value = at(state, part);
  const pairs = Object.entries(asMapping(value)).filter(([, it]) => !isEmpty(it));
  const left = /^(spent|gained)$/i.test(part) ? Object.fromEntries(pairs) : value;
  return asMapping(isEmpty(left) ? without(state, part) : { ...asMapping(state), [part]: left });
}

/** The errors in a character's state, each with a way to clear it. @param {Table} table @param {string} key @param {PlayProblem[]} problems */
export function unreadableView(table, key, problems) {
  const faults = problems.filter((it) => it.who === "actor" && isError(it) && isOfState(it.path));
  const character = table.find(key);
  if (!character || faults.length === 0) return undefined;
  const name = nameOf(character.sheet);
  /** @param {Problem} problem */
  const clear = ({ path }) => {
    const now = new Table(table.editor);
    closeDialog();
    // The path is of the sheet as it was drawn.
    if (!same(now.find(key)?.sheet, character.sheet)) return;
    now.put(key, cleared(character.sheet, path));
    now.commitSaying(say("builder.cleared", { name }), key === now.key ? undefined : key);
  };
  return h(
    "div",
    { class: "unreadable" },
    h("p", {}, say("builder.unreadable_state", { name })),
    h(
      "ul",
      { class: "problems" },
      faults.map((it) =>
        problemItem(
          it,
          button(say("builder.clear_part"), () => clear(it), { "data-key": it.path }),
        ),
      ),
    ),
  );
}

/**
 * A state that cannot be read explains a refusal by itself.
 * @param {Editor} editor @param {PlayProblem[]} errors @param {Mapping} roles the keys of the characters, among other things
 */
export function refusalsView(editor, errors, roles) {
  const table = new Table(editor);
  const keys = new Set(Object.values(roles).flat());
  const unreadable = table.kept
    .filter(({ key }) => keys.has(key))
    .flatMap(({ key }) => unreadableView(table, key, table.statusOf(key)?.problems ?? []) ?? []);
  if (unreadable.length > 0) return h("div", {}, unreadable);
  return h(
    "ul",
    { class: "problems" },
    errors.map((it) => problemItem(it)),
  );
}

/** For a tap that has no dialog of its own. @param {string} title @param {Child} refusal */
export function tellRefusal(title, refusal) {
  if (refusal) openDialog(title, h("div", { class: "ask-body" }, refusal));
}
