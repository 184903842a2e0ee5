// The record of one replay: its problems and its ledger, and the rules that it has judged.

import { message, word } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { cached } from "../values/catalog.js";
import { copyOf } from "../values/character.js";
import { attempt } from "../values/errors.js";
import { LARGEST } from "../values/numbers.js";
import { Reader } from "../values/reader.js";
import { Thing } from "../values/things.js";
import { assuming } from "./progress.js";
import { failure, trail } from "./refusals.js";
import { isNews, Step } from "./step_record.js";

/** @import { Words } from "../messages/messages.js" */
/** @import { Condition, Formula, Grant, Section } from "../../bundle.js" */
/** @import { Severity } from "../../index.js" */
/** @import { RuleError } from "../values/errors.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Progress } from "./progress.js" */
/** @import { Question, Test } from "./step_record.js" */
/** @import { Fault, Given } from "../values/reader.js" */
/** @import { Finding, Line, Path } from "../values/verdict.js" */

export const MOST_PURCHASES = 100_000;

/** @param {Condition[] | undefined} conditions @param {unknown[]} args @returns {Test[]} */
export const testsOf = (conditions, ...args) =>
  (conditions ?? []).map((condition) => [condition, args]);

export class TooLong extends Error {
  /** @param {Path} path */
  constructor(path) {
    super();
    this.path = path;
  }
}

/** @typedef {Map<Path[number], PathTree>} PathTree */

export class Journal {
  /** @type {Finding[]} */
  problems = [];
  /** @type {Line[]} */
  ledger = [];
  /** What grants have asked, each with what is left of it and where it is answered. @type {(Question & {answers: Path[]})[]} */
  asked = [];
  step = new Step();
  /** In `start`, nothing is priced or granted again. */
  starting = false;
  /** For an offer: a pick whose choices are still open is charged like any other. */
  quoting = false;
  /** What the sheet says beside its stages. @type {import("../values/reader.js").Found} */
  header = new Map();
  /** The sheet's play state, which is read after its history. @type {Given | []} */
  state = [];
  /** A trial that only notes what grants ask. */
  scouting = false;
  /** If it is a list, each limit is measured into it when it is judged. @type {import("./gauges.js").Measured[] | undefined} */
  limits;
  /** The sources that are in the middle of their grants. @type {string[]} */
  granting = [];
  /** Is shown each pick whose turn has come. @type {((purchase: any) => void) | undefined} */
  watch;
  purchases = 0;
  #brokenRules = new Set();
  /** What is said once for the whole sheet. */
  #said = new Set();
  /** The paths of the errors, as a tree of keys. @type {PathTree | undefined} */
  #faulty;

  /** @param {Progress} progress */
  constructor(progress) {
    this.progress = progress;
    this.book = progress.book;
    this.reader = new Reader(this.book, (fault) => this.misread(fault));
  }

  /** A copy to try things on, in the middle of a step. It keeps no record so far. */
  trial() {
    const trial = new Journal(this.progress.fork());
    const { starting, quoting, scouting, purchases } = this;
    Object.assign(trial, { starting, quoting, scouting, purchases });
    trial.step = new Step(this.step.stage, this.step.path);
    trial.step.waivers = copyOf(this.step.waivers, (its) => its.map((waiver) => ({ ...waiver })));
    trial.step.listed = new Set(this.step.listed);
    trial.step.paths = this.step.paths;
    trial.step.questions = [...this.step.questions];
    trial.step.answers = new Map(this.step.answers);
    trial.step.answering = this.step.answering;
    return trial;
  }

