// Generated from schemas/bundle.schema.json.

/** A whole rulebook as data, in format 1. An optional key is left out when it is empty or has its default. */
export interface Bundle {
  /** The version of this format. A reader refuses a higher one than it knows. */
  format: 1 | 2;
  /** The digest of all the other keys, as compact JSON in their order. */
  hash: string;
  /** The rulebook's id. */
  id: string;
  /** Its title. */
  name: string;
  /** Its own version; empty if it states none. */
  version: string;
  /** Its earlier releases, the oldest first. */
  editions?: EarlierEdition[];
  /** It holds the book's secrets, and is not for publishing. */
  gm?: boolean;
  /** Its earlier ids. */
  formerly?: string[];
  /** If its title has translations: the original, and then those. */
  names?: string[];
  /** The language of its names and texts, as a BCP 47 tag. The default is `en`. */
  language?: string;
  /** The runtime's sentences that differ from its English ones, by key. Each is a template, or has several forms. */
  messages?: { [id: string]: string | { [id: string]: string } };
  /** In a translation: how to show the words that have no name, such as those of a `one of`. A key has spaces for `_`. */
  words?: { [id: string]: string };
  /** In a translation: what one of a budget or a pool is called, by its name. */
  singulars?: { [id: string]: string };
  /** As `names`, for each label of a ladder and word of a `one of` that has translations. */
  word_names?: { [id: string]: string[] };
  /** Its front page, as Markdown. */
  text?: string;
  /** The terms on which it may be used. */
  licence?: string;
  /** Who made the game and this rulebook, line by line. */
  credits: string[];
  /** For an overlay: the ids of the books that it extends, the deepest first. Their rules are included. */
  bases: string[];
  /** For an overlay: the licence and credits of each base, to show wherever its text is shown. */
  attributions?: Attribution[];
  /** For an overlay: all that differs from its bases. */
  changes: Change[];
  /** From each former address to the present one. */
  former_ids: { [id: string]: string };
  /** The types of entry. */
  kinds: Kind[];
  /** The printed entries, by kind and then by id. */
  entries: { [id: string]: { [id: string]: Entry } };
  /** In the order in which a step applies them. */
  sections: Section[];
  /** In the order in which they are played. */
  stages: Stage[];
  /** What a character spends. */
  budgets: Budget[];
  /** What holds after every step. */
  checks: Condition[];
  /** The optional rules that a sheet may switch on. */
  options: Named[];
  /** The types that a bonus may have. */
  bonus_types: BonusType[];
  /** Values worked out from a character, which a verdict shows. */
  derived: Definition[];
  /** The named formulas. */
  formulas: Definition[];
  /** The formulas that use dice. */
  rolls: Definition[];
  /** The tables. */
  tables: Table[];
  /** What a character spends and recovers in play. */
  pools?: Pool[];
  /** What passes in play. */
  times?: Time[];
  /** The other characters that a state may name. */
  links?: Link[];
  /** What a character can do in play. */
  actions?: Action[];
  /** Who acts when. */
  turn_order?: TurnOrder;
  /** The blocks of the printed sheet, in order. */
  sheet?: Block[];
  /** Each comes after those that it reads. */
  moving_bases: MovingBase[];
  /** What each entry unlocks, grants and excludes. It is for drawing and browsing; the conditions decide. */
  graph: Edge[];
  /** In reading order. A chapter's Markdown is its `text`. */
  chapters: Named[];
  /** The rulings. */
  rulings: Ruling[];
  /** The rules as they were written, for the compiler. An app needs nothing in it. */
  source?: { [id: string]: Value };
}

/** An exact number: an integer, or text such as `"9/2"`. */
export type Exact = number | string;

/** A value as a sheet writes it. Its type says whether a string is text, an id or a number. */
export type Value = number | string | boolean | Value[] | { [id: string]: Value };

