// Which books a sheet is for, and which edition.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { fold } from "../values/names.js";
import { equal, readNumber } from "../values/numbers.js";
import { asText, quoted } from "../values/raw.js";

/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */
/** @import { Journal } from "./journal.js" */

/** Rules with no name on a sheet, such as formulas, may concern any character. */
const NAMED_ON_SHEETS = ["entries", "kinds", "sections", "stages", "options"];

/** @param {Journal} journal @param {unknown} raw @param {Path} path */
export function checkRulebooks(journal, raw, path) {
  const { id, name, names = [], bases, formerly = [] } = journal.book.rules;
  for (const [position, [written, here]] of journal.reader.items(raw, path).entries()) {
    const [named, found] = [fold(asText(written) ?? ""), quoted(written)];
    if (formerly.map(fold).includes(named)) {
      const words = message("verdict.renamed", { found, id });
      journal.report("renamed_id", here, words, null, [], "notice");
    } else if (![id, name, ...names, ...bases].map(fold).includes(named)) {
      const key = position ? "verdict.absent_expansion" : "verdict.wrong_rulebook";
      journal.report("wrong_rulebook", here, message(key, { found, id }));
    }
  }
}

/** @param {Journal} journal @param {Thing} thing @param {Path} path */
export function noteRetired(journal, thing, path) {
  if (!journal.book.entryOf(thing)?.retired) return;
  const words = message("verdict.retired", { name: thing.name });
  const address = addressOf("entries", thing.kind, thing.id);
  journal.report("retired_entry", path, words, address, [], "notice");
}

/**
 * Call it after the replay. A `version` is that of the first book that the sheet names.
 * @param {Journal} journal @param {unknown} sheet
 */
export function noteEdition(journal, sheet) {
  const { id, version: now, bases, editions = [] } = journal.book.rules;
  const [raw, path] = journal.header.get("version") ?? [null, []];
  const first = asText([journal.header.get("rulebook")?.[0] ?? id].flat()[0]) ?? "";
  let then = asText(raw);
  if (!then || !now || bases.map(fold).includes(fold(first))) return;
  const known = [now, ...editions.map(({ version }) => version)];
  if (!known.includes(then) && typeof raw !== "string")
    then = known.find((it) => isSameNumber(it, raw)) ?? then;
  if (then === now) return;
  const edition = editions.find(({ version }) => version === then);
  const words = new Set([...wordsOf(sheet), ...held(journal)].map(fold));
  const changes = (edition?.changed ?? []).flatMap(({ address, english }) => {
    const parts = address.split(".");
    const concerns = !NAMED_ON_SHEETS.includes(parts[0]) || words.has(fold(parts.at(-1) ?? ""));
    return concerns ? english : [];
  });
  const compared = changes.length ? "verdict.changed_edition" : "verdict.same_edition";
  const key = edition ? compared : "verdict.other_edition";
  const notes = [...changes, message("verdict.write_version", { version: now })];
  const said = message(key, { earlier: then, now });
  journal.report("earlier_edition", path, said, null, notes, "notice");
}

/** 1.0 may have been read as a number. @param {string} version @param {unknown} raw */
function isSameNumber(version, raw) {
  const [one, other] = [readNumber(version), readNumber(raw)];
  return one !== null && other !== null && equal(one, other);
}

/** What a character has without naming it, such as grants. @param {Journal} journal */
function* held({ book, progress }) {
  for (const section of book.rules.sections) {
    if (section.form === "number") continue;
    const things =
      section.form === "picks"
        ? progress.held(section).map(({ thing }) => thing)
        : [...progress.ratings(section)].flatMap(([thing, rating]) => (rating ? thing : []));
    for (const { kind, id } of things) yield* [section.id, kind, id];
  }
}

/** @param {unknown} sheet */
function* wordsOf(sheet) {
  const seen = new Set([sheet]);
  for (const value of seen) {
    if (typeof value === "string") yield value;
    else if (Array.isArray(value)) for (const item of value) seen.add(item);
    else if (value && typeof value === "object")
      for (const [key, item] of value instanceof Map ? value : Object.entries(value))
        seen.add(key).add(item);
  }
}
