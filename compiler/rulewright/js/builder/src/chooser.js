// The list of the picks that are on offer, each with its price or the reason why not.
import { balances, balancesView } from "./budgets.js";
import { copiesIn } from "./copies.js";
import { closeDialog, openDialog } from "./dialog.js";
import { append, button, fill, h, typed } from "./dom.js";
import { limitsIn, limitsView } from "./limits.js";
import { say } from "./messages.js";
import { writePick } from "./pick-data.js";
import { ask, questionsNow, slotOf } from "./pick-form.js";
import { besides, reasons, sharedProblems } from "./problems.js";
import { customKind, entriesOf, runtime, sectionAt } from "./rules.js";
import { inNextTask, Job, restartable, whenAnswered } from "./slices.js";
import { START } from "./step.js";
import { blurb, entryFacts, entryLink, factLine, nounFrom, price } from "./wording.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */
/** @typedef {import("./step.js").Step} Step */
/** @typedef {import("./pick-form.js").Slot} Slot */
/** @template [T=void] @typedef {import("./slices.js").Work<T>} Work */
/** `answers` say which copy is meant, or which custom entry. @typedef {{entry?: Entry, label: string, answers: Mapping}} Option */
/** `held`: another source gives it, so taking it adds nothing. @typedef {Quote & Option & {priced: boolean, held?: boolean}} Line */
/** @typedef {{lines: Line[], foot?: Child}} Listing */

const WORTH_A_SEARCH = 8;
/** Of a longer list, only the first matches of a search are tried. */
const MOST_TRIED = 1000;
/** `start` has no offers, so each of its lines takes a whole verdict. */
const MOST_TRIED_AT_START = 300;
const FIRST_MATCHES = 40;
const LINES_AT_ONCE = 6;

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
export const choose = (snapshot, step, section) =>
  whenAnswered(() => openList(snapshot, step, section));

/** @param {Snapshot} snapshot @param {Step} step @param {Section} section */
function openList(snapshot, step, section) {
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
  const list = new List(snapshot, slot, inventions);
  const show = (search = "") => list.show(listing(slot, entries, search));
  const search = h("input", {
    type: "search",
    "aria-label": say("builder.search"),
    placeholder: say("builder.search"),
    oninput: (/** @type {Event} */ event) => show(typed(event)),
  });
  const head = h(
    "div",
    { class: "ask-search" },
    balancesView(step, section, balances(slot.empty)),
    limitsView(step, limitsIn(slot.empty, section)),
    entries.length > WORTH_A_SEARCH && search,
  );
  inNextTask(() => {
    openDialog(section.name, head, list.element);
    show();
  });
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
  const list = new List(snapshot, slot, note);
  openDialog(title, list.element);
  list.show(tryAll(slot, options));
}

/** The body of a dialog. It has no line until all are judged, and then grows only at its end. */
class List {
  #job = new Job();

  /** @param {Snapshot} snapshot @param {Slot} slot @param {Child} head */
  constructor(snapshot, slot, head) {
    this.snapshot = snapshot;
    this.slot = slot;
    this.head = head;
    this.element = h("div", { class: "ask-body" }, head);
  }

  /** @param {Work<Listing>} listing */
  show(listing) {
    this.element.setAttribute("aria-busy", "true");
    this.#job.start(this.#whileOpen(this.#drawing(listing)), () =>
      this.element.removeAttribute("aria-busy"),
    );
  }

  /** @param {Work} work @returns {Work} */
  *#whileOpen(work) {
    do yield;
    while (this.element.isConnected && !work.next().done);
  }

  /** @param {Work<Listing>} listing @returns {Work} */
  *#drawing(listing) {
    const { element, snapshot, slot } = this;
    const { lines, foot } = yield* listing;
    fill(element, this.head);
    for (const [id, heading] of Object.entries(GROUPS)) {
      const group = lines.filter((line) => groupOf(line) === id);
      if (group.length === 0) continue;
      const refusals = group.map(({ problems }) => problems);
      const shared = sharedProblems(refusals, Math.max(2, group.length));
      const items = h("div", { class: "offers", role: "list" });
      append(element, heading && h("h3", {}, heading), reasons(shared), items);
      for (let at = 0; at < group.length; at += LINES_AT_ONCE) {
        const part = group.slice(at, at + LINES_AT_ONCE);
        const views = part.map((line) => lineView(snapshot, slot, line, shared));
        items.append(h("div", { style: `--lines: ${part.length}` }, views));
        // Laid out now, they count towards this slice, and do not pile up for the next frame.
        items.getBoundingClientRect();
        yield;
      }
    }
    append(element, foot);
  }
}

/** @param {Slot} slot @param {Entry[]} entries @param {string} search @returns {Work<Listing>} */
function* listing(slot, entries, search) {
  const wanted = search.trim() && runtime.fold(search);
  const long = entries.length > (slot.empty.stage === START ? MOST_TRIED_AT_START : MOST_TRIED);
  /** @param {Entry} entry */
  const words = (entry) => (long ? entry.name : [entry.name, ...entryFacts(entry)].join(" "));
  const found = [];
  for (const entry of entries) {
    if (!wanted || runtime.fold(words(entry)).includes(wanted)) found.push(entry);
    yield;
  }
  const offers = long ? undefined : yield* restartable(() => slot.empty.offers(slot.section));
  const options = (long ? found.slice(0, FIRST_MATCHES) : found).map((entry) => ({
    entry,
    label: entry.name,
    answers: {},
  }));
  const { lines } = yield* tryAll(slot, options, offers);
  const hidden = found.length - lines.length;
  const foot = [
    hidden > 0 && h("p", { class: "muted" }, say("builder.search_for_more", { count: hidden })),
    entries.length > 0 &&
      found.length === 0 &&
      h("p", { class: "muted" }, say("builder.no_matches")),
  ];
  return { lines, foot };
}

/** @param {Slot} slot @param {Option[]} options @param {ReturnType<Step["offers"]>} [offers] @returns {Work<Listing>} */
function* tryAll(slot, options, offers) {
  const lines = [];
  for (const option of options) {
    const offer = option.entry && offers?.get(option.entry.id);
    lines.push(
      offer
        ? { ...offer, ...option, priced: offer.choices.length === 0 }
        : yield* restartable(() => tryOne(slot, option)),
    );
  }
  return { lines };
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
    "div",
    { class: "offer", role: "listitem" },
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