/** The type of a value. */
export interface Type {
  /** A `pick` is an entry with its choices answered, or a custom entry. */
  base: "int" | "number" | "bool" | "text" | "entry" | "pick" | "list" | "map" | "results" | "character";
  /** The kinds of an entry, a pick or a map's keys, with families spelt out. */
  kinds?: string[];
  /** The only values of a text, from low to high. */
  words?: string[];
  /** What a list or a map holds. */
  item?: Type;
  /** For a pick that refers to an owned one: where that is held. */
  section?: string;
  /** The text is dice, such as `2d6+1`. */
  dice?: true;
  /** A roll's named results. Its value is a list, in this order. */
  parts?: Result[];
}

/** One of the results of a roll. */
export interface Result {
  /** Its name. */
  id: string;
  /** What it is. */
  type: Type;
}

/** Its formulas take `this` if it has a `section`. */
export interface Pool {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** The most that it holds. */
  max?: Formula;
  /** The least; by default 0. */
  min?: Formula;
  /** Of what is lost. The first is the usual one. */
  sorts?: Named[];
  /** A rested character has none of it. */
  starts_empty?: true;
  /** It is one pool for each entry of this section. */
  section?: string;
  /** The times whose passing puts it back to its start. */
  resets?: string[];
  /** It may hold fractions. */
  fractional?: true;
}

/** Something that passes in play. */
export interface Time {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** Every shorter time that is over when this one passes. */
  ends?: string[];
}

/** Another character that a sheet's state may name. */
export interface Link {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** It is a list of them. */
  several?: true;
}

/** A named step of an action, or of the order of turns. */
export interface Figure {
  /** What later formulas call it. */
  id: string;
  /** What the log calls it. */
  name: string;
  /** It takes the inputs and the steps before it. */
  value: Formula;
  /** It needs dice. */
  rolls?: true;
  /** The names of its results, if it has several. */
  parts?: string[];
}

/** A choice of a pick, or an input of an action. */
export interface Argument {
  /** Its id. */
  id: string;
  /** What it is given. */
  value: Formula;
}

/** One thing that an action does. Its formulas take the inputs and steps, and with `each` also the item. */
export interface Effect {
  /** What it does. */
  verb: "lose" | "gain" | "set" | "give" | "remove" | "clear" | "pass" | "do" | "say";
  /** The effect or the cost in words. */
  english?: string;
  /** A pool, a section, a time or an action. */
  to?: string;
  /** The character that it befalls, if not the actor. */
  who?: Formula;
  /** The pick, or the entry whose pool it is. */
  entry?: Formula;
  /** The figure; how long a pick lasts; how many times pass; or what is said. */
  amount?: Formula;
  /** The sort that is lost or mended. */
  sort?: Formula;
  /** In which a pick's `amount` is counted. */
  time?: string;
  /** Of the pick; or every input of the action, in order. */
  choices?: Argument[];
  /** It applies only if this holds. */
  when?: Formula;
  /** A list. It applies once for each item. */
  each?: Formula;
}

/** Something that a character can do in play. */
export interface Action {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** What it is given, in order. */
  inputs?: Field[];
  /** They take the inputs. */
  requires?: Condition[];
  /** What it takes from pools, which must be left. */
  costs?: Effect[];
  /** Worked out in order, after the costs. */
  steps?: Figure[];
  /** In order. */
  effects?: Effect[];
  /** Its outcome. */
  result?: Formula;
  /** It is there for other actions to do. */
  inner?: true;
}

/** Who acts when. */
export interface TurnOrder {
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** Each character's initiative. */
  roll: Figure;
  /** What each character states for it. */
  inputs?: Field[];
  /** Compared in turn among those who tie. */
  ties?: Figure[];
  /** A tie that is left is rolled again. */
  again?: true;
  /** The lowest figure acts first. */
  lowest_first?: true;
}

/** A figure of an entry on the printed sheet. */
export interface Cell {
  /** A derived value of its kind, as `kind.value`, to show with its bonuses. */
  derived?: string;
  /** Or else a formula, which takes `this`. */
  value?: Formula;
}

