// One character, open in tabs A and B. Run by test_builder_tabs.py.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { parse } from "yaml";
import { eventually, isFirefox, KEY, launch, Tab } from "./tab.mjs";
import { tableScenarios } from "./table.mjs";

const ADA = "name: Ada\nyouth:\n  traits: {nerve: 2}\n";
const TONGUES = "youth:\n  traits: {tongues: {gull: 2, seal: 2}}\n";
const knack = (name) => ({ name, cost: 1 });
const [ONE, TWO, THREE] = ["One", "Two", "Three"].map(knack);
const STEPS = JSON.stringify({ watches: [{ notes: "1" }, { notes: "2" }, { notes: "3" }] });

const browser = await launch();
after(() => browser.close());
const [a, b] = [new Tab(await browser.newPage()), new Tab(await browser.newPage())];
await a.visit();
await b.visit();

/** Makes each record unlike the last, so that a tab is not taken to have it before it has. */
let used = 0;

/** The character is stored as the first release stored it. */
function scenario(title, original, play, { tabs = [a, b], stage = "youth" } = {}) {
  test(title, async () => {
    const sheet = parse(original);
    used += 1;
    const record = { version: 1, sheet, original, file: "", stage, step: 0, used, hash: "" };
    await a.page.evaluate(
      (key, record) => {
        localStorage.clear();
        localStorage.setItem(key, record);
      },
      KEY,
      JSON.stringify(record),
    );
    await eventually(b.record, record);
    for (const tab of tabs) {
      await tab.visit(`builder.html?${encodeURIComponent(title)}`);
      Object.assign(tab, { questions: [], agrees: false });
    }
    await play();
    assert.deepEqual([...a.errors.splice(0), ...b.errors.splice(0)], []);
  });
}

const alone = (title, original, play, options) =>
  scenario(title, original, play, { tabs: [a], ...options });

/** Both tabs have it in storage, so the next step does not race with the last. */
async function bothHave(sheet) {
  for (const tab of [a, b]) await eventually(tab.sheet, sheet);
}

scenario("a list of picks stays open while the other tab works", ADA, async () => {
  await a.press("Add knack");
  await b.press("Raise Nerve", "Notes and optional rules");
  await b.type("Notes", "Hi");
  const changed = { name: "Ada", notes: "Hi", youth: { traits: { nerve: 3 } } };
  await bothHave(changed);
  await a.press("Take: Steady");
  await bothHave({ ...changed, youth: { traits: { nerve: 3 }, knacks: ["steady"] } });
  assert.equal(await a.value("Nerve"), "3");
  await eventually(() => b.texts(".work .pick strong"), ["Steady"]);
  assert.deepEqual(a.questions, []);
});

scenario("the text stays open while the other tab works", ADA, async () => {
  await a.editText("Ada", "Ida # mine");
  await b.editText("youth:", "youth: # theirs");
  await b.press("Apply", "Raise Nerve");
  await bothHave({ name: "Ada", youth: { traits: { nerve: 3 } } });
  await a.press("Apply");
  assert.equal(await a.saved(), "name: Ida # mine\nyouth: # theirs\n  traits: {nerve: 3}\n");
  assert.deepEqual(a.questions, []);
});

scenario(
  "a form follows its pick when the list moves",
  JSON.stringify({ youth: { knacks: [ONE, TWO] } }),
  async () => {
    await a.press("Edit Two");
    await a.type("Name", "Three");
    await b.press("Remove One");
    await bothHave({ youth: { knacks: [TWO] } });
    await a.press("Keep");
    await bothHave({ youth: { knacks: [THREE] } });
    assert.deepEqual(a.questions, []);
  },
);

scenario(
  "both tabs fill in the first step",
  ADA,
  async () => {
    await a.press("Add knack");
    await b.type("Notes on this step", "x");
    await bothHave({ ...parse(ADA), watches: [{ notes: "x" }] });
    await a.press("Take: Steady");
    await bothHave({ ...parse(ADA), watches: [{ notes: "x", knacks: ["steady"] }] });
    await b.press("Undo");
    await bothHave({ ...parse(ADA), watches: [{ knacks: ["steady"] }] });
  },
  { stage: "watches" },
);

scenario("two changes to one value lead to a question", ADA, async () => {
  await a.editText("2", "4");
  await b.press("Raise Nerve");
  await bothHave(parse(ADA.replace("2", "3")));
  await a.press("Apply");
  await eventually(() => a.questions.length, 1);
  await bothHave(parse(ADA.replace("2", "3")));
  a.agrees = true;
  await a.press("Apply");
  await bothHave(parse(ADA.replace("2", "4")));
});

scenario("undo and redo touch only their own change", ADA, async () => {
  await a.press("Raise Nerve");
  await bothHave({ name: "Ada", youth: { traits: { nerve: 3 } } });
  await b.type("Name", "Bo");
  await b.press("Raise Tides", "Add knack", "Take: Steady");
  const youth = { lores: { tides: "1/2" }, knacks: ["steady"] };
  await bothHave({ name: "Bo", youth: { ...youth, traits: { nerve: 3 } } });
  await a.press("Undo");
  await bothHave({ name: "Bo", youth: { ...youth, traits: { nerve: 2 } } });
  await a.press("Redo");
  await bothHave({ name: "Bo", youth: { ...youth, traits: { nerve: 3 } } });
});

