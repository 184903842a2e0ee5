// Lets picks that the rules cannot tell apart share one trial, so that long lists are quick.
//
// It is memoisation by verifying traces. A trial records each rule that looked at the new pick once
// it was held, with the character and the result. Another pick has the same consequences if it is
// appraised alike and, put in the first one's place, gives each of those rules the same result.
// A trial in which the pick was looked at in any other way is shared with none.

import { Character } from "../values/character.js";
import { attempt } from "../values/errors.js";
import { show } from "../values/things.js";
import { pathKey } from "../values/verdict.js";
import { Appraiser } from "./appraisals.js";
import { Journal } from "./journal.js";

/** @import { Condition, Formula } from "../../bundle.js" */
/** @import { Words } from "../messages/messages.js" */
/** @import { Book } from "../values/book.js" */
/** @import { RuleError } from "../values/errors.js" */
/** @import { Terms } from "../values/terms.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */
/** @import { Appraisal } from "./appraisals.js" */
/** @import { Test } from "./step_record.js" */
/** @import { PickPurchase } from "./picks.js" */
/** @import { Progress } from "./progress.js" */

/**
 * Equal for picks that the replay itself treats alike. Empty if this one does things.
 * @param {Book} book @param {Terms} terms @param {Thing} thing
 */
export function familyOf(book, { inert, bonusTargets }, { kind }) {
  if (!inert || book.nested(kind).length) return "";
  return bonusTargets.length ? `${kind},${bonusTargets}` : kind;
}

/** @param {unknown} result */
const comparable = (result) => (typeof result === "object" ? show(result) : result);

/** A trial of the pick at a path. */
export class Recording extends Journal {
  /** @type {PickPurchase | undefined} */
  purchase;
  /** @type {Appraiser | undefined} */
  appraiser;
  /** Where the problems of its appraisal begin. */
  firstProblem = 0;
  /** @type {{character: Character, rule: Formula, args: unknown[], result: unknown}[]} */
  #looks = [];
  /** The character at each later point at which the pick's refusals were tried again. @type {Map<number, Character>} */
  #retries = new Map();
  /** @type {Test[]} */
  #refusals = [];
  #seen = false;
  #position = 0;
  #path;

  /** @param {Progress} progress @param {Path} path */
  constructor(progress, path) {
    super(progress);
    this.#path = pathKey(path);
    /** @type {Journal["watch"]} */
    this.watch = this.#meet;
  }

  get isShareable() {
    return Boolean(this.purchase) && !this.#seen && !this.progress.faults.gaps.size;
  }

  /** @param {PickPurchase} purchase */
  #meet(purchase) {
    const { progress } = this;
    if (this.purchase) this.#seen ||= purchase !== this.purchase && !this.purchase.done;
    if (this.purchase || pathKey(purchase.path) !== this.#path) return;
    this.purchase = purchase;
    this.firstProblem = this.problems.length;
    this.appraiser = new Appraiser(this, purchase);
    this.#position = progress.character.now.get(purchase.section.id).length;
    this.#seen =
      this.step.waivers.size > 0 || progress.faults.unmade.size > 0 || progress.hasDormant;
    spy(progress.character, purchase.section.id, purchase.terms.bonusTargets, () => {
      this.#seen ||= this.#isHeld();
    });
  }

