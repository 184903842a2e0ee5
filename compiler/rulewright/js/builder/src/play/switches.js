// The sections of play, such as conditions and forms, to be switched by hand.
import { copiesIn } from "../copies.js";
import { dialogForm, openDialog, submit } from "../dialog.js";
import { button, fill, forItem, h } from "../dom.js";
import { roughly } from "../exact.js";
import { recordForm } from "../forms.js";
import { say } from "../messages.js";
import { questions, writePick, written } from "../pick-data.js";
import { bundle, customKind, entriesOf, named, runtime, sectionAt } from "../rules.js";
import { blurb, showValue } from "../wording.js";
import { switchOff, switchOn } from "./by-hand.js";
import { tellRefusal } from "./faults.js";

/** @import { Status } from "rulewright-runtime" */
/** @import { Editor } from "../editor.js" */
/** @typedef {{name: string, entry?: Entry, answers: Mapping, fields: Field[]}} Option */

/** More are offered only in the dialog. */
const MOST_ON_SHOW = 4;
const TIMES = bundle.times ?? [];

/** @param {Section} section @param {OwnedPick[]} picks @returns {Option[]} */
function optionsOf(section, picks) {
  const { type, source, choices = [] } = section;
  /** @param {Field[]} fields */
  const asked = (fields) => fields.filter(({ recorded }) => !recorded);
  if (source) {
    const taken = picks.filter((it) => it.section === section.id);
    const copies = copiesIn(sectionAt(source), picks, taken);
    return copies.map((it) => ({ ...it, name: it.label, fields: asked(choices) }));
  }
  return [...entriesOf(type), ...(customKind(type) ? [undefined] : [])].map((entry) => ({
    name: entry?.name ?? say("builder.own_answer"),
    entry,
    answers: {},
    fields: asked(questions(type, entry, section)),
  }));
}

/** @param {Editor} editor @param {Section} section @param {Status["picks"]} picks */
export function switchesView(editor, section, picks) {
  const held = picks.filter((it) => it.section === section.id);
  const options = optionsOf(section, picks);
  /** @param {Option} option */
  const isHeld = ({ entry, answers }) =>
    held.some(({ id, name }) => (entry ? id === entry.id : name === answers.name));
  const on = held.map((pick, index) => {
    const notes = [
      pick.granted_by && say("builder.granted_by", { source: pick.granted_by }),
      ...Object.entries(pick.lasts ?? {}).map(([time, count]) =>
        say("verdict.sheet_lasts", { time: named(TIMES, time)?.name, count }),
      ),
    ];
    const name = pick.id === null ? pick.name : showValue(section.type, written(pick), section);
    return button(
      [name, notes.map((note) => note && [" ", h("small", {}, note)])],
      () => tellRefusal(pick.name, switchOff(editor, section, index)),
      { "aria-pressed": "true", disabled: Boolean(pick.granted_by), ...forItem(index, held) },
    );
  });
  /** @param {Option} option */
  const turnOn = (option) => {
    if (option.fields.length > 0) askPick(editor, section, options, option);
    else
      tellRefusal(option.name, switchOn(editor, section, writePick(option.entry, option.answers)));
  };
  const off = (options.length > MOST_ON_SHOW ? [] : options)
    .filter((it) => !isHeld(it))
    .map((it) =>
      button(it.name, () => turnOn(it), { "aria-pressed": "false", "data-key": it.name }),
    );
  return (
    held.length + options.length > 0 &&
    h(
      "div",
      { class: "switches", role: "group", "aria-label": section.name, "data-key": section.id },
      h("h3", {}, section.name),
      on,
      off,
      options.length > 0 &&
        button("+", () => askPick(editor, section, options), {
          class: "add",
          "aria-label": say("builder.add_pick", { of: "entry", section: section.name }),
        }),
    )
  );
}

/** @param {Editor} editor @param {Section} section @param {Option[]} options */
function askPick(editor, section, options, first = options[0]) {
  const below = h("div", {});
  const which = h(
    "select",
    { "aria-label": section.name, oninput: show },
    options.map((it) => h("option", { selected: it === first }, it.name)),
  );
  const count = h("input", { class: "amount", inputmode: "numeric", autocomplete: "off" });
  const time = h(
    "select",
    { "aria-label": say("builder.time") },
    TIMES.map(({ id, name }) => h("option", { value: id }, name)),
  );
  const complaint = h("div", { role: "alert" });
  let pick = /** @type {() => unknown} */ (() => undefined);

  function show() {
    const { entry, answers, fields } = options[which.selectedIndex];
    const form = recordForm(fields, answers);
    pick = () => writePick(entry, form.value());
    fill(below, entry && blurb(entry), form.element);
  }

  function send() {
    const lasts = runtime.parseNumber(count.value);
    const refusal =
      count.value.trim() && (lasts === null || roughly(lasts) <= 0)
        ? h("p", { class: "bad" }, say("builder.bad_amount", { whole: false }))
        : switchOn(editor, section, pick(), lasts ? { time: time.value, count: lasts } : undefined);
    fill(complaint, refusal);
    return !refusal;
  }

  show();
  const lasting =
    TIMES.length > 0 &&
    h("div", { class: "fields stacked" }, h("label", {}, say("builder.lasts"), count), time);
  openDialog(
    section.name,
    dialogForm(
      send,
      [h("div", { class: "which" }, which), below, lasting, complaint],
      submit(say("builder.add")),
    ),
  );
}
