// The words for a condition that fails.

import { message } from "../messages/messages.js";
import { less } from "../values/numbers.js";

/** @import { Condition } from "../../bundle.js" */
/** @import { Words } from "../messages/messages.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Progress } from "./progress.js" */

/** @param {Condition} condition @param {Words} name @param {number[]} unmet */
export function failure({ code, english, paths = [], clauses = [] }, name, unmet) {
  if (code === "excluded") return message("verdict.excluded", { name, rival: english });
  if (paths.length > 1) return message("verdict.needs_a_path", { name });
  if (unmet.length && unmet.length < clauses.length)
    return message("verdict.needs_these", { name, requirements: unmet.map((at) => clauses[at]) });
  return message("verdict.needs", { name, requirement: english });
}

/** One path to an entry, with what is owned of it. @param {Progress} progress @param {Thing} last @param {string[]} before */
export function trail(progress, last, before) {
  const { book } = progress;
  const sections = book.rules.sections.filter(({ type }) => type.kinds?.includes(last.kind));
  /** @param {string} id */
  const isOwned = (id) =>
    sections.some((section) =>
      section.form === "picks"
        ? progress.character.owns(section.id, id)
        : less(0, progress.ratings(section).get(id) ?? 0),
    );
  const names = before.map((id) =>
    message(isOwned(id) ? "verdict.path_owned" : "verdict.path_missing", {
      name: book.thing(last.kind, id).name,
    }),
  );
  return message("verdict.path", { entries: [...names, last.name] });
}
