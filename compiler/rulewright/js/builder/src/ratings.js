// A section of ratings: a stepper for each, with the price of the next increment.
import { word } from "rulewright-runtime/messages/messages.js";
import {
  asMapping,
  asText,
  at,
  isEmpty,
  keyFor,
  read,
  unlessEmpty,
  within,
  write,
} from "./data.js";
import { dialogForm, openDialog, submit } from "./dialog.js";
import { button, h, typed } from "./dom.js";
import { REPEATABLE } from "./double-taps.js";
import { minus, plus, roughly } from "./exact.js";
import { recordForm } from "./forms.js";
import { bareLimit, limitsIn } from "./limits.js";
import { commas, say, sayWith } from "./messages.js";
import { besides, explainRefusal, reasons, sharedProblems } from "./problems.js";
import { book, entriesOf, kindsOf, named, runtime } from "./rules.js";
import { whenAnswered } from "./slices.js";
import { START } from "./step.js";
import {
  capital,
  derivedFacts,
  entryLink,
  figure,
  nounOf,
  parseRating,
  price,
  showRating,
  showValue,
  spaced,
} from "./wording.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */
/** @typedef {import("./step.js").Step} Step */
/** One line: an entry, an id that the book does not list, or a specialty. */
/** @typedef {{thing: Named, entry?: Entry, specialty?: Named, name: string}} Rated */

const MOST_GROUPS = 8;
const MOST_SHOWN = 150;
/** The validator speaks of a purchase as though it had been made. @param {Child} reason */
const ifRaised = (reason) => sayWith("builder.if_raised", { reason });

/** @param {Section} section @param {Entry} entry @returns {Field | undefined} */
const specialtyOf = (section, entry) => book.choices(section.id, entry.kind, entry.id)[0];

/** What there is to rate, given what is rated already. @param {Section} section @param {Mapping[]} ratings @returns {Rated[]} */
export function ratedIn(section, ...ratings) {
  const entries = entriesOf(section.type);
  const printed = entries.flatMap((entry) => {
    const choice = specialtyOf(section, entry);
    if (!choice) return [{ thing: entry, entry, name: entry.name }];
    const answers = ratings.flatMap((it) => Object.keys(asMapping(read(it, entry, entries))));
    return distinct(answers, (id) => showValue(choice.type, id)).map((specialty) => ({
      thing: entry,
      entry,
      specialty,
      name: say("builder.with_specialty", { name: entry.name, specialty: specialty.name }),
    }));
  });
  const keys = section.open ? ratings.flatMap(Object.keys) : [];
  const own = distinct(
    keys.filter((key) => !named(entries, key)),
    spaced,
  );
  return [...printed, ...own.map((thing) => ({ thing, name: thing.name }))];
}

/** @param {string[]} ids @param {(id: string) => string} nameOf @returns {Named[]} */
const distinct = (ids, nameOf) => [
  ...new Map(ids.map((id) => [runtime.fold(nameOf(id)), { id, name: nameOf(id) }])).values(),
];

/** @param {Section} section @param {Rated} rated */
const among = (section, { entry, thing }) => (entry ? entriesOf(section.type) : [thing]);

/** @param {Section} section @param {unknown} ratings @param {Rated} rated */
export function ratingOf(section, ratings, rated) {
  const value = read(asMapping(ratings), rated.thing, among(section, rated));
  return rated.specialty ? read(asMapping(value), rated.specialty) : value;
}

/** @param {Verdict} verdict @param {Section} section @param {Rated} rated */
const reached = (verdict, section, rated) =>
  runtime.parseNumber(ratingOf(section, at(verdict.character, section.id), rated)) ?? 0;

/** Its derived values, with their bonuses. @param {Verdict} verdict @param {Section} section @param {Rated} rated */
function ratedValues(verdict, section, rated) {
  const kind = rated.entry?.kind ?? section.type.kinds?.[0] ?? "";
  const values = derivedFacts(kind, ratingOf(section, at(verdict.derived, section.id), rated));
  return values.length > 0 && h("small", { class: "values" }, commas(values));
}

