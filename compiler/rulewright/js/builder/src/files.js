// Opening and saving sheets, and editing one as text.
import { dialogForm, openDialog, submit } from "./dialog.js";
import { fill, h } from "./dom.js";
import { say } from "./messages.js";
import { rewrite } from "./rewrite.js";
import { runtime } from "./rules.js";
import { stagesOf, stepsOf } from "./step.js";
import { nameOf, newCharacter } from "./storage.js";
import { sentence } from "./wording.js";
import { lineBreakOf, parseSheet, SheetError, toJson } from "./yaml.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */

const MOST_MEGABYTES = 16;

/** Text in the encoding that its byte-order mark names, or else in UTF-8. @param {ArrayBuffer} data */
function decode(data) {
  const bytes = new Uint8Array(data);
  /** @param {number[]} mark */
  const startsWith = (...mark) => mark.every((byte, index) => bytes[index] === byte);
  const little = startsWith(0xff, 0xfe);
  if (startsWith(0xff, 0xfe, 0, 0) || startsWith(0, 0, 0xfe, 0xff)) {
    // TextDecoder has no UTF-32.
    const view = new DataView(data);
    let text = "";
    for (let at = 4; at < bytes.length; at += 4)
      text += String.fromCodePoint(view.getUint32(at, little));
    return text;
  }
  const encoding = little ? "utf-16le" : startsWith(0xfe, 0xff) ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding, { fatal: true }).decode(data);
}

/** @param {File} file */
export async function textOf(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new SheetError(say("builder.file_too_large", { most: MOST_MEGABYTES }));
  }
  const data = await file.arrayBuffer().catch(() => {
    throw new SheetError(say("builder.file_unreadable"));
  });
  try {
    return decode(data);
  } catch {
    throw new SheetError(say("builder.file_encoding"));
  }
}

/**
 * It opens as a further character, so the one on show is not lost.
 * @param {Snapshot["editor"]} editor
 * @param {Promise<string>} text
 * @param {string} file
 * @param {string} failure the title over the reason, if it cannot be opened
 */
export async function openSheet(editor, text, file, failure) {
  try {
    const original = await text;
    const sheet = parseSheet(original);
    const [stage] = stagesOf(sheet);
    const step = stage ? stepsOf(sheet, stage).length - 1 : 0;
    editor.switchTo(newCharacter({ sheet, original, file, step }));
  } catch (error) {
    if (!(error instanceof SheetError)) throw error;
    openDialog(failure, h("p", { class: "ask-body" }, sentence(error.message)));
  }
}

/** @param {Snapshot} snapshot @param {File} file */
export const openFile = ({ editor }, file) =>
  openSheet(editor, textOf(file), file.name, say("builder.cannot_open", { file: file.name }));

/** @param {Snapshot} snapshot @param {"yaml" | "json"} format */
export function saveFile({ character: { sheet, original, file } }, format) {
  const text = (format === "json" ? toJson : rewrite)(sheet, original);
  const stem =
    file.replace(/\.[^.]*$/, "") || runtime.fold(nameOf(sheet)) || say("builder.file_stem");
  download(`${stem}.${format}`, text);
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Snapshot} snapshot */
export function editAsText(snapshot) {
  const value = rewrite(snapshot.sheet, snapshot.character.original);
  const box = h("textarea", {
    class: "source",
    "aria-label": say("builder.sheet_as_yaml"),
    spellcheck: "false",
    rows: 22,
    value,
  });
  const complaint = h("div", { class: "outlook bad", role: "alert" });
  const send = () => {
    try {
      // A text box knows one kind of line break.
      const original = box.value.replaceAll("\n", lineBreakOf(value));
      return snapshot.change({ sheet: parseSheet(original), original });
    } catch (error) {
      if (!(error instanceof SheetError)) throw error;
      fill(complaint, sentence(error.message));
      return false;
    }
  };
  openDialog(
    say("builder.text_editor"),
    dialogForm(send, box, complaint, submit(say("builder.apply"))),
  );
}
