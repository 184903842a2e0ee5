/** The bundle, format 1. A key that would be empty, `false` or at its default is left out. */

/** An exact number: a JSON integer, or text such as `"9/2"`. */
export type Exact = number | string;

/** A value as a sheet writes it. Its type says whether a string is text, an id or a number. */
export type Value = number | string | boolean | Value[] | { [key: string]: Value };

export type Severity = "error" | "warning" | "notice";

export interface Type {
  base: "int" | "number" | "bool" | "text" | "entry" | "pick" | "list" | "map";
  /** The kinds of an entry, a pick or a map's keys, with families spelt out. */
  kinds?: string[];
  /** The only values of a text. */
  words?: string[];
  /** What a list or a map holds. */
  item?: Type;
}

/** A whole number, a truth value, a text, or an operation and its operands. */
export type Tree = number | boolean | string | [op: string, ...operands: unknown[]];

export interface Formula {
  tree: Tree;
  /** The names of the values that it is given, in order. */
  takes?: string[];
  /** The sections that it depends on. */
  reads?: string[];
  /** Where it stands in the rulebook, if it can fail to have a value. */
  address?: string;
  /** For readers. A condition has its own. */
  english?: string;
}

export interface Described {
  /** Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  rulings?: string[];
  credit?: { source?: string; licence?: string };
}

export interface Named extends Described {
  id: string;
  name: string;
  formerly?: string[];
}

/** A field, a choice, an input or a column. */
export interface Field extends Named {
  type: Type;
  optional?: true;
  default?: Value;
  min?: Exact;
  max?: Exact;
  /** `false`: a custom entry cannot state it. */
  custom?: false;
  /** The choice is asked only the n-th time that the pick is taken. */
  rank?: number;
}

export interface Condition extends Described {
  /** What a verdict gives as `rule`, and what a waiver names. */
  address: string;
  /** The code of the problem if it fails. */
  code: string;
  /** It reads well after "needs"; for the code `excluded`, after "cannot be had with". */
  english: string;
  holds: Formula;
  message?: Formula;
  severity?: "warning" | "notice";
  paths?: string[][];
  approvals?: string[];
  general?: true;
  order_matters?: true;
  about?: string;
}

export interface Effect {
  to: string;
  entry?: Formula;
  amount?: Formula;
  when?: Formula;
  each?: Formula;
}

export interface Grant extends Effect {
  action: "add" | "raise" | "set" | "give" | "fund";
  choices?: Record<string, Formula>;
}

export interface Bonus extends Effect {
  amount: Formula;
  type?: string;
  stacks?: false;
}

export interface Repeat {
  /** Left out: any number of times. */
  max?: number;
  per?: string[];
  max_each?: number;
}

export interface Scale {
  min?: Formula;
  max?: Formula;
  base?: Formula;
  increment?: Exact;
}

export interface Rank extends Described {
  at: Exact;
  requires?: Condition[];
  grants?: Grant[];
  bonuses?: Bonus[];
}

export interface EntryRules extends Named {
  requires?: Condition[];
  checks?: Condition[];
  choices?: Field[];
  repeat?: Repeat;
  replaces?: Formula;
  grants?: Grant[];
  bonuses?: Bonus[];
  rated?: Scale;
}

export interface Entry extends EntryRules {
  kind: string;
  /** Defaults included. */
  fields: Record<string, Value>;
  ranks?: Rank[];
}

export interface Kind extends EntryRules {
  plural: string;
  fields?: Field[];
  /** Every field and choice that a formula can read of one of its entries. */
  attributes?: Record<string, Type>;
  /** The ids of its entries. */
  order?: string[];
  custom?: true;
  part_of?: string;
  /** For a family: its kinds. */
  members?: string[];
}

export interface Adjustment extends Named {
  price: Formula;
  when?: Formula;
  stages?: string[];
}

export interface Section extends Named {
  form: "ratings" | "picks" | "number";
  /** The entries that it holds, or the type of its number. */
  type: Type;
  requires?: Condition[];
  adjustments?: Adjustment[];
  scale?: Scale;
  /** Some rating moves by a fraction. */
  fractional?: true;
  open?: true;
  single?: true;
  required?: Formula;
  limit?: Formula;
  choices?: Field[];
  checks?: Condition[];
  repeat?: Repeat;
  quantity?: true;
  dormant?: true;
  entry_rules?: false;
  needed?: true;
  tracked?: ("step" | "stage")[];
}

export interface Price {
  budget: string;
  amount: Formula;
}

export interface Buy {
  section: string;
  pay?: Price[];
  use_first?: { budget: string; when?: Formula; worth?: Formula }[];
  requires?: Condition[];
  max?: Formula;
  limit?: Formula;
  replaces?: Formula;
}

export interface Sell {
  section: string;
  refund?: Price[];
  refund_paid?: true;
  requires?: Condition[];
  limit?: Formula;
}

export interface Stage extends Named {
  repeats?: true;
  buy?: Buy[];
  sell?: Sell[];
  checks?: Condition[];
}

export interface Budget extends Named {
  allowed?: Formula;
  until?: string;
  resets?: "step" | "stage";
  leftover?: "warn" | "forbid";
  /** The stages that draw on it. */
  stages?: string[];
}

/** A named formula, a derived value or a roll. */
export interface Definition extends Named {
  body: Formula;
  gives: Type;
  inputs?: Field[];
  reads_character?: true;
}

export interface Row {
  /** An id or a word. A row of numbers has `from` and `to` instead, or one of them. */
  key?: string;
  from?: number;
  to?: number;
  cells: Record<string, Value>;
}

export interface Table extends Named {
  key: Field;
  columns: Field[];
  rows: Row[];
  roll?: string;
  again?: string;
}

export interface Ruling extends Named {
  problem: string;
  reading: string;
}

/** `from` and `to` are addresses of entries. */
export interface Edge {
  from: string;
  to: string;
  relation: "unlocks" | "grants" | "excludes";
  /** The least rating of `from` that will do. */
  rating?: Exact;
  /** The rank of `to` that asks for it. */
  rank?: Exact;
  /** It is one of several ways, or holds only on a condition. */
  optional?: true;
  /** An earlier step of a path: leave it out of drawings. */
  indirect?: true;
}

/** What an overlay does to its bases. */
export interface Change {
  action: "added" | "changed" | "removed";
  address: string;
  /** The id of the overlay. */
  by: string;
}

export interface Bundle extends Omit<Named, "rulings" | "credit"> {
  format: 1;
  version: string;
  /** `sha256:` and the digest of everything else. */
  hash: string;
  licence?: string;
  credits: string[];
  bases: string[];
  changes: Change[];
  /** From each former address to the present one. */
  former_ids: Record<string, string>;
  kinds: Kind[];
  entries: Record<string, Record<string, Entry>>;
  sections: Section[];
  stages: Stage[];
  budgets: Budget[];
  checks: Condition[];
  options: Named[];
  bonus_types: Named[];
  derived: Definition[];
  formulas: Definition[];
  rolls: Definition[];
  tables: Table[];
  /** Ratings whose base reads the character, each after those that it reads. */
  moving_bases: { section: string; entry: string }[];
  graph: Edge[];
  chapters: Named[];
  rulings: Ruling[];
}
