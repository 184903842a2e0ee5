import type { Bundle, Entry, Exact, Field, Value } from "./bundle.js";

export type * from "./bundle.js";

export type Severity = "error" | "warning" | "notice";

/** The newest format of bundle that this runtime reads. */
export const FORMAT: 2;

/**
 * Takes a bundle, or its JSON text. For checked ids, pass the book's types:
 * `loadRulebook<Book>(bundle)` with `Book` from `rulewright-runtime/books/<id>`.
 * With the bundles of `expansions`, each sheet is judged by the books that its `rulebook` lists.
 * @throws {BundleError}
 */
export function loadRulebook<B extends BookTypes = BookTypes>(
  bundle: unknown,
  options?: { expansions?: unknown[] },
): Rulebook<B>;

/** What one rulebook's types narrow. */
export interface BookTypes {
  /** That of its bundle. */
  format: number;
  sheet: unknown;
  character: object;
  /** By kind: the derived values of one of its entries. */
  values: Record<string, object>;
  /** By section of ratings and by entry: those values. */
  derived: object;
  /** By kind: its ids, and the fields of one of its entries. */
  kinds: Record<string, { id: string; fields: object }>;
  section: string;
  stage: string;
  budget: string;
  /** Named formulas, derived values and tables. */
  formulas: Record<string, { inputs: object; gives: unknown }>;
  rolls: Record<string, { inputs: object; gives: unknown }>;
  /** The tables that can be drawn from. */
  draws: Record<string, { cells: object }>;
  /** A sheet's play state. */
  state: object;
  pool: string;
  actions: Record<string, { inputs: object; gives: unknown }>;
  /** What each fighter states for the order of turns. */
  initiative: object;
}

export interface Rulebook<B extends BookTypes = BookTypes> {
  readonly bundle: Bundle & { format: B["format"] };
  /**
   * The book with some of its expansions, as one. Other ids are passed over.
   * @throws {ClashError | BundleError}
   */
  mixed(ids: string[]): Rulebook;
  /** A verdict for any value at all. */
  validate(sheet: B["sheet"]): Verdict<B>;
  /** Each printed entry that a stage sells, or that a grant may ask for, tried on its own. */
  offers(sheet: B["sheet"], where?: Where<B>): Offer<B>[];
  /** `offers` as a generator, which yields between trials so that a page can pause, and returns the list. */
  offersInSlices(sheet: B["sheet"], where?: Where<B>): Generator<void, Offer<B>[], void>;
  /** How much of each limit is used at the end of a step, which is found as for `offers`. */
  limits(sheet: B["sheet"], where?: { stage?: B["stage"] | "start"; step?: number }): Limit<B>[];
  /** Each time that a grant asks the player, whether or not the sheet answers. */
  questions(sheet: B["sheet"]): Question<B>[];
  /**
   * Calls a named formula, a derived value or a table (whose input is `key`).
   * @throws {InputError | RuleError}
   */
  evaluate<F extends keyof B["formulas"] & string>(
    id: F,
    inputs?: B["formulas"][F]["inputs"],
    options?: Characters<B>,
  ): B["formulas"][F]["gives"];
  /** @throws {InputError | RuleError} */
  roll<R extends keyof B["rolls"] & string>(
    id: R,
    inputs?: B["rolls"][R]["inputs"],
    options?: Throw<B>,
  ): Rolled<B["rolls"][R]["gives"]>;
  /** @throws {InputError | RuleError} */
  draw<T extends keyof B["draws"] & string>(
    table: T,
    options?: Throw<B>,
  ): Drawn<B["draws"][T]["cells"]>;
  /**
   * Takes an action, and gives the new states. It changes no sheet.
   * @throws {InputError | RuleError}
   */
  act<A extends keyof B["actions"] & string>(
    id: A,
    inputs: B["actions"][A]["inputs"],
    options: Throw<B> & { sheet: B["sheet"] | string },
  ): Acted<B, B["actions"][A]["gives"]>;
  /**
   * Rolls initiative for these sheets, each with its own inputs.
   * @throws {InputError | RuleError}
   */
  turnOrder(
    fighters: readonly (B["sheet"] | string)[],
    inputs?: readonly B["initiative"][],
    options?: Omit<Throw<B>, "sheet">,
  ): Ordered;
  /**
   * The character as it stands in play.
   * @throws {InputError | RuleError}
   */
  status(sheet: B["sheet"] | string, options?: Omit<Characters<B>, "sheet">): Status<B>;
  /**
   * The blocks and rows of the character's printed sheet.
   * @throws {InputError | RuleError}
   */
  layout(sheet: B["sheet"] | string, options?: Omit<Characters<B>, "sheet">): Layout<B>;
  /** The printed entries of a kind or a family, in the book's order. */
  entries<K extends keyof B["kinds"] & string>(kind: K): EntryOf<B["kinds"][K]>[];
  /** @throws {InputError} */
  entry<K extends keyof B["kinds"] & string>(
    kind: K,
    id: B["kinds"][K]["id"],
  ): EntryOf<B["kinds"][K]>;
  /** What a player answers: for a printed entry, or with no id for a custom one. */
  choices<K extends keyof B["kinds"] & string>(
    section: B["section"] | null,
    kind: K,
    id?: B["kinds"][K]["id"],
  ): Field[];
}

