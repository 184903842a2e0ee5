// The Play tab.
import { LINKS } from "../cast.js";
import { copiesIn, referenceTo } from "../copies.js";
import { closeDialog, openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { REPEATABLE } from "../double-taps.js";
import { say } from "../messages.js";
import { book, bundle } from "../rules.js";
import { nameOf } from "../storage.js";
import { refusalView } from "../throws.js";
import { figure } from "../wording.js";
import { actionsFor, PASSING, takeAtOnce, useAction, useRow } from "./actions.js";
import { ACTIONS, SECTIONS, Table } from "./events.js";
import { unreadableView } from "./faults.js";
import { linkView } from "./links.js";
import { logView, outcomeOf, titleOf } from "./log.js";
import { askOpponent } from "./opponent.js";
import { askOrder } from "./order.js";
import { poolFigure, poolsInUse, poolsView } from "./pools.js";
import { switchesView } from "./switches.js";

/** @import { Layout, LayoutRow } from "rulewright-runtime" */
/** @import { Editor } from "../editor.js" */
/** @import { Work } from "../slices.js" */

/** No stage can have this id. @type {Stage} */
export const PLAY = { id: "(play)", name: say("builder.play") };

export const hasPlay =
  Boolean(bundle.turn_order) || [bundle.pools, ACTIONS, SECTIONS, LINKS].some((it) => it?.length);

/** A figure that the layout has no value for. */
const NO_VALUE = "–";

/** @param {string} key @param {string} title @param {Child[]} content */
const part = (key, title, ...content) =>
  h(
    "section",
    { class: key, "aria-label": title, "data-key": `${key} ${title}` },
    h("h2", {}, title),
    content,
  );

/** @param {Table} table */
function seatsView(table) {
  const { editor, seated } = table;
  const seats = seated.map(({ character: { key, sheet }, place }) => {
    const [pool] = poolsInUse(table.statusOf(key)?.pools ?? []).main;
    const facts = [
      place && say("builder.turn_figure", { figure: figure(place.figure) }),
      pool && `${pool.name} ${poolFigure(pool)}`,
    ];
    return button(
      [
        place && [h("span", { class: "place" }, `${place.turn}`), " "],
        h(
          "span",
          { class: "what" },
          nameOf(sheet),
          facts.map((it) => it && [" ", h("small", {}, it)]),
        ),
      ],
      () => editor.turnTo(key),
      { "aria-current": key === table.key, "data-key": key },
    );
  });
  const keys = seated.map(({ character }) => character.key);
  const several = seated.length > 1;
  return h(
    "section",
    { class: "table", "aria-label": say("builder.table") },
    (several || seated[0].place) && h("div", { class: "seats" }, seats),
    h(
      "div",
      { class: "buttons" },
      bundle.turn_order && button(say("builder.ask_order"), () => askOrder(editor)),
      button(say("builder.ask_opponent"), () => askOpponent(editor)),
      several &&
        PASSING.map((it) =>
          button(say("builder.for_all", { action: it.name }), () => takeAtOnce(editor, it, keys)),
        ),
    ),
  );
}

/** A row that a formula lists does not say which pick it is, so it goes by name. @param {LayoutRow[]} rows @param {OwnedPick[]} picks */
function withPicks(rows, picks) {
  const unmet = bundle.sections
    .filter(({ id }) => actionsFor({ section: id }).length > 0)
    .flatMap((it) => copiesIn(it, picks));
  return rows.map((row) => {
    const isListed = !row.section && !row.value && !row.track;
    const at = isListed ? unmet.findIndex(({ pick }) => pick.name === row.name) : -1;
    if (at < 0) return row;
    const [copy] = unmet.splice(at, 1);
    const pick = /** @type {LayoutRow["pick"]} */ (referenceTo(copy));
    return { ...row, section: copy.pick.section, pick };
  });
}

/** The rows of the printed sheet that an action can use. @param {Editor} editor @param {Layout["blocks"][0]} block @param {OwnedPick[]} picks */
function usableView(editor, { name, columns, rows }, picks) {
  /** @param {LayoutRow} row */
  const rowView = (row) => {
    const cells = (row.cells ?? []).map(
      (cell, at) => cell !== NO_VALUE && [" ", h("span", {}, columns[at], " ", h("b", {}, cell))],
    );
    return button([h("strong", {}, row.value ?? row.name), h("small", {}, cells)], () =>
      useRow(editor, { ...row, name: row.value ?? row.name }),
    );
  };
  const usable = withPicks(rows, picks).filter((row) => actionsFor(row).length > 0);
  return (
    usable.length > 0 && part("usable", name, h("div", { class: "tiles" }, usable.map(rowView)))
  );
}

/** @param {Table} table @returns {Work<Child>} */
function* characterView(table) {
  const { editor, key, lenient } = table;
  try {
    yield;
    const { pools, picks, problems } = table.statusOf(key) ?? book.status(key, lenient);
    yield;
    const { blocks } = book.layout(key, lenient);
    yield;
    const gauges = poolsView(editor, pools);
    const switches = SECTIONS.map((it) => switchesView(editor, it, picks));
    const actions = ACTIONS.map((it) => button(it.name, () => useAction(editor, it)));
    return [
      unreadableView(table, key, problems),
      gauges && part("pools", say("builder.pools"), gauges),
      blocks.map((it) => usableView(editor, it, picks)),
      switches.some(Boolean) && part("states", say("builder.states"), switches),
      actions.length > 0 &&
        part("doings", say("builder.actions"), h("div", { class: "buttons" }, actions)),
    ];
  } catch (error) {
    return refusalView(error);
  }
}

/** @param {Editor} editor @returns {Work<Child>} */
export function* playView(editor) {
  const table = new Table(editor);
  for (const { character } of table.seated) {
    yield;
    table.statusOf(character.key);
  }
  const own = yield* characterView(table);
  yield;
  return h(
    "div",
    { class: "play" },
    seatsView(table),
    own,
    LINKS.length > 0 &&
      part(
        "linked",
        say("builder.links"),
        LINKS.map((it) => linkView(table, it)),
      ),
  );
}

/** On a phone there is room only for the latest event, which opens the log. @param {Editor} editor */
export function logSideView(editor) {
  const { log, past } = editor;
  const latest = log.at(-1);
  const clear = () => {
    closeDialog();
    editor.clearLog();
  };
  const whole = () => [
    log.length > 0 ? logView(editor) : h("p", { class: "muted" }, say("builder.empty_log")),
    log.length > 0 && button(say("builder.clear_log"), clear, { class: "extra" }),
  ];
  const brief = latest ? [titleOf(latest), ...outcomeOf(latest)].filter(Boolean) : [];
  return [
    h(
      "div",
      { class: "latest" },
      button(
        [h("b", {}, say("builder.log")), " ", h("span", { role: "status" }, brief.join(" · "))],
        () => openDialog(say("builder.log"), h("div", { class: "ask-body log" }, whole())),
        { class: "open-log" },
      ),
      button(say("builder.undo"), () => editor.undo(), {
        ...REPEATABLE,
        disabled: !past.at(-1)?.event,
      }),
    ),
    h("div", { class: "more log" }, whole()),
  ];
}
