// Taking the rulebook's actions.
import { withState } from "../cast.js";
import { asList, asText, isEmpty } from "../data.js";
import { closeDialog, openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { commas, say } from "../messages.js";
import { problemItem } from "../problems.js";
import { book, bundle, isRefusal } from "../rules.js";
import { nameOf } from "../storage.js";
import { diceView, refusalView } from "../throws.js";
import { blurb, spaced } from "../wording.js";
import { ACTIONS, isError, Table } from "./events.js";
import { refusalsView, tellRefusal } from "./faults.js";
import { detailsView, outcomeView, titleOf } from "./log.js";
import { askOpponent } from "./opponent.js";
import { inputsForm, isRequired, throwingForm } from "./throwing.js";

/** @import { Acted, Action, LayoutRow, Throw } from "rulewright-runtime" */
/** @import { Editor } from "../editor.js" */
/** @import { Happening } from "./events.js" */

/** More are shown only among the details, each with its own roll. */
const MOST_DICE = 12;

/** It, or one that it sets off. @param {Action} action @param {(action: Action) => unknown} test @returns {boolean} */
const involves = (action, test) =>
  Boolean(test(action)) ||
  (bundle.actions ?? []).some(
    (next) =>
      action.effects?.some(({ verb, to }) => verb === "do" && to === next.id) &&
      involves(next, test),
  );

/** @param {Action} action */
const rollsDice = (action) => involves(action, ({ steps }) => steps?.some(({ rolls }) => rolls));

/** @param {Action} action */
const targetOf = ({ inputs }) => inputs?.find(({ type }) => type.base === "character");

/** @param {Action} action @param {{section?: string}} row */
const inputFor = ({ inputs }, { section }) =>
  section && inputs?.find(({ type }) => type.section === section);

/** Those with a target come first. @param {{section?: string}} row */
export const actionsFor = (row) =>
  ACTIONS.filter((it) => inputFor(it, row)).sort(
    (a, b) => Number(!targetOf(a)) - Number(!targetOf(b)),
  );

/** Time passes for one character, so these are offered for the whole table too. */
export const PASSING = ACTIONS.filter(
  (it) =>
    it.effects?.some(({ verb }) => verb === "pass") &&
    !it.inputs?.some(isRequired) &&
    !rollsDice(it),
);

/** @param {Action} action @param {LayoutRow} [row] @returns {Mapping} */
function inputsFrom(action, row) {
  const field = row && inputFor(action, row);
  return field ? { [field.id]: row.pick } : {};
}

/** With the first action that the character could take when rested, against a blank target. @param {Editor} editor @param {LayoutRow} row */
export function useRow(editor, row) {
  const sheet = withState(editor.character.sheet, {});
  /** @param {Action} action */
  const isAllowed = (action) => {
    const target = targetOf(action);
    const inputs = { ...inputsFrom(action, row), ...(target && { [target.id]: {} }) };
    try {
      return book.act(action.id, inputs, { sheet }).allowed;
    } catch (error) {
      if (isRefusal(error)) return false;
      throw error;
    }
  };
  const actions = actionsFor(row);
  askInputs(editor, actions.find(isAllowed) ?? actions[0], row);
}

/** One that asks nothing and rolls nothing is taken at once. @param {Editor} editor @param {Action} action */
export function useAction(editor, action) {
  if (isEmpty(action.inputs) && !rollsDice(action))
    takeAtOnce(editor, action, [editor.character.key]);
  else askInputs(editor, action);
}

/** For all of them, or for none. @param {Editor} editor @param {Action} action @param {string[]} keys */
export function takeAtOnce(editor, action, keys) {
  const table = new Table(editor);
  /** @type {Happening} */
  const event = { keys, lines: [] };
  try {
    for (const key of keys) {
      const acted = book.act(action.id, {}, { sheet: key, sheets: table.sheets });
      if (!acted.allowed) {
        const name = nameOf(table.find(key)?.sheet ?? {});
        return tellRefusal(
          say("builder.action_of", { name, action: action.name }),
          refusalsView(editor, acted.problems.filter(isError), { key }),
        );
      }
      table.takeIn(acted);
      event.lines.push(...acted.log);
    }
  } catch (error) {
    return tellRefusal(action.name, refusalView(error));
  }
  const title = keys.length > 1 ? say("builder.for_all", { action: action.name }) : undefined;
  table.commit({ ...event, title });
}

/** Whom this character last had to do with; where a target is optional, in this same action. @param {Table} table @param {Action} action @param {Field} target */
function lastOpponent(table, action, target) {
  const { editor, key } = table;
  const latest = editor.log.findLast(
    (it) => it.pair?.includes(key) && (isRequired(target) || it.action === action.id),
  );
  return latest?.pair?.find((it) => it !== key && table.find(it));
}

/** @param {Editor} editor @param {Action} action @param {LayoutRow} [row] @param {Mapping} [given] */
function askInputs(editor, action, row, given = inputsFrom(action, row)) {
  const first = new Table(editor);
  const target = targetOf(action);
  const form = inputsForm(
    action.inputs ?? [],
    { ...(target && { [target.id]: lastOpponent(first, action, target) }), ...given },
    first.statusOf(first.key)?.picks ?? [],
  );

  /** @param {Throw} dice */
  function work(dice) {
    const [table, inputs] = [new Table(editor), form.value()];
    const acted = book.act(action.id, inputs, { ...dice, sheet: table.key, sheets: table.sheets });
    return { table, inputs, acted };
  }

  /** @param {ReturnType<typeof work>} outcome */
  function done({ table, inputs, acted }) {
    if (!acted.allowed)
      return refusalsView(editor, acted.problems.filter(isError), { ...inputs, "": table.key });
    const other = target && table.find(inputs[target.id]);
    /** @type {Happening} */
    const event = {
      keys: table.takeIn(acted),
      lines: acted.log,
      action: action.id,
      pair: other && [table.key, other.key],
    };
    if (!table.commit(event)) return undefined;
    if (acted.faces.length > 0 || acted.result !== null || acted.problems.some(isNotice))
      showOutcome(editor, event, acted);
    else closeDialog();
    return undefined;
  }

  const alternatives = row ? actionsFor(row) : [];
  const which = h(
    "select",
    {
      "aria-label": say("builder.action"),
      onchange: () => askInputs(editor, alternatives[which.selectedIndex], row),
    },
    alternatives.map((it) => h("option", { selected: it === action }, it.name)),
  );
  const newOpponent = () => {
    const sofar = form.value();
    askOpponent(editor, (key) =>
      askInputs(editor, action, row, { ...sofar, [target?.id ?? ""]: key }),
    );
  };
  const body = [
    alternatives.length > 1 && h("div", { class: "which" }, which),
    blurb(action),
    form.element,
    target && button(say("builder.ask_opponent"), newOpponent, { class: "extra" }),
  ];
  openDialog(row?.name ?? action.name, throwingForm(body, rollsDice(action), work, done));
}

/** @param {Problem} problem */
const isNotice = ({ severity }) => severity === "notice";

/** @param {Editor} editor @param {Happening} event @param {Acted} acted */
function showOutcome(editor, event, acted) {
  const { result, problems } = acted;
  const shown = asList(result).map((it) =>
    typeof it === "boolean" ? say(it ? "common.yes" : "common.no") : spaced(asText(it)),
  );
  const undo = () => {
    closeDialog();
    editor.undo();
  };
  openDialog(
    titleOf(event),
    h(
      "div",
      { class: "ask-body" },
      shown.length > 0 &&
        h(
          "p",
          { class: "came" },
          say("builder.result"),
          " ",
          h("b", { class: "result" }, commas(shown)),
        ),
      h("p", { class: "brief" }, outcomeView(event)),
      h(
        "ul",
        { class: "problems" },
        problems.filter(isNotice).map((it) => problemItem(it)),
      ),
      acted.faces.length <= MOST_DICE && diceView(acted),
      h(
        "details",
        { class: "folded" },
        h("summary", {}, say("builder.details")),
        detailsView(event),
      ),
    ),
    h(
      "div",
      { class: "ask-foot thumbs" },
      button(say("builder.undo"), undo),
      button(say("builder.done"), closeDialog, { class: "primary" }),
    ),
  );
}
