// Taking a pick: the list of what is on offer, and the form for its choices.
import { asList, at } from "./data.js";
import { closeDialog, dialogForm, openDialog, submit } from "./dialog.js";
import { button, fill, h, typed } from "./dom.js";
import { recordForm } from "./forms.js";
import { questions, readPick, writePick } from "./pick-data.js";
import { problemItem, reasons } from "./problems.js";
import { addressOf, customKind, entriesOf, nounOf, runtime } from "./rules.js";
import { blurb, entryFacts, factLine, price, ruleLink } from "./wording.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./step.js").Step} Step */
/** The place for one pick: the step without it, and the step with it. */
/** @typedef {{section: Section, empty: Step, filled: (pick: unknown) => Step}} Slot */

const MOST_LISTED = 120;
const WORTH_A_SEARCH = 8;

/** @param {Step} step @param {Section} section @param {number} [index] of the pick to replace @returns {Slot} */
function slotOf(step, section, index) {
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
    empty: step.with(section, [...before, ...after]),
    filled: (pick) => step.with(section, [...before, pick, ...after]),
  };
}

/** @param {Draft} draft @param {Step} step @param {Section} section @param {number} index */
export function editPick(draft, step, section, index) {
  const { entry, answers } = readPick(section.type, asList(step.get(section))[index], section);
  ask(draft, slotOf(step, section, index), entry, answers, "Keep");
}

/** @param {Draft} draft @param {Step} step @param {Section} section */
export function choose(draft, step, section) {
  const slot = slotOf(step, section);
  const entries = entriesOf(section.type);
  const kind = customKind(section.type);
  const invent = (answers = {}) => ask(draft, slot, undefined, answers, "Take");
  // An invented entry may be bought again in a better form.
  const earlier = slot.empty.verdict.picks.filter(
    (pick) =>
      pick.section === section.id && pick.id === null && !pick.path.startsWith(`${step.path}.`),
  );
  if (kind && entries.length === 0 && earlier.length === 0) return invent();

  const offers = slot.empty.offers(section);
  const list = h("div", { class: "ask-body" });
  /** @param {string} search */
  function show(search) {
    const wanted = search.trim() && runtime.fold(search);
    const found = entries.filter((entry) =>
      runtime.fold([entry.name, ...entryFacts(entry)].join(" ")).includes(wanted),
    );
    /** @param {Entry} entry */
    const refused = (entry) => Boolean(offers.get(entry.id)?.problems.length);
    /** @param {string} heading @param {Entry[]} group */
    const listing = (heading, group) =>
      group.length > 0 && [
        heading && h("h3", {}, heading),
        h(
          "ul",
          { class: "offers" },
          group.slice(0, MOST_LISTED).map((it) => offerLine(draft, slot, it, offers.get(it.id))),
        ),
        group.length > MOST_LISTED &&
          h("p", { class: "muted" }, `Search to see the other ${group.length - MOST_LISTED}.`),
      ];
    fill(
      list,
      kind &&
        h(
          "div",
          { class: "buttons" },
          button(`Make your own ${kind.name.toLowerCase()}…`, () => invent()),
          earlier.map(({ name, fields }) =>
            button(`Build on ${name}…`, () => invent({ name, ...fields })),
          ),
        ),
      listing(
        "",
        found.filter((entry) => !refused(entry)),
      ),
      listing("Not allowed now", found.filter(refused)),
      entries.length > 0 &&
        found.length === 0 &&
        h("p", { class: "muted" }, "Nothing matches that."),
    );
  }
  show("");
  const oninput = (/** @type {Event} */ event) => show(typed(event));
  const search = h("input", {
    type: "search",
    "aria-label": "Search",
    placeholder: "Search",
    oninput,
  });
  openDialog(
    section.name,
    entries.length > WORTH_A_SEARCH && h("div", { class: "ask-search" }, search),
    list,
  );
}

/** @param {Slot} slot @param {Entry | undefined} entry */
function questionsNow({ section, empty }, entry) {
  const owned = empty.verdict.picks.filter(
    (it) => it.section === section.id && it.id === entry?.id,
  );
  const fields = questions(section.type, entry, section);
  return fields.filter(({ rank }) => rank === undefined || rank === owned.length + 1);
}

/** @param {Draft} draft @param {Slot} slot @param {Entry} entry @param {Quote & {choices: string[]}} [offer] */
function offerLine(draft, slot, entry, offer) {
  const refused = Boolean(offer?.problems.length);
  const take = () => {
    if (questionsNow(slot, entry).length > 0) return ask(draft, slot, entry, {}, "Take");
    closeDialog();
    draft.change({ sheet: slot.filled(entry.id).sheet });
  };
  return h(
    "li",
    { class: "offer" },
    h(
      "div",
      { class: "what" },
      h("strong", {}, ruleLink(addressOf(entry), entry.name)),
      offer?.choices.length === 0 && h("span", { class: "cost" }, price(offer.cost)),
      factLine(entryFacts(entry)),
      blurb(entry),
      reasons(offer?.problems ?? []),
    ),
    button(refused ? "Take anyway" : "Take", take, {
      class: refused ? "quiet" : "primary",
      "aria-label": `${refused ? "Take anyway" : "Take"}: ${entry.name}`,
    }),
  );
}

/**
 * A form that is priced and judged as it is filled in.
 * @param {Draft} draft @param {Slot} slot @param {Entry | undefined} entry @param {Mapping} answers @param {string} verb
 */
function ask(draft, slot, entry, answers, verb) {
  const fields = questionsNow(slot, entry);
  const inputs = recordForm(fields, answers);
  const outlook = h("div", { class: "outlook", role: "status" });
  const confirm = submit(verb);
  const step = () => slot.filled(writePick(entry, inputs.value()));
  const about = entry ?? customKind(slot.section.type) ?? {};
  const body = [entry && factLine(entryFacts(entry)), blurb(about), inputs.element];
  const form = dialogForm(() => draft.change({ sheet: step().sheet }), body, outlook, confirm);

  function judge() {
    const after = step();
    const complete = !form.querySelector(":invalid") && (entry || at(inputs.value(), "name"));
    const { cost, problems } = complete ? slot.empty.quote(after) : { cost: {}, problems: [] };
    fill(
      outlook,
      complete
        ? h("strong", {}, price(cost) || "No cost")
        : h("span", { class: "muted" }, "Fill in the form to see the price."),
      problems.length > 0 &&
        h(
          "ul",
          { class: "problems" },
          problems.map((it) => problemItem(it)),
        ),
    );
    confirm.textContent = problems.length > 0 ? `${verb} anyway` : verb;
    confirm.classList.toggle("primary", problems.length === 0);
  }

  form.oninput = judge;
  judge();
  openDialog(entry?.name ?? `Your own ${nounOf(slot.section.type)}`, form);
}
