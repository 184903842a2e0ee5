// Taking an action: a pure function from sheets, inputs and dice to new states and a log.

import { message, word } from "../messages/messages.js";
import { withAnswers } from "../replay/binding.js";
import { TooLong } from "../replay/journal.js";
import { addressOf } from "../values/address.js";
import { find, readInputs } from "../values/calls.js";
import { RuleError } from "../values/errors.js";
import { less, max, negate, subtract } from "../values/numbers.js";
import { figureOf } from "../values/pools.js";
import { toJson } from "../values/things.js";
import { problemToJson, softened } from "../values/verdict.js";
import { changePool, give, passTime, poolName, remove } from "./effects.js";
import { Log } from "./log.js";

/** @import { Action, Effect, Figure, Formula } from "../../bundle.js" */
/** @import { Acted } from "../../index.js" */
/** @import { Dice } from "../dice/sources.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Actor, Cast } from "./cast.js" */

const MOST_EFFECTS = 10_000;

class Refused extends Error {}

const tooManyEffects = () =>
  new RuleError(message("verdict.too_many_effects", { most: MOST_EFFECTS }));

/** @param {Formula | undefined} rule @param {Actor} actor @param {unknown[]} args @param {unknown} otherwise @returns {any} */
const run = (rule, actor, args, otherwise = null) =>
  rule ? actor.character.run(rule, ...args) : otherwise;

/** @param {Figure} figure @param {Actor} actor @param {Dice} dice @param {unknown[]} args */
export const workOut = ({ value }, { character }, dice, args) =>
  character.book.codeOf(value)({ character, dice, locals: [...args] });

/** Play goes on with a faulty history, but not with a state that would be written back wrong. @param {Cast} cast */
export const problemsOf = (cast) =>
  cast.actors.flatMap(({ role, history, state }) =>
    [...history.map(softened), ...state.journal.problems].map((problem) => ({
      who: role,
      ...problemToJson(problem),
    })),
  );

/** One action under way, with those that it sets off. */
export class Scene {
  #cast;
  #dice;
  #effects = 0;

  /** @param {Cast} cast @param {Dice} dice */
  constructor(cast, dice) {
    this.#cast = cast;
    this.#dice = dice;
    this.log = new Log(cast.book, dice);
    cast.onEntry = (actor) => this.log.listen(actor);
    for (const actor of cast.actors) this.log.listen(actor);
  }

  stopAtErrors() {
    for (const { state } of this.#cast.actors)
      if (state.journal.problems.some(({ severity }) => severity === "error")) throw new Refused();
  }

  /** @param {Action} action @param {Actor} actor @param {unknown[]} inputs */
  take(action, actor, inputs) {
    const [address, { journal }, args] = [
      addressOf("actions", action.id),
      actor.state,
      [...inputs],
    ];
    const words = message("verdict.log_action", { who: actor.name, action: action.name });
    this.log.add("action", address, actor, words);
    for (const condition of action.requires ?? []) {
      if (!run(condition.holds, actor, args)) journal.refuse(condition, inputs, action.name, []);
      else if (condition.approvals) journal.review([[condition, inputs]], action.name, []);
    }
    this.stopAtErrors();
    this.#pay(action, actor, args);
    const rolling = action.steps?.filter(({ rolls }) => rolls).length ?? 0;
    for (const step of action.steps ?? []) {
      const label = { who: actor.character.name, step: rolling > 1 ? step.name : undefined };
      args.push(this.#dice.under(label, () => workOut(step, actor, this.#dice, args)));
      this.#logStep(addressOf(address, step.id), actor, step, args.at(-1));
    }
    for (const effect of action.effects ?? []) {
      for (const given of this.#occasions(effect, actor, args)) {
        this.#apply(effect, actor, given);
        this.stopAtErrors();
      }
    }
    return run(action.result, actor, args);
  }

  /** @param {string} address @param {Actor} actor @param {Figure} step @param {any} value */
  #logStep(address, actor, { name, parts }, value) {
    if (!parts) this.log.figure(address, actor, name, value);
    for (const [at, part] of parts?.entries() ?? [])
      this.log.figure(addressOf(address, part), actor, word(part).replaceAll("_", " "), value[at]);
  }

  /** Every cost is worked out before any is paid. @param {Action} action @param {Actor} actor @param {unknown[]} args */
  #pay(action, actor, args) {
    const costs = (action.costs ?? []).map((cost) => ({
      pool: this.#cast.book.pools.at(cost.to ?? ""),
      ...this.#aim(cost, actor, args),
      cost: run(cost.amount, actor, args, 0),
    }));
    for (const { pool, who, entry, cost } of costs) {
      const left = who ? figureOf(who.character, pool, "left", entry) : 0;
      if (!less(0, cost)) continue;
      if (who && !less(left, cost)) {
        changePool(this.log, who, pool, entry, negate(cost));
      } else {
        const words = message("verdict.cannot_pay", {
          action: action.name,
          cost,
          pool: poolName(pool, entry),
          left,
        });
        actor.state.journal.report(
          "cannot_pay",
          [],
          words,
          addressOf("actions", action.id, "costs"),
        );
      }
    }
    this.stopAtErrors();
  }

