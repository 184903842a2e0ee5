// The record of one replay: its problems, its ledger, and the step under way.

import { attempt } from "./errors.js";
import { less } from "./numbers.js";
import { Reader } from "./reader.js";
import { Thing } from "./things.js";
import { startsWith } from "./verdict.js";

/** @import { Condition, Formula, Grant, Section } from "../bundle.js" */
/** @import { Severity } from "../index.js" */
/** @import { RuleError } from "./errors.js" */
/** @import { Progress } from "./progress.js" */
/** @import { Fault } from "./reader.js" */
/** @import { Finding, Line, Path } from "./verdict.js" */

/** @typedef {[condition: Condition, args: unknown[]]} Test */
/** @typedef {{rule: string, reason: string, path: Path, used: boolean}} Waiver */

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

export class Step {
  /** @type {Waiver[]} */
  waivers = [];
  /** Of each section that it has. @type {Map<string, Path>} */
  paths = new Map();
  /** Purchases so far, by the rule that limits them. @type {Map<string, number>} */
  counts = new Map();
  /** @type {Set<string>} */
  said = new Set();
  /** Sections with a figure past its limit, which budgets and checks would only echo. @type {Set<string>} */
  doubted = new Set();
  /** Budgets that a refused drop would have paid back. @type {Set<string>} */
  unrefunded = new Set();
  /** Something refused was not charged, so points left over mean nothing. */
  unpriced = false;
  /** Holdings that lacked their prerequisites before anything was lost. @type {Set<string>} */
  excused = new Set();
  /** Holdings that lost their prerequisites, and where. @type {Map<string, Path>} */
  suspects = new Map();
  /** In `start`: the granted holdings that the sheet lists too. @type {Set<string>} */
  listed = new Set();

  /** @param {Path} path @param {number} firstLine where its lines begin in the ledger */
  constructor(stage = "", path = [], firstLine = 0) {
    this.stage = stage;
    this.path = path;
    this.firstLine = firstLine;
  }

  /** True only the first time. @param {string} occasion */
  isNews(occasion) {
    return !this.said.has(occasion) && Boolean(this.said.add(occasion));
  }
}

export class Journal {
  /** @type {Finding[]} */
  problems = [];
  /** @type {Line[]} */
  ledger = [];
  step = new Step();
  /** In `start`, nothing is priced or granted again. */
  starting = false;
  /** For an offer: a pick whose choices are still open is charged like any other. */
  quoting = false;
  #purchases = 0;
  #brokenRules = new Set();

  /** @param {Progress} progress */
  constructor(progress) {
    this.progress = progress;
    this.book = progress.book;
    this.reader = new Reader(this.book, (fault) => this.misread(fault));
  }

  /** @param {Fault} fault */
  misread({ severity, code, path, message, help }) {
    this.problems.push({ severity, code, path, message, rule: null, notes: help ? [help] : [] });
  }

