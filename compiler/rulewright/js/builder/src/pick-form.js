// The form for a pick's choices, or for the fields of a custom entry.

import { addressOf } from "rulewright-runtime/values/address.js";
import { asList, asText, at, same, write } from "./data.js";
import { dialogForm, openDialog, submit } from "./dialog.js";
import { fill, h } from "./dom.js";
import { recordForm } from "./forms.js";
import { limitsAt, limitsIn, limitsView } from "./limits.js";
import { say } from "./messages.js";
import { questions, readPick, writePick } from "./pick-data.js";
import { problemItem } from "./problems.js";
import { customKind, kindsOf } from "./rules.js";
import { inNextTask, whenAnswered } from "./slices.js";
import { START } from "./step.js";
import { blurb, entryFacts, factLine, nounFrom, nounOf, price, ruleLink } from "./wording.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */
/** @typedef {import("./step.js").Step} Step */
/** The place for one pick: the step without it, and the step with it. */
/** @typedef {{section: Section, empty: Step, filled: (pick: unknown) => Step, index?: number, question?: Question}} Slot */

const TAKE = { allowed: say("builder.take"), refused: say("builder.take_anyway") };
const KEEP = { allowed: say("builder.keep"), refused: say("builder.keep_anyway") };

/** @param {Step} step @param {Section} section @param {number} [index] of the pick to replace @returns {Slot} */
export function slotOf(step, section, index) {
  if (section.single) {
    return {
      section,
      empty: step.with(section, undefined),
      filled: (it) => step.with(section, it),
    };
  }
  const items = asList(step.get(section));
  const [before, after] = [items.slice(0, index), items.slice((index ?? items.length) + 1)];
  return {
    section,
    index: before.length,
    empty: step.with(section, [...before, ...after]),
    filled: (pick) => step.with(section, [...before, pick, ...after]),
  };
}

/** @param {Snapshot} snapshot @param {Slot} slot @param {unknown} pick as the sheet has it */
export function editPick(snapshot, slot, pick) {
  const { entry, answers } = readPick(slot.section.type, pick, slot.section);
  ask(snapshot, slot, entry, answers, KEEP);
}

/**
 * Not what the rules record, what a grant has settled, or what came with a pick that is owned.
 * @param {Slot} slot @param {Entry | undefined} entry
 */
export function forThePlayer({ section, empty, question }, entry) {
  const option = question?.options.find(({ id }) => id === (entry?.id ?? null));
  const settled = option ? ["quantity", ...Object.keys(option.choices)] : [];
  const fields = section.source ? (section.choices ?? []) : questions(section.type, entry, section);
  return fields.filter(
    ({ id, recorded }) => !settled.includes(id) && (!recorded || empty.stage === START),
  );
}

/** @param {Slot} slot @param {Entry | undefined} entry */
export function questionsNow(slot, entry) {
  const { section, empty } = slot;
  const owned = empty.verdict.picks.filter(
    (it) => it.section === section.id && it.id === entry?.id,
  );
  // Where ranks are counted for each answer, any up to the next may be the one that is taken.
  const { ranks_each } =
    entry?.repeat ??
    section.repeat ??
    kindsOf(section.type).find(({ id }) => id === entry?.kind)?.repeat ??
    {};
  return forThePlayer(slot, entry).flatMap((field) => {
    const { rank } = field;
    if (rank === undefined) return field;
    if (!ranks_each) return rank === owned.length + 1 ? field : [];
    return rank <= owned.length + 1 ? { ...field, optional: /** @type {const} */ (true) } : [];
  });
}

/** The limits of the pick itself, and those of its section that it draws on. @param {Slot} slot @param {unknown} pick */
function totalsOf({ section, empty, filled, index }, pick) {
  const step = filled(pick);
  const path = [step.pathOf(section), index ?? []].flat().join(".");
  const before = limitsIn(empty, section);
  const moved = limitsIn(step, section).filter(
    (it) => it.name !== section.name && !before.some((old) => same(old, it)),
  );
  return limitsView(step, [...limitsAt(step, path), ...moved]);
}

/** What an invented entry must meet. @param {Kind} kind */
const rulesOf = (kind) => [
  (kind.checks ?? []).map(blurb),
  h(
    "p",
    { class: "blurb" },
    ruleLink(addressOf("kinds", kind.id), say("builder.rules_for_kind", nounFrom(kind.plural))),
  ),
];

/** @type {typeof openForm} */
export const ask = (...given) => whenAnswered(() => openForm(...given));

/**
 * A form that is priced and judged as it is filled in.
 * @param {Snapshot} snapshot @param {Slot} slot @param {Entry | undefined} entry @param {Mapping} answers @param {typeof TAKE} labels of the button that sends it
 */
function openForm(snapshot, slot, entry, answers, labels = TAKE) {
  const fields = questionsNow(slot, entry);
  /** @param {Field} field @param {unknown} answer */
  const allows = (field, answer) =>
    slot.empty
      .quote(slot.filled(writePick(entry, write(answers, field, answer, fields))))
      .problems.every(({ code }) => code === "missing_choice");
  const inputs = recordForm(fields, answers, entry && allows, slot.empty.verdict.picks);
  const outlook = h("div", { class: "outlook", role: "status" });
  const totals = h("div", { class: "limits", "aria-live": "polite" });
  const faults = h("ul", { class: "problems", "aria-live": "polite" });
  const confirm = submit(labels.allowed);
  const step = () => slot.filled(writePick(entry, inputs.value()));
  const invented = !entry && !slot.section.source;
  const kind = invented && customKind(slot.section.type);
  const body = [
    entry && [factLine(entryFacts(entry)), blurb(entry)],
    kind && [blurb(kind), rulesOf(kind)],
    inputs.element,
  ];
  const form = dialogForm(
    () => snapshot.change({ sheet: step().sheet }),
    body,
    faults,
    totals,
    outlook,
    confirm,
  );

  function judge() {
    const after = step();
    const complete = !form.querySelector(":invalid") && (entry || at(inputs.value(), "name"));
    const { cost, problems } = complete ? slot.empty.quote(after) : { cost: {}, problems: [] };
    // The totals run from the start, before the entry has a name.
    const used = totalsOf(
      slot,
      writePick(entry, { ...(invented && { name: "…" }), ...inputs.value() }),
    );
    fill(totals, used);
    fill(
      outlook,
      complete
        ? h("strong", {}, price(cost) || say("builder.no_cost"))
        : h("span", { class: "muted" }, say("builder.fill_in_for_price")),
    );
    fill(
      faults,
      problems.map((it) => problemItem(it)),
    );
    // The list may have grown over the box that is being typed in.
    form.querySelector(":focus")?.scrollIntoView({ block: "nearest" });
    confirm.textContent = problems.length > 0 ? labels.refused : labels.allowed;
    confirm.classList.toggle("primary", problems.length === 0);
  }

  form.oninput = () => whenAnswered(judge);
  judge();
  const name = entry?.name ?? asText(answers.name);
  const title = invented ? say("builder.invention", nounOf(slot.section.type)) : name;
  inNextTask(() => openDialog(title, form));
}
