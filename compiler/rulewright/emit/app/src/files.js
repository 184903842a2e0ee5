// Opening and saving sheets, and editing one as text.
import { dialogForm, openDialog, submit } from "./dialog.js";
import { fill, h } from "./dom.js";
import { rewrite } from "./rewrite.js";
import { runtime } from "./rules.js";
import { nameOf, newCharacter } from "./shelf.js";
import { sentence } from "./wording.js";
import { parseSheet, SheetError, toJson } from "./yaml.js";

/** @typedef {import("./draft.js").Draft} Draft */

const LARGEST_FILE = 2 * 2 ** 20;

/** A `FileReader` honours a byte order mark, and so reads UTF-16 too. @param {File} file @returns {Promise<string>} */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/\r\n?/g, "\n"));
    reader.onerror = () => reject(new SheetError("The browser could not read it."));
    reader.readAsText(file);
  });
}

/** It opens as a further character, so the one on show is not lost. @param {Draft} draft @param {File} file */
export async function openFile(draft, file) {
  try {
    if (file.size > LARGEST_FILE) throw new SheetError("It is larger than the limit of 2 MB.");
    const original = await textOf(file);
    if (original.includes("\ufffd")) {
      throw new SheetError('Some letters cannot be read. Save it again with the encoding "UTF-8".');
    }
    draft.switchTo(newCharacter({ sheet: parseSheet(original), original, file: file.name }));
  } catch (error) {
    if (!(error instanceof SheetError)) throw error;
    openDialog(
      `${file.name} cannot be opened`,
      h("p", { class: "ask-body" }, sentence(error.message)),
    );
  }
}

/** @param {Draft} draft @param {"yaml" | "json"} format */
export function saveFile({ character: { sheet, original, file } }, format) {
  const text = (format === "json" ? toJson : rewrite)(sheet, original);
  const stem = file.replace(/\.[^.]*$/, "") || runtime.fold(nameOf(sheet));
  const href = URL.createObjectURL(new Blob([text], { type: `application/${format}` }));
  h("a", { href, download: `${stem}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Draft} draft */
export function editAsText(draft) {
  const value = rewrite(draft.sheet, draft.character.original);
  const box = h("textarea", {
    class: "source",
    "aria-label": "The sheet as YAML",
    spellcheck: "false",
    rows: 22,
    value,
  });
  const complaint = h("div", { class: "outlook bad", role: "alert" });
  const send = () => {
    try {
      draft.change({ sheet: parseSheet(box.value), original: box.value });
      return true;
    } catch (error) {
      if (!(error instanceof SheetError)) throw error;
      fill(complaint, sentence(error.message));
      return false;
    }
  };
  openDialog("Edit as text", dialogForm(send, box, complaint, submit("Apply")));
}
