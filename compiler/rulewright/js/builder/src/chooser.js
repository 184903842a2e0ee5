// The list of the picks that are on offer, each with its price or the reason why not.
import { balances, balancesView } from "./budgets.js";
import { copiesIn } from "./copies.js";
import { closeDialog, openDialog } from "./dialog.js";
import { button, fill, h, typed } from "./dom.js";
import { limitsIn, limitsView } from "./limits.js";
import { say } from "./messages.js";
import { writePick } from "./pick-data.js";
import { ask, questionsNow, slotOf } from "./pick-form.js";
import { besides, reasons, sharedProblems } from "./problems.js";
import { customKind, entriesOf, runtime, sectionAt } from "./rules.js";
import { blurb, entryFacts, entryLink, factLine, nounFrom, price } from "./wording.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */
/** @typedef {import("./step.js").Step} Step */
/** @typedef {import("./pick-form.js").Slot} Slot */
/** `answers` say which copy is meant, or which custom entry. @typedef {{entry?: Entry, label: string, answers: Mapping}} Option */
/** `held`: another source gives it, so taking it adds nothing. @typedef {Quote & Option & {priced: boolean, held?: boolean}} Line */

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
function groupOf({ problems, held }) {
  if (held) return "owned";
  if (problems.length === 0) return "open";
  if (problems.some(({ code }) => code === "repeated_pick")) return "owned";
  return problems.every(({ code }) => code === "over_budget") ? "dear" : "refused";
}

/** @param {Snapshot} snapshot @param {Step} step @param {Section} section */
export function choose(snapshot, step, section) {
  const slot = slotOf(step, section);
  if (section.source) {
    const home = sectionAt(section.source);
    const { picks } = slot.empty.verdict;
    const copies = copiesIn(
      home,
      picks,
      picks.filter((it) => it.section === section.id),
    );
    const none = h("p", { class: "muted" }, say("builder.nothing_in", { section: home.name }));
    return chooseAmong(snapshot, slot, section.name, copies, copies.length === 0 && none);
  }
  const entries = entriesOf(section.type).filter((it) => step.isOnOffer(it));
  const kind = customKind(section.type);
  const invent = (answers = {}) => ask(snapshot, slot, undefined, answers);
  // Where the rules let it replace its older self, an invented entry is bought again in a better form.
  const owned = kind && step.mayReplace(section, kind) ? slot.empty.verdict.picks : [];
  const earlier = owned.filter(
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
        button(say("builder.build_on", { name }), () =>
          invent({ name, ...unrecorded(section, fields) }),
        ),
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
      limitsView(step, limitsIn(slot.empty, section)),
      entries.length > WORTH_A_SEARCH && search,
    ),
    list,
  );
}

/** @param {Section} section @param {Mapping} fields */
const unrecorded = ({ records = {} }, fields = {}) =>
  Object.fromEntries(Object.entries(fields).filter(([id]) => !Object.hasOwn(records, id)));

/** Takes one more of what a grant offers. @param {Snapshot} snapshot @param {Step} step @param {Section} section @param {Question} question */
export function answer(snapshot, step, section, question) {
  const slot = { ...slotOf(step, section), question };
  /** @param {{id: string | null, name: string}} it */
  const isOffered = ({ id, name }) =>
    question.options.some((it) => it.id === id && (id || it.name === name));
  /** @type {Option[]} */
  const options = section.source
    ? copiesIn(sectionAt(section.source), step.verdict.picks).filter(({ pick }) => isOffered(pick))
    : question.options.map(({ id, name }) => {
        const entry = entriesOf(section.type).find((it) => it.id === id);
        return { entry, label: name, answers: entry ? {} : { name } };
      });
  const [only] = options;
  if (options.length === 1 && questionsNow(slot, only.entry).length > 0)
    ask(snapshot, slot, only.entry, only.answers);
  else
    chooseAmong(
      snapshot,
      slot,
      say("builder.given_by", { section: section.name, source: question.source }),
      options,
    );
}

/** @param {Snapshot} snapshot @param {Slot} slot @param {string} title @param {Option[]} options @param {Child} [note] */
function chooseAmong(snapshot, slot, title, options, note) {
  const lines = options.map((option) => tryOne(slot, option));
  openDialog(title, h("div", { class: "ask-body" }, note, groupsView(snapshot, slot, lines)));
}

/** @param {Snapshot} snapshot @param {Slot} slot @param {Line[]} lines */
function groupsView(snapshot, slot, lines) {
  return Object.entries(GROUPS).map(([id, heading]) => {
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
  });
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
    const option = { entry, label: entry.name, answers: {} };
    return offer
      ? { ...offer, ...option, priced: offer.choices.length === 0 }
      : tryOne(slot, option);
  });
  const hidden = found.length - lines.length;
  return [
    groupsView(snapshot, slot, lines),
    hidden > 0 && h("p", { class: "muted" }, say("builder.search_for_more", { count: hidden })),
    entries.length > 0 &&
      found.length === 0 &&
      h("p", { class: "muted" }, say("builder.no_matches")),
  ];
}

/** @param {Slot} slot @param {Option} option @returns {Line} */
function tryOne(slot, option) {
  const after = slot.filled(writePick(option.entry, option.answers));
  const { cost, problems } = slot.empty.quote(after);
  const held =
    slot.question &&
    problems.length === 0 &&
    after.verdict.picks.length === slot.empty.verdict.picks.length;
  const real = problems.filter(({ code }) => code !== "missing_choice");
  return { ...option, held, cost, problems: real, priced: real.length === problems.length };
}

/** @param {Snapshot} snapshot @param {Slot} slot @param {Line} line @param {Problem[]} shared */
function lineView(snapshot, slot, line, shared) {
  const { entry, label, answers, cost, problems, priced } = line;
  const refused = problems.length > 0 || line.held;
  const take = () => {
    if (questionsNow(slot, entry).length > 0) return ask(snapshot, slot, entry, answers);
    if (snapshot.change({ sheet: slot.filled(writePick(entry, answers)).sheet })) closeDialog();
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
        h("strong", {}, entry ? entryLink(entry, label) : label),
        priced && h("span", { class: "cost" }, price(cost)),
      ),
      entry && [blurb(entry), factLine(entryFacts(entry))],
      reasons(besides(problems, shared)),
    ),
    button(say(refused ? "builder.take_anyway" : "builder.take"), take, {
      class: refused ? "quiet" : "primary",
      "aria-label": say(refused ? "builder.take_anyway_named" : "builder.take_named", {
        name: label,
      }),
    }),
  );
}
