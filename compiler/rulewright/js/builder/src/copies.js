// Referring to one of the character's own picks: how a sheet names it, and which one a name means.
import { isEmpty, read } from "./data.js";
import { readPick, writePick, written } from "./pick-data.js";
import { runtime } from "./rules.js";
import { showValue } from "./wording.js";

/** `answers` are what tells it from the other copies. @typedef {{pick: OwnedPick, entry?: Entry, answers: Mapping, label: string}} Copy */

/** Whether a pick is that entry, with every answer that is stated. @param {Section} home @param {unknown} stated @param {unknown} pick */
function fits(home, stated, pick) {
  const [wanted, found] = [stated, pick].map((it) => readPick(home.type, it, home));
  /** @param {Field} field @param {Mapping} answers */
  const shown = (field, answers) => runtime.fold(showValue(field.type, read(answers, field)));
  return (
    wanted.entry === found.entry &&
    runtime.fold(wanted.name) === runtime.fold(found.name) &&
    wanted.fields.every(
      (field) =>
        isEmpty(read(wanted.answers, field)) ||
        shown(field, wanted.answers) === shown(field, found.answers),
    )
  );
}

/** @param {Section} home @param {OwnedPick} pick @param {OwnedPick[]} all @returns {Copy} */
function copyOf(home, pick, all) {
  const { entry, answers: stated } = readPick(home.type, written(pick), home);
  const { quantity: _, ...choices } = stated;
  if (!entry) return { pick, answers: { name: pick.name }, label: pick.name };
  const alone = !all.some((other) => other !== pick && other.id === pick.id);
  const answers = alone ? {} : choices;
  return { pick, entry, answers, label: showValue(home.type, writePick(entry, answers), home) };
}

/** As a sheet writes it. @param {Copy} copy */
export const referenceTo = ({ entry, answers }) => writePick(entry, answers);

/**
 * The picks of a section that a sheet can name. A name means the first copy that fits and is not
 * `taken`, so one that an earlier copy would stand in for is left out.
 * @param {Section} home @param {readonly OwnedPick[]} picks @param {readonly OwnedPick[]} taken
 */
export function copiesIn(home, picks, taken = []) {
  const all = picks.filter(({ section, dormant }) => section === home.id && !dormant);
  const copies = all.map((pick) => copyOf(home, pick, all));
  /** @param {Copy} copy */
  const isTaken = (copy) => taken.some((it) => fits(home, referenceTo(copy), written(it)));
  /** @param {Copy} earlier @param {Copy} copy */
  const standsIn = (earlier, copy) =>
    fits(home, referenceTo(copy), referenceTo(earlier)) &&
    (earlier.label === copy.label || !isTaken(earlier));
  return copies.filter((copy, at) => !copies.slice(0, at).some((it) => standsIn(it, copy)));
}

/** @param {Section} home @param {Copy[]} copies @param {unknown} stated */
export const copyMeant = (home, copies, stated) =>
  copies.find(({ pick }) => fits(home, stated, written(pick)));
