// The list of the characters in this browser.
import { isEmpty } from "./data.js";
import { closeDialog, dialogForm, openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { download } from "./files.js";
import { bundle } from "./rules.js";
import { START, startSaying } from "./step.js";
import {
  nameOf,
  newCharacter,
  recordAt,
  remove,
  storedCharacters,
  unreadableKeys,
} from "./storage.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */

/** @param {Snapshot} snapshot */
export function showCharacters(snapshot) {
  /** @param {import("./storage.js").Character} character */
  const show = (character) => {
    closeDialog();
    snapshot.editor.switchTo(character);
  };
  const lines = storedCharacters().map((character) => {
    const name = nameOf(character.sheet);
    const current = character.key === snapshot.character.key;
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
      button("Delete…", () => confirmDeletion(snapshot, character.key, name), {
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
        button("Delete…", () => confirmDeletion(snapshot, key, "this record")),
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

/** @param {Snapshot} snapshot @param {string} key @param {string} name */
function confirmDeletion(snapshot, key, name) {
  const send = () => {
    remove(key);
    if (key === snapshot.character.key)
      snapshot.editor.switchTo(storedCharacters()[0] ?? newCharacter());
    else snapshot.editor.render();
  };
  const warning = "This cannot be undone. A file that you have saved is not touched.";
  openDialog(
    `Delete ${name}?`,
    dialogForm(send, warning, h("button", { type: "submit" }, "Delete")),
  );
}
