// Above the stages: the character's name and options, and what can be done with the whole sheet.
import { showCharacters } from "./characters.js";
import { asList, asText, read, unlessEmpty, write } from "./data.js";
import { button, h, typed } from "./dom.js";
import { REPEATABLE } from "./double-taps.js";
import { editAsText, openFile, saveFile } from "./files.js";
import { bundle, named } from "./rules.js";
import { isUnfinished, NAME, NOTES, OPTIONS, SHEET_KEYS } from "./step.js";
import { allStored } from "./storage.js";
import { blurb } from "./wording.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */

/** @param {Snapshot} snapshot @param {Named} key @param {unknown} value */
const withKey = (snapshot, key, value) => ({
  sheet: write(snapshot.sheet, key, unlessEmpty(value), SHEET_KEYS),
});

/** @param {Snapshot} snapshot @param {Named} key */
const textBox = (snapshot, key) => ({
  value: asText(read(snapshot.sheet, key)),
  oninput: (/** @type {Event} */ event) =>
    snapshot.change(withKey(snapshot, key, typed(event)), key.id),
});

/** @param {Snapshot} snapshot */
export function headingView(snapshot) {
  /** @param {Event} event */
  const onchange = async (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const files = [...(input.files ?? [])];
    input.value = "";
    for (const file of files) await openFile(snapshot, file);
  };
  const picker = h("input", {
    type: "file",
    hidden: true,
    accept: ".yaml,.yml,.json",
    multiple: true,
    onchange,
  });
  const pick = () =>
    /** @type {HTMLElement} */ (document.querySelector("#builder [type=file]")).click();
  return h(
    "div",
    { class: "heading" },
    h("input", {
      class: "name",
      "aria-label": "Name",
      placeholder: "Character's name",
      autocomplete: "off",
      ...textBox(snapshot, NAME),
    }),
    h(
      "div",
      { class: "buttons tools" },
      button("Undo", () => snapshot.editor.undo(), {
        ...REPEATABLE,
        disabled: snapshot.editor.past.length === 0,
      }),
      button("Redo", () => snapshot.editor.redo(), {
        ...REPEATABLE,
        disabled: snapshot.editor.future.length === 0,
      }),
      button("Characters…", () => showCharacters(snapshot)),
      button("Open…", pick),
      button("Save YAML", () => saveFile(snapshot, "yaml"), { class: "primary" }),
      button("Save JSON", () => saveFile(snapshot, "json")),
      button("Print", () => print()),
      picker,
    ),
    !allStored() &&
      h(
        "p",
        { class: "bad", role: "alert" },
        "This browser's storage is full or switched off. Save your sheets before you close this tab.",
      ),
    snapshot.editor.deleted &&
      h(
        "p",
        { class: "problem error", role: "alert" },
        "This character was deleted in another tab. ",
        button("Bring it back", () => snapshot.editor.restore(), { class: "quiet" }),
      ),
    snapshot.outdated &&
      snapshot.verdict.problems.some((it) => it.severity === "error" && !isUnfinished(it)) &&
      h(
        "p",
        { class: "problem warning" },
        "The rules have changed since you last saw this character. Nothing was taken off the sheet; what does not fit is marked.",
      ),
    aboutView(snapshot),
  );
}

/** @param {Snapshot} snapshot */
function aboutView(snapshot) {
  const chosen = asList(read(snapshot.sheet, OPTIONS));
  const options = bundle.options.map((option) => {
    const others = chosen.filter((id) => named(bundle.options, id) !== option);
    const checked = others.length < chosen.length;
    const onchange = () =>
      snapshot.change(withKey(snapshot, OPTIONS, checked ? others : [...others, option.id]));
    return h(
      "div",
      { class: "option" },
      h("label", {}, h("input", { type: "checkbox", checked, onchange }), option.name),
      blurb(option),
    );
  });
  const open = snapshot.editor.panels.get("about") ?? false;
  const ontoggle = (/** @type {Event} */ event) =>
    snapshot.editor.panels.set("about", /** @type {HTMLDetailsElement} */ (event.target).open);
  return h(
    "details",
    { class: "about", open, ontoggle },
    h(
      "summary",
      {},
      options.length > 0 ? "Notes and optional rules" : "Notes",
      chosen.length > 0 && ` (${chosen.length} in force)`,
    ),
    h("textarea", { "aria-label": "Notes", rows: 3, ...textBox(snapshot, NOTES) }),
    options,
    button("Edit the sheet as text…", () => editAsText(snapshot), { class: "quiet" }),
  );
}
