// An opponent from typed figures. It is a `start` sheet, and is kept like any other character.
import { isEmpty } from "../data.js";
import { closeDialog, dialogForm, openDialog, submit } from "../dialog.js";
import { fill, h } from "../dom.js";
import { recordForm } from "../forms.js";
import { say } from "../messages.js";
import { readPick } from "../pick-data.js";
import { problemItem } from "../problems.js";
import { book, bundle, entriesOf, judge } from "../rules.js";
import { START, startSaying } from "../step.js";
import { nameOf, newCharacter, store } from "../storage.js";
import { parseRating } from "../wording.js";
import { Table } from "./events.js";

const OF_HISTORY = bundle.sections.filter(({ play }) => !play);
/** @param {Section} section */
const isSold = ({ id }) => bundle.stages.some(({ buy }) => buy?.some((it) => it.section === id));
/** What no player can buy, such as a printed foe, comes first. */
const SINGLES = OF_HISTORY.filter(({ single, source }) => single && !source).sort(
  (a, b) => Number(isSold(a)) - Number(isSold(b)),
);

/** @param {[string, unknown][]} pairs */
const stated = (pairs) => Object.fromEntries(pairs.filter(([, value]) => !isEmpty(value)));

/** Of the entries that need no specialty. @param {Section} section */
function ratingsForm(section) {
  const boxes = entriesOf(section.type)
    .filter(({ kind, id }) => book.choices(section.id, kind, id).length === 0)
    .map((entry) => ({
      entry,
      box: h("input", { inputmode: !section.ladder && "decimal", autocomplete: "off" }),
    }));
  /** @param {string} text */
  const rating = (text) => (section.ladder ? text : (parseRating(section, text) ?? text));
  return {
    id: section.id,
    element:
      boxes.length > 0 &&
      h(
        "details",
        { class: "folded" },
        h("summary", {}, section.name),
        h(
          "div",
          { class: "typed" },
          boxes.map(({ entry, box }) => h("label", {}, entry.name, box)),
        ),
      ),
    value: () => stated(boxes.map(({ entry, box }) => [entry.id, rating(box.value.trim())])),
  };
}

/** So that two of a kind can be told apart. @param {string} name @param {Table} table */
function numbered(name, { kept }) {
  const taken = new Set(kept.map(({ sheet }) => nameOf(sheet)));
  let free = name;
  for (let number = 2; taken.has(free); number++) free = say("builder.numbered", { name, number });
  return free;
}

/** @param {Table["editor"]} editor @param {(key: string) => void} [then] */
export function askOpponent(editor, then) {
  const name = h("input", { autocomplete: "off" });
  const picks = recordForm(
    SINGLES.map(({ id, name, type }) => ({
      id,
      name,
      type: { ...type, base: "pick" },
      optional: true,
    })),
    {},
  );
  const ratings = OF_HISTORY.filter(({ form }) => form === "ratings").map(ratingsForm);
  const complaint = h("ul", { class: "problems", role: "alert" });

  function send() {
    const table = new Table(editor);
    const start = { ...picks.value(), ...stated(ratings.map((it) => [it.id, it.value()])) };
    const foe = SINGLES.find((it) => !isSold(it) && start[it.id]);
    const usual = foe ? readPick(foe.type, start[foe.id], foe).name : say("builder.opponent");
    const sheet = {
      rulebook: bundle.id,
      name: numbered(name.value.trim() || usual, table),
      start: startSaying(start),
    };
    const slips = judge(sheet).problems.filter(({ code }) => code === "wrong_type");
    fill(
      complaint,
      slips.map((it) => problemItem(it)),
    );
    if (slips.length > 0) return false;
    const opponent = newCharacter({ sheet, stage: START.id });
    store(opponent);
    closeDialog();
    table.commitSaying(say("builder.joins", { name: sheet.name }), opponent.key);
    then?.(opponent.key);
    return false;
  }

  const body = [
    h("p", { class: "blurb" }, say("builder.opponent_text")),
    h("div", { class: "fields stacked whole" }, h("label", {}, say("builder.name"), name)),
    h("div", { class: "inputs" }, picks.element),
    ratings.map(({ element }) => element),
  ];
  openDialog(
    say("builder.opponent"),
    dialogForm(send, body, complaint, submit(say("builder.add"))),
  );
}