/** One thing in a block. */
export interface Shown {
  /** What it is. */
  what: "section" | "entries" | "derived" | "pool" | "budget";
  /** Of the section, derived value, pool or budget. */
  id?: string;
  /** Gives the entries to list. */
  entries?: Formula;
  /** Whether `this` is listed. */
  where?: Formula;
  /** One for each column of the block. */
  cells?: Cell[];
}

/** A block of the printed sheet. */
export interface Block {
  /** Its id, if the author laid it out. */
  id?: string;
  /** Its heading. */
  name: string;
  /** What it holds. */
  show?: Shown[];
  /** The headings of its columns. */
  columns?: string[];
  /** Ratings are dots. */
  dots?: true;
  /** Each entry has a line on what it does. */
  lines?: true;
  /** It takes the page's whole width. */
  wide?: true;
}

/** A label of a ladder. */
export interface Rung {
  /** What sheets write and readers see. */
  label: string;
  /** The rating that it stands for. */
  at: Exact;
}

/** What a node of a formula's tree does. The manual's page on bundles defines each. */
export type Operation = "number" | "blank" | "entry" | "entries" | "local" | "let" | "if" | "and" |
"or" | "not" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "+" | "-" | "*" | "/" | "mod" | "^" |
"neg" | "abs" | "floor" | "ceil" | "trunc" | "round_half_up" | "round_half_down" | "round_half_even"
| "list" | "range" | "for" | "join" | "index" | "keys" | "values" | "sum" | "count" | "any" | "all"
| "min" | "max" | "sort" | "reverse" | "distinct" | "position" | "same" | "among" | "alike" |
"dice_count" | "dice_sides" | "dice_plus" | "effective" | "step" | "face" | "of" | "self" | "name" |
"link" | "pool" | "figure" | "at_least" | "given" | "text" | "field" | "stated" | "id" | "specialty"
| "section" | "owns" | "rating" | "bonus" | "option" | "budget" | "gm" | "derived" | "call" |
"table" | "roll" | "dice" | "total" | "highest" | "lowest" | "repeat";

/** A whole number, a truth value, a text, or an operation followed by its operands. */
export type Tree = number | boolean | string | [Operation, ...unknown[]];

/** An item of a tree's list: the operation, a tree, or plain data. */
export type Operand = number | boolean | string | Operand[] | Type;

/** A rule to work out. */
export interface Formula {
  /** The formula in words, or its value where that never varies. */
  english?: string;
  /** The formula as structure. */
  tree: Tree;
  /** The names of the values that it is given, in order. Left out if it reads none. */
  takes?: string[];
  /** Each `section.entry` that it asks for in that section alone. Any other `owns` of a printed entry means every section that holds the kind. */
  pinned?: string[];
  /** The sections whose unreadable parts would put its result in doubt. */
  reads?: string[];
  /** Where it stands in the rulebook, if it can fail to have a value. */
  address?: string;
}

/** Where a thing comes from. */
export interface Credit {
  /** The work that it is taken from. */
  source?: string;
  /** The terms on which it may be used. */
  licence?: string;
}

/** A release, and how this edition differs from it. */
export interface EarlierEdition {
  /** Its version. */
  version: string;
  /** The things that were added or removed since, or whose rules changed. */
  changed: Revision[];
}

/** How one thing differs from an earlier edition. */
export interface Revision {
  /** The thing. */
  address: string;
  /** The difference, in one line. */
  english: string;
}

/** What a base says of itself. An overlay cannot change it. */
export interface Attribution {
  /** The base's id. */
  id: string;
  /** Its title. */
  name: string;
  /** The version of it that the overlay was built on. */
  version?: string;
  /** The terms on which it may be used. */
  licence?: string;
  /** Who made it, line by line. */
  credits?: string[];
  /** The credits that it gives to single things, by address. */
  things?: { [id: string]: Credit };
}

/** A thing with no rules of its own: an option or a chapter. */
export interface Named {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
}

/** A type of bonus. */
export interface BonusType {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** It applies after the types of a lower order; by default 0. */
  order?: number;
  /** The most that its bonuses add to one figure. */
  max?: Formula;
}

