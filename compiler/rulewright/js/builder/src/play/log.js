// What has happened: in brief what came of it, and behind that every figure and die.
import { h } from "../dom.js";
import { commas, say } from "../messages.js";

/** @import { Logged } from "rulewright-runtime" */
/** @import { Happening } from "./events.js" */

/** @param {Happening} event */
export const titleOf = ({ title, lines: [first] }) =>
  title ?? (first.what === "action" ? first.text : "");

/** @param {Happening} event */
export const outcomeOf = ({ lines }) =>
  lines
    .filter(({ what, id }) => id === "turn_order" || ["pool", "pick", "text"].includes(what))
    .map(({ text }) => text);

/** @param {Logged} line */
const lineView = ({ what, text, faces, details, depth }) =>
  h(
    "li",
    { class: what === "action" && what, style: `--depth: ${depth}` },
    faces.length > 0 &&
      h("small", { class: "faces" }, say("builder.faces", { faces: commas(faces) })),
    text,
    details.map((detail) => h("small", {}, detail)),
  );

/** @param {Happening} event */
export const detailsView = ({ lines }) => h("ol", { class: "lines" }, lines.map(lineView));

/** @param {Happening} event */
export const outcomeView = (event) => outcomeOf(event).map((text) => h("span", {}, text));

/** The latest comes first. @param {import("../editor.js").Editor} editor */
export const logView = (editor) =>
  editor.log
    .map((event, at) => {
      const [title, key] = [titleOf(event), `log.${at}`];
      if (!title) return h("div", { class: "event brief" }, outcomeView(event));
      return h(
        "details",
        { class: "event", "data-key": key, ...editor.foldable(key) },
        h("summary", { class: "brief" }, h("b", {}, title), outcomeView(event)),
        detailsView(event),
      );
    })
    .reverse();
