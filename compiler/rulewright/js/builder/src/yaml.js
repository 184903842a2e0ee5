// A sheet's text as data, and data as text. What is accepted mirrors the compiler's source/reader.py.
import { Document, isAlias, isMap, isScalar, isSeq, visit } from "yaml";
import { isEmpty, isMapping } from "./data.js";
import { say } from "./messages.js";
import { documentsOf } from "./yaml-syntax.js";

/** @typedef {import("yaml").ParsedNode} Node */

const MOST_VALUES = 1_000_000;
const MOST_ALIASED = 200_000;
const DEEPEST = 64;
const WIDTH = 90;
const NULL = /^(|~|null|Null|NULL)$/;
const CORE_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|seq|map|merge)$/;
const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/;
const CONTROL = /[^\t\n\r -\uffff]/;
const TOO_LARGE = say("builder.yaml_too_large");

export const MERGE_KEY = "<<";

/** @param {string} text */
export const lineBreakOf = (text) => text.match(/\r\n?|\n/)?.[0] ?? "\n";

/** The text is no sheet. Its message is for the player. */
export class SheetError extends Error {}

/** @param {string} text YAML or JSON @returns {Mapping} */
export const parseSheet = (text) => new SheetSource(text).sheet;

/** A parsed sheet: its syntax tree, and the value of each node. */
export class SheetSource {
  /** @type {Map<Node | null, unknown>} */
  values = new Map([[null, null]]);
  /** The node that each alias repeats. @type {Map<Node, Node>} */
  targets = new Map();
  /** @type {Map<string, Node>} */
  #anchors = new Map();
  #aliased = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
    const control = text.search(CONTROL);
    if (control >= 0) this.#refuse([control], say("builder.yaml_not_text"));
    const documents = documentsOf(text);
    // The package words its errors in English, so a translation gives a form for each `code`.
    for (const { pos, code, message } of documents.flatMap((it) => it.errors))
      this.#refuse(pos, say("builder.yaml_syntax", { code, fault: message }));
    const roots = documents.map((it) => it.contents);
    const written = roots.filter((root) => {
      const value = this.#read(root, 1);
      return value !== null && !(isMapping(value) && isEmpty(value));
    });
    if (written.length > 1) throw new SheetError(say("builder.yaml_several_documents"));
    this.root = written[0] ?? null;
    const sheet = this.values.get(this.root) ?? {};
    if (!isMapping(sheet)) throw new SheetError(say("builder.yaml_no_mapping"));
    this.sheet = sheet;
  }

  /** @param {readonly number[]} range @param {string} why @returns {never} */
  #refuse([offset], why) {
    const line = this.text.slice(0, offset).split(/\r\n?|\n/).length;
    throw new SheetError(say("builder.fault_on_line", { line, fault: why }));
  }

  /** @param {Node | null} node @param {number} depth @returns {unknown} */
  #read(node, depth) {
    if (!node) return null;
    if (this.values.size > MOST_VALUES) this.#refuse(node.range, TOO_LARGE);
    if (node.tag && !CORE_TAG.test(node.tag)) {
      this.#refuse(node.range, say("builder.yaml_tag"));
    }
    if (depth > DEEPEST && (isMap(node) || isSeq(node))) this.#refuse(node.range, TOO_LARGE);
    let value;
    if (isAlias(node)) value = this.#alias(node, depth);
    else if (isMap(node)) value = this.#mapping(node, depth);
    else if (isSeq(node)) value = node.items.map((item) => this.#read(item, depth + 1));
    else value = this.#scalar(node);
    this.values.set(node, value);
    if (node.anchor) this.#anchors.set(node.anchor, node);
    return value;
  }

  /** @param {import("yaml").Scalar.Parsed} node */
  #scalar({ type, source, range: [start, end] }) {
    if (type === "PLAIN") return plainValue(source);
    // The package gives a block of text a last line break even where the file ends without one.
    const unended =
      type?.startsWith("BLOCK") &&
      /[\r\n][ \t]*[^ \t\r\n][^\r\n]*$/.test(this.text.slice(start, end));
    return unended ? source.replace(/\n$/, "") : source;
  }

  /** @param {import("yaml").Alias.Parsed} alias @param {number} depth */
  #alias(alias, depth) {
    const target = this.#anchors.get(alias.source);
    if (!target) this.#refuse(alias.range, say("builder.yaml_no_anchor", { anchor: alias.source }));
    this.targets.set(alias, target);
    /** @param {unknown} value @param {number} level */
    const count = (value, level) => {
      const nests = typeof value === "object" && value !== null;
      this.#aliased += 1 + (typeof value === "string" ? Math.floor(value.length / 50) : 0);
      if (this.#aliased > MOST_ALIASED || (nests && level > DEEPEST))
        this.#refuse(alias.range, TOO_LARGE);
      if (nests) for (const item of Object.values(value)) count(item, level + 1);
    };
    count(this.values.get(target), depth);
    return this.values.get(target);
  }

  /** @param {import("yaml").YAMLMap.Parsed} node @param {number} depth */
  #mapping(node, depth) {
    const own = new Map();
    const merged = [];
    for (const pair of node.items) {
      this.#read(pair.key, depth + 1);
      this.#checkColon(pair);
      const key = this.keyOf(pair.key);
      const value = this.#read(pair.value, depth + 1);
      if (own.has(key)) this.#refuse(pair.key.range, say("builder.yaml_repeated_key", { key }));
      if (key !== MERGE_KEY) own.set(key, value);
      else if ([value ?? {}].flat().every((it) => isMapping(it ?? {}))) merged.push(value);
      else this.#refuse(pair.key.range, say("builder.yaml_bad_merge"));
    }
    for (const [key, value] of merged.flat().flatMap((it) => Object.entries(it ?? {}))) {
      if (!own.has(key)) own.set(key, value);
    }
    return Object.fromEntries(own);
  }

  /** A colon needs a key before it on its line, unless that has a `?` or is JSON's. @param {import("yaml").Pair<Node, Node | null>} pair */
  #checkColon({ key, srcToken }) {
    const colon = srcToken?.sep?.find(({ type }) => type === "map-value-ind");
    if (!colon || srcToken?.start.some(({ type }) => type === "explicit-key-ind")) return;
    const written = this.text.slice(key.range[0], colon.offset);
    if (/^\s*$|^[^"].*[\r\n]/s.test(written))
      this.#refuse([colon.offset], say("builder.yaml_no_key"));
  }

  /** @param {Node} node */
  keyOf(node) {
    const key = this.targets.get(node) ?? node;
    if (!isScalar(key)) this.#refuse(node.range, say("builder.yaml_nested_key"));
    if (/^[^\S\0-\x7f]/.test(key.source)) {
      this.#refuse(node.range, say("builder.yaml_special_space"));
    }
    return key.source;
  }
}