/** A field, a choice, an input or a column. */
export interface Field {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** What it holds. */
  type: Type;
  /** It may be left out. */
  optional?: true;
  /** Its value when left out. */
  default?: Value;
  /** The least that each of its numbers may be. */
  min?: Exact;
  /** The most that each of its numbers may be. */
  max?: Exact;
  /** A custom entry cannot state it. */
  custom?: false;
  /** The choice is asked only the n-th time that the pick is taken. */
  rank?: number;
  /** The section's `records` answer this choice, and the player does not. */
  recorded?: true;
}

/** A prerequisite or a check. */
export interface Condition {
  /** What a verdict gives as `rule`, and what a waiver names. */
  address: string;
  /** The code of the problem if it fails. */
  code: string;
  /** It reads well after "needs"; for the code `excluded`, after "cannot be had together with". */
  english: string;
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** Whether it is met. */
  holds: Formula;
  /** If `holds` is an `and` and there is no `message`: each operand in words, so that a failure can name only those that are lacking. */
  clauses?: string[];
  /** The author's own words for a failure. */
  message?: Formula;
  /** Of a failure, if that is not an error. */
  severity?: "warning" | "notice";
  /** If it was written as paths: the ids before this entry on each. */
  paths?: string[][];
  /** What it may ask the GM to confirm. */
  approvals?: string[];
  /** The choices that it reads. It is not judged while one of them is unanswered. */
  answers?: string[];
  /** It says the same of every entry, so it is reported once in a step. */
  general?: true;
  /** Gives how far it is from holding: 0 if it holds, and more as its figures move away. */
  shortfall?: Formula;
  /** Gaining something else can make it fail. */
  order_matters?: true;
  /** For a check of the whole character: the section to point at. */
  about?: string;
  /** For a check: the figures to show before it fails. No verdict depends on them. */
  shows?: Gauge[];
}

/** A figure that a check shows. Its formulas take what the check's do, and with `each` also the item. */
export interface Gauge {
  /** Gives what readers see. */
  name: Formula;
  /** Gives how much is used. */
  used: Formula;
  /** Gives how much is allowed. Without it, the figure is a plain total. */
  allowed?: Formula;
  /** Gives the items, for each of which it is shown. */
  each?: Formula;
  /** It is shown only while this holds. */
  when?: Formula;
  /** For a check of the whole character: the section to show it in. */
  about?: string;
}

/** Something given once, at no cost. Its formulas take `this`, the giver. */
export interface Grant {
  /** Add to a rating or a number, raise it to at least a level, set it, give a pick, or add to a budget. */
  action: "add" | "raise" | "set" | "give" | "fund";
  /** A section; for `fund`, a budget. */
  to: string;
  /** What it does, in words. Left out where it does nothing for this entry. */
  english?: string;
  /** The entry that it applies to. */
  entry?: Formula;
  /** It applies only if this holds. */
  when?: Formula;
  /** A list. It applies once for each item, which its other formulas take after `this`. */
  each?: Formula;
  /** The figure to add, or to reach. */
  amount?: Formula;
  /** For `give`: the answers to the pick's choices. */
  choices?: { [id: string]: Formula };
  /** How many the player chooses of the list that `entry` gives. */
  choose?: Formula;
  /** If the pick cannot repeat and another source has given it, that copy serves both. */
  shared?: true;
  /** The sheet must list what is given: to choose it, or to answer its choices. */
  asks?: true;
}

/** A change to a figure while its source, `this`, is held. */
export interface Bonus {
  /** A section of ratings, or `kind.value` for a derived value of a kind; without `entry`, a derived value, or `rolls.ROLL.STEP`, whose inputs its formulas take after `this`. */
  to: string;
  /** What it does, in words. Left out where it does nothing for this entry. */
  english?: string;
  /** The entry that it applies to. */
  entry?: Formula;
  /** It applies only if this holds. */
  when?: Formula;
  /** A list. It applies once for each item, which its other formulas take after `this`. */
  each?: Formula;
  /** The figure that it works with. */
  amount: Formula;
  /** The id of its type of bonus. */
  type?: string;
  /** Of its type, only the strongest each way of each operation counts. */
  stacks?: false;
  /** What it does, if not to add. */
  operation?: "set" | "multiply" | "at_least" | "at_most";
  /** The product is rounded down. */
  whole?: true;
}

