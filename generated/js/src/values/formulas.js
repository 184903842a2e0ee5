// Turning a formula's tree into a function. docs/bundles.md lists the operations.

import { word } from "../messages/messages.js";
import { BundleError } from "./errors.js";
import { FUNCTIONS, holds, power, ratingOf } from "./functions.js";
import { exact, multiply } from "./numbers.js";
import { figureOf } from "./pools.js";
import { keyOf, show, Thing, ThingMap } from "./things.js";

/** @import { Definition, Formula, Tree } from "../../bundle.js" */
/** @import { Book } from "./book.js" */
/** @import { Dice } from "../dice/sources.js" */
/** @import { Character } from "./character.js" */

/** Inside an `of`, `asker` is the formula's own character. @typedef {{character: Character, locals: unknown[], dice?: Dice, asker?: Character}} Frame */
/** @typedef {(frame: Frame) => any} Code */
/** It ends at the first visit that gives true, and says whether one did. @typedef {(frame: Frame, visit: (item: any) => boolean) => boolean} Walk */
/** @typedef {(scope: Scope, ...operands: any[]) => Code} Form */

/** @param {Book} book @param {Formula} formula */
export function compile(book, { tree, takes = [], address = "" }) {
  return new Scope(book, address, takes, rollsDice(tree)).code(tree);
}

class Scope {
  /**
   * @param {Book} book @param {string} place
   * @param {string[]} names of the locals, each at its position in a frame
   * @param {boolean} mayRoll @param {boolean} hasRolled in a step before
   */
  constructor(book, place, names, mayRoll, hasRolled = false) {
    this.book = book;
    this.place = place;
    this.names = names;
    this.mayRoll = mayRoll;
    this.hasRolled = hasRolled;
  }

  /** @param {string[]} names */
  with(...names) {
    return new Scope(
      this.book,
      this.place,
      [...this.names, ...names],
      this.mayRoll,
      this.hasRolled,
    );
  }

  /** @param {unknown} tree */
  rolls(tree) {
    return this.mayRoll && rollsDice(tree);
  }

  /** Operands that are all worked out, whatever the others are. @param {Tree[]} trees @returns {(frame: Frame) => any[]} */
  strict(trees) {
    const codes = this.all(trees);
    const [only] = codes;
    if (codes.length === 1) return (frame) => [only(frame)];
    if (!this.throwsTogether(trees)) return (frame) => codes.map((code) => code(frame));
    return (frame) =>
      diceOf(frame).together(
        codes.map((code) => () => code(frame)),
        false,
      );
  }

  /** @param {unknown[]} trees */
  throwsTogether(trees) {
    return trees.filter((tree) => this.rolls(tree)).length > 1;
  }

  /** @param {Tree[]} trees */
  all(trees) {
    return trees.map((tree) => this.code(tree));
  }

  /** @param {Tree} tree @returns {Code} */
  code(tree) {
    if (!Array.isArray(tree)) return constant(tree);
    const [op, ...operands] = tree;
    // A log needs the plain figure that the bonuses are added to.
    if (op === "+" && Array.isArray(operands[1]) && operands[1][0] === "bonus") {
      const [plain, [, to, ...entry]] = /** @type {[Tree, unknown[]]} */ (operands);
      return FORMS.effective(this, to, plain, ["list"], ...entry);
    }
    if (Object.hasOwn(FORMS, op)) return FORMS[op](this, ...operands);
    if (!Object.hasOwn(FUNCTIONS, op))
      throw new BundleError(`this bundle has an unknown operation, \`${op}\``);
    const [apply, place] = [FUNCTIONS[op], this.place];
    if (this.throwsTogether(operands)) {
      const values = this.strict(/** @type {Tree[]} */ (operands));
      return (frame) => apply(...values(frame), place);
    }
    const codes = this.all(/** @type {Tree[]} */ (operands));
    const [first, second] = codes;
    // Spreading is slow, and nearly every operation has one operand or two.
    if (codes.length === 1) return (frame) => apply(first(frame), place);
    if (codes.length === 2) return (frame) => apply(first(frame), second(frame), place);
    return (frame) => apply(...codes.map((code) => code(frame)), place);
  }