  /**
   * Forgets what it has found, and takes up the step where that journal has it.
   * That is enough for appraising one purchase in a step without waivers.
   * @param {Journal} to
   */
  rewind(to) {
    const { step: own } = this;
    const { stage, path, pricedAs, counts, said, doubted } = to.step;
    Object.assign(own, { stage, path, pricedAs, refused: [] });
    // Most are empty, and stay so.
    if (own.counts.size || counts.size) own.counts = new Map(counts);
    if (own.said.size || said.size) own.said = new Set(said);
    if (own.doubted.size || doubted.size) own.doubted = new Set(doubted);
    if (this.#said.size || to.#said.size) this.#said = new Set(to.#said);
    this.quoting = to.quoting;
    this.problems = [];
    this.#faulty = undefined;
    if (this.#brokenRules.size) this.#brokenRules.clear();
    return this;
  }

  /** @param {Finding} problem */
  #add(problem) {
    this.problems.push(problem);
    if (problem.severity !== "error") return;
    this.#faulty ??= new Map();
    problem.path.reduce((tree, key) => cached(tree, key, () => new Map()), this.#faulty);
  }

  /** @param {Fault} fault */
  misread({ severity, code, path, words, advice }) {
    this.#add({ severity, code, path, words, rule: null, notes: advice ? [advice] : [] });
  }

  /** @param {Path} path */
  countPurchase(path, count = 1) {
    this.purchases += count;
    if (this.purchases > MOST_PURCHASES) throw new TooLong(path);
  }

  /** Looking through what is held counts too, so that no sheet takes for ever. @param {number} held */
  countSearch(held) {
    this.countPurchase(this.step.path, Math.floor(held / 50));
  }

  /** @param {string} rule */
  waiver(rule, about = "") {
    const { waivers } = this.step;
    if (!waivers.size) return undefined;
    const named = [rule, rule.replace(/^checks\./, "")].flatMap((name) => waivers.get(name) ?? []);
    return named.find((it) => (it.about || about) === about);
  }

  /**
   * False if the GM waived the rule.
   * @param {string} code @param {Path} path @param {Words} words @param {string | null} rule
   * @param {Words[]} notes @param {Severity} severity
   */
  report(code, path, words, rule = null, notes = [], severity = "error", about = "") {
    const problem = { severity, code, path, words, rule, notes };
    const waiver = rule ? this.waiver(rule, about) : undefined;
    if (waiver) {
      Object.assign(waiver, { used: true, about });
      const reason = message("verdict.waived", { reason: waiver.reason });
      Object.assign(problem, {
        severity: "notice",
        code: "waived",
        words: reason,
        notes: [words],
      });
    }
    this.#add(problem);
    return !waiver;
  }

  /** @param {Path} path */
  isFaulty(path) {
    return Boolean(path.reduce((tree, key) => tree?.get(key), this.#faulty));
  }

  /**
   * A formula with no value is news only where the sheet is otherwise in order.
   * @param {RuleError} error @param {Path} path
   */
  broken(error, path) {
    const explained =
      this.progress.faults.unread.size || this.step.doubted.size || this.isFaulty(path);
    if (explained || this.#brokenRules.has(error.place)) return;
    this.report("rule_error", path, message("verdict.rule_error", { cause: error.words }));
    this.#brokenRules.add(error.place);
  }

  /**
   * @template T
   * @param {Path} path @param {() => T} work @returns {T | undefined} undefined if a formula broke
   */
  guard(path, work) {
    return attempt(work, (error) => void this.broken(error, path));
  }

  /**
   * @param {Formula | undefined} rule @param {Path} path @param {unknown} otherwise
   * @param {unknown[]} args @returns {any}
   */
  value(rule, path, otherwise, ...args) {
    return (rule && this.guard(path, () => this.progress.run(rule, ...args))) ?? otherwise;
  }

  /** @param {Path} path */
  changed(path) {
    if (this.progress.bases.size) this.guard(path, () => this.progress.moveBases());
  }

  /** @param {Formula} [rule] */
  unsure(rule) {
    return Boolean(rule?.reads?.some((section) => this.progress.faults.unread.has(section)));
  }

  /** @param {Formula} [rule] */
  doubts(rule) {
    return (
      this.unsure(rule) || Boolean(rule?.reads?.some((section) => this.step.doubted.has(section)))
    );
  }

  /**
   * A mistake kept these from being made, so what they add to is not known.
   * @param {Grant[]} grants @param {Thing} source
   */
  doubtGrants(grants, source) {
    const { progress } = this;
    for (const { action, to, entry, each, choose } of grants) {
      if (action === "fund") {
        progress.faults.forgive(addressOf("budgets", to), LARGEST);
        continue;
      }
      progress.faults.unread.add(to);
      const picks = progress.faults.unmade.get(to) ?? [];
      const pick =
        action === "give" &&
        entry &&
        !(each || choose) &&
        attempt(
          () => progress.run(entry, source),
          () => null,
        );
      const isNew = pick?.key && picks.every(({ key }) => key !== pick.key);
      progress.faults.unmade.set(to, isNew ? [...picks, pick] : picks);
    }
  }

  /** A mistake hides which picks the section holds. @param {Section} section */
  loseTrack(section) {
    const { book, progress } = this;
    progress.faults.unread.add(section.id);
    if (!section.single || progress.held(section).length) return;
    for (const thing of book.things(section.type.kinds))
      this.doubtGrants(book.terms(section, thing).grants, thing);
  }

  /** Whether a test that fails may well pass once an earlier mistake is mended. @param {Test} test */
  #isEcho([{ holds }, args]) {
    const { book, progress } = this;
    if (this.unsure(holds)) return true;
    if (!progress.faults.unmade.size) return false;
    const undoings = [...progress.faults.unmade].flatMap(([id, picks]) =>
      picks.map((pick) => progress.assume(book.sections.at(id), pick)),
    );
    return assuming(undoings, () =>
      attempt(
        () => progress.run(holds, ...args),
        () => false,
      ),
    );
  }

  /** @param {Test[]} tests */
  passes(tests) {
    /** @param {Test} test */
    const passes = (test) =>
      this.progress.run(test[0].holds, ...test[1]) ||
      this.#isEcho(test) ||
      this.waiver(test[0].address);
    return attempt(
      () => tests.every(passes),
      () => false,
    );
  }

  /** How far a test that fails is from passing. @param {Test} test @returns {Num} */
  shortfall([{ shortfall }, args]) {
    return attempt(
      () => (shortfall ? this.progress.run(shortfall, ...args) : 1),
      () => 1,
    );
  }

  /** Whether tests that pass may still call for a notice. @param {Test[]} tests */
  needsReview(tests) {
    return this.step.waivers.size > 0 || tests.some(([condition]) => condition.approvals);
  }

  /**
   * Reports each test that fails, or only the first. True if none stands against it.
   * @param {Test[]} tests @param {Words} subject @param {Path} path
   */
  review(tests, subject, path, every = true) {
    let legal = true;
    for (const [condition, args] of tests) {
      const name = args[0] instanceof Thing ? args[0].name : subject;
      if (!this.value(condition.holds, path, true, ...args)) {
        if (!this.#isEcho([condition, args]) && this.refuse(condition, args, name, path)) {
          legal = false;
          if (!every) break;
        }
      } else if (condition.approvals) {
        this.progress.character.approved = false;
        if (
          !this.value(condition.holds, path, true, ...args) &&
          this.step.isNews(occasion(condition, name, path))
        ) {
          const approvals = condition.approvals.map(word);
          const words = message("verdict.needs_approval", { name, approvals });
          this.report("needs_approval", path, words, condition.address, [], "notice");
        }
        this.progress.character.approved = true;
      }
    }
    return legal;
  }

  /**
   * False if the GM waived it.
   * @param {Condition} condition @param {unknown[]} args @param {Words} name @param {Path} path
   */
  refuse(condition, args, name, path) {
    // One that reads no section, such as an option left off, is one mistake in any step.
    const lasting = condition.general && !condition.holds.reads && !this.waiver(condition.address);
    if (isNews(lasting ? this.#said : this.step.said, occasion(condition, name, path))) {
      const words =
        this.value(condition.message, path, "", ...args) ||
        failure(condition, name, this.unmet([condition, args]));
      const notes = (condition.paths ?? []).map((before) =>
        trail(this.progress, /** @type {Thing} */ (args[0]), before),
      );
      if (this.report(condition.code, path, words, condition.address, notes, condition.severity))
        this.step.refused.push({
          problem: this.problems[this.problems.length - 1],
          test: [condition, args],
        });
    }
    return !this.waiver(condition.address);
  }

  /** Of several things that are needed together, which are lacking; none if not known. @param {Test} test */
  unmet([{ holds, clauses }, args]) {
    if (!clauses) return [];
    // A clause may have a value only when those before it hold.
    /** @type {boolean[]} */
    const met = attempt(
      () => this.progress.run(this.book.clausesOf(holds), ...args),
      () => [],
    );
    return [...met.keys()].filter((at) => !met[at]);
  }
}

/** @param {Condition} condition @param {Words} name @param {Path} path */
const occasion = ({ address, general }, name, path) =>
  general ? address : `${address}\0${path.join("\0")}\0${name}`;
