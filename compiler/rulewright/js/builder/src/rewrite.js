// Saves a sheet as the YAML that it was opened from. The parser says where each node stands, and the
// text of every node whose value is unchanged is copied. (Printing its tree would change the spacing.)
import { CST, isAlias, isCollection, isMap, isPair, isScalar, Lexer } from "yaml";
import { align } from "./align.js";
import { asMapping, at, isEmpty, isMapping, isScalar as isPlain, same } from "./data.js";
import { lineBreakOf, MERGE_KEY, toInline, toYaml, tryParse } from "./yaml.js";

/** @typedef {import("yaml").ParsedNode} Node */
/** @typedef {import("yaml").YAMLMap.Parsed | import("yaml").YAMLSeq.Parsed} Collection */
/** A pair or a list item as it stands in the text, from its key or dash to the end of its value. */
/** @typedef {{start: number, end: number, key?: string, node: Node | null}} Item */
/** One that is to be saved, and the index of the item that it was. */
/** @typedef {{origin: number, key?: string, value: unknown}} Wanted */

const SPACING = ["space", "newline", "comment", "comma"];

/** @param {Mapping} sheet @param {string} original */
export function rewrite(sheet, original) {
  const source = tryParse(original);
  const eol = lineBreakOf(original);
  if (source?.root && !isJson(original)) {
    if (same(source.sheet, sheet)) return original;
    const text = new Rewriter(source, eol).splice(0, original.length, source.root, sheet);
    // A block of text that now ends the file may need its last line break.
    const versions = text === undefined ? [] : [text, text + eol];
    const faithful = versions.find((it) => same(tryParse(it)?.sheet, sheet));
    if (faithful !== undefined) return faithful;
  }
  // There is no layout to keep, or one too rare to follow: the comments gather at the top.
  return [...commentsIn(original), toYaml(sheet)].join("\n").replaceAll("\n", eol);
}

/** @param {string} text */
function isJson(text) {
  try {
    return Boolean(JSON.parse(text));
  } catch {
    return false;
  }
}

/** @param {string} text */
const commentsIn = (text) =>
  [...new Lexer().lex(text.replace(/\r\n?/g, "\n"))].filter(
    (token, index, all) => CST.tokenType(token) === "comment" && all[index - 1] !== CST.SCALAR,
  );

class Rewriter {
  /** The nodes that are saved with their value and their anchor, so aliases of them hold. @type {Set<Node | undefined>} */
  intact = new Set();
  /** The node in hand stands between brackets. */
  bracketed = false;

  /** @param {import("./yaml.js").SheetSource} source @param {string} eol */
  constructor(source, eol) {
    this.source = source;
    this.text = source.text;
    this.eol = eol;
  }

  /** What a pattern matches at an offset. @param {RegExp} sticky @param {number} offset */
  match(sticky, offset) {
    sticky.lastIndex = offset;
    return sticky.exec(this.text) ?? [""];
  }

  /** @param {number} offset */
  lineStart(offset) {
    while (offset > 0 && !"\r\n".includes(this.text[offset - 1])) offset--;
    return offset;
  }

  /** A line break, and the indentation that reaches the column of an offset. @param {number} offset */
  breakTo(offset) {
    return this.eol + " ".repeat(offset - this.lineStart(offset));
  }

  /** Without the comments and line breaks after it. @param {Node} node @returns {number} */
  endOf(node) {
    const last = isCollection(node) && !node.flow && node.items.at(-1);
    if (last) return this.endOf(isPair(last) ? (last.value ?? last.key) : last);
    const [start, end] = node.range;
    return start + this.text.slice(start, end).replace(/(?<![\r\n])[\r\n]+$/, "").length;
  }

  /** @param {Collection} collection @returns {Item[]} */
  itemsOf(collection) {
    const { srcToken } = collection;
    const tokens = CST.isCollection(srcToken) ? srcToken.items : [];
    const marks = tokens.map(({ start }) => start.find(({ type }) => !SPACING.includes(type)));
    return collection.items.map((item, index) => {
      const [first, node] = isPair(item) ? [item.key, item.value] : [item, item];
      const key = isPair(item) ? this.source.keyOf(item.key) : undefined;
      const start = marks[index]?.offset ?? first.range[0];
      return { start, end: this.endOf(node ?? first), key, node };
    });
  }

  /**
   * The text between two offsets, with another value for a node in it. None if the node cannot
   * take that value where it stands.
   * @param {number} from @param {number} to @param {Node | null} node @param {unknown} value
   * @returns {string | undefined}
   */
  splice(from, to, node, value) {
    const old = this.source.values.get(node);
    const broken = node && isAlias(node) && !this.intact.has(this.source.targets.get(node));
    const unchanged = same(old, value) && !broken;
    if (node && unchanged) this.intact.add(node);
    /** @param {number} start @param {number} end @param {string} text */
    const replacing = (start, end, text) =>
      this.text.slice(from, start) + text + this.text.slice(end, to);

    const alike = Array.isArray(old) ? Array.isArray(value) : isMapping(value);
    if (isCollection(node) && alike && !isEmpty(value) && node.items.length > 0) {
      const items = this.itemsOf(node);
      const wanted = isMap(node)
        ? this.wantedPairs(items, asMapping(old), asMapping(value))
        : wantedItems(/** @type {unknown[]} */ (old), /** @type {unknown[]} */ (value));
      return replacing(...(node.flow ? this.flow(items, wanted) : this.block(items, wanted)));
    }
    if (unchanged) return this.text.slice(from, to);
    if (!isScalar(node) || !isPlain(value) || old === null) return undefined;
    if (node.type?.startsWith("BLOCK") || `${value}`.includes("\n")) return undefined;
    const quotes = node.type === "PLAIN" ? undefined : node.type;
    // Outside brackets a plain scalar may hold commas.
    const bare = !quotes && !this.bracketed && toYaml([value]).slice("- ".length, -1);
    return replacing(node.range[0], node.range[1], bare || toInline(value, quotes));
  }