  /** @param {Path} path */
  countPurchase(path) {
    if (++this.#purchases > MOST_PURCHASES) throw new TooLong(path);
  }

  /** @param {string} rule */
  waiver(rule) {
    return this.step.waivers.find(
      (waiver) => rule === waiver.rule || rule === `checks.${waiver.rule}`,
    );
  }

  /**
   * False if the GM waived the rule.
   * @param {string} code @param {Path} path @param {string} message @param {string | null} rule
   * @param {string[]} notes @param {Severity} severity
   */
  report(code, path, message, rule = null, notes = [], severity = "error") {
    const problem = { severity, code, path, message, rule, notes };
    const waiver = rule ? this.waiver(rule) : undefined;
    if (waiver) {
      waiver.used = true;
      const reason = `waived by the GM: ${waiver.reason}`;
      Object.assign(problem, {
        severity: "notice",
        code: "waived",
        message: reason,
        notes: [message],
      });
    }
    this.problems.push(problem);
    return !waiver;
  }

  /**
   * A formula with no value is news only where the sheet is otherwise in order.
   * @param {RuleError} error @param {Path} path
   */
  broken(error, path) {
    const explained =
      this.progress.unread.size ||
      this.step.doubted.size ||
      this.problems.some(
        (problem) => problem.severity === "error" && startsWith(problem.path, path),
      );
    if (explained || this.#brokenRules.has(error.place)) return;
    this.report("rule_error", path, `a rule cannot be worked out here: ${error.message}`);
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
    return Boolean(rule?.reads?.some((section) => this.progress.unread.has(section)));
  }

  /** @param {Formula} [rule] */
  doubts(rule) {
    return (
      this.unsure(rule) || Boolean(rule?.reads?.some((section) => this.step.doubted.has(section)))
    );
  }

  /** A mistake kept these from being made, so what they add to is not known. @param {Grant[]} grants */
  doubtGrants(grants = []) {
    for (const { action, to } of grants) if (action !== "fund") this.progress.unread.add(to);
  }

  /** A mistake hides which picks the section holds. @param {Section} section */
  loseTrack(section) {
    const { book, progress } = this;
    progress.unread.add(section.id);
    if (!section.single || section.entry_rules === false || progress.held(section).length) return;
    for (const id of section.type.kinds ?? []) this.doubtGrants(book.kinds.at(id).grants);
    for (const { grants } of book.entries(section.type.kinds).byId.values())
      this.doubtGrants(grants);
  }

  /** @param {Test[]} tests */
  passes(tests) {
    /** @param {Test} test */
    const passes = ([{ holds, address }, args]) =>
      this.progress.run(holds, ...args) || this.unsure(holds) || this.waiver(address);
    return attempt(
      () => tests.every(passes),
      () => false,
    );
  }

  /** Whether tests that pass may still call for a notice. @param {Test[]} tests */
  needsReview(tests) {
    return this.step.waivers.length > 0 || tests.some(([condition]) => condition.approvals);
  }

  /**
   * Reports each test that fails, or only the first. True if none stands against it.
   * @param {Test[]} tests @param {string} subject @param {Path} path
   */
  review(tests, subject, path, every = true) {
    let legal = true;
    for (const [condition, args] of tests) {
      const name = args[0] instanceof Thing ? args[0].name : subject;
      if (!this.value(condition.holds, path, true, ...args)) {
        if (!this.unsure(condition.holds) && this.refuse(condition, args, name, path)) {
          legal = false;
          if (!every) break;
        }
      } else if (condition.approvals) {
        this.progress.approved = false;
        if (
          !this.value(condition.holds, path, true, ...args) &&
          this.#isNews(condition, name, path)
        ) {
          const message = `${name} needs the GM to confirm: ${condition.approvals.join("; ")}`;
          this.report("needs_approval", path, message, condition.address, [], "notice");
        }
        this.progress.approved = true;
      }
    }
    return legal;
  }

  /**
   * False if the GM waived it.
   * @param {Condition} condition @param {unknown[]} args @param {string} name @param {Path} path
   */
  refuse(condition, args, name, path) {
    if (this.#isNews(condition, name, path)) {
      const message =
        this.value(condition.message, path, "", ...args) ||
        failure(condition, name, this.#unmet(condition, args));
      const notes = (condition.paths ?? []).map((trail) =>
        this.#trail(/** @type {Thing} */ (args[0]), trail),
      );
      this.report(condition.code, path, message, condition.address, notes, condition.severity);
    }
    return !this.waiver(condition.address);
  }

  /** @param {Condition} condition @param {string} name @param {Path} path */
  #isNews({ address, general }, name, path) {
    return this.step.isNews(general ? address : JSON.stringify([address, path, name]));
  }

  /** Of several things that are needed together, those that are lacking. @param {Condition} condition @param {unknown[]} args */
  #unmet({ holds, clauses }, args) {
    if (!clauses) return "";
    // A clause may have a value only when those before it hold.
    const met = attempt(
      () => this.progress.run(this.book.clausesOf(holds), ...args),
      () => [],
    );
    const lacking = clauses.filter((_, at) => !met[at]);
    return lacking.length === clauses.length ? "" : lacking.join(" and ");
  }

  /** @param {Thing} last @param {string[]} before */
  #trail(last, before) {
    const { book, progress } = this;
    const owned = book.rules.sections.flatMap((section) =>
      section.form === "ratings"
        ? book
            .zeros(section)
            .things()
            .filter((entry) => less(0, progress.rating(section, entry)))
        : progress.held(section).flatMap(({ thing, dormant }) => (dormant ? [] : thing)),
    );
    const ids = new Set(owned.filter(({ kind }) => kind === last.kind).map(({ id }) => id));
    const names = before.map(
      (id) => `${book.thing(last.kind, id).name} (${ids.has(id) ? "owned" : "missing"})`,
    );
    return [...names, last.name].join(" > ");
  }
}

/** @param {Condition} condition @param {string} name @param {string} unmet */
function failure({ code, english, paths = [] }, name, unmet) {
  if (code === "excluded") return `${name} cannot be had together with ${english}`;
  if (paths.length > 1) return `${name} needs everything before it on one of its paths`;
  return `${name} needs ${unmet || english}`;
}