/** @param {Step} step @param {Section} section @param {Rated} rated @param {unknown} number */
function rate(step, section, rated, number) {
  const label = section.ladder?.find(({ at }) => at === number)?.label;
  const rating = label && parseRating(section, label) === number ? label : number;
  const ratings = asMapping(step.get(section));
  const others = asMapping(read(ratings, rated.thing, among(section, rated)));
  const value = rated.specialty ? unlessEmpty(write(others, rated.specialty, rating)) : rating;
  return step.with(section, write(ratings, rated.thing, value, among(section, rated)));
}

/** Like `rate`, but a rating that would be so anyway is left off the sheet. @type {typeof rate} */
function rateTidily(step, section, rated, rating) {
  const unstated = rate(step, section, rated, undefined);
  const anyway = reached(unstated.through(section).verdict, section, rated);
  return rating === anyway ? unstated : rate(step, section, rated, rating);
}

/** @param {string} text */
const ratingIn = (text) => runtime.parseNumber(text) ?? (text.trim() || undefined);

/** @param {Section} section @param {Rated} rated */
function incrementOf(section, { entry }) {
  const kind = kindsOf(section.type).find(({ id }) => !entry || id === entry.kind);
  const own = entry?.rated?.increment ?? kind?.rated?.increment;
  return (section.entry_rules === false ? undefined : own) ?? section.scale?.increment ?? 1;
}

/** Lines under headings: by kind, or by the first field that all of them state and that makes a few groups. @template {{rated: Rated}} T @param {Section} section @param {T[]} lines @returns {[string, T[]][]} */
function grouped(section, lines) {
  const kinds = kindsOf(section.type);
  const entries = entriesOf(section.type);
  const fields = (kinds[0]?.fields ?? []).filter(
    ({ id, type }) =>
      (type.words || type.base === "entry") && entries.every((it) => !isEmpty(at(it.fields, id))),
  );
  /** @type {((entry: Entry) => string)[]} */
  const ways =
    kinds.length > 1
      ? [(entry) => named(kinds, entry.kind)?.plural ?? ""]
      : fields.map((field) => (entry) => {
          const value = showValue(field.type, at(entry.fields, field.id));
          // An entry has a name of its own, but a word means little without its field.
          return field.type.words
            ? say("builder.group_by_field", { field: field.name, value })
            : value;
        });
  const way = ways.find((headingOf) => {
    const count = new Set(entries.map(headingOf)).size;
    return count > 1 && count <= Math.min(MOST_GROUPS, entries.length / 2);
  });
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const line of lines) {
    const heading = way
      ? capital(line.rated.entry ? way(line.rated.entry) : say("builder.group_own"))
      : "";
    groups.set(heading, [...(groups.get(heading) ?? []), line]);
  }
  return [...groups];
}

/** @param {Section} section */
export const headingsOf = (section) =>
  grouped(
    section,
    ratedIn(section).map((rated) => ({ rated })),
  ).map(([heading]) => heading);

