// A link that holds a sheet: its text, deflated, in the fragment, which no server is sent.
import { leaveDialog, openDialog } from "./dialog.js";
import { button, fill, h } from "./dom.js";
import { openSheet } from "./files.js";
import { say } from "./messages.js";
import { rewrite } from "./rewrite.js";
import { nameOf } from "./storage.js";
import { SheetError } from "./yaml.js";

/** @typedef {import("./editor.js").Editor} Editor */

const MARK = "#sheet=";
const MOST_KILOBYTES = 256;
const MOST_BYTES = MOST_KILOBYTES * 1024;
/** A piece inflates all at once, and to a thousand times its size at worst. */
const PIECE = 1024;

const tooLarge = () => say("builder.link_too_large", { most: MOST_KILOBYTES });

/** As base64url. The `deflate` format has a checksum, so damage shows. @param {Blob} text */
async function pack(text) {
  const deflated = text.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Undefined as soon as it is too large. @param {string} packed */
async function inflate(packed) {
  const base64 = packed.replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  let [taken, size] = [0, 0];
  const pieces = new ReadableStream({
    pull(controller) {
      controller.enqueue(bytes.slice(taken, taken + PIECE));
      taken += PIECE;
      if (taken >= bytes.length) controller.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    size += part.value.length;
    if (size > MOST_BYTES) return undefined;
  }
  return new TextDecoder("utf-8", { fatal: true }).decode(await new Blob(parts).arrayBuffer());
}

/** @param {string} packed */
async function unpack(packed) {
  if (packed.length > 2 * MOST_BYTES) throw new SheetError(tooLarge());
  const text = await inflate(packed).catch(() => {
    throw new SheetError(say("builder.link_damaged"));
  });
  if (text === undefined) throw new SheetError(tooLarge());
  return text;
}

/** The link leaves the address at once, so a reload does not open it again. @param {Editor} editor */
export function openSharedLinks(editor) {
  const open = () => {
    const { hash, pathname, search } = location;
    if (!hash.startsWith(MARK)) return;
    history.replaceState(history.state, "", pathname + search);
    if (leaveDialog())
      openSheet(editor, unpack(hash.slice(MARK.length)), "", say("builder.cannot_open_link"));
  };
  addEventListener("hashchange", open);
  open();
}

/** @param {import("./editor.js").Snapshot} snapshot */
export async function share({ character: { sheet, original } }) {
  const title = say("builder.share_named", { name: nameOf(sheet) });
  const text = new Blob([rewrite(sheet, original)]);
  if (text.size > MOST_BYTES) return openDialog(title, h("p", { class: "ask-body" }, tooLarge()));
  const link = location.href.replace(/[?#].*/s, "") + MARK + (await pack(text));
  const box = h("input", {
    class: "link",
    readonly: true,
    "aria-label": say("builder.link"),
    value: link,
    onclick: () => box.select(),
  });
  const outcome = h("span", { class: "muted", role: "status" });
  const copy = async () => {
    box.select();
    try {
      await navigator.clipboard.writeText(link);
      fill(outcome, say("builder.copied"));
    } catch {
      fill(outcome, say("builder.copy_refused"));
    }
  };
  openDialog(
    title,
    h(
      "div",
      { class: "ask-body" },
      box,
      h("p", { class: "blurb" }, say("builder.link_text")),
      location.protocol === "file:" && h("p", { class: "blurb" }, say("builder.link_on_disk")),
    ),
    h(
      "div",
      { class: "ask-foot" },
      outcome,
      button(say("builder.copy"), copy, { class: "primary" }),
    ),
  );
}
