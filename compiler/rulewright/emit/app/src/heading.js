// Above the stages: the character's name and options, and what can be done with the whole sheet.
import { showCharacters } from "./characters.js";
import { asList, asText, read, unlessEmpty, write } from "./data.js";
import { button, h, typed } from "./dom.js";
import { editAsText, openFile, saveFile } from "./files.js";
import { bundle, named } from "./rules.js";
import { allKept } from "./shelf.js";
import { isUnfinished, NAME, NOTES, OPTIONS, SHEET_KEYS } from "./step.js";
import { blurb } from "./wording.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** @param {Draft} draft @param {Named} key @param {unknown} value */
const withKey = (draft, key, value) => ({
  sheet: write(draft.sheet, key, unlessEmpty(value), SHEET_KEYS),
});

/** @param {Draft} draft @param {Named} key */
const textBox = (draft, key) => ({
  value: asText(read(draft.sheet, key)),
  oninput: (/** @type {Event} */ event) => draft.change(withKey(draft, key, typed(event)), key.id),
});

/** @param {Draft} draft */
export function headingView(draft) {
  /** @param {Event} event */
  const onchange = async (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const files = [...(input.files ?? [])];
    input.value = "";
    for (const file of files) await openFile(draft, file);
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
      ...textBox(draft, NAME),
    }),
    h(
      "div",
      { class: "buttons tools" },
      button("Undo", () => draft.undo(), { disabled: draft.past.length === 0 }),
      button("Redo", () => draft.redo(), { disabled: draft.future.length === 0 }),
      button("Characters…", () => showCharacters(draft)),
      button("Open…", pick),
      button("Save YAML", () => saveFile(draft, "yaml"), { class: "primary" }),
      button("Save JSON", () => saveFile(draft, "json")),
      button("Print", () => print()),
      picker,
    ),
    !allKept() &&
      h(
        "p",
        { class: "bad", role: "alert" },
        "This browser's storage is full or switched off. Save your sheets before you close this tab.",
      ),
    draft.outdated &&
      draft.verdict.problems.some((it) => it.severity === "error" && !isUnfinished(it)) &&
      h(
        "p",
        { class: "problem warning" },
        "The rules have changed since you last saw this character. Nothing was taken off the sheet; what does not fit is marked.",
      ),
    aboutView(draft),
  );
}

/** @param {Draft} draft */
function aboutView(draft) {
  const chosen = asList(read(draft.sheet, OPTIONS));
  const options = bundle.options.map((option) => {
    const others = chosen.filter((id) => named(bundle.options, id) !== option);
    const checked = others.length < chosen.length;
    const onchange = () =>
      draft.change(withKey(draft, OPTIONS, checked ? others : [...others, option.id]));
    return h(
      "div",
      { class: "option" },
      h("label", {}, h("input", { type: "checkbox", checked, onchange }), option.name),
      blurb(option),
    );
  });
  const open = draft.panels.get("about") ?? false;
  const ontoggle = (/** @type {Event} */ event) =>
    draft.panels.set("about", /** @type {HTMLDetailsElement} */ (event.target).open);
  return h(
    "details",
    { class: "about", open, ontoggle },
    h(
      "summary",
      {},
      options.length > 0 ? "Notes and optional rules" : "Notes",
      chosen.length > 0 && ` (${chosen.length} in force)`,
    ),
    h("textarea", { "aria-label": "Notes", rows: 3, ...textBox(draft, NOTES) }),
    options,
    button("Edit the sheet as text…", () => editAsText(draft), { class: "quiet" }),
  );
}
