// The list of the characters in this browser.
import { isEmpty } from "./data.js";
import { closeDialog, dialogForm, openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { download } from "./files.js";
import { bundle } from "./rules.js";
import { forget, keptCharacters, nameOf, newCharacter, recordAt, unreadableKeys } from "./shelf.js";
import { START, startSaying } from "./step.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** @param {Draft} draft */
export function showCharacters(draft) {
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
      button("Delete…", () => confirmDeletion(draft, character.key, name), {
        "aria-label": `Delete ${name}`,
      }),
    );
  });
  for (const key of unreadableKeys()) {
    const why = "It is damaged, or a newer version of this page wrote it.";
    lines.push(
      h(
        "li",
        { class: "pick" },
        h("div", { class: "what" }, h("strong", {}, "Unreadable record"), h("small", {}, why)),
        button("Download", () => download(`${key}.txt`, recordAt(key))),
        button("Delete…", () => confirmDeletion(draft, key, "this record")),
      ),
    );
  }
  const finished = newCharacter({
    sheet: { rulebook: bundle.id, start: startSaying({}) },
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

/** @param {Draft} draft @param {string} key @param {string} name */
function confirmDeletion(draft, key, name) {
  const send = () => {
    forget(key);
    if (key === draft.character.key) draft.switchTo(keptCharacters()[0] ?? newCharacter());
    else draft.render();
  };
  const warning = "This cannot be undone. A file that you have saved is not touched.";
  openDialog(
    `Delete ${name}?`,
    dialogForm(send, warning, h("button", { type: "submit" }, "Delete")),
  );
}
