// A sheet's text as data, and data as text.
import { isMapping } from "./data.js";

const MOST_VALUES = 1_000_000;
const DEEPEST = 64;
const WIDTH = 90;
const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/;

// The compiler takes every scalar as the text that was typed. So a scalar becomes a number or a
// truth value here only if that is written in exactly the same way: `007` and `4.50` stay text.
const AS_TYPED = jsyaml.FAILSAFE_SCHEMA.withTags(
  jsyaml.nullCoreTag,
  jsyaml.mergeTag,
  [jsyaml.boolCoreTag, jsyaml.intCoreTag, jsyaml.floatCoreTag].map((tag) =>
    jsyaml.defineScalarTag(tag.tagName, {
      implicit: true,
      identify: () => false,
      resolve(text, explicit, name) {
        const value = tag.resolve(text, explicit, name);
        if (value === jsyaml.NOT_RESOLVED) return value;
        return JSON.stringify(value) === text ? value : text;
      },
    }),
  ),
);

/** The text is no sheet. Its message is for the player. */
export class SheetError extends Error {}

/** @param {string} text YAML or JSON @returns {Mapping} */
export function parseSheet(text) {
  const documents = documentsOf(text).filter((document) => document !== null);
  if (documents.length > 1) throw new SheetError("It holds several YAML documents, not one.");
  const [sheet = {}] = documents;
  if (!isMapping(sheet)) throw new SheetError("It should hold lines such as `name: value`.");
  if (sizeOf(sheet, 0) > MOST_VALUES) throw new SheetError("It is too large, or its aliases are.");
  return JSON.parse(JSON.stringify(sheet));
}

/** With aliases spelt out, counted no further than the limit. @param {unknown} data @param {number} depth */
function sizeOf(data, depth) {
  if (typeof data === "string") return 1 + data.length / 50;
  let size = depth > DEEPEST ? Infinity : 1;
  for (const item of typeof data === "object" && data ? Object.values(data) : []) {
    if (size > MOST_VALUES) break;
    size += sizeOf(item, depth + 1);
  }
  return size;
}

/** @param {string} text */
function documentsOf(text) {
  try {
    return jsyaml.loadAll(text, { schema: AS_TYPED, maxDepth: DEEPEST });
  } catch (error) {
    if (!(error instanceof jsyaml.YAMLException)) throw error;
    const line = error.mark ? `Line ${error.mark.line + 1}: ` : "";
    throw new SheetError(`${line}${error.reason}.`);
  }
}

/** Short lists and mappings of scalars go on one line, as people write them. @param {unknown} data */
export function toYaml(data) {
  /** @param {import("js-yaml").Node} node @returns {number} */
  const width = (node) => (node.kind === "scalar" ? node.value.length + 2 : WIDTH);
  /** @type {import("js-yaml").Visitor} */
  const compact = (node, { depth }) => {
    if (depth === 0 || node.kind === "scalar" || node.kind === "alias") return;
    const parts =
      node.kind === "sequence" ? node.items : node.items.flatMap((i) => [i.key, i.value]);
    const total = parts.reduce((sum, part) => sum + width(part), 20);
    if (total < WIDTH) node.style = jsyaml.COLLECTION_STYLE.FLOW;
  };
  const transform = (/** @type {import("js-yaml").Document[]} */ documents) =>
    jsyaml.visit(documents, compact);
  return jsyaml.dump(data, {
    schema: jsyaml.CORE_SCHEMA,
    noRefs: true,
    lineWidth: WIDTH,
    transform,
  });
}

/** A number that `original` wrote as `1.0` is held as text, and goes back as it came. @param {Mapping} sheet @param {string} original */
export function toJson(sheet, original) {
  const numbers = new Set(
    jsyaml
      .parseEvents(original, {})
      .flatMap((event) => (event.type === jsyaml.EVENT_ID.SCALAR ? [event] : []))
      .filter((scalar) => scalar.style === jsyaml.SCALAR_STYLE.PLAIN)
      .map((scalar) => jsyaml.getScalarValue(original, scalar))
      .filter((text) => JSON_NUMBER.test(text) && String(Number(text)) !== text),
  );
  /** @param {string} _ @param {unknown} value */
  const restore = (_, value) =>
    typeof value === "string" && numbers.has(value) ? (JSON.rawJSON?.(value) ?? value) : value;
  return `${JSON.stringify(sheet, restore, 2)}\n`;
}