  /** Each `when` sees what the effect has done so far. @param {Effect} effect @param {Actor} actor @param {unknown[]} args */
  *#occasions({ each, when }, actor, args) {
    for (const item of [...run(each, actor, args, [null])]) {
      if (++this.#effects > MOST_EFFECTS) throw tooManyEffects();
      const given = each ? [...args, item] : args;
      if (run(when, actor, given, true)) yield given;
    }
  }

  /** Whom it befalls, which is nobody for a blank, and its entry. @param {Effect} effect @param {Actor} actor @param {unknown[]} args */
  #aim(effect, actor, args) {
    const who = effect.who ? this.#cast.actorOf(run(effect.who, actor, args)) : actor;
    /** @type {Thing | null} */
    const entry = run(effect.entry, actor, args);
    return { who: !entry || entry.key ? who : undefined, entry };
  }

  /** @param {Effect} effect @param {Actor} actor @param {unknown[]} args */
  #apply(effect, actor, args) {
    const [{ book }, { log }, { verb, to = "", time }] = [this.#cast, this, effect];
    const { who, entry } = this.#aim(effect, actor, args);
    if (!who) return;
    const amount = run(effect.amount, actor, args, 1);
    /** @type {[string, unknown][]} */
    const choices = (effect.choices ?? []).map(({ id, value }) => [id, run(value, actor, args)]);
    if (verb === "say") {
      log.add("text", "", who, amount);
    } else if (verb === "do") {
      log.depth++;
      this.take(
        book.actions.at(to),
        who,
        choices.map(([, value]) => value),
      );
      log.depth--;
    } else if (verb === "pass") {
      if (less(0, amount)) passTime(log, who, to, amount);
    } else if (verb === "give") {
      const timer = time ? { time, left: amount } : null;
      if (entry && less(0, amount))
        give(log, who, book.sections.at(to), withAnswers(entry, choices), timer);
    } else if (verb === "remove" || verb === "clear") {
      remove(log, who, book.sections.at(to), entry);
    } else {
      const pool = book.pools.at(to);
      let change = verb === "lose" ? negate(max(amount, 0)) : max(amount, 0);
      if (verb === "set") change = subtract(amount, figureOf(who.character, pool, "left", entry));
      changePool(log, who, pool, entry, change, run(effect.sort, actor, args, ""));
    }
  }
}

/** @param {Cast} cast @param {string} id @param {unknown} sheet @param {unknown} inputs @param {Dice} dice @returns {Acted} */
export function act(cast, id, sheet, inputs, dice) {
  const [{ book }, actor] = [cast, cast.actor(sheet)];
  const action = find(book, book.actions, id, "action");
  const fields = action.inputs ?? [];
  const args = readInputs(book, action.name, fields, cast.opened(fields, inputs), actor.character);
  const scene = new Scene(cast, dice);
  let result;
  try {
    result = scene.take(action, actor, args);
    scene.stopAtErrors();
  } catch (error) {
    if (!(error instanceof Refused)) throw error instanceof TooLong ? tooManyEffects() : error;
    const nothing = { result: null, faces: [], sides: [], log: [], states: {}, sources: {} };
    return { allowed: false, problems: problemsOf(cast), ...nothing };
  }
  const [{ actors }, thrown] = [cast, dice.finish()];
  return {
    allowed: true,
    problems: problemsOf(cast),
    result: toJson(result),
    ...thrown,
    log: scene.log.lines,
    states: Object.fromEntries(actors.map((it) => [it.role, it.written()])),
    sources: Object.fromEntries(
      actors.flatMap(({ role, source }) => (source ? [[role, source]] : [])),
    ),
  };
}
