// The character builder: lays out the page, and draws it again after every change.
import { balances, budgetsView } from "./budgets.js";
import { within } from "./data.js";
import { guardOpenForms } from "./dialog.js";
import { button, h, morph } from "./dom.js";
import { ignoreDoubleTaps } from "./double-taps.js";
import { Editor, Snapshot } from "./editor.js";
import { followExpansions } from "./expansions.js";
import { headingView } from "./heading.js";
import { holdEarlyInput } from "./held-input.js";
import { say } from "./messages.js";
import { hasPlay, logSideView, PLAY, playView } from "./play/tab.js";
import { printedView, showPrinted } from "./printed.js";
import { toneOf } from "./problems.js";
import { makeRoomFor } from "./rules.js";
import { openSharedLinks } from "./share.js";
import { endSlice, Job, restartable, unsliced } from "./slices.js";
import { stageView } from "./stage.js";
import { overview, standingView } from "./status.js";
import { isOfState, Step, stagesOf, stepAt, stepsOf } from "./step.js";
import { storedCharacters } from "./storage.js";
import { derivedView, ledgerView } from "./summary.js";

/** @template [T=void] @typedef {import("./slices.js").Work<T>} Work */

/** The tab after the stages, which no stage can be taken for. @type {Stage} */
const FINISHED = { id: "", name: say("builder.sheet") };

const root = /** @type {HTMLElement} */ (document.getElementById("builder"));
const drawing = new Job({ beforeInput: true });
const editor = new Editor(render);
ignoreDoubleTaps();
holdEarlyInput();
guardOpenForms();
await makeRoomFor(storedCharacters().map(({ sheet }) => sheet));
root.classList.add("app");
unsliced(render);
openSharedLinks(editor);
addEventListener("beforeprint", () => unsliced(() => new Job().start(setPaper())));

/** @returns {Work} */
function* setPaper() {
  yield* showPrinted(paper(), yield* printedView(editor.character), false);
}

function paper() {
  return /** @type {Element} */ (root.querySelector(".paper"));
}

/** @param {() => void} [drawn] */
function render(drawn) {
  followExpansions(editor);
  drawing.start(draw(), drawn);
}

/** The page changes all at once, when the new one is whole. @returns {Work} */
function* draw() {
  const { page, printed } = yield* pageView();
  const wasHidden = !paper()?.matches(":not(.on-paper)");
  endSlice();
  yield;
  show(page);
  if (printed) yield* showPrinted(paper(), printed, wasHidden);
  yield;
  // Laid out now, it leaves the next frame only the painting.
  root.getBoundingClientRect();
}

/** @returns {Work<{page: Element, printed: Child}>} */
function* pageView() {
  const snapshot = yield* restartable(() => new Snapshot(editor));
  const { sheet, verdict, character } = snapshot;
  const tabs = [...stagesOf(sheet), FINISHED, ...(hasPlay ? [PLAY] : [])];
  const tab = tabs.find(({ id }) => id === character.stage) ?? tabs[0];
  const step = tab === FINISHED || tab === PLAY ? undefined : new Step(sheet, tab, character.step);
  const budgets = step ? yield* restartable(() => balances(step)) : [];
  const next = step && tabs[tabs.indexOf(tab) + 1];
  // While a stage is on show, its budgets say what is unspent, and its notices stand in place.
  const problems = verdict.problems.filter(
    (it) =>
      !step ||
      it.severity === "error" ||
      (it.code !== "unspent" && !(it.severity === "notice" && within(it.path, step.path))),
  );
  const stage = step && (yield* stageView(snapshot, step, budgets));
  const play = tab === PLAY && (yield* playView(editor));
  yield;
  const printed = tab === FINISHED && (yield* printedView(character));
  const side = yield* restartable(() =>
    tab === PLAY
      ? logSideView(editor)
      : [
          standingView(snapshot),
          budgetsView(budgets),
          h(
            "div",
            { class: "more" },
            overview(snapshot, problems),
            step && derivedView(step.verdict),
          ),
        ],
  );
  yield;
  const page = h(
    "div",
    {},
    headingView(snapshot),
    h(
      "nav",
      { class: "tabs", "aria-label": say("builder.stages") },
      tabs.map((it) => tabButton(snapshot, it, it === tab)),
    ),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "work" },
        step && h("div", { class: "stage", "data-key": tab.id }, stage),
        next &&
          button(
            next === FINISHED
              ? say("builder.see_sheet")
              : say("builder.next_stage", { stage: next.name }),
            () => advance(next),
            { class: "next primary" },
          ),
        h("div", { class: tab === FINISHED ? "paper" : "paper on-paper", tabindex: 0 }),
        tab === FINISHED && ledgerView(sheet, verdict),
        play,
      ),
      h("div", { class: "side" }, side),
    ),
  );
  return { page, printed };
}

/** @param {Element} page */
function show(page) {
  const focused =
    root.contains(document.activeElement) && document.activeElement?.closest(".panel");
  morph(root, page);
  // What had the focus may be gone, and a keyboard user should not start again from the top.
  if (focused && !root.contains(document.activeElement)) {
    /** @type {HTMLElement | null} */ (focused.querySelector(".add, summary"))?.focus({
      preventScroll: true,
    });
  }
}

/** @param {Snapshot} snapshot @param {Stage} stage @param {boolean} current */
function tabButton(snapshot, stage, current) {
  const errors = snapshot.verdict.problems.filter((it) =>
    stage === PLAY
      ? isOfState(it.path)
      : toneOf(it) === "error" && stepAt(snapshot.sheet, it.path)?.stage === stage,
  );
  const count =
    errors.length > 0 &&
    h("span", { class: "count", title: say("builder.problems") }, `${errors.length}`);
  return button([stage.name, count], () => open(stage), {
    "data-key": stage.id,
    "aria-current": current,
  });
}

/** At its latest step. @param {Stage} stage @param {() => void} [drawn] */
function open(stage, drawn) {
  editor.go(stage.id, Math.max(0, stepsOf(editor.character.sheet, stage).length - 1), drawn);
}

/** @param {Stage} stage */
function advance(stage) {
  open(stage, () => {
    /** @type {HTMLElement | null} */ (root.querySelector(".tabs [aria-current]"))?.focus();
    root.querySelector(".tabs")?.scrollIntoView();
  });
}
