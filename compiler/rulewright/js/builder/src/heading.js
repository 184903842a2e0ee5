// Above the stages: the character's name and options, and what can be done with the whole sheet.
import { showCharacters } from "./characters.js";
import { asList, asText, read, unlessEmpty, write } from "./data.js";
import { button, h, typed } from "./dom.js";
import { REPEATABLE } from "./double-taps.js";
import { editionView, expansionsView } from "./expansions.js";
import { editAsText, openFile, saveFile } from "./files.js";
import { say } from "./messages.js";
import { bundle, named } from "./rules.js";
import { share } from "./share.js";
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
      "aria-label": say("builder.name"),
      placeholder: say("builder.name_prompt"),
      autocomplete: "off",
      ...textBox(snapshot, NAME),
    }),
    h(
      "div",
      { class: "buttons tools" },
      button(say("builder.undo"), () => snapshot.editor.undo(), {
        ...REPEATABLE,
        disabled: snapshot.editor.past.length === 0,
      }),
      button(say("builder.redo"), () => snapshot.editor.redo(), {
        ...REPEATABLE,
        disabled: snapshot.editor.future.length === 0,
      }),
      button(say("builder.characters"), () => showCharacters(snapshot)),
      button(say("builder.open"), pick),
      button(say("builder.save_yaml"), () => saveFile(snapshot, "yaml"), { class: "primary" }),
      button(say("builder.save_json"), () => saveFile(snapshot, "json")),
      button(say("builder.print"), () => print()),
      button(say("builder.share"), () => share(snapshot)),
      picker,
    ),
    !allStored() && h("p", { class: "bad", role: "alert" }, say("builder.storage_refused")),
    snapshot.editor.deleted &&
      h(
        "p",
        { class: "problem error", role: "alert" },
        say("builder.deleted_elsewhere"),
        " ",
        button(say("builder.restore"), () => snapshot.editor.restore(), { class: "quiet" }),
      ),
    snapshot.outdated &&
      snapshot.verdict.problems.some((it) => it.severity === "error" && !isUnfinished(it)) &&
      h("p", { class: "problem warning" }, say("builder.rules_changed")),
    editionView(snapshot),
    aboutView(snapshot),
    expansionsView(snapshot),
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
  return h(
    "details",
    { class: "about", ...snapshot.editor.foldable("about") },
    h(
      "summary",
      {},
      say(options.length > 0 ? "builder.notes_and_options" : "builder.notes_alone", {
        count: chosen.length,
      }),
    ),
    h("textarea", { "aria-label": say("builder.notes"), rows: 3, ...textBox(snapshot, NOTES) }),
    options,
    button(say("builder.edit_as_text"), () => editAsText(snapshot), { class: "quiet" }),
  );
}
