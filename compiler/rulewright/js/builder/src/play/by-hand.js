// Changing a pool or a section of play without an action. The runtime's own effects do it, so its
// limits and prerequisites hold, and the log has the same words.
import { Dice } from "rulewright-runtime/dice/sources.js";
import { problemsOf } from "rulewright-runtime/play/actions.js";
import { Cast } from "rulewright-runtime/play/cast.js";
import * as effects from "rulewright-runtime/play/effects.js";
import { Log } from "rulewright-runtime/play/log.js";
import { poolEntries } from "rulewright-runtime/replay/state.js";
import { describe } from "rulewright-runtime/replay/vacancy.js";
import { Book } from "rulewright-runtime/values/book.js";
import { readNumber } from "rulewright-runtime/values/numbers.js";
import { say } from "../messages.js";
import { bundle } from "../rules.js";
import { refusalView } from "../throws.js";
import { isError, Table } from "./events.js";
import { refusalsView } from "./faults.js";

/** @import { PoolStatus } from "rulewright-runtime" */
/** @import { Actor } from "rulewright-runtime/play/cast.js" */
/** @import { Editor } from "../editor.js" */

/** @type {Book | undefined} */
let opened;

/** Gives the reasons why not, if it is refused. @param {Editor} editor @param {(log: Log, actor: Actor, rules: Book) => void} change */
function byHand(editor, change) {
  opened ??= new Book(bundle);
  const table = new Table(editor);
  const [cast, log] = [new Cast(opened, table.sheets), new Log(opened, new Dice({}))];
  try {
    const actor = cast.actor(table.key);
    if (!problemsOf(cast).some(isError)) change(log, actor, opened);
    const errors = problemsOf(cast).filter(isError);
    if (errors.length > 0) return refusalsView(editor, errors, { actor: table.key });
    if (log.lines.length === 0) return undefined;
    const keys = table.takeIn({
      states: { actor: actor.written() },
      sources: { actor: table.key },
    });
    table.commit({ keys, lines: log.lines });
    return undefined;
  } catch (error) {
    return refusalView(error);
  }
}

/** @param {Exact} amount */
const exactly = (amount) => readNumber(`${amount}`) ?? 0;

/** @param {Editor} editor @param {PoolStatus} pool @param {Exact} amount below 0 for a loss */
export const changePool = (editor, { id, entry }, amount, sort = "") =>
  byHand(editor, (log, actor, rules) => {
    const pool = rules.pools.at(id);
    const holder = entry === null ? null : new Map(poolEntries(actor.character, pool)).get(entry);
    if (holder !== undefined) effects.changePool(log, actor, pool, holder, exactly(amount), sort);
  });

/** @param {Editor} editor @param {Section} section @param {unknown} raw as a sheet writes it @param {{time: string, count: Exact}} [lasts] */
export const switchOn = (editor, section, raw, lasts) =>
  byHand(editor, (log, actor, rules) => {
    const pick = actor.state.journal.reader.pick(section.type.kinds, raw, [], section);
    const timer = lasts ? { time: lasts.time, left: exactly(lasts.count) } : null;
    if (pick) effects.give(log, actor, section, rules.make(pick), timer);
  });

/** Only that copy. @param {Editor} editor @param {Section} section @param {number} index among what it holds */
export const switchOff = (editor, section, index) =>
  byHand(editor, (log, actor, rules) => {
    const holding = actor.state.journal.progress.held(section)[index];
    const words = { who: actor.name, pick: describe(rules, holding.thing), section: section.name };
    actor.state.remove(section, holding, []);
    log.add("pick", `sections.${section.id}`, actor, say("verdict.log_loses", words), false);
  });
