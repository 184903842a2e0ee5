// Rolling for the order of turns.
import { closeDialog, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { say } from "../messages.js";
import { book, bundle } from "../rules.js";
import { nameOf } from "../storage.js";
import { blurb } from "../wording.js";
import { Table } from "./events.js";
import { inputsForm, throwingForm } from "./throwing.js";

/** @import { Throw } from "rulewright-runtime" */
/** @import { Character } from "../storage.js" */

/** @param {Table} table @param {Character} character @param {boolean} checked */
function fighterForm(table, { key, sheet }, checked) {
  const below = h("div", {});
  const box = h("input", { type: "checkbox", checked, onchange: show });
  let inputs = /** @type {() => Mapping} */ (() => ({}));

  function show() {
    const fields = bundle.turn_order?.inputs ?? [];
    const form = box.checked ? inputsForm(fields, {}, table.statusOf(key)?.picks ?? []) : undefined;
    if (form) inputs = form.value;
    fill(below, form?.element);
  }

  show();
  const name = nameOf(sheet);
  const element = h(
    "div",
    { class: "fighter", role: "group", "aria-label": name },
    h("label", {}, box, name),
    below,
  );
  return { key, box, element, inputs: () => inputs() };
}

/** @param {Table["editor"]} editor */
export function askOrder(editor) {
  const first = new Table(editor);
  const seated = first.seated.map(({ character }) => character);
  const forms = [...new Set([...seated, ...first.kept])].map((it) =>
    fighterForm(first, it, seated.includes(it)),
  );

  /** @param {Throw} dice */
  function work(dice) {
    const [table, chosen] = [new Table(editor), forms.filter(({ box }) => box.checked)];
    const [keys, inputs] = [chosen.map(({ key }) => key), chosen.map((it) => it.inputs())];
    return { table, keys, ...book.turnOrder(keys, inputs, { ...dice, sheets: table.sheets }) };
  }

  /** @param {ReturnType<typeof work>} ordered */
  function done({ table, keys, order, log }) {
    if (keys.length === 0) return h("p", { class: "bad" }, say("builder.nobody_chosen"));
    closeDialog();
    table.commit({
      title: say("builder.turn_order"),
      keys,
      lines: log,
      order: order.map(({ who, turn, figures }) => ({ key: keys[who], turn, figure: figures[0] })),
    });
    return undefined;
  }

  const body = [blurb(bundle.turn_order ?? {}), forms.map(({ element }) => element)];
  const rolls = Boolean(
    bundle.turn_order?.roll.rolls || bundle.turn_order?.ties?.some((it) => it.rolls),
  );
  openDialog(say("builder.turn_order"), throwingForm(body, rolls, work, done));
}