  #isHeld() {
    const { purchase, progress } = this;
    return Boolean(
      purchase?.done && progress.character.now.get(purchase.section.id).length > this.#position,
    );
  }

  /**
   * Runs a rule, and keeps its result if it looked at the pick.
   * @template T @param {Formula | undefined} rule @param {unknown[]} args @param {() => T} run
   */
  #looking(rule, args, run) {
    const before = this.#seen;
    this.#seen = false;
    const result = run();
    if (rule && this.#seen)
      this.#looks.push({
        character: this.progress.character.copy(),
        rule,
        args,
        result: comparable(result),
      });
    this.#seen = before;
    return result;
  }

  /** @override @param {Formula | undefined} rule @param {Path} path @param {unknown} otherwise @param {unknown[]} args */
  value(rule, path, otherwise, ...args) {
    const run = () => super.value(rule, path, otherwise, ...args);
    if (!this.#isHeld()) return run();
    const checks = [
      ...this.book.rules.checks,
      ...(this.book.stages.at(this.step.stage).checks ?? []),
    ];
    // A check that is in doubt reports nothing, whatever its result.
    const idle = !this.limits && this.unsure(rule) && checks.some(({ holds }) => holds === rule);
    return this.#looking(idle ? undefined : rule, args, run);
  }

  /** @override @param {Test[]} tests */
  passes(tests) {
    if (!this.#isHeld()) return super.passes(tests);
    return tests.every(([condition, args]) => {
      const retry = this.#refusals.some((it) => it[0] === condition && it[1] === args);
      const rule = retry || this.unsure(condition.holds) ? undefined : condition.holds;
      const passed = this.#looking(rule, args, () => super.passes([[condition, args]]));
      if (retry && !this.#retries.has(this.ledger.length))
        this.#retries.set(this.ledger.length, this.progress.character.copy());
      this.#seen ||= retry && passed;
      return passed;
    });
  }

  /** @override @param {Condition} condition @param {unknown[]} args @param {Words} name @param {Path} path */
  refuse(condition, args, name, path) {
    if (pathKey(path) === this.#path && !this.#isHeld()) this.#refusals.push([condition, args]);
    return super.refuse(condition, args, name, path);
  }

  /** @override @param {RuleError} error @param {Path} path */
  broken(error, path) {
    this.purchase = this.watch = undefined;
    super.broken(error, path);
  }

  /** Whether all that followed this pick would follow one that is appraised alike. @param {Appraisal} other */
  holdsFor({ thing, refused }) {
    // The first retry comes straight after its own section, and adds no note.
    const retries = refused.length ? [...this.#retries.values()].slice(1) : [];
    const holds = () =>
      this.#looks.every(
        ({ character, rule, args, result }) =>
          comparable(this.#with(character, thing).run(rule, ...args)) === result,
      ) &&
      !retries.some((character) =>
        refused.some(([condition, args]) =>
          this.#with(character, thing).run(condition.holds, ...args),
        ),
      );
    return attempt(holds, () => false);
  }

  /** Puts a pick in the place of the one that a snapshot had. @param {Character} character @param {Thing} thing */
  #with(character, thing) {
    const { id, tracked = [] } = /** @type {PickPurchase} */ (this.purchase).section;
    const view = character.now.get(id);
    const { key, mark } = view[this.#position];
    view[this.#position] = mark ? thing.but({ mark }) : thing;
    character.countOwned(id, key, -1);
    character.countOwned(id, thing.key, 1);
    for (const span of tracked) {
      /** @type {Thing[]} */
      const bought = character[span].get(id);
      bought[bought.findLastIndex((it) => it.key === key)] = thing;
    }
    return character;
  }
}

/** @type {WeakMap<Character, {section: string, targets: string[], see: () => void}>} */
const SPIES = new WeakMap();

class Spied extends Character {
  /** @override @type {Character["view"]} */
  view(span, id) {
    const spy = SPIES.get(this);
    if (spy?.section === id) spy.see();
    return super.view(span, id);
  }

  /** @override @type {Character["owns"]} */
  owns(id, key) {
    const spy = SPIES.get(this);
    if (spy?.section === id) spy.see();
    return super.owns(id, key);
  }

  /** @override @type {Character["withBonuses"]} */
  withBonuses(plain, to, entry, without) {
    const spy = SPIES.get(this);
    if (spy?.targets.includes(to)) spy.see();
    return super.withBonuses(plain, to, entry, without);
  }
}

/**
 * From now on, `see` is called whenever a formula reads the section, or those bonuses.
 * @param {Character} character @param {string} section @param {string[]} targets @param {() => void} see
 */
function spy(character, section, targets, see) {
  SPIES.set(character, { section, targets, see });
  Object.setPrototypeOf(character, Spied.prototype);
}
