// The form of an action or of the order of turns, with random dice or real ones.
import { at } from "../data.js";
import { dialogForm, submit } from "../dialog.js";
import { button, fill, h } from "../dom.js";
import { recordForm } from "../forms.js";
import { say } from "../messages.js";
import { realDice, refusalView } from "../throws.js";

/** @import { Throw } from "rulewright-runtime" */

/** With more inputs than this, those that are seldom needed are folded away. */
const MOST_ON_SHOW = 4;

/** @param {Field} field */
export const isRequired = ({ optional, default: usual }) => !optional && usual === undefined;

/** @param {Field[]} fields @param {Mapping} given @param {OwnedPick[]} picks */
export function inputsForm(fields, given, picks) {
  /** @param {Field} field */
  const leads = (field) =>
    isRequired(field) || at(given, field.id) !== undefined || field.type.base === "character";
  const rest = fields.filter((it) => !leads(it));
  const others = fields.length > MOST_ON_SHOW ? rest.filter(({ type }) => !type.section) : [];
  const shown = [...fields.filter(leads), ...rest.filter((it) => !others.includes(it))];
  const main = recordForm(shown, given, undefined, picks);
  const more = recordForm(others, {}, undefined, picks);
  const summary = h("summary", {}, say("builder.more_inputs", { count: others.length }));
  const folded = others.length > 0 && h("details", { class: "folded" }, summary, more.element);
  return {
    element: h("div", { class: "inputs" }, main.element, folded),
    value: () => ({ ...main.value(), ...more.value() }),
  };
}

/**
 * @template T
 * @param {Child} body
 * @param {boolean} rolls
 * @param {(dice: Throw) => T} work
 * @param {(result: T) => Child} done gives the reasons why not, if it was refused
 */
export function throwingForm(body, rolls, work, done) {
  const complaint = h("div", { role: "alert" });
  /** @param {Child} refusal */
  const complain = (refusal) => {
    fill(complaint, refusal);
    if (refusal) complaint.scrollIntoView({ block: "nearest" });
  };
  const real = realDice(work, (result) => complain(done(result)));
  const send = () => {
    real.stop();
    try {
      complain(done(work({})));
    } catch (error) {
      complain(refusalView(error));
    }
    return false;
  };
  const throwReal = () => {
    fill(complaint);
    if (form.reportValidity()) real.start();
  };
  const form = dialogForm(
    send,
    // Dice that were asked for by other inputs no longer count.
    [h("div", { oninput: real.stop }, body), real.element, complaint],
    rolls && button(say("builder.use_real_dice"), throwReal),
    submit(say(rolls ? "builder.roll" : "builder.do_it")),
  );
  form.querySelector(".ask-foot")?.classList.add("thumbs");
  return form;
}