/** How often a pick can be taken. */
export interface Repeat {
  /** The most times in all. Left out: any number. */
  max?: number;
  /** The choices whose answers must differ. */
  per?: string[];
  /** The most times with the same answers; by default 1. */
  max_each?: number;
  /** Ranks are counted for each answer. */
  ranks_each?: true;
}

/** The limits of a rating, whose formulas take `this`; or of one step's number, whose formulas take `amount`. */
export interface Scale {
  /** The lowest; for a rating, by default 0. */
  min?: Formula;
  /** The highest. */
  max?: Formula;
  /** The free starting value; by default 0. */
  base?: Formula;
  /** The size of one purchase; by default 1. */
  increment?: Exact;
}

/** The rules for reaching a rating, or for taking a pick the n-th time. */
export interface Rank {
  /** That rating, or n. */
  at: Exact;
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** The prerequisites of this rank. */
  requires?: Condition[];
  /** What it gives, once, each time that it is taken or rises. */
  grants?: Grant[];
  /** What it adds for as long as it is held. */
  bonuses?: Bonus[];
}

/** What an entry costs in one stage. For one character's price, ask a runtime for its offers. */
export interface ListPrice {
  /** The stage that sells it. */
  stage: string;
  /** The section that it is bought for. */
  section: string;
  /** The price in words. */
  english: string;
  /** By budget, before adjustments that turn on the character. Left out for a rating that is not free, and where a character or a choice decides the price. */
  cost?: { [id: string]: Exact };
}

/** One printed thing. The rules of its kind hold for it too. Its formulas take `this`. */
export interface Entry {
  /** The id of its kind. */
  kind: string;
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** What it states, defaults included. */
  fields: { [id: string]: Value };
  /** One plain line on what it does, where that is not its `text` as it stands. */
  line?: string;
  /** Its prerequisites, which a grant skips. */
  requires?: Condition[];
  /** Conditions that a grant does not skip: exclusions, and those on fields and choices. */
  checks?: Condition[];
  /** What the player answers. Of a rated entry, its specialty. */
  choices?: Field[];
  /** How often it can be taken. The entry's overrides the section's, and that the kind's; with none, once. */
  repeat?: Repeat;
  /** Whether taking `this` removes the owned pick `old`. */
  replaces?: Formula;
  /** What it gives, once, each time that it is taken or rises. */
  grants?: Grant[];
  /** What it adds for as long as it is held. */
  bonuses?: Bonus[];
  /** Its own limits as a rating, in place of the section's. */
  rated?: Scale;
  /** The rules of single ranks. */
  ranks?: Rank[];
  /** The id of the book that it is from: this one, or one of its bases. */
  book?: string;
  /** It is no longer sold, but legal on a sheet. */
  retired?: true;
  /** The fields that it does not state, and that have their defaults. */
  defaulted?: string[];
  /** Its price in each stage and section that sells it. */
  prices?: ListPrice[];
}

/** A type of entry, with the rules that hold for all its entries. */
export interface Kind {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** The heading of its list. */
  plural: string;
  /** For a family, which has no entries of its own: its kinds. */
  members?: string[];
  /** The kind whose fields hold entries of this one. */
  part_of?: string;
  /** A sheet may invent an entry. */
  custom?: true;
  /** What each entry states. */
  fields?: Field[];
  /** Every field and choice that a formula can read of one of its entries. */
  attributes?: { [id: string]: Type };
  /** The ids of its entries, in the book's order. */
  order?: string[];
  /** The ids on each of its paths. The entries' requirements already hold them; a mix of books needs them whole. */
  paths?: string[][];
  /** Values of each of its entries, or its members'. Their one input is `this`. */
  derived?: Definition[];
  /** Its prerequisites, which a grant skips. */
  requires?: Condition[];
  /** Conditions that a grant does not skip: exclusions, and those on fields and choices. */
  checks?: Condition[];
  /** What the player answers. Of a rated entry, its specialty. */
  choices?: Field[];
  /** How often it can be taken. The entry's overrides the section's, and that the kind's; with none, once. */
  repeat?: Repeat;
  /** Whether taking `this` removes the owned pick `old`. */
  replaces?: Formula;
  /** What it gives, once, each time that it is taken or rises. */
  grants?: Grant[];
  /** What it adds for as long as it is held. */
  bonuses?: Bonus[];
  /** Its own limits as a rating, in place of the section's. */
  rated?: Scale;
}

