// A character's pools, to be spent and healed by hand.
import { closeDialog, openDialog } from "../dialog.js";
import { button, fill, h } from "../dom.js";
import { REPEATABLE } from "../double-taps.js";
import { minus, roughly } from "../exact.js";
import { commas, say } from "../messages.js";
import { bundle, runtime } from "../rules.js";
import { blurb, figure } from "../wording.js";
import { changePool } from "./by-hand.js";
import { tellRefusal } from "./faults.js";

/** @import { Pool, PoolStatus } from "rulewright-runtime" */
/** @import { Editor } from "../editor.js" */

/** @param {PoolStatus} pool */
const rulesOf = ({ id }) => /** @type {Pool} */ (bundle.pools?.find((it) => it.id === id));

const PRINTED = (bundle.sheet ?? []).flatMap(({ show = [] }) =>
  show.filter(({ what }) => what === "pool").map(({ id }) => id),
);

/** Those that the printed sheet has, in its order but the character's own first; and the others. @param {PoolStatus[]} pools */
export function poolsInUse(pools) {
  const inUse = pools.filter(({ left, max }) => max !== 0 || left !== 0);
  const main = [...new Set(PRINTED)]
    .flatMap((id) => inUse.filter((it) => it.id === id))
    .sort((a, b) => Number(a.entry !== null) - Number(b.entry !== null));
  const others = inUse.filter((it) => !main.includes(it));
  return main.length > 0 ? { main, others } : { main: others, others: [] };
}

/** @param {PoolStatus} pool */
export const poolFigure = ({ left, max }) =>
  max === null
    ? figure(left)
    : say("builder.pool_figure", { left: figure(left), max: figure(max) });

/** @param {Editor} editor @param {PoolStatus[]} pools */
export function poolsView(editor, pools) {
  const { main, others } = poolsInUse(pools);
  /** @param {PoolStatus[]} some */
  const list = (some) =>
    h(
      "ul",
      {},
      some.map((it) => poolView(editor, it)),
    );
  const summary = h("summary", {}, say("builder.more_inputs", { count: others.length }));
  return (
    main.length > 0 && [
      list(main),
      others.length > 0 &&
        h("details", { class: "folded", ...editor.foldable("pools") }, summary, list(others)),
    ]
  );
}

/** @param {Editor} editor @param {PoolStatus} pool */
function poolView(editor, pool) {
  const { name, left, min, max, sorts, starts_empty } = pool;
  const lost = (rulesOf(pool).sorts ?? [])
    .filter(({ id }) => sorts[id])
    .map((it) => say("builder.fact", { field: it.name, value: figure(sorts[it.id]) }));
  const share = max ? Math.min(1, Math.max(0, roughly(left) / roughly(max))) : 0;
  /** @param {string} sign @param {number} amount @param {string} label @param {boolean} disabled */
  const step = (sign, amount, label, disabled) =>
    button(sign, () => tellRefusal(name, changePool(editor, pool, amount)), {
      ...REPEATABLE,
      "aria-label": label,
      disabled,
    });
  return h(
    "li",
    { class: "pool", "data-key": `${pool.id} ${pool.entry}` },
    button(
      [
        h("span", { class: "what" }, name, lost.length > 0 && h("small", {}, commas(lost))),
        " ",
        h("b", {}, poolFigure(pool)),
      ],
      () => askAmount(editor, pool),
      { class: starts_empty ? "gauge rising" : "gauge", style: `--share: ${share}` },
    ),
    step("−", -1, say("builder.lose_one", { name }), roughly(left) <= roughly(min)),
    step("+", 1, say("builder.gain_one", { name }), max !== null && roughly(left) >= roughly(max)),
  );
}

/** @param {Editor} editor @param {PoolStatus} pool */
function askAmount(editor, pool) {
  const rules = rulesOf(pool);
  const amount = h("input", {
    class: "amount",
    inputmode: rules.fractional ? "decimal" : "numeric",
    autocomplete: "off",
  });
  const sort = h(
    "select",
    {},
    h("option", { value: "" }, say("builder.usual_sort")),
    rules.sorts?.map(({ id, name }) => h("option", { value: id }, name)),
  );
  const complaint = h("div", { role: "alert" });
  /** @param {boolean} isLoss */
  const send = (isLoss) => {
    const size = runtime.parseNumber(amount.value);
    const refusal =
      size === null || roughly(size) <= 0 || !(rules.fractional || Number.isInteger(size))
        ? h("p", { class: "bad" }, say("builder.bad_amount", { whole: !rules.fractional }))
        : changePool(editor, pool, isLoss ? minus(0, size) : size, sort.value);
    if (refusal) fill(complaint, refusal);
    else closeDialog();
  };
  openDialog(
    say("builder.fact", { field: pool.name, value: poolFigure(pool) }),
    h(
      "div",
      { class: "ask-body" },
      blurb(rules),
      h(
        "div",
        { class: "fields stacked" },
        h("label", {}, say("builder.amount"), amount),
        rules.sorts && h("label", {}, say("builder.sort"), sort),
      ),
      complaint,
    ),
    h(
      "div",
      { class: "ask-foot thumbs" },
      button(say("builder.gain"), () => send(false)),
      button(say("builder.lose"), () => send(true), { class: "primary" }),
    ),
  );
  amount.focus();
}