/** @param {Snapshot} snapshot @param {Step} step @param {Section} section */
export function ratingsView(snapshot, step, section) {
  const stated = asMapping(step.get(section));
  // A sheet's figure applies when its section is reached, before what later sections grant.
  const here = step.through(section).verdict;
  const owned = asMapping(at(here.character, section.id));
  const all = ratedIn(section, owned, stated).filter(
    (it) => !it.entry || step.isOnOffer(it.entry) || ratingOf(section, { ...owned, ...stated }, it),
  );
  const long = all.length > MOST_SHOWN;
  const shown = long ? all.filter((it) => ratingOf(section, { ...owned, ...stated }, it)) : all;
  const offers = long ? undefined : step.offers(section);
  const lines = shown.map((rated) => {
    const given = ratingOf(section, stated, rated);
    const now = parseRating(section, given) ?? reached(here, section, rated);
    const next = plus(now, incrementOf(section, rated));
    const offer = rated.specialty ? undefined : offers?.get(rated.thing.id);
    const quote = offer?.rating === next ? offer : step.quote(rate(step, section, rated, next));
    return { rated, given, now, next, quote };
  });
  const shared = sharedProblems(
    lines.map(({ quote }) => quote.problems),
    2,
  );
  return [
    h(
      "div",
      { class: section.ladder ? "groups labelled" : "groups" },
      grouped(section, lines).map(([heading, group]) => {
        const total = figure(group.map(({ now }) => now).reduce(plus, 0));
        const limits = limitsIn(step, section).filter(({ name }) => name === heading);
        return h(
          "div",
          { class: `group${heading ? "" : " only"}` },
          heading &&
            h(
              "h4",
              {},
              heading,
              limits.length > 0
                ? limits.map(bareLimit)
                : !section.ladder && h("span", {}, say("builder.group_total", { total })),
            ),
          h(
            "ul",
            { class: "ratings" },
            group.map((line) => lineView(snapshot, step, section, line, shared)),
          ),
        );
      }),
    ),
    // Below the lines, so that no button moves away from under a finger.
    reasons(shared, ifRaised),
    step.sells(section) && additions(snapshot, step, section, long),
  ];
}

/**
 * @param {Snapshot} snapshot
 * @param {Step} step
 * @param {Section} section
 * @param {{rated: Rated, given: unknown, now: Exact, next: Exact, quote: Quote}} line
 * @param {Problem[]} shared
 */
function lineView(snapshot, step, section, { rated, given, now, next, quote }, shared) {
  const { name, entry, thing } = rated;
  const stated = given !== undefined && given !== null;
  const mayLower = step.buysBack(section) || step.stage === START;
  /** Gives what makes the change. @param {unknown} rating @param {string} [box] */
  const setting = (rating, box) => {
    const { sheet } = rateTidily(step, section, rated, rating);
    return () => {
      snapshot.editor.typing = undefined;
      return snapshot.change({ sheet }, box);
    };
  };
  /** @param {unknown} rating @param {string} [box] */
  const set = (rating, box) => setting(rating, box)();
  /** @param {Exact} rating @param {Quote} outlook */
  const attempt = (rating, outlook) =>
    outlook.problems.length === 0
      ? set(rating)
      : explainRefusal(
          say("builder.cannot_rate", { name, rating: showRating(section, rating) }),
          outlook,
          setting(rating),
        );
  const lower = () => {
    const rating = minus(now, incrementOf(section, rated));
    const unstated = rate(step, section, rated, undefined).through(section);
    const floor = reached(unstated.verdict, section, rated);
    if (roughly(rating) >= roughly(floor)) set(rating);
    else if (mayLower) attempt(rating, step.quote(rate(step, section, rated, rating)));
    else set(undefined);
  };
  const key = keyFor(asMapping(step.get(section)), thing, among(section, rated));
  const path = `${step.pathOf(section)}.${key}`;
  const box = `${path} ${name}`;
  const { typing } = snapshot.editor;
  const shown =
    stated && parseRating(section, given) === null ? asText(given) : showRating(section, now);
  /** Each keystroke is stored. Tidying waits, since it may take this line off the page. @param {Event} event */
  const oninput = (event) => {
    snapshot.editor.typing = { box, text: typed(event) };
    const rating = ratingIn(typed(event));
    if (rating !== undefined)
      snapshot.change({ sheet: rate(step, section, rated, rating).sheet }, box);
  };
  /** @param {Event} event */
  const onchange = (event) =>
    snapshot.editor.typing?.box === box && set(ratingIn(typed(event)), box);
  const faulty = snapshot.verdict.problems.some(
    (it) => it.severity === "error" && within(it.path, path),
  );
  const final = reached(step.verdict, section, rated);
  const refused = quote.problems.length > 0;
  // The panel's heading names a lone budget.
  const [lone, second] = step.paying(section);
  const amount = second ? 0 : (quote.cost[lone] ?? 0);
  const priced = quote.problems.every(({ code }) => code !== "over_maximum");
  const cost = priced && (roughly(amount) > 0 ? figure(amount) : price(quote.cost));
  return h(
    "li",
    { class: `rating${stated ? " bought" : ""}${faulty ? " faulty" : ""}`, "data-key": name },
    h(
      "div",
      { class: "what" },
      entry ? entryLink(entry, name) : name,
      final !== now &&
        !faulty &&
        h(
          "small",
          { class: "granted" },
          say("builder.with_grants", { rating: showRating(section, final) }),
        ),
      ratedValues(step.verdict, section, rated),
      cost && h("small", {}, say("builder.next_costs", { cost })),
    ),
    h(
      "div",
      { class: "stepper" },
      button("−", () => whenAnswered(lower), {
        ...REPEATABLE,
        "aria-label": say("builder.lower", { name }),
        disabled: !stated && !mayLower,
      }),
      section.ladder
        ? ladderSelect(section, name, shown, set)
        : h("input", {
            "aria-label": name,
            inputmode: !section.fractional && !mayLower && "numeric",
            autocomplete: "off",
            value: typing?.box === box ? typing.text : shown,
            oninput,
            onchange,
          }),
      button("+", () => whenAnswered(() => attempt(next, quote)), {
        ...REPEATABLE,
        class: refused ? "raise refused" : "raise",
        "aria-label": say(refused ? "builder.raise_refused" : "builder.raise", { name }),
      }),
    ),
    reasons(besides(quote.problems, shared), ifRaised),
  );
}

