// New characters of the shipped books, made from the top down. Run by test_builder_limits.py.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { eventually, launch, Tab } from "./tab.mjs";

const SITES = JSON.parse(process.env.SITES);
const browser = await launch();
after(() => browser.close());
const tab = new Tab(await browser.newPage());
await tab.ready;
tab.agrees = true;
afterEach(() => assert.deepEqual(tab.errors.splice(0), []));

async function open(book) {
  await tab.page.goto(`${SITES[book]}/builder.html`);
  await tab.page.waitForSelector(".app");
}

const shows = (selector, texts) => eventually(() => tab.texts(selector), texts);
const panel = (id) => `.panel[data-key="${id}"]`;
const refusedOffers = () => tab.texts(".offer:has(> .quiet) strong");

test("Ranma: the split shows, and its twelfth point is refused before there is a style", async () => {
  await open("ranma");
  await tab.press("Choose role", "Take: Combatant");
  await tab.type("Strength", "5");
  await tab.type("Dexterity", "5");
  await tab.press("Raise Stamina");
  await shows(`${panel("attributes")} h4 .limit`, ["11 of 11", "0 of 9", "0 of 6"]);
  await tab.page.click('.rating[data-key="Stamina"] .refused');
  assert.match((await tab.texts("dialog .reason"))[0], /hold 12, 0 and 0 points/);
  await tab.page.click("dialog [type=submit]");
  await shows(`${panel("attributes")} .limit.over`, ["12 of 11"]);
});

test("Ranma: merits need flaws, and neither fault is held against a style", async () => {
  await tab.press("Add merit", "Take anyway: Ambidextrous");
  await shows(`${panel("merits")} .limit`, ["Merit points: 1 of 0"]);
  await tab.press("Choose style");
  // It needs the flaw Crazy.
  await eventually(refusedOffers, ["Ruu Dynasty Kung Fu"]);
  await tab.press("Close", "Add flaw", "Take: Shy");
  await shows(`${panel("flaws")} .limit`, ["Flaw points: 1"]);
  await shows(`${panel("merits")} .limit`, ["Merit points: 1 of 1"]);
});

test("Ranma: a design has a running total before it has a name", async () => {
  await shows(`${panel("special_maneuvers")} .limit`, ["0 of 3 taken"]);
  await tab.press("Add special maneuver");
  await shows("dialog .limit", ["Effect points: 0 of 6"]);
  await tab.press("Add effect");
  await tab.page.select("dialog .row select", "damage");
  await tab.type("Value of this effect", "4");
  await shows("dialog .limit", ["Effect points: 4 of 6"]);
  await tab.press("Close");
});

test("Fantasy Hero: a power that cannot replace itself is not built on", async () => {
  await open("fantasy_hero");
  await tab.press("Add power");
  await tab.type("Name", "Flame");
  await tab.type("Base", "10");
  await tab.press("Take");
  await shows(`${panel("powers")} .pick strong`, ["Flame"]);
  await tab.press("Experience", "Add power");
  assert.equal(await tab.value("Name"), "");
  assert.deepEqual(await tab.texts("dialog .buttons button"), []);
  await tab.press("Close");
});

test("Maniakku: the panels explain themselves, and a name is more than spaces", async () => {
  await open("maniakku");
  assert.deepEqual(await tab.texts(".group h4"), []);
  assert.match((await tab.texts(`${panel("special_attributes")} .blurb`))[0], /gift or a curse/);
  await tab.press("Add your own attribute…");
  await tab.type("Name", "  ");
  await tab.press("Add");
  assert.equal((await tab.texts("dialog input:invalid")).length, 1);
  await tab.type("Name", "Karaoke");
  await tab.press("Add");
  assert.equal(await tab.value("Karaoke"), "1");
});