  /** Old keys keep their order, and a new one follows the key that it follows in the sheet. @param {Item[]} items @param {Mapping} before @param {Mapping} after */
  wantedPairs(items, before, after) {
    const written = new Set(items.map(({ key }) => key));
    const inherited = Object.keys(before).filter((key) => !written.has(key));
    const merges = written.has(MERGE_KEY) && inherited.every((key) => Object.hasOwn(after, key));
    /** @type {Map<string | undefined, Wanted[]>} */
    const following = new Map([[undefined, []]]);
    let previous;
    for (const [key, value] of Object.entries(after)) {
      if (written.has(key)) {
        previous = key;
        following.set(key, []);
      } else if (!merges || !same(at(before, key), value)) {
        following.get(previous)?.push({ origin: -1, key, value });
      }
    }
    const kept = items.flatMap(({ key = "", node }, origin) => {
      if (key === MERGE_KEY)
        return merges ? [{ origin, key, value: this.source.values.get(node) }] : [];
      const added = following.get(key);
      return added ? [{ origin, key, value: after[key] }, ...added] : [];
    });
    return [...(following.get(undefined) ?? []), ...kept];
  }

  /** A line or more for each item. Comments above a removed one stay, since they may head what follows. @param {Item[]} items @param {Wanted[]} wanted @returns {[number, number, string]} */
  block(items, wanted) {
    const newLine = this.breakTo(items[0].start);
    const stops = items.map(({ end }) => end + this.match(/[^\r\n]*/y, end)[0].length);
    /** @param {number} index */
    const above = (index) =>
      index > 0 ? this.text.slice(stops[index - 1], items[index].start) : newLine;
    let reached = 0;
    /** @param {number} index */
    const skipTo = (index) => {
      const skipped = items
        .slice(reached, index)
        .map((_, offset) => above(reached + offset).trimEnd());
      reached = index + 1;
      return skipped.join("");
    };
    const lines = wanted.map(({ origin, key, value }) => {
      const anew = () =>
        toYaml(key === undefined ? [value] : { [key]: value })
          .slice(0, -1)
          .split("\n");
      /** @param {string[]} lines */
      const indented = (lines) => lines.map((line) => (line ? newLine + line : this.eol)).join("");
      if (origin < 0) return indented(anew());
      const { start, node } = items[origin];
      const lead = skipTo(origin) + above(origin);
      const kept = this.splice(start, stops[origin], node, value);
      if (kept !== undefined) return lead + kept;
      const [first, ...rest] = anew();
      const [comment, ...others] = commentsIn(this.text.slice(start, stops[origin]));
      const body = [...others, comment ? `${first}  ${comment}` : first, ...rest];
      return lead + indented(body).trimStart();
    });
    const text = lines.join("") + skipTo(items.length);
    return [items[0].start, stops[items.length - 1], text.trimStart()];
  }

  /** Items between brackets, each with its comma and the comment after that. @param {Item[]} items @param {Wanted[]} wanted @returns {[number, number, string]} */
  flow(items, wanted) {
    const tails = items.map(({ end }) => this.match(/(\s*,)?([ \t]*#[^\r\n]*)?/y, end));
    const stops = items.map(({ end }, index) => end + tails[index][0].length);
    const last = items.length - 1;
    const { start } = items[last];
    const lineEach = this.text.slice(this.lineStart(start), start).trim() === "";
    const newLine = this.breakTo(lineEach ? start : items[0].start);
    const outer = this.bracketed;
    this.bracketed = true;
    let commented = false;
    const parts = wanted.map(({ origin, key, value }, index) => {
      const item = items[origin];
      let lead =
        origin > 0 ? this.text.slice(stops[origin - 1], item.start) : lineEach ? newLine : " ";
      if (commented && !/^[\r\n]/.test(lead)) lead = newLine + lead.trimStart();
      const anew = () => (key === undefined ? "" : `${toInline(key)}: `) + toInline(value);
      const body = (item && this.splice(item.start, item.end, item.node, value)) ?? anew();
      const [, comma = ",", comment = ""] = tails[origin] ?? [];
      commented = comment !== "";
      return lead + body + (index < wanted.length - 1 || tails[last][1] ? comma : "") + comment;
    });
    this.bracketed = outer;
    const closing = commented && !tails[last][2] && !this.match(/[ \t]*[\r\n]/y, stops[last])[0];
    return [items[0].start, stops[last], parts.join("").trimStart() + (closing ? newLine : "")];
  }
}

/** @param {unknown[]} before @param {unknown[]} after @returns {Wanted[]} */
const wantedItems = (before, after) =>
  align(before, after).map((origin, index) => ({ origin, value: after[index] }));