  /** Compiles the body only when it is called, so that a long chain needs no deep stack to load.
   * @param {Definition} definition @param {Tree[]} inputs @returns {Code} */
  call({ body }, inputs) {
    const values = this.strict(inputs);
    /** @type {Code | undefined} */
    let code;
    return (frame) => {
      code ??= this.book.codeOf(body);
      return code({ character: frame.character, dice: frame.dice, locals: values(frame) });
    };
  }

  /**
   * A list that rolls, as a pool. Each item goes through every `for` of a chain before the next does.
   * @param {any} list @returns {Code}
   */
  pool(list) {
    /** @type {Code[][]} */
    const stages = [];
    let tree = list;
    for (; tree[0] === "for"; tree = tree[2]) stages.unshift(this.with(tree[1]).all(tree.slice(3)));
    const [source, slot] = [this.code(tree), this.names.length];
    /** @param {Frame} frame @param {unknown} first */
    const through = (frame, first) => {
      frame.locals[slot] = first;
      for (const [condition, item] of stages) {
        if (!condition(frame)) return [];
        frame.locals[slot] = item(frame);
      }
      return [frame.locals[slot]];
    };
    return (frame) =>
      diceOf(frame)
        .together(
          Array.from(source(frame), (first) => () => through(frame, first)),
          true,
        )
        .flat();
  }

  /**
   * Visits the items of a list one at a time, so that `any` and `all` can stop early.
   * @param {any} tree @returns {Walk}
   */
  walk(tree) {
    if (tree[0] !== "for") return walkOver(this.code(tree));
    const [, name, ...trees] = tree;
    const source = this.walk(trees[0]);
    const [condition, item] = this.with(name).all(trees.slice(1));
    const slot = this.names.length;
    return (frame, visit) =>
      source(frame, (value) => {
        frame.locals[slot] = value;
        return condition(frame) && visit(item(frame));
      });
  }
}

/** @param {Code} list @returns {Walk} */
const walkOver = (list) => (frame, visit) => {
  for (const item of list(frame)) if (visit(item)) return true;
  return false;
};

/** @param {unknown} value @returns {Code} */
const constant = (value) => () => value;
/** @param {Frame} frame */
const diceOf = (frame) => /** @type {Dice} */ (frame.dice);

/** @param {unknown} tree @returns {boolean} */
const rollsDice = (tree) =>
  Array.isArray(tree) && (["dice", "face", "roll"].includes(tree[0]) || tree.some(rollsDice));

/** `any` stops at true, and `all` at false. @param {boolean} sought @returns {Form} */
const search = (sought) => (scope, list) => {
  // All the dice of a list fall, whatever the first ones show.
  const walk = scope.rolls(list) ? walkOver(scope.code(list)) : scope.walk(list);
  const isSought = (/** @type {unknown} */ item) => item === sought;
  return (frame) => walk(frame, isSought) === sought;
};

/** @param {boolean} highest @returns {Form} */
const keeping =
  (highest) =>
  (scope, ...trees) => {
    const [keep, count, item] = scope.all(trees);
    return (frame) =>
      diceOf(frame).keep(keep(frame), highest, count(frame), () => item(frame), scope.place);
  };

