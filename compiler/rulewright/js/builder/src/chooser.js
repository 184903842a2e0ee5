// The list of the picks that are on offer, each with its price or the reason why not.
import { balances, balancesView } from "./budgets.js";
import { closeDialog, openDialog } from "./dialog.js";
import { button, fill, h, typed } from "./dom.js";
import { say } from "./messages.js";
import { ask, questionsNow, slotOf } from "./pick-form.js";
import { besides, reasons, sharedProblems } from "./problems.js";
import { customKind, entriesOf, runtime } from "./rules.js";
import { blurb, entryFacts, entryLink, factLine, nounFrom, price } from "./wording.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */
/** @typedef {import("./step.js").Step} Step */
/** @typedef {import("./pick-form.js").Slot} Slot */
/** @typedef {Quote & {entry: Entry, priced: boolean}} Line */

const WORTH_A_SEARCH = 8;
/** Of a longer list, only the first matches of a search are tried. */
const MOST_TRIED = 300;
const FIRST_MATCHES = 40;

const GROUPS = {
  open: "",
  dear: say("builder.too_expensive"),
  refused: say("builder.not_allowed"),
  owned: say("builder.taken"),
};

/** @param {Line} line @returns {keyof typeof GROUPS} */
function groupOf({ problems }) {
  if (problems.length === 0) return "open";
  if (problems.some(({ code }) => code === "repeated_pick")) return "owned";
  return problems.every(({ code }) => code === "over_budget") ? "dear" : "refused";
}

/** @param {Snapshot} snapshot @param {Step} step @param {Section} section */
export function choose(snapshot, step, section) {
  const slot = slotOf(step, section);
  const entries = entriesOf(section.type);
  const kind = customKind(section.type);
  const invent = (answers = {}) => ask(snapshot, slot, undefined, answers);
  // An invented entry may be bought again in a better form.
  const earlier = slot.empty.verdict.picks.filter(
    (pick) =>
      pick.section === section.id && pick.id === null && !pick.path.startsWith(`${step.path}.`),
  );
  if (kind && entries.length === 0 && earlier.length === 0) return invent();

  const inventions =
    kind &&
    h(
      "div",
      { class: "buttons" },
      button(say("builder.invent", nounFrom(kind.name)), () => invent()),
      earlier.map(({ name, fields }) =>
        button(say("builder.build_on", { name }), () => invent({ name, ...fields })),
      ),
    );
  const list = h("div", { class: "ask-body" });
  const show = (search = "") => fill(list, inventions, listing(snapshot, slot, entries, search));
  const search = h("input", {
    type: "search",
    "aria-label": say("builder.search"),
    placeholder: say("builder.search"),
    oninput: (/** @type {Event} */ event) => show(typed(event)),
  });
  show();
  openDialog(
    section.name,
    h(
      "div",
      { class: "ask-search" },
      balancesView(step, section, balances(slot.empty)),
      entries.length > WORTH_A_SEARCH && search,
    ),
    list,
  );
}

/** @param {Snapshot} snapshot @param {Slot} slot @param {Entry[]} entries @param {string} search */
function listing(snapshot, slot, entries, search) {
  const wanted = search.trim() && runtime.fold(search);
  const long = entries.length > MOST_TRIED;
  /** @param {Entry} entry */
  const words = (entry) => (long ? entry.name : [entry.name, ...entryFacts(entry)].join(" "));
  const found = entries.filter((entry) => runtime.fold(words(entry)).includes(wanted));
  const offers = long ? undefined : slot.empty.offers(slot.section);
  const lines = (long ? found.slice(0, FIRST_MATCHES) : found).map((entry) => {
    const offer = offers?.get(entry.id);
    return offer ? { ...offer, entry, priced: offer.choices.length === 0 } : tryOne(slot, entry);
  });
  const hidden = found.length - lines.length;
  return [
    Object.entries(GROUPS).map(([id, heading]) => {
      const group = lines.filter((line) => groupOf(line) === id);
      const refusals = group.map(({ problems }) => problems);
      const shared = sharedProblems(refusals, Math.max(2, group.length));
      const items = group.map((line) => lineView(snapshot, slot, line, shared));
      return (
        group.length > 0 && [
          heading && h("h3", {}, heading),
          reasons(shared),
          h("ul", { class: "offers" }, items),
        ]
      );
    }),
    hidden > 0 && h("p", { class: "muted" }, say("builder.search_for_more", { count: hidden })),
    entries.length > 0 &&
      found.length === 0 &&
      h("p", { class: "muted" }, say("builder.no_matches")),
  ];
}

/** @param {Slot} slot @param {Entry} entry @returns {Line} */
function tryOne(slot, entry) {
  const { cost, problems } = slot.empty.quote(slot.filled(entry.id));
  const real = problems.filter(({ code }) => code !== "missing_choice");
  return { entry, cost, problems: real, priced: real.length === problems.length };
}

/** @param {Snapshot} snapshot @param {Slot} slot @param {Line} line @param {Problem[]} shared */
function lineView(snapshot, slot, line, shared) {
  const { entry, cost, problems, priced } = line;
  const refused = problems.length > 0;
  const take = () => {
    if (questionsNow(slot, entry).length > 0) return ask(snapshot, slot, entry, {});
    if (snapshot.change({ sheet: slot.filled(entry.id).sheet })) closeDialog();
  };
  return h(
    "li",
    { class: "offer" },
    h(
      "div",
      { class: "what" },
      h(
        "div",
        { class: "offer-head" },
        h("strong", {}, entryLink(entry, entry.name)),
        priced && h("span", { class: "cost" }, price(cost)),
      ),
      blurb(entry),
      factLine(entryFacts(entry)),
      reasons(besides(problems, shared)),
    ),
    button(say(refused ? "builder.take_anyway" : "builder.take"), take, {
      class: refused ? "quiet" : "primary",
      "aria-label": say(refused ? "builder.take_anyway_named" : "builder.take_named", {
        name: entry.name,
      }),
    }),
  );
}