/** A discount or a surcharge. Its formulas take the purchase, and then `price`. */
export interface Adjustment {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** The stages in which it applies; by default all. */
  stages?: string[];
  /** It applies only if this holds. */
  when?: Formula;
  /** The new price. */
  price: Formula;
}

/** A heading of the sheet. */
export interface Section {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** What a sheet writes under it. */
  form: "ratings" | "picks" | "number";
  /** The entries that it holds, or the type of its number. */
  type: Type;
  /** How often each pick can be taken here. */
  repeat?: Repeat;
  /** Entries serve as labels here, and their own rules do not apply. */
  entry_rules?: false;
  /** It holds one pick. */
  single?: true;
  /** It rates ids that the book does not list. */
  open?: true;
  /** Each pick has the choice `quantity`, and picks repeat. */
  quantity?: true;
  /** A pick that loses its prerequisites sleeps until they return. */
  dormant?: true;
  /** A rating may be a fraction. */
  fractional?: true;
  /** The limits of its ratings, or of its number. */
  scale?: Scale;
  /** Whether it must be filled in the first stage that sells it. */
  required?: Formula;
  /** The most picks owned, granted ones aside. */
  limit?: Formula;
  /** What holds for every purchase. They take `this`, or `amount`. */
  requires?: Condition[];
  /** What the player answers for every pick here. */
  choices?: Field[];
  /** The conditions on those answers. */
  checks?: Condition[];
  /** Changes of price, in the order in which they apply. */
  adjustments?: Adjustment[];
  /** No base or limit of its ratings reads the character. */
  steady?: true;
  /** Losing one of its entries can cost something else its prerequisites. */
  needed?: true;
  /** The spans for which some formula reads its purchases. */
  tracked?: ("step" | "stage")[];
  /** The section of which each of its picks is one. */
  source?: string;
  /** The answers to its recorded choices. They take `this, old`. */
  records?: { [id: string]: Formula };
  /** The labels of its ratings, from low to high. */
  ladder?: Rung[];
  /** Some rule tells the copies of a pick apart. */
  marked?: true;
  /** Some grant asks for picks here. */
  asked?: true;
  /** Actions fill it, and no history does. */
  play?: true;
  /** The times whose passing empties it. */
  resets?: string[];
}

/** What one budget pays or gets back. */
export interface Price {
  /** The id of the budget. */
  budget: string;
  /** For one pick, one increment or the number. */
  amount: Formula;
}

/** A budget that is used up before the first in `pay`. */
export interface Slot {
  /** The id of the budget. */
  budget: string;
  /** It is used only if this holds. */
  when?: Formula;
  /** How much of the price one point covers; by default 1. */
  worth?: Formula;
}

/** How a stage sells a section. A purchase is `this, current, new` for a rating, `this, old` for a pick, and `amount` for a number. */
export interface Buy {
  /** The id of the section. */
  section: string;
  /** The price of a purchase. Left out: it is free. */
  pay?: Price[];
  /** In the order in which they are used. */
  use_first?: Slot[];
  /** What holds for every purchase in this stage. */
  requires?: Condition[];
  /** The highest rating of `this` for sale here. */
  max?: Formula;
  /** The most picks, or increments, in one step. */
  limit?: Formula;
  /** Whether buying `this` here removes the owned pick `old`. */
  replaces?: Formula;
}

