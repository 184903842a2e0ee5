// The forms in which a sheet writes a pick.
import { asText, at, isEmpty, isMapping } from "./data.js";
import { say } from "./messages.js";
import { book, customKind, entriesOf, named } from "./rules.js";

/** @type {Field} */
const NAME = { id: "name", name: say("builder.name"), type: { base: "text" } };
/** @type {Field} */
const DESCRIPTION = {
  id: "text",
  name: say("builder.description"),
  type: { base: "text" },
  optional: true,
};

/**
 * What the player fills in: for a printed entry, or without one for a custom entry.
 * @param {Type} type
 * @param {Entry | undefined} entry
 * @param {Section} [section]
 * @returns {Field[]}
 */
export function questions(type, entry, section) {
  if (entry) return book.choices(section?.id ?? null, entry.kind, entry.id);
  const kind = customKind(type);
  if (!kind) return [];
  const fields = [...(kind.fields ?? []), ...book.choices(section?.id ?? null, kind.id)];
  const stated = fields.filter((field) => field.custom !== false);
  return [NAME, ...new Map(stated.map((field) => [field.id, field])).values(), DESCRIPTION];
}

/**
 * @param {Type} type
 * @param {unknown} raw
 * @param {Section} [section]
 * @returns {{entry?: Entry, custom: boolean, name: string, fields: Field[], answers: Mapping}}
 */
export function readPick(type, raw, section) {
  if (isMapping(raw) && Object.hasOwn(raw, "name")) {
    const fields = questions(type, undefined, section).slice(1);
    return { custom: true, name: asText(raw.name), fields, answers: raw };
  }
  const id = isMapping(raw) ? (Object.keys(raw)[0] ?? "") : asText(raw);
  const entry = named(entriesOf(type), id);
  const fields = entry ? questions(type, entry, section) : [];
  const given = at(raw, id);
  // A reference to a custom entry may be just its name.
  if (!entry && id && customKind(type) && (type.section || section?.source)) {
    const [first] = section?.source ? (section.choices ?? []) : [];
    const answers = isMapping(given)
      ? given
      : first && !isEmpty(given)
        ? { [first.id]: given }
        : {};
    return readPick(type, { ...answers, name: id }, section);
  }
  const first = fields.length > 0 && !isEmpty(given) ? { [fields[0].id]: given } : {};
  const answers = isMapping(given) ? given : first;
  return { entry, custom: false, name: entry?.name ?? id, fields, answers };
}

/** An owned pick as a sheet would write it. @param {OwnedPick} pick */
export const written = ({ id, name, choices, fields }) =>
  id === null ? { name, ...fields } : { [id]: choices };

/** @param {Entry | undefined} entry @param {Mapping} answers */
export function writePick(entry, answers) {
  if (!entry) return answers;
  return isEmpty(answers) ? entry.id : { [entry.id]: answers };
}
