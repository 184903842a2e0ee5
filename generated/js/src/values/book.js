// A rulebook ready to run: its entries as things, and its formulas as functions.

import { message } from "../messages/messages.js";
import { Catalog, cached } from "./catalog.js";
import { Character } from "./character.js";
import { RuleError } from "./errors.js";
import { compile } from "./formulas.js";
import { recursive } from "./functions.js";
import { fold, Index } from "./names.js";
import { atMost, exact } from "./numbers.js";
import { itemOf, Reader } from "./reader.js";
import { Terms } from "./terms.js";
import { keyOf, show, Thing, ThingMap } from "./things.js";

/** @import { Bundle, Definition, Field, Formula, Row, Section, Table, Type, Value } from "../../bundle.js" */
/** @import { Code } from "./formulas.js" */
/** @import { Num } from "./numbers.js" */
/** @import { Pick } from "./things.js" */

const BLANKS = { int: 0, number: 0, bool: false, text: "", list: [], map: new ThingMap() };

export class Book extends Catalog {
  /** By kind and id. @type {Map<string, Map<string, Entry>>} */
  #printed = new Map();
  /** @type {Map<Formula, Code>} */
  #code = new Map();
  /** @type {Map<Formula, Formula>} */
  #clauses = new Map();
  /** By section, and then by the entry or, for a custom one, its kind. @type {Map<Section | undefined, Map<unknown, Terms>>} */
  #terms = new Map();
  /** @type {Map<string, Thing>} */
  #blanks = new Map();
  /** By kind and id. @type {Map<string, Map<string, Thing>>} */
  #things = new Map();
  /** @type {Map<string, Map<string, Type>>} */
  #attributes = new Map();
  /** @type {Map<string, string[]>} */
  #nested = new Map();
  /** @type {Map<Section, ThingMap<Num>>} */
  #zeros = new Map();
  /** @type {Map<Section, ThingMap<Num>>} */
  #fixedBases = new Map();
  /** @type {Map<Section, Map<string, number>>} */
  #positions = new Map();
  /** The definitions that use themselves, by their bodies. @type {Map<Formula, Definition>} */
  #recursive = new Map();
  /** The derived values of kinds, by the names that formulas and bonuses give them. @type {Map<string, Definition>} */
  kindValues = new Map();
  /** For each kind that has any, those of its own and of its families. @type {Map<string, Map<string, Definition>>} */
  valuesOf = new Map();
  /** The compiler has checked the bundle's own values. */
  #reader = new Reader(this, () => {});

  /** @param {Bundle} bundle */
  constructor(bundle) {
    super(bundle);
    this.stages = new Index(bundle.stages);
    this.budgets = new Index(bundle.budgets);
    this.options = new Index(bundle.options);
    this.bonusTypes = new Index(bundle.bonus_types);
    this.derived = new Index(bundle.derived);
    this.formulas = new Index(bundle.formulas);
    this.rolls = new Index(bundle.rolls);
    this.tables = new Index(bundle.tables);
    this.pools = new Index(bundle.pools ?? []);
    this.times = new Index(bundle.times ?? []);
    this.actions = new Index(bundle.actions ?? []);
    /** Where a sheet keeps its play state. It yields to the author's stages. */
    this.stateKey = "state";
    while (bundle.stages.some(({ id }) => id.toLowerCase() === this.stateKey)) this.stateKey += "_";
    /** Where two share an id, the later wins. */
    this.callables = new Index([...bundle.tables, ...bundle.derived, ...bundle.formulas]);
    for (const { id, attributes = {} } of bundle.kinds) {
      this.#attributes.set(id, new Map(Object.entries(attributes)));
      this.#blanks.set(id, new Thing(id));
    }
    for (const { id, members = [id], derived = [] } of bundle.kinds) {
      for (const value of derived) {
        const name = `${id}.${value.id}`;
        this.kindValues.set(name, value);
        for (const kind of members) cached(this.valuesOf, kind, () => new Map()).set(name, value);
      }
    }
    for (const definition of [...bundle.formulas, ...this.kindValues.values()])
      if (definition.recursive) this.#recursive.set(definition.body, definition);
    for (const entry of this.printed) {
      const { kind, id, name } = entry;
      cached(this.#printed, kind, () => new Map()).set(id, entry);
      cached(this.#things, kind, () => new Map()).set(id, new Thing(kind, id, name));
    }
    this.#fillEntries();
  }

  #fillEntries() {
    let entries = this.printed;
    // Picks and parts are copies, so their originals must be whole before they are made.
    const copying = new Set(
      this.rules.kinds.map(({ id }) => id).filter((id) => this.nested(id).length),
    );
    for (let pass = 0; pass <= copying.size; pass++) {
      for (const { kind, id, fields } of entries) {
        this.#fill(this.thing(kind, id), this.#readAll(kind, Object.entries(fields)));
      }
      entries = entries.filter((entry) => copying.has(entry.kind));
    }
  }

  /** @param {string} kind @param {[string, Value][]} written */
  #readAll(kind, written) {
    return new Map(written.map(([id, value]) => [id, this.read(this.typeOf(kind, id), value)]));
  }

