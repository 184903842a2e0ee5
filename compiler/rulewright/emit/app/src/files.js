// Opening and saving sheets, and editing one as text.
import { dialogForm, openDialog, submit } from "./dialog.js";
import { fill, h } from "./dom.js";
import { rewrite } from "./rewrite.js";
import { runtime } from "./rules.js";
import { nameOf, newCharacter } from "./shelf.js";
import { stagesOf, stepsOf } from "./step.js";
import { sentence } from "./wording.js";
import { parseSheet, SheetError, toJson } from "./yaml.js";

/** @typedef {import("./draft.js").Draft} Draft */

const MOST_MEGABYTES = 16;

/** @param {File} file */
async function textOf(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new SheetError(`It is larger than the limit of ${MOST_MEGABYTES} MB.`);
  }
  const data = await file.arrayBuffer().catch(() => {
    throw new SheetError("The browser could not read it.");
  });
  // UTF-16 begins with a byte order mark, or with half of a plain letter.
  const [first, second] = new Uint8Array(data);
  const order = first === 0xfe || first === 0 ? "be" : (first === 0xff || second === 0) && "le";
  try {
    return new TextDecoder(order ? `utf-16${order}` : "utf-8", { fatal: true }).decode(data);
  } catch {
    throw new SheetError('Some letters cannot be read. Save it again with the encoding "UTF-8".');
  }
}

/** @param {string} text */
const withPlainBreaks = (text) => text.replace(/\r\n?/g, "\n");

/** It opens as a further character, so the one on show is not lost. @param {Draft} draft @param {File} file */
export async function openFile(draft, file) {
  try {
    const original = await textOf(file);
    const sheet = parseSheet(withPlainBreaks(original));
    const [stage] = stagesOf(sheet);
    const step = stage ? stepsOf(sheet, stage).length - 1 : 0;
    draft.switchTo(newCharacter({ sheet, original, file: file.name, step }));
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
  const text = (format === "json" ? toJson : rewrite)(sheet, withPlainBreaks(original));
  const stem = file.replace(/\.[^.]*$/, "") || runtime.fold(nameOf(sheet)) || "character";
  download(`${stem}.${format}`, original.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Draft} draft */
export function editAsText(draft) {
  const value = rewrite(draft.sheet, withPlainBreaks(draft.character.original));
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
