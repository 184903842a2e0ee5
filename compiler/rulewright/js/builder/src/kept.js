// The builder's kept characters, for whichever page asks.
//
// From `file://`, Firefox gives each page storage of its own. So there a roller's page loads the
// builder's in a hidden frame, which `courier.js` then runs.
import { keptSheets } from "./cast.js";
import { h } from "./dom.js";
import { nameOf, storedCharacters } from "./storage.js";

/** The one last used comes first. `sheets` are by those ids. @typedef {{characters: Named[], sheets: Map<string, unknown>}} Kept */

/** @type {Kept | undefined} */
let delivered;

/** @returns {Kept} */
export const kept = () =>
  delivered ?? {
    characters: storedCharacters().map(({ key, sheet }) => ({ id: key, name: nameOf(sheet) })),
    sheets: keptSheets(),
  };

/** A page that the Back button restores has heard of no change meanwhile. @param {() => void} notify */
export function onStoredChange(notify) {
  addEventListener("storage", notify);
  addEventListener("pageshow", notify);
}

/** For a page that is not the builder's. @param {() => void} notify */
export function watchKept(notify) {
  if (location.protocol !== "file:") {
    onStoredChange(notify);
    return;
  }
  const src = `${document.documentElement.dataset.root ?? ""}builder.html#kept`;
  const frame = h("iframe", { src, hidden: true });
  addEventListener("message", ({ source, data }) => {
    if (source !== frame.contentWindow) return;
    delivered = data;
    notify();
  });
  document.body.append(frame);
}
