// The list of the characters in this browser.
import { isEmpty } from "./data.js";
import { closeDialog, dialogForm, openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { download } from "./files.js";
import { say } from "./messages.js";
import { bundle } from "./rules.js";
import { START, startSaying } from "./step.js";
import {
  blankSheet,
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
          [character.file, new Date(character.used).toLocaleString(bundle.language)]
            .filter(Boolean)
            .join(" · "),
        ),
      ),
      current
        ? h("span", { class: "muted" }, say("builder.on_show"))
        : button(say("builder.show"), () => show(character), {
            "aria-label": say("builder.show_named", { name }),
          }),
      button(
        say("builder.ask_delete"),
        () => confirmDeletion(snapshot, character.key, say("builder.confirm_delete", { name })),
        {
          "aria-label": say("builder.delete_named", { name }),
        },
      ),
    );
  });
  for (const key of unreadableKeys()) {
    const why = say("builder.unreadable_because");
    lines.push(
      h(
        "li",
        { class: "pick" },
        h(
          "div",
          { class: "what" },
          h("strong", {}, say("builder.unreadable_record")),
          h("small", {}, why),
        ),
        button(say("builder.download"), () => download(`${key}.txt`, recordAt(key))),
        button(say("builder.ask_delete"), () =>
          confirmDeletion(snapshot, key, say("builder.confirm_delete_record")),
        ),
      ),
    );
  }
  const finished = newCharacter({
    sheet: { ...blankSheet(), start: startSaying({}) },
    stage: START.id,
  });
  openDialog(
    say("builder.stored_characters"),
    h(
      "div",
      { class: "ask-body" },
      h(
        "div",
        { class: "buttons" },
        button(say("builder.new_character"), () => show(newCharacter()), { class: "primary" }),
        button(say("builder.enter_finished"), () => show(finished)),
      ),
      !isEmpty(lines) && h("ul", { class: "picks" }, lines),
    ),
  );
}

/** @param {Snapshot} snapshot @param {string} key @param {string} title */
function confirmDeletion(snapshot, key, title) {
  const send = () => {
    remove(key);
    if (key === snapshot.character.key)
      snapshot.editor.switchTo(storedCharacters()[0] ?? newCharacter());
    else snapshot.editor.render();
  };
  const warning = say("builder.deletion_warning");
  openDialog(
    title,
    dialogForm(send, warning, h("button", { type: "submit" }, say("builder.delete"))),
  );
}