export type EntryOf<K> = Omit<Entry, "id" | "fields"> & K;

export interface Where<B extends BookTypes = BookTypes> {
  /** By default the last. */
  stage?: B["stage"];
  /** In a stage that repeats: add to this step, counted from 0, instead of to a new one. */
  step?: number;
  /** Only this section. */
  section?: B["section"];
}

/** A whole number; of a die with listed faces, also a fraction, a word, an id or a truth value. */
export type Face = number | string | boolean;

export interface Characters<B extends BookTypes = BookTypes> {
  /** The character that asks, or its name among `sheets`. */
  sheet?: B["sheet"] | string;
  /** Those that are given or linked by name. */
  sheets?: Readonly<Record<string, B["sheet"]>> | ReadonlyMap<string, B["sheet"]>;
}

export interface Throw<B extends BookTypes = BookTypes> extends Characters<B> {
  /** Real dice to score, in the order rolled. A listed face is a number, a word, or an entry's id or name. */
  faces?: readonly Face[];
  /** Or real dice as they are thrown at the table: a list of faces for each that `DiceWanted` has asked for. */
  throws?: readonly (readonly Face[])[];
  /** In place of `Math.random`. */
  random?: () => number;
}

/** Like dice, to be thrown together. */
export interface Wanted {
  count: number;
  sides: number;
  /** For a die with listed faces: the id of its roll, and its faces in words. */
  die: string | null;
  faces: string[];
  /** Dice of the same throw, in an earlier round, have called for these. */
  more: boolean;
  /** The name of the character that throws them; empty for the caller of a roll. */
  who: string;
  /** The name of the step or the roll that they are for; empty if there is only one. */
  purpose: string;
}

export interface Thrown {
  faces: Face[];
  /** The size of the die behind each face. */
  sides: number[];
  /** If a die with listed faces fell: for each face, the id of its roll, or null for a plain die. */
  dice?: (string | null)[];
}

export interface Rolled<Result = unknown> extends Thrown {
  result: Result;
}

export interface Drawn<Cells = object> extends Thrown {
  /** The key of the first row. */
  result: number | string;
  /** `depth` is 0 for the first draw, and one more for each that a row called for. */
  rows: { key: number | string; cells: Cells; depth: number }[];
}

/** One line of what happened. */
export interface Logged {
  what: "action" | "figure" | "pool" | "pick" | "time" | "text";
  /** The address of the action, pool, section or time; or the figure's own. */
  id: string;
  /** The role of the character: `actor`, an input, `targets.0` or `actor.crew`. */
  who: string;
  text: string;
  /** A figure; what is left of a pool; whether a pick is now held. */
  value: Value | null;
  /** The dice that fell since the line before. */
  faces: Face[];
  /** Each step from the plain figure to this one. */
  details: string[];
  /** How many actions it is inside, besides the first. */
  depth: number;
}

/** `who` is the role of its character. */
export type PlayProblem = Problem & { who: string };

export interface Acted<B extends BookTypes = BookTypes, Result = unknown> extends Thrown {
  /** If not, nothing happened, and there are only `problems`. */
  allowed: boolean;
  problems: PlayProblem[];
  result: Result | null;
  log: Logged[];
  /** By role: the new state of each character, for its sheet. */
  states: Record<string, B["state"]>;
  /** By role: the name of each sheet that was given or linked by one. */
  sources: Record<string, string>;
}

export interface Ordered extends Thrown {
  order: {
    /** From 1. Those who act together have the same. */
    turn: number;
    /** Its position among the fighters. */
    who: number;
    name: string;
    /** Its initiative, and then whatever was worked out to break its ties. */
    figures: Exact[];
  }[];
  log: Logged[];
  problems: PlayProblem[];
}

export interface PoolStatus<B extends BookTypes = BookTypes> {
  id: B["pool"];
  /** If each entry of a section has the pool: what the state calls this one. */
  entry: string | null;
  name: string;
  left: Exact;
  min: Exact;
  max: Exact | null;
  starts_empty: boolean;
  /** What is lost of each sort. */
  sorts: Record<string, Exact>;
}

/** A verdict's figures with the bonuses of play, and every pool. */
export interface Status<B extends BookTypes = BookTypes>
  extends Required<Pick<Verdict<B>, "character" | "effective" | "derived">> {
  name: string | null;
  problems: PlayProblem[];
  /** `lasts` has one time, and how many are left. */
  picks: (OwnedPick<B> & { lasts?: Record<string, Exact> })[];
  pools: PoolStatus<B>[];
}

