// The other characters that a state names, such as a crew or a companion.
import { fileFor, LINKS, meantBy, stateOf, withState } from "../cast.js";
import { asList, asText, isMapping, read, unlessEmpty, write } from "../data.js";
import { button, forItem, h, typed } from "../dom.js";
import { say } from "../messages.js";
import { nameOf, store } from "../storage.js";
import { Table } from "./events.js";

/** @import { Link } from "rulewright-runtime" */

/** @param {Table} table @param {Link} link */
const linked = ({ kept: [{ sheet }] }, link) => asList(read(stateOf(sheet), link, LINKS));

/** @param {Table} table @param {Link} link @param {unknown[]} items @param {string} text */
function relink(table, link, items, text) {
  const [{ key, sheet }] = table.kept;
  const value = unlessEmpty(link.several ? items : items.at(-1));
  table.put(key, withState(sheet, write(stateOf(sheet), link, value, LINKS)));
  table.commitSaying(text);
}

/** @param {Table["editor"]} editor @param {Link} link @param {string} key */
function add(editor, link, key) {
  const table = new Table(editor);
  const other = table.find(key);
  if (!other) return;
  // From now on it is saved under this name, whatever it comes to be called.
  const file = fileFor(other, table.kept);
  if (file !== other.file) store({ ...other, file }, other.used);
  const words = { link: link.name, name: nameOf(other.sheet) };
  relink(table, link, [...linked(table, link), file], say("builder.linked", words));
}

/** @param {Table} table @param {Link} link */
export function linkView(table, link) {
  const items = linked(table, link);
  const meant = items.map((item) => (isMapping(item) ? [] : meantBy(asText(item), table.kept)));
  const lines = items.map((item, at) => {
    const sheet = isMapping(item) ? item : meant[at].length === 1 && meant[at][0].sheet;
    const name = sheet ? nameOf(sheet) : asText(item);
    const remove = () => {
      const text = say("builder.unlinked", { link: link.name, name });
      relink(new Table(table.editor), link, items.toSpliced(at, 1), text);
    };
    const fault = !sheet && say("builder.broken_link", { count: meant[at].length });
    return h(
      "li",
      {},
      h("div", { class: "what" }, name, fault && h("p", { class: "problem error" }, fault)),
      button("×", remove, {
        class: "remove",
        "aria-label": say("builder.remove_named", { name }),
        ...forItem(at, items),
      }),
    );
  });
  const others = table.kept
    .slice(1)
    .filter((it) => !meant.some((one) => one.length === 1 && one[0] === it));
  return h(
    "div",
    { class: "switches", role: "group", "aria-label": link.name, "data-key": link.id },
    h("h3", {}, link.name),
    h(
      "select",
      {
        "aria-label": say("builder.choose_pick", { noun: link.name }),
        value: "",
        disabled: others.length === 0,
        onchange: (/** @type {Event} */ event) => add(table.editor, link, typed(event)),
      },
      h("option", { value: "" }, say("builder.ask_choose")),
      others.map(({ key, sheet }) => h("option", { value: key }, nameOf(sheet))),
    ),
    lines.length > 0 && h("ul", { class: "picks" }, lines),
  );
}