scenario("a comment outlasts the other tab's moves and changes", ADA, async () => {
  await a.editText("Ada", "Ada # mine");
  await a.press("Apply");
  const commented = ADA.replace("Ada", "Ada # mine");
  await eventually(async () => (await b.record()).original, commented);
  await b.press("Watches", "Youth", "Raise Nerve");
  await bothHave(parse(ADA.replace("2", "3")));
  await a.reload();
  assert.equal(await a.saved(), commented.replace("2", "3"));
});

scenario("a deleted character comes back only when asked for", ADA, async () => {
  await b.press("Characters…", "Delete Ada", "Delete");
  await a.find("Bring it back");
  await a.press("Watches", "Youth", "Raise Nerve");
  await eventually(() => a.questions.length, 1);
  await bothHave(undefined);
  await a.press("Bring it back");
  await bothHave(parse(ADA));
});

scenario("a dialog that outlasts its character does not bring it back", ADA, async () => {
  await a.press("Add knack");
  await b.press("Characters…", "Delete Ada", "Delete");
  await bothHave(undefined);
  await a.press("Take: Steady");
  await eventually(() => a.questions.length, 1);
  await bothHave(undefined);
});

scenario("each tab keeps its own place", ADA, async () => {
  await a.press("Watches");
  await b.press("Raise Nerve");
  await bothHave(parse(ADA.replace("2", "3")));
  await a.reload();
  assert.deepEqual(await a.texts(".tabs [aria-current]"), ["Watches"]);
});

// Firefox makes no clicks of the touches that it is sent.
for (const how of isFirefox ? ["click", "key"] : ["click", "tap", "key"]) {
  const knacks = JSON.stringify({ youth: { knacks: [ONE, TWO, THREE] } });
  alone(`a double ${how} removes one pick, and raises twice`, knacks, async () => {
    await a.twice(how, "Remove One");
    await a.reload();
    await a.twice(how, "Raise Nerve");
    await eventually(a.sheet, { youth: { traits: { nerve: 3 }, knacks: [TWO, THREE] } });
  });
  alone(
    `a double ${how} removes one step`,
    STEPS,
    async () => {
      await a.twice(how, "Remove this step");
      await a.reload();
      assert.deepEqual(await a.sheet(), { watches: [{ notes: "2" }, { notes: "3" }] });
    },
    { stage: "watches" },
  );
}

alone("a double click on a − that removes its line spares the next", TONGUES, async () => {
  await a.twice("click", "Lower Tongues (gull)");
  await a.reload();
  assert.deepEqual(await a.sheet(), { youth: { traits: { tongues: { seal: 2 } } } });
});

alone("a double click in the list of characters deletes nothing unasked", ADA, async () => {
  await a.press("Characters…");
  await a.twice("click", "Delete Ada");
  assert.deepEqual(await a.texts("dialog[open] h2"), ["Delete Ada?"]);
  assert.deepEqual(await a.sheet(), parse(ADA));
});

alone("a rating is stored as it is typed, and undone in one go", ADA, async () => {
  await a.type("Tides", "2.50");
  assert.equal(await a.value("Tides"), "2.50");
  await a.press("Undo");
  assert.deepEqual(await a.sheet(), parse(ADA));
  await a.type("Nerve", "4");
  await a.reload();
  assert.equal(await a.value("Nerve"), "4");
});

alone("a half-filled form is dismissed only with leave", ADA, async () => {
  const esc = () => a.page.keyboard.press("Escape");
  await a.press("Add knack", "Make your own knack…");
  assert.equal(await a.objectsToLeaving(), false);
  await a.type("Name", "Hum");
  assert.equal(await a.objectsToLeaving(), true);
  await a.page.mouse.click(2, 2);
  for (const [index, dismiss] of [esc, esc, esc, () => a.press("Close")].entries()) {
    await dismiss();
    await eventually(() => a.questions.length, index + 1);
    await eventually(() => a.texts("dialog[open] h2"), ["Your own knack"]);
    assert.equal(await a.value("Name"), "Hum");
  }
  a.agrees = true;
  await a.press("Close");
  await eventually(() => a.texts("dialog.ask"), []);
  assert.equal(await a.objectsToLeaving(), false);
});

scenario("from the disk, the roller follows the builder's characters", ADA, async () => {
  await b.visit("rolls/keep_watch.html");
  await eventually(() => b.texts(".who option"), ["Ada", "A blank character"]);
  await a.type("Name", "Adah");
  await eventually(() => b.texts(".who option"), ["Adah", "A blank character"]);
  await b.press("Roll");
  await eventually(() => b.texts(".dice small"), ["d6"]);
  await b.visit();
});

tableScenarios(a, b);