/** How a stage takes a section back. A sale is `this, current, new` for a rating, and `this` for a pick. */
export interface Sell {
  /** The id of the section. */
  section: string;
  /** What a sale brings. */
  refund?: Price[];
  /** A pick brings back what it cost. */
  refund_paid?: true;
  /** Granted picks can be dropped too. */
  granted?: true;
  /** What holds for every sale. */
  requires?: Condition[];
  /** The most picks, or increments, in one step. */
  limit?: Formula;
}

/** A phase of a character's life. */
export interface Stage {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** It has any number of steps. */
  repeats?: true;
  /** The purchases of a step wait for one another across sections. */
  any_order?: true;
  /** The sections that it sells. */
  buy?: Buy[];
  /** The sections that it takes back. */
  sell?: Sell[];
  /** What holds after each of its steps. */
  checks?: Condition[];
}

/** Points to spend. */
export interface Budget {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** How many, before grants; by default 0. */
  allowed?: Formula;
  /** The stage after which it lapses. */
  until?: string;
  /** When it starts anew. */
  resets?: "step" | "stage";
  /** What becomes of points left unspent, if they are not simply allowed. */
  leftover?: "warn" | "forbid";
  /** The stages that draw on it. */
  stages?: string[];
}

/** A named formula, a derived value or a roll. */
export interface Definition {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** What its body takes, in order. */
  inputs?: Field[];
  /** The type of its result. */
  gives: Type;
  /** Its result depends on a character. */
  reads_character?: true;
  /** It uses itself. Within one outermost call each entry is worked out once, and a blank one is blank. */
  recursive?: true;
  /** How to work it out. Its `english` has a line for each step. */
  body: Formula;
}

/** One row of a table. */
export interface Row {
  /** An id or a word. A row of numbers has `from` and `to` instead. */
  key?: string;
  /** Its lowest number, if it has one. */
  from?: number;
  /** Its highest number, if it has one. */
  to?: number;
  /** By column. */
  cells: { [id: string]: Value };
}

/** Values to look up, or to draw. */
export interface Table {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** What a row is looked up by. */
  key: Field;
  /** A table of plain values has one, called `value`. */
  columns: Field[];
  /** The roll that gives a key, for drawing. */
  roll?: string;
  /** The column that says how many further draws a row calls for. */
  again?: string;
  /** They neither overlap nor leave a gap. */
  rows: Row[];
}

/** How this book reads a rule that is unclear in print. */
export interface Ruling {
  /** Its stable id. */
  id: string;
  /** What readers see. */
  name: string;
  /** Its earlier ids, which sheets may still use. */
  formerly?: string[];
  /** If its name has translations: the original, and then those. A sheet may use any. */
  names?: string[];
  /** In an overlay: how it differs from the base game. */
  differs?: "added" | "changed";
  /** Its description, as Markdown. A link to a rule is `[Name](rule:ADDRESS)`. */
  text?: string;
  /** The ids of the rulings that bear on it. */
  rulings?: string[];
  /** Its own credit, where that differs from the book's. */
  credit?: Credit;
  /** What is unclear, as Markdown. */
  problem: string;
  /** How it is read, as Markdown. */
  reading: string;
}

/** A rating whose base reads the character. */
export interface MovingBase {
  /** The id of the section. */
  section: string;
  /** The id of the entry. */
  entry: string;
}

/** How one entry bears on another. */
export interface Edge {
  /** The address of an entry. */
  from: string;
  /** With `unlocks`, `from` is a prerequisite of `to`. */
  relation: "unlocks" | "grants" | "excludes";
  /** The address of the other entry. */
  to: string;
  /** The least rating of `from` that will do. */
  rating?: Exact;
  /** The rank of `to` that asks for it; for a grant, the rank of `from` that gives it. */
  rank?: Exact;
  /** It is one of several ways, or holds only on a condition. */
  optional?: true;
  /** It is an earlier step of a path: leave it out of drawings. */
  indirect?: true;
}

/** One thing that an overlay does to its bases. */
export interface Change {
  /** What it does. */
  action: "added" | "changed" | "removed";
  /** As deep as the change goes: `entries.kind.id.field`. */
  address: string;
  /** The id of the overlay. */
  by: string;
}
