// Telling picks apart, and whether a section has room for one more.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { isRequired } from "../values/catalog.js";
import { alike, isEmptyCollection, show } from "../values/things.js";
import { repeatBreach } from "./parts.js";

/** @import { Section } from "../../bundle.js" */
/** @import { Book } from "../values/book.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Holding, Progress } from "./progress.js" */
/** @import { Terms } from "../values/terms.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */

/** A pick's name with its short answers. @param {Book} book @param {Thing} thing */
export function describe(book, thing) {
  if (thing.custom || !thing.answers.size) return thing.name;
  const choices = [...thing.answers.keys()].filter(
    (id) => id !== "quantity" && !thing.recorded.includes(id),
  );
  const values = choices.map((choice) => book.attribute(thing, choice));
  const answers = values.filter((value) => !isEmptyCollection(value)).map(show);
  const pick = answers.length
    ? message("verdict.answered", { name: thing.name, answers })
    : thing.name;
  return thing.quantity === 1 ? pick : message("verdict.quantity", { pick, count: thing.quantity });
}

/**
 * Whether a copy that it holds leaves the section no room for another.
 * @param {Progress} progress @param {Section} section @param {Terms} terms @param {Thing} thing
 */
export function isFull(progress, section, terms, thing) {
  const copies = progress.copies(section, thing);
  if (!copies) return false;
  const { per } = terms.repeat;
  const withAnswers = per ? progress.copies(section, thing, per) + thing.quantity : 0;
  return Boolean(
    section.single || repeatBreach(terms, thing, copies + thing.quantity, withAnswers),
  );
}

/**
 * Reports a pick that repeats too often, or that finds its single section filled.
 * @param {Journal} journal @param {Section} section @param {Terms} terms @param {Thing} thing
 * @param {Path} path @param {Holding} [replacing]
 */
export function roomFor(journal, section, terms, thing, path, replacing) {
  const { book, progress } = journal;
  if (!(section.single || thing.quantity > 1 || progress.copies(section, thing))) return true;
  const [[first], old] = [progress.held(section), replacing?.thing];
  let refused = false;
  if (section.single && first && (!old || old.quantity > thing.quantity)) {
    if (journal.step.doubted.has(section.id)) return false;
    const words = message("verdict.already_filled", {
      section: section.name,
      name: first.thing.name,
    });
    refused = journal.report(
      "already_filled",
      path,
      words,
      addressOf("sections", section.id, "single"),
    );
  }
  /** @param {string[]} per */
  const after = (per) => {
    const gone =
      old?.key === thing.key && alike(book, old, thing, per)
        ? Math.min(old.quantity, thing.quantity)
        : 0;
    return progress.copies(section, thing, per) + thing.quantity - gone;
  };
  const { per } = terms.repeat;
  const breach = !refused && repeatBreach(terms, thing, after([]), per ? after(per) : 0);
  if (breach) refused = journal.report(breach.code, path, breach.words, breach.rule);
  if (refused) {
    // It cannot be held, so what would have followed from it is left unjudged.
    progress.faults.unread.add(section.id);
    journal.doubtGrants(terms.grants, thing);
  }
  return !refused;
}

/**
 * The choices of one rank that are wrongly answered, or left out, at this one.
 * @param {Terms} terms @param {Thing} thing @param {number} rank
 */
export function misplacedChoices(terms, { answers }, rank) {
  return terms.rankedChoices.filter((choice) =>
    choice.rank === rank
      ? isRequired(choice) && !answers.has(choice.id)
      : choice.default === undefined && answers.has(choice.id),
  );
}

/** @param {Journal} journal @param {Terms} terms @param {Holding} holding @param {number} rank */
export function checkRankChoices({ reader }, terms, { thing, path }, rank) {
  for (const choice of misplacedChoices(terms, thing, rank)) {
    if (choice.rank === rank) {
      const words = message("verdict.choice_of_this_rank", {
        name: thing.name,
        choice: choice.id,
        rank,
      });
      reader.fault("missing_choice", path, words);
    } else {
      const words = message("verdict.choice_of_another_rank", {
        name: thing.name,
        choice: choice.id,
        its_rank: choice.rank,
        rank,
      });
      reader.fault("unknown_key", path, words);
    }
  }
}
