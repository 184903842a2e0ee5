// Above the stages: the character's name and options, and what can be done with the whole sheet.
import { asList, asText, isEmpty, read, unlessEmpty, write } from "./data.js";
import { closeDialog, dialogForm, openDialog } from "./dialog.js";
import { button, h, typed } from "./dom.js";
import { editAsText, openFile, saveFile } from "./files.js";
import { bundle, named } from "./rules.js";
import { forget, keptCharacters, nameOf, newCharacter } from "./shelf.js";
import { NAME, NOTES, OPTIONS, SHEET_KEYS, START } from "./step.js";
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
      button("Characters…", () => showShelf(draft)),
      button("Open…", pick),
      button("Save YAML", () => saveFile(draft, "yaml"), { class: "primary" }),
      button("Save JSON", () => saveFile(draft, "json")),
      button("Print", () => print()),
      picker,
    ),
    !draft.safe &&
      h(
        "p",
        { class: "bad", role: "alert" },
        "This browser is not keeping your work. Save the sheet before you leave.",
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
    h("summary", {}, options.length > 0 ? "Notes and optional rules" : "Notes"),
    h("textarea", { "aria-label": "Notes", rows: 3, ...textBox(draft, NOTES) }),
    options,
    button("Edit the sheet as text…", () => editAsText(draft), { class: "quiet" }),
  );
}

/** @param {Draft} draft */
function showShelf(draft) {
  /** @param {import("./shelf.js").Kept} character */
  const show = (character) => {
    closeDialog();
    draft.switchTo(character);
  };
  const lines = keptCharacters().map((character) => {
    const name = nameOf(character.sheet);
    const current = character.key === draft.character.key;
    return h(
      "li",
      { class: "pick" },
      h(
        "div",
        { class: "what" },
        h("strong", {}, name),
        h(
          "small",
          {},
          [character.file, new Date(character.used).toLocaleString()].filter(Boolean).join(" · "),
        ),
      ),
      current
        ? h("span", { class: "muted" }, "On show")
        : button("Show", () => show(character), { "aria-label": `Show ${name}` }),
      button("Delete…", () => confirmDeletion(draft, character), {
        "aria-label": `Delete ${name}`,
      }),
    );
  });
  const finished = newCharacter({
    sheet: { rulebook: bundle.id, start: { notes: "" } },
    stage: START.id,
  });
  openDialog(
    "Characters in this browser",
    h(
      "div",
      { class: "ask-body" },
      h(
        "div",
        { class: "buttons" },
        button("New character", () => show(newCharacter()), { class: "primary" }),
        button("Enter a finished character", () => show(finished)),
      ),
      !isEmpty(lines) && h("ul", { class: "picks" }, lines),
    ),
  );
}

/** @param {Draft} draft @param {import("./shelf.js").Kept} character */
function confirmDeletion(draft, character) {
  const send = () => {
    forget(character);
    if (character.key === draft.character.key)
      draft.switchTo(keptCharacters()[0] ?? newCharacter());
  };
  const warning = "This cannot be undone. A file that you have saved is not touched.";
  openDialog(
    `Delete ${nameOf(character.sheet)}?`,
    dialogForm(send, warning, h("button", { type: "submit" }, "Delete")),
  );
}