/** @param {Section} section @param {string} name @param {string} shown @param {(rating: unknown) => void} set */
function ladderSelect({ ladder = [] }, name, shown, set) {
  const labels = ladder.map(({ label }) => word(label));
  /** @param {Event} event */
  const onchange = (event) => set(ladder.find(({ label }) => word(label) === typed(event))?.at);
  return h(
    "select",
    { "aria-label": name, value: shown, onchange },
    (labels.includes(shown) ? labels : [shown, ...labels]).map((it) =>
      h("option", { value: it }, it),
    ),
  );
}

/**
 * Buttons for what has no line yet: a specialty, an unlisted id, or one of very many entries.
 * @param {Snapshot} snapshot @param {Step} step @param {Section} section @param {boolean} long
 */
function additions(snapshot, step, section, long) {
  const entries = entriesOf(section.type);
  const noun = nounOf(section.type);

  /** @param {string} title @param {Field} field @param {(id: string) => Rated} ratedOf */
  const adder = (title, field, ratedOf) =>
    button(say("builder.opens_dialog", { title }), () => {
      const form = recordForm([{ ...field, optional: undefined }], {});
      const send = () => {
        const rated = ratedOf(asText(form.value()[field.id] ?? field.default));
        const now = reached(step.through(section).verdict, section, rated);
        return snapshot.change({
          sheet: rate(step, section, rated, plus(now, incrementOf(section, rated))).sheet,
        });
      };
      openDialog(title, dialogForm(send, form.element, submit(say("builder.add"))));
    });

  /** @param {string} id @returns {Rated} */
  const plain = (id) => {
    const entry = named(entries, id);
    return { thing: entry ?? { id, name: id }, entry, name: id };
  };
  const buttons = [
    long &&
      adder(
        say("builder.add_item", noun),
        { id: "id", name: capital(say("builder.item", noun)), type: section.type },
        plain,
      ),
    section.open &&
      adder(
        say("builder.add_own", noun),
        { id: "id", name: say("builder.name"), type: { base: "text" } },
        plain,
      ),
    ...entries.map((entry) => {
      const choice = specialtyOf(section, entry);
      const ratedOf = (/** @type {string} */ id) => ({
        ...plain(entry.id),
        specialty: { id, name: id },
      });
      return choice && adder(say("builder.add_specialty", { name: entry.name }), choice, ratedOf);
    }),
  ];
  return buttons.some(Boolean) && h("div", { class: "buttons" }, buttons);
}
