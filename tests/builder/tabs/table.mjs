// Sharing, printing and playing, with tests/language/skirmish.yaml. Part of scenarios.mjs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "yaml";
import { eventually } from "./tab.mjs";

const { PLAY_SITE } = process.env;
const PREFIX = "rulewright.character.skirmish.";
const ADA = "# Mine\nname: Ada\ncreation: {stats: {might: 2}, weapons: [axe]}\n";
const WOLF = "name: Wolf\n";

/** @param {import("./tab.mjs").Tab} a @param {import("./tab.mjs").Tab} b */
export function tableScenarios(a, b) {
  const sheets = (tab) =>
    tab.page.evaluate(() =>
      Object.keys(localStorage)
        .sort()
        .map((key) => JSON.parse(localStorage.getItem(key)).sheet),
    );

  /** Ada is on show in tab A, at Play. */
  function scenario(title, play) {
    test(title, async () => {
      const page = `builder.html?${encodeURIComponent(title)}`;
      const records = [ADA, WOLF].map((original, at) => [
        PREFIX + at,
        JSON.stringify({ version: 1, sheet: parse(original), original, used: 2 - at }),
      ]);
      if (!a.page.url().startsWith(`${PLAY_SITE}/`)) await a.visit("builder.html", PLAY_SITE);
      await a.page.evaluate((records) => {
        localStorage.clear();
        for (const record of records) localStorage.setItem(...record);
      }, records);
      await a.visit(page, PLAY_SITE);
      await a.press("Play");
      await play(page);
      assert.deepEqual([...a.errors.splice(0), ...b.errors.splice(0)], []);
    });
  }

  scenario("table: the target's tab sees an attack, and its undo", async (page) => {
    await b.visit(page, PLAY_SITE);
    await b.press("Characters…", "Show Wolf", "Play");
    const health = async () => (await b.texts(".gauge"))[0];
    await a.press("Axe To hit 4");
    await (await a.page.$$(".ask select")).at(-1).select(`${PREFIX}1`);
    await a.press("Real dice");
    await a.page.keyboard.type("1\n4\n");
    await a.press("Done");
    await eventually(health, "HealthNormal: 6 3 / 9");
    await b.press("Lose 1 Stamina");
    await eventually(async () => (await sheets(a))[1].state.spent.stamina, 1);
    await a.press("Undo");
    await eventually(health, "Health 9 / 9");
    const wolf = { name: "Wolf", state: { spent: { stamina: 1 } } };
    await eventually(() => sheets(b), [parse(ADA), wolf]);
  });

  scenario("table: paper has the state of the moment", async () => {
    await a.press("Lose 1 Health");
    const printed = await a.page.evaluate(() => {
      dispatchEvent(new Event("beforeprint"));
      const { shadowRoot } = document.querySelector(".paper");
      return [...shadowRoot.querySelectorAll("tr")].map((row) => row.textContent);
    });
    assert.ok(printed.includes("Health9 / 10"), `${printed}`);
  });

  scenario("table: a link adds a character, and a cut one does not", async () => {
    await a.press("Share…");
    const link = await a.value("Link");
    const follow = (link) => a.page.evaluate((it) => location.assign(new URL(it).hash), link);
    await follow(link.slice(0, -3));
    await eventually(() => a.texts("dialog[open] h2"), ["This link cannot be opened"]);
    assert.equal((await sheets(a)).length, 2);
    await follow(link);
    await eventually(async () => (await sheets(a)).length, 3);
    assert.equal(await a.saved(), ADA);
  });
}