/**
 * The compiler takes every scalar as the text that was typed. So a scalar becomes a number or a
 * truth value here only if that is written in exactly the same way: `007` and `4.50` stay text.
 * @param {string} text
 */
function plainValue(text) {
  if (NULL.test(text)) return null;
  if (text === "true" || text === "false") return text === "true";
  return isRespelt(text) || !JSON_NUMBER.test(text) ? text : Number(text);
}

/** A number that JavaScript would write in another way. @param {string} text */
const isRespelt = (text) => JSON_NUMBER.test(text) && String(Number(text)) !== text;

/** @type {import("yaml").ToStringOptions} */
const STYLE = { flowCollectionPadding: false, lineWidth: 0 };

/** Text that the package would write bare, and that the compiler reads only in double quotes. */
const NEEDS_QUOTES = /^[?:]|:\?|[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/;

/** @param {unknown} data */
function documentOf(data) {
  const document = new Document(data, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (NEEDS_QUOTES.test(`${node.value}`)) node.type = "QUOTE_DOUBLE";
    },
  });
  return document;
}

/** Short lists and mappings of scalars go on one line, as people write them. @param {unknown} data */
export function toYaml(data) {
  const document = documentOf(data);
  /** @param {unknown} node */
  const width = (node) =>
    isScalar(node) && !`${node.value}`.includes("\n") ? `${node.value}`.length + 2 : WIDTH;
  visit(document, {
    Collection(_, node) {
      const parts = isMap(node) ? node.items.flatMap((it) => [it.key, it.value]) : node.items;
      const total = parts.map(width).reduce((sum, part) => sum + part, 20);
      node.flow = node !== document.contents && total < WIDTH;
    },
  });
  return document.toString(STYLE);
}

/**
 * On one line, in a form that may stand anywhere, between brackets too.
 * @param {unknown} data
 * @param {import("yaml").Scalar.Type} [quotes] for a scalar
 */
export function toInline(data, quotes) {
  const document = documentOf([quotes ? `${data}` : data]);
  visit(document, {
    Scalar(_, node) {
      node.type ??= `${node.value}`.includes("\n") ? "QUOTE_DOUBLE" : quotes;
    },
  });
  const style = { ...STYLE, doubleQuotedMinMultiLineLength: Infinity };
  return document.toString({ ...style, collectionStyle: "flow" }).slice(1, -"]\n".length);
}

/** A number that `original` wrote as `1.0` is held as text, and goes back as it came. @param {Mapping} sheet @param {string} original */
export function toJson(sheet, original) {
  const numbers = new Set();
  for (const document of documentsOf(original)) {
    visit(document, {
      Scalar(_, { type, source = "" }) {
        if (type === "PLAIN" && isRespelt(source)) numbers.add(source);
      },
    });
  }
  /** @param {string} _ @param {unknown} value */
  const restore = (_, value) =>
    typeof value === "string" && numbers.has(value) ? (JSON.rawJSON?.(value) ?? value) : value;
  return `${JSON.stringify(sheet, restore, 2)}\n`;
}

/** The sheet that a text holds, if it is one. @param {string} text */
export function tryParse(text) {
  try {
    return new SheetSource(text);
  } catch (error) {
    if (error instanceof SheetError) return undefined;
    throw error;
  }
}