/** The operations that take names, or that decide which operands to work out. @type {Record<string, Form>} */
const FORMS = {
  number: (_, written) => constant(exact(written)),
  entry: ({ book }, kind, id) => constant(book.thing(kind, id)),
  entries: ({ book }, ...kinds) => constant(book.things(kinds)),
  local({ names }, name) {
    const slot = names.lastIndexOf(name);
    return (frame) => frame.locals[slot];
  },
  let(scope, name, value, body) {
    const [plain, after, slot] = [scope.code(value), scope.with(name), scope.names.length];
    // Only where several steps roll does a player need their names.
    const named = scope.rolls(value) && (scope.hasRolled || scope.rolls(body));
    const label = { step: word(name).replaceAll("_", " ") };
    /** @type {Code} */
    const first = named ? (frame) => diceOf(frame).under(label, () => plain(frame)) : plain;
    after.hasRolled ||= named;
    const then = after.code(body);
    return (frame) => {
      frame.locals[slot] = first(frame);
      return then(frame);
    };
  },
  "^"(scope, ...trees) {
    const [base, exponent] = scope.all(trees);
    // The compiler has bounded what a written square or cube can grow to.
    if ([1, 2, 3].includes(trees[1]))
      return (frame) => Array(trees[1]).fill(base(frame)).reduce(multiply);
    return (frame) => power(base(frame), exponent(frame), scope.place);
  },
  if(scope, ...trees) {
    const [condition, yes, no] = scope.all(trees);
    return (frame) => (condition(frame) ? yes(frame) : no(frame));
  },
  and(scope, ...trees) {
    const codes = scope.all(trees);
    return (frame) => {
      for (const code of codes) if (!code(frame)) return false;
      return true;
    };
  },
  or(scope, ...trees) {
    const codes = scope.all(trees);
    return (frame) => {
      for (const code of codes) if (code(frame)) return true;
      return false;
    };
  },
  any: search(true),
  all: search(false),
  list: (scope, ...trees) => scope.strict(trees),
  for(scope, ...operands) {
    if (scope.rolls(["for", ...operands])) return scope.pool(["for", ...operands]);
    const walk = scope.walk(["for", ...operands]);
    return (frame) => {
      /** @type {unknown[]} */
      const items = [];
      walk(frame, (item) => !items.push(item));
      return items;
    };
  },
  text(scope, ...trees) {
    const codes = scope.all(trees);
    return (frame) => codes.map((code) => show(code(frame))).join("");
  },
  blank: ({ book }, type) =>
    type.base === "character" ? () => book.blank(type) : constant(book.blank(type)),
  index(scope, ...trees) {
    const [holder, key, otherwise] = scope.all(trees);
    return (frame) => {
      const [items, at] = [holder(frame), key(frame)];
      return (items instanceof ThingMap ? items.get(keyOf(at)) : items[at - 1]) ?? otherwise(frame);
    };
  },
  field(scope, name, tree) {
    const { book } = scope;
    const of = scope.code(tree);
    if (name === "name") return (frame) => of(frame).name;
    if (name === "granted") return (frame) => of(frame).granted;
    if (name !== "owner") return (frame) => book.attribute(of(frame), name);
    return (frame) => {
      const { owner, kind } = of(frame);
      return owner ?? new Thing(book.kinds.at(kind).part_of ?? "");
    };
  },
  stated(scope, name, tree) {
    const of = scope.code(tree);
    return (frame) => of(frame).stated.has(name);
  },

  section:
    (_, id, /** @type {"now" | "step" | "stage"} */ span = "now") =>
    (frame) =>
      frame.character.view(span, id),
  owns(scope, ...trees) {
    const [entry, section] = scope.all(trees);
    const [op, id, span = "now"] = trees[1];
    if (op === "section" && span === "now" && !scope.book.sections.at(id).single)
      return (frame) => frame.character.owns(id, entry(frame).key);
    return (frame) => {
      const [wanted, held] = [entry(frame), section(frame)];
      return held instanceof Thing ? held.key === wanted.key : holds(wanted, held);
    };
  },
  rating(scope, ...trees) {
    const [entry, ...sections] = scope.all(trees);
    return (frame) => ratingOf(entry(frame), ...sections.map((section) => section(frame)));
  },
  specialty(scope, ...trees) {
    const [entry, answer] = scope.all(trees);
    return (frame) => scope.book.specialty(entry(frame), answer(frame));
  },
  bonus(scope, to, tree) {
    const entry = tree ? scope.code(tree) : constant(null);
    return (frame) => frame.character.withBonuses(0, to, entry(frame));
  },
  effective(scope, to, ...trees) {
    const [plain, without, entry = constant(null)] = scope.all(trees);
    return (frame) => {
      const [figure, types] = [plain(frame), without(frame)];
      return frame.character.withBonuses(figure, to, entry(frame), types);
    };
  },
  step: () => (frame) => frame.character.stepNumber,
  option: (_, id) => (frame) => frame.character.options.has(id),
  budget: (_, id, /** @type {"left" | "spent" | "allowed"} */ figure) => (frame) =>
    frame.character[figure](id),
  gm: () => (frame) => frame.character.approved,

  of(scope, ...trees) {
    const [who, value] = scope.all(trees);
    return (frame) =>
      value({ ...frame, character: who(frame), asker: frame.asker ?? frame.character });
  },
  self: () => (frame) => frame.asker ?? frame.character,
  name: () => (frame) => frame.character.name,
  link:
    ({ book }, id, several) =>
    (frame) => {
      const linked = frame.character.links?.(id) ?? [];
      return several ? linked : (linked[0] ?? book.blank({ base: "character" }));
    },
  pool(scope, id, figure, tree) {
    const [pool, entry] = [scope.book.pools.at(id), tree ? scope.code(tree) : constant(null)];
    return (frame) => figureOf(frame.character, pool, figure, entry(frame));
  },
  figure(scope, to, ...trees) {
    const [plain, ...inputs] = scope.all(trees);
    return (frame) =>
      frame.character.figure(
        plain(frame),
        to,
        inputs.map((input) => input(frame)),
      );
  },

  derived: (scope, id, ...inputs) =>
    scope.call(scope.book.kindValues.get(id) ?? scope.book.derived.at(id), inputs),
  call: (scope, id, ...inputs) => scope.call(scope.book.formulas.at(id), inputs),
  roll(scope, id, ...inputs) {
    const [{ body, name: roll }, values] = [scope.book.rolls.at(id), scope.strict(inputs)];
    return (frame) => {
      const own = { character: frame.character, dice: diceOf(frame), locals: values(frame) };
      const label = frame.asker ? { who: own.character.name, step: roll } : { roll };
      return own.dice.under(label, () => scope.book.codeOf(body)(own));
    };
  },
  table(scope, id, name, tree) {
    const { book } = scope;
    const table = book.tables.at(id);
    const [column] = table.columns.filter((column) => column.id === name);
    const key = scope.code(tree);
    return (frame) => book.cell(book.row(table, key(frame), `tables.${id}`), column);
  },

  dice(scope, ...trees) {
    const [count, sides] = scope.all(trees);
    return (frame) => diceOf(frame).sum(count(frame), sides(frame), scope.place);
  },
  face(scope, tree) {
    const faces = scope.code(tree);
    return (frame) => diceOf(frame).face(faces(frame), scope.place);
  },
  total(scope, ...trees) {
    const [count, item] = scope.all(trees);
    return (frame) => {
      const times = count(frame);
      return diceOf(frame).keep(times, true, times, () => item(frame), scope.place);
    };
  },
  highest: keeping(true),
  lowest: keeping(false),
  repeat(scope, names, first, ...trees) {
    const start = scope.code(first);
    const [going, next, result] = scope.with(...names).all(trees);
    const slot = scope.names.length;
    /** @param {Frame} frame @param {unknown[]} state */
    const enter = ({ locals }, state) =>
      state.forEach((value, at) => {
        locals[slot + at] = value;
      });
    return (frame) => {
      enter(frame, start(frame));
      while (going(frame)) {
        diceOf(frame).spend(1, scope.place);
        enter(frame, next(frame));
      }
      return result(frame);
    };
  },
};
