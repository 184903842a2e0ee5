// Works one tab of the builder as a player does, in the browser that the environment names.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import puppeteer from "puppeteer-core";

const { BROWSER_NAME, BROWSER_PATH, SITE } = process.env;

export const KEY = "rulewright.character.lighthouse.1";
export const isFirefox = BROWSER_NAME === "firefox";

// An emulated GPU only costs time.
const CHROMIUM_FLAGS = ["--disable-gpu", "--disable-software-rasterizer"];
if (process.getuid?.() === 0) CHROMIUM_FLAGS.push("--no-sandbox");

export const launch = () =>
  puppeteer.launch({
    browser: isFirefox ? "firefox" : "chrome",
    executablePath: BROWSER_PATH,
    args: isFirefox ? [] : CHROMIUM_FLAGS,
    // As users have it. Puppeteer would give all files one origin, and so one storage.
    extraPrefsFirefox: { "security.fileuri.strict_origin_policy": true },
    defaultViewport: { width: 1200, height: 1400 },
  });

/** Tabs hear of each other's changes a moment later. */
export async function eventually(read, expected) {
  let found = await read();
  for (let tries = 0; tries < 1200 && !isDeepStrictEqual(found, expected); tries++) {
    await pause(50);
    found = await read();
  }
  assert.deepEqual(found, expected);
}

/** A long list is laid out only as it comes into sight, which moves what was scrolled to. */
async function bringToRest(control) {
  if (!control.closest(".offers")) return;
  const top = () => control.getBoundingClientRect().top;
  for (let before; before !== top(); ) {
    control.scrollIntoView({ block: "center" });
    before = top();
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  }
}

export class Tab {
  /** What the page has asked, and what the player answers. */
  questions = [];
  agrees = false;
  errors = [];

  constructor(page) {
    this.page = page;
    // The builder works in slices of time. With its clock stopped, a click is drawn at once.
    this.ready = page.evaluateOnNewDocument("performance.now = () => 0");
    page.on("pageerror", (error) => this.errors.push(error));
    page.on("dialog", (dialog) => {
      this.questions.push(dialog.message());
      return this.agrees || dialog.type() === "beforeunload" ? dialog.accept() : dialog.dismiss();
    });
  }

  async visit(path = "builder.html", site = SITE) {
    await this.ready;
    await this.page.bringToFront();
    await this.page.goto(`${site}/${path}`);
    await this.page.waitForSelector(".app");
  }

  async reload() {
    await this.page.bringToFront();
    await this.page.reload();
    await this.page.waitForSelector(".app");
  }

  /** The control with this label, in the dialog if one is open. */
  async find(label) {
    await this.page.bringToFront();
    const named = (label) =>
      [
        ...(document.querySelector("dialog[open]") ?? document).querySelectorAll(
          "button, summary, input, textarea",
        ),
      ].find((it) => (it.ariaLabel ?? it.labels?.[0]?.textContent ?? it.textContent) === label);
    return this.page.waitForFunction(named, { polling: 30, timeout: 60_000 }, label);
  }

  async press(...labels) {
    for (const label of labels) {
      // A key between two clicks shows that they are no double click.
      await this.page.keyboard.press("Shift");
      const control = await this.find(label);
      await control.evaluate(bringToRest);
      await control.click();
    }
  }

  /** Replaces what the box holds, and stays in it. */
  async type(label, text) {
    const box = await this.find(label);
    await box.click();
    await box.evaluate((it) => it.select());
    await this.page.keyboard.type(text);
  }

  /** Changes the sheet's text, and leaves the dialog open. */
  async editText(from, to) {
    if (!(await this.page.$(".about[open]"))) await this.press("Notes and optional rules");
    await this.press("Edit the sheet as text…");
    const box = await this.find("The sheet as YAML");
    await box.click();
    await box.evaluate((it, from) => {
      const start = it.value.indexOf(from);
      it.setSelectionRange(start, start + from.length);
    }, from);
    await this.page.keyboard.type(to);
  }

  async twice(how, label) {
    const control = await this.find(label);
    await control.scrollIntoView();
    const { x, y } = await control.clickablePoint();
    const { mouse, touchscreen, keyboard } = this.page;
    if (how === "click") return mouse.click(x, y, { count: 2 });
    if (how === "key") await control.focus();
    for (const slip of [0, 3])
      await (how === "key" ? keyboard.press("Enter") : touchscreen.tap(x + slip, y));
  }

  value = async (label) => (await this.find(label)).evaluate((it) => it.value);
  texts = (selector) => this.page.$$eval(selector, (all) => all.map((it) => it.textContent));
  record = () => this.page.evaluate((key) => JSON.parse(localStorage.getItem(key)), KEY);
  sheet = async () => (await this.record())?.sheet;

  /** Whether the browser would ask before a reload. Firefox never does under automation. */
  objectsToLeaving = () =>
    this.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

  /** The text that Save YAML hands to the browser. */
  async saved() {
    await this.page.evaluate(() => {
      HTMLAnchorElement.prototype.click = function () {
        globalThis.saved = fetch(this.href).then((response) => response.text());
      };
    });
    await this.press("Save YAML");
    return this.page.evaluate(() => globalThis.saved);
  }
}
