// What a replay remembers within one step.

/** @import { Words } from "../messages/messages.js" */
/** @import { Condition, Grant } from "../../bundle.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Finding, Path } from "../values/verdict.js" */
/** @import { Progress } from "./progress.js" */

/** @typedef {[condition: Condition, args: unknown[]]} Test */
/**
 * Where one address stands for several rules, `about` is the one that it has excused.
 * @typedef {{reason: Words, path: Path, used: boolean, about?: string}} Waiver
 */
/** A pick that the sheet lists for a grant that asks. @typedef {{thing: Thing, written: unknown, path: Path}} Answer */
/**
 * One time that a grant asks. The first three are the same in a trial of the step as in the step itself.
 * @typedef {object} Question
 * @property {Grant} grant
 * @property {string} asker its source and its place, as a key
 * @property {number} before how often these two have asked
 * @property {Thing} source
 * @property {Thing[]} options
 * @property {Num} wanted
 * @property {Path} path
 * @property {Path[]} needed in a trial: the picks without which its source could not have been taken
 */

/** @param {Set<string>} said @param {string} occasion */
export const isNews = (said, occasion) => !said.has(occasion) && Boolean(said.add(occasion));

export class Step {
  /** By the rule, as the sheet names it. @type {Map<string, Waiver[]>} */
  waivers = new Map();
  /** If it has waivers: the character at its beginning. @type {Progress | null} */
  before = null;
  /** For a section that the GM lets in here: the stage whose prices it takes. @type {Map<string, string>} */
  pricedAs = new Map();
  /** The loss under way is paid for, or is an exchange, so it does not undo a purchase. */
  buyingOff = false;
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
  /** By holding: the conditions that it failed before anything was lost. @type {Map<string, Set<string>>} */
  excused = new Map();
  /** Holdings that lost their prerequisites, and where. @type {Map<string, Path>} */
  suspects = new Map();
  /** How many things have been dropped, lowered or replaced in the list under way. */
  losses = 0;
  /** Where the losses begin that have yet to be judged, and the serial number then. @type {[Path, number] | null} */
  unjudged = null;
  /** In `start`: the granted holdings that the sheet lists too. @type {Set<string>} */
  listed = new Set();
  /** The drop under way gives something back. */
  refunding = false;
  /** @type {Question[]} */
  questions = [];
  /** In a trial: each pick that a grant gives unasked, with its section. @type {Set<string>} */
  given = new Set();
  /** By a trial's question that has yet to be asked. @type {Map<Question, Answer[]>} */
  answers = new Map();
  /** The keys of the paths of the listed picks that are not bought. @type {ReadonlySet<string>} */
  answering = new Set();
  /** Those of the listed picks that cannot be read, in the sections that grants ask about. @type {Set<string>} */
  misread = new Set();
  /** What is left open of each question. @type {Question[]} */
  unanswered = [];
  /** Each test that has failed, with its problem. @type {{problem: Finding, test: Test}[]} */
  refused = [];

  /** @param {Path} path @param {number} firstLine where its lines begin in the ledger */
  constructor(stage = "", path = [], firstLine = 0) {
    this.stage = stage;
    this.path = path;
    this.firstLine = firstLine;
  }

  /** True only the first time. @param {string} occasion */
  isNews(occasion) {
    return isNews(this.said, occasion);
  }
}