  /** @param {Thing} thing @param {ReadonlyMap<string, any>} values */
  #fill(thing, values) {
    for (const [id, value] of values) {
      const type = this.#attributes.get(thing.kind)?.get(id);
      if (type) thing.set(id, this.link(type, value, thing));
      else if (id === "quantity") thing.quantity = value;
    }
    const stated = new Set(thing.stated);
    for (const id of values.keys()) stated.add(id);
    thing.stated = stated;
  }

  /** @param {Formula} formula */
  codeOf(formula) {
    let code = this.#code.get(formula);
    if (code) return code;
    code = compile(this, formula);
    const definition = this.#recursive.get(formula);
    if (definition) code = recursive(code, formula.address ?? "", this.blank(definition.gives));
    this.#code.set(formula, code);
    return code;
  }

  /** For an `and`: the formula that lists whether each operand holds. @param {Formula} formula */
  clausesOf(formula) {
    const [, ...operands] = /** @type {unknown[]} */ (formula.tree);
    /** @type {Formula["tree"]} */
    const tree = ["list", ...operands];
    return cached(this.#clauses, formula, () => ({ ...formula, tree }));
  }

  /** @param {Formula} formula @param {Character | null} character @param {unknown[]} locals */
  run(formula, character, ...locals) {
    return this.codeOf(formula)({ character: /** @type {Character} */ (character), locals });
  }

  /** One of the bundle's values as plain data. @param {Type} type @param {Value} written */
  read(type, written) {
    return this.#reader.value(type, written, []);
  }

  /** @param {Field} field */
  defaultOf(field) {
    return field.default === undefined ? null : this.read(field.type, field.default);
  }

  /** @param {string} kind @param {string} attribute */
  typeOf(kind, attribute) {
    return /** @type {Type} */ (this.#attributes.get(kind)?.get(attribute));
  }

  /** A field or a choice; blank if it has no value. @param {Thing} thing @param {string} id */
  attribute(thing, id) {
    if (id === "quantity") return thing.quantity;
    return thing.values.get(id) ?? this.blank(this.typeOf(thing.kind, id));
  }

  /** A choice in a form that is equal for equal answers. @param {Thing} thing @param {string} id */
  answer(thing, id) {
    const value = this.attribute(thing, id);
    if (value instanceof Thing) return value.key + value.mark;
    return typeof value === "string" ? fold(value) : show(value);
  }

  /** Equal for the picks that count towards one another's rank. @param {Section} section @param {Thing} thing */
  series(section, thing) {
    const { ranks_each, per = [] } = this.terms(section, thing).repeat;
    return ranks_each
      ? JSON.stringify([thing.key, ...per.map((id) => this.answer(thing, id))])
      : thing.key;
  }

  /** A kind's fields and choices that hold picks or parts. @param {string} kind */
  nested(kind) {
    /** @param {Type} type @returns {boolean} */
    const nests = ({ base, kinds = [], item, section }) =>
      !section &&
      (base === "pick" ||
        kinds.some((id) => this.kinds.at(id).part_of === kind) ||
        (!!item && nests(item)));
    return cached(this.#nested, kind, () =>
      Object.entries(this.kinds.at(kind).attributes ?? {}).flatMap(([id, type]) =>
        nests(type) ? [id] : [],
      ),
    );
  }

  /** @param {Type} type @returns {any} */
  blank({ base, kinds = [], parts = [] }) {
    if (base === "character") return Character.nobody(this);
    if (base === "results") return parts.map(({ type }) => this.blank(type));
    return base === "entry" || base === "pick" ? this.#blanks.get(kinds[0]) : BLANKS[base];
  }

  /** @param {string} kind @param {string} id */
  thing(kind, id) {
    return /** @type {Thing} */ (this.#things.get(kind)?.get(id));
  }

  /** @param {string[]} [kinds] */
  things(kinds) {
    return [...this.entries(kinds).byId.values()].map(({ kind, id }) => this.thing(kind, id));
  }

  /**
   * Plain data as formulas want it.
   * @param {Type} type @param {any} value @param {Thing} [owner] @returns {any}
   */
  link(type, value, owner) {
    /** @type {Thing} */
    let thing;
    switch (type.base) {
      case "list":
        return Array.from(value, (item) => this.link(itemOf(type), item, owner));
      case "map":
        return new ThingMap(
          Array.from(value, ([key, item]) => [
            this.link({ base: "entry", kinds: type.kinds }, key, owner),
            this.link(itemOf(type), item),
          ]),
        );
      case "pick":
        thing = this.make(value);
        break;
      case "entry":
        thing = this.thing(this.entries(type.kinds).at(value).kind, value);
        break;
      default:
        return value;
    }
    return owner && this.kinds.at(thing.kind).part_of === owner.kind ? thing.but({ owner }) : thing;
  }

  /** @param {Pick} pick */
  make({ kind, id, values, custom }) {
    if (!custom && !values.size) return this.thing(kind, id);
    const thing = custom ? this.unlisted(kind, `*${fold(id)}`, id) : this.thing(kind, id).but();
    thing.custom = custom;
    thing.answers = values;
    this.#fill(thing, values);
    return thing;
  }

  /** A thing that the book does not print. @param {string} kind @param {string} id @param {string} name */
  unlisted(kind, id, name) {
    const thing = new Thing(kind, id, name);
    const fields = (this.kinds.at(kind).fields ?? []).filter((f) => f.default !== undefined);
    this.#fill(thing, new Map(fields.map((field) => [field.id, this.defaultOf(field)])));
    return thing;
  }

  /**
   * The key under which one specialty of an entry is rated.
   * @param {Thing} entry @param {Thing | string} answer
   */
  specialty(entry, answer) {
    const [choice] = this.choices(entry.kind, this.entryOf(entry));
    if (!choice || !keyOf(answer)) return entry;
    const thing = entry.but({
      key: `${entry.id}.${answer instanceof Thing ? answer.key : fold(answer)}`,
      name: `${message("verdict.answered", { name: entry.name, answers: [show(answer)] })}`,
      answers: new Map([[choice.id, keyOf(answer)]]),
      stated: new Set([...entry.stated, choice.id]),
    });
    thing.set(choice.id, answer);
    return thing;
  }

  /** @param {Thing} thing */
  entryOf(thing) {
    return this.#printed.get(thing.kind)?.get(thing.id);
  }

  /** @param {Section | undefined} section @param {Thing} thing */
  terms(section, thing) {
    const entry = this.entryOf(thing);
    return (
      this.#terms.get(section)?.get(entry ?? thing.kind) ?? this.#makeTerms(section, thing, entry)
    );
  }

  /** @param {Section | undefined} section @param {Thing} thing @param {Entry | undefined} entry */
  #makeTerms(section, thing, entry) {
    const known = cached(this.#terms, section, () => new Map());
    return cached(known, entry ?? thing.kind, () => {
      const choices = this.choices(thing.kind, entry, section);
      return new Terms(this.kinds.at(thing.kind), entry, section, choices);
    });
  }

  /** A section of ratings before anything is bought. Specialties appear only when rated. @param {Section} section */
  zeros(section) {
    return cached(this.#zeros, section, () => {
      const things = this.things(section.type.kinds);
      const plain = things.filter((thing) => !this.terms(section, thing).choices.length);
      return new ThingMap(plain.map((thing) => [thing, 0]));
    });
  }

  /** The same with each base that does not read the character. @param {Section} section */
  fixedBases(section) {
    return cached(this.#fixedBases, section, () => {
      const moving = this.#moving(section);
      return new ThingMap(
        Array.from(this.zeros(section), ([thing]) => {
          const { base } = this.terms(section, thing);
          return [thing, base && !moving.has(thing.key) ? this.run(base, null, thing) : 0];
        }),
      );
    });
  }

  /** Whether some stage buys the section back for a price. @param {Section} section */
  isRefunded({ id }) {
    return this.rules.stages.some(({ sell }) => sell?.some((it) => it.section === id && it.refund));
  }

  /** Whether some stage gives back what was paid. @param {Section} section */
  isRepaid({ id }) {
    return this.rules.stages.some(({ sell }) =>
      sell?.some((it) => it.section === id && it.refund_paid),
    );
  }

  /** Whether some stage lets a character lower or drop it. @param {Section} section */
  isSoldBack({ id }) {
    return this.rules.stages.some(({ sell }) => sell?.some((it) => it.section === id));
  }

  /** The entries whose base reads the character. @param {Section} section */
  #moving({ id }) {
    return new Set(this.rules.moving_bases.flatMap((it) => (it.section === id ? it.entry : [])));
  }

  /** @param {Section} section */
  positions(section) {
    const ids = this.entries(section.type.kinds).byId.keys();
    return cached(this.#positions, section, () => new Map(Array.from(ids, (id, at) => [id, at])));
  }

  /** @param {Table} table @param {Num | Thing | string} key */
  row(table, key, place = "") {
    const row = table.rows.find((row) =>
      key instanceof Thing || typeof key === "string"
        ? row.key === keyOf(key)
        : [row.from, table.key.min].every((low) => low === undefined || atMost(exact(low), key)) &&
          [row.to, table.key.max].every((high) => high === undefined || atMost(key, exact(high))),
    );
    if (row) return row;
    throw new RuleError(message("verdict.no_row", { table: table.name, row: show(key) }), place);
  }

  /** @param {Row} row @param {Field} column */
  cell({ cells }, { id, type }) {
    return Object.hasOwn(cells, id)
      ? this.link(type, this.read(type, cells[id]))
      : this.blank(type);
  }
}
