// The tick-list of expansions, and which edition of the rules a sheet was made under.
import { asList, asText, read, write } from "./data.js";
import { button, h } from "./dom.js";
import { say } from "./messages.js";
import { EXPANSIONS, expansionsOn, own, runtime, trouble } from "./rules.js";
import { keepOpened, listed, mixOf } from "./shelf.js";
import { SHEET_KEYS } from "./step.js";
import { reloadWith } from "./storage.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */
/** @typedef {import("./shelf.js").Listed} Listed */

const [RULEBOOK, VERSION] = SHEET_KEYS;
const PANEL = "expansions";

/** Undefined until the panel has been opened. @type {Listed[] | undefined} */
let offered;
/** Why the last tick or file was refused. */
let refusal = trouble;

/** Every rule of the page may differ under other books, so it starts afresh. @param {import("./editor.js").Editor} editor */
export function followExpansions({ character, panels }) {
  const wanted = expansionsOn(character.sheet);
  if (wanted.join() !== EXPANSIONS.join()) reloadWith(character, wanted, [...panels]);
}

/** @param {Snapshot} snapshot */
async function list({ editor }) {
  const lineage = [own.id, ...own.bases];
  offered = (await listed()).filter(
    ({ id, bases }) => !lineage.includes(id) && bases.some((base) => lineage.includes(base)),
  );
  editor.render();
}

/** @param {Snapshot} snapshot @param {string} id @param {boolean} wanted */
async function tick(snapshot, id, wanted) {
  const stated = asList(read(snapshot.sheet, RULEBOOK));
  const others = stated.filter((it) => runtime.fold(asText(it)) !== runtime.fold(id));
  const books = [...(others.length ? others : [own.id]), ...(wanted ? [id] : [])];
  const sheet = write(snapshot.sheet, RULEBOOK, books.length > 1 ? books : books[0], SHEET_KEYS);
  const mix = wanted ? await mixOf(expansionsOn(sheet)) : undefined;
  refusal = mix instanceof Error ? mix : undefined;
  if (mix && !(mix instanceof Error) && !mix.bundle.bases.includes(id))
    refusal = new Error(say("builder.expansion_missing", { name: id }));
  if (refusal) snapshot.editor.render();
  else snapshot.change({ sheet });
}

/** @param {Snapshot} snapshot @param {HTMLInputElement} input */
async function open(snapshot, input) {
  const [file] = input.files ?? [];
  if (!file) return;
  try {
    const { id } = keepOpened(await file.text());
    await list(snapshot);
    if (!offered?.some((it) => it.id === id)) throw new runtime.BundleError();
    if (EXPANSIONS.includes(runtime.fold(id))) location.reload();
    else await tick(snapshot, id, true);
  } catch (error) {
    const key =
      error instanceof DOMException ? "builder.expansion_too_large" : "builder.no_expansion";
    refusal = new Error(say(key, { file: file.name, book: own.name }));
    snapshot.editor.render();
  }
  input.value = "";
}

/** @param {Snapshot} snapshot */
export function expansionsView(snapshot) {
  const chosen = expansionsOn(snapshot.sheet);
  const known = (offered ?? []).map(({ id }) => runtime.fold(id));
  const absent = chosen.filter((id) => !known.includes(id)).map((id) => ({ id, name: id }));
  const boxes = [...(offered ?? []), ...absent].map(({ id, name }) => {
    const checked = chosen.includes(runtime.fold(id));
    const onchange = () => tick(snapshot, id, !checked);
    const box = h("input", { type: "checkbox", checked, onchange });
    return h("div", { class: "option", "data-key": id }, h("label", {}, box, name));
  });
  const { open: isOpen, ontoggle } = snapshot.editor.foldable(PANEL);
  if (isOpen && !offered) list(snapshot);
  const toggled = (/** @type {Event} */ event) => {
    ontoggle(event);
    if (!offered) list(snapshot);
  };
  const onchange = (/** @type {Event} */ { target }) =>
    open(snapshot, /** @type {HTMLInputElement} */ (target));
  const picker = offered && h("input", { type: "file", accept: ".json", onchange });
  const causes = refusal instanceof runtime.ClashError ? refusal.notes : [];
  return [
    h(
      "details",
      { class: "expansions", open: isOpen, ontoggle: toggled },
      h("summary", {}, say("builder.expansions", { count: chosen.length })),
      offered && (boxes.length ? boxes : h("p", {}, say("builder.no_expansions"))),
      picker && h("label", { class: "bundle" }, say("builder.open_expansion"), picker),
    ),
    refusal &&
      h(
        "div",
        { class: "problem error", role: "alert" },
        refusal.message,
        causes.map((cause) => h("div", {}, h("small", {}, cause))),
      ),
  ];
}

/** @param {Snapshot} snapshot */
export function editionView(snapshot) {
  const notice = snapshot.verdict.problems.find(({ code }) => code === "earlier_edition");
  const accept = () =>
    snapshot.change({ sheet: write(snapshot.sheet, VERSION, own.version, SHEET_KEYS) });
  const label = say("builder.accept_edition", { version: own.version });
  return notice && h("p", {}, button(label, accept, { class: "quiet" }));
}