/** Every figure is in words, with its bonuses. A key that would say nothing is left out. */
export interface LayoutRow<B extends BookTypes = BookTypes> {
  name: string;
  value?: string;
  /** The rating without bonuses, if they change it. */
  plain?: string;
  /** How many are filled, and how many there are. */
  dots?: [number, number];
  /** One for each column of the block. */
  cells?: string[];
  /** The address of the entry whose line belongs under it. */
  about?: string;
  /** The line of a custom entry. */
  line?: string;
  note?: string;
  /** With `pick`: what an action's input takes for it. */
  section?: B["section"];
  pick?: Value;
  track?: Omit<PoolStatus<B>, "name">;
}

export interface Layout<B extends BookTypes = BookTypes> {
  name: string;
  rulebook: string;
  problems: PlayProblem[];
  blocks: { name: string; wide: boolean; columns: string[]; rows: LayoutRow<B>[] }[];
}

export interface Problem {
  severity: Severity;
  code: string;
  path: string;
  /** Null here: a sheet reaches this runtime as data, not as a file. */
  line: number | null;
  column: number | null;
  message: string;
  notes: string[];
  /** The rule's address in the rulebook. */
  rule: string | null;
  /** Its place in the rulebook's site. */
  link: string | null;
}

export interface LedgerLine<B extends BookTypes = BookTypes> {
  path: string;
  item: string;
  budget: B["budget"] | null;
  cost: Exact;
  adjustments?: { name: string; change: Exact }[];
  granted_by?: string;
}

export interface OwnedPick<B extends BookTypes = BookTypes> {
  section: B["section"];
  kind: string;
  /** Null for a custom entry, which has `fields` in place of `choices`. */
  id: string | null;
  name: string;
  choices?: Record<string, Value>;
  fields?: Record<string, Value>;
  path: string;
  granted_by: string | null;
  dormant: boolean;
  /** If its kind has derived values: each with its bonuses. */
  derived?: B["values"][keyof B["values"]];
}

export interface Verdict<B extends BookTypes = BookTypes> {
  sheet: string | null;
  valid: boolean;
  problems: Problem[];
  budgets: Record<B["budget"], { allowed: Exact; spent: Exact }>;
  character: B["character"];
  /** By section: the ratings that bonuses change. */
  effective: Partial<Record<B["section"], Record<string, Value>>>;
  /** If a rated kind has derived values: by section and entry, each with its bonuses. */
  derived?: B["derived"];
  picks: OwnedPick<B>[];
  ledger: LedgerLine<B>[];
}

/** One more pick, or one more increment of a rating. */
export interface Offer<B extends BookTypes = BookTypes> {
  section: B["section"];
  kind: string;
  id: string;
  name: string;
  /** The answer that is rated, as a sheet writes it. */
  specialty: string | null;
  /** The rating that it would reach. */
  rating: Exact | null;
  cost: Partial<Record<B["budget"], Exact>>;
  /** What the player must still answer. Conditions on the answers have not been tried. */
  choices: string[];
  available: boolean;
  /** The errors that buying it would add. */
  problems: Problem[];
}

/** The limit of a section or of a step, or a figure that a check shows. */
export interface Limit<B extends BookTypes = BookTypes> {
  /** What a problem would give as its `rule`. */
  rule: string;
  name: string;
  /** Where it is spent, if in one section. */
  section: B["section"] | null;
  /** For a check of an entry: the path of the pick. */
  pick: string | null;
  used: Exact;
  /** Null for a plain total. */
  allowed: Exact | null;
}

/** A grant leaves it to the player which picks to take, or how to answer a pick's choices. */
export interface Question<B extends BookTypes = BookTypes> {
  /** Where the step lists the answers. */
  section: B["section"];
  /** The name of what grants it. */
  source: string;
  /** The place of that on the sheet. */
  path: string;
  /** Each with the choices that the grant itself answers. A custom entry has no `id`. */
  options: { kind: string; id: string | null; name: string; choices: Record<string, Value> }[];
  /** How many are still to be listed. */
  open: Exact;
  /** The paths of the picks that answer it. */
  answers: string[];
}

/** The data is no bundle, or has a newer format. */
export class BundleError extends Error {}
/** Two books cannot be mixed. `validate` gives a verdict that says so, and other calls throw. */
export class ClashError extends BundleError {
  readonly books: string[];
  readonly notes: string[];
}
/** A call names nothing in the rulebook, or its inputs or faces do not fit. */
export class InputError extends Error {}
/** A call with `throws` needs more of them. */
export class DiceWanted extends InputError {
  /** All that can be thrown now. */
  readonly wanted: Wanted[];
}
/** A formula has no value for what it was given. */
export class RuleError extends Error {
  readonly place: string;
}

/** Reads `+2`, `4.5`, `9/2`, `4½` or `4 1/2`; null for anything else. */
export function parseNumber(typed: unknown): Exact | null;
/** For people: `4`, `1/2`, `4 1/2`. */
export function showNumber(number: Exact): string;
/** The form in which names are compared: the same for `Owl's Eye` and `owls_eye`. */
export function fold(text: string): string;
