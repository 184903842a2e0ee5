// Making elements, and bringing a page up to date without losing the focus or a click.
import { isUnread } from "./held-input.js";

const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "ontoggle"];
const PROPERTIES = [...HANDLERS, "value", "checked"];
/** In what is morphed, only these may have them. */
const CONTROLS = "button, details, form, input, select, summary, textarea";

/**
 * Text is only ever added as text.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  if (tag === "button") element.setAttribute("type", "button");
  append(element, children);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (PROPERTIES.includes(name)) Reflect.set(element, name, value);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : `${value}`);
  }
  return element;
}

/** @param {ParentNode} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren();
  append(element, children);
}

/** @param {ParentNode} element @param {Child[]} children */
export function append(element, ...children) {
  /** @param {Child} child */
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child) element.append(child);
  };
  add(children);
}

/** @param {Child} text @param {() => void} onclick @param {Record<string, unknown>} [attributes] */
export const button = (text, onclick, attributes) => h("button", { onclick, ...attributes }, text);

/**
 * For a button that acts on one item of a list. When the list changes it is replaced, so a second
 * press of a key cannot reach the item that has moved up.
 * @param {number} index @param {readonly unknown[]} list
 */
export const forItem = (index, list) => ({ "data-key": `${index} of ${list.length}` });

/** What was typed into the control that an event came from. @param {Event} event */
export const typed = (event) => /** @type {HTMLInputElement} */ (event.target).value;

let ids = 0;
export const newId = () => `control-${++ids}`;

/** @param {Node} node */
const identity = (node) =>
  node instanceof HTMLElement ? `${node.nodeName} ${node.dataset.key ?? node.classList[0]}` : "";

/**
 * Makes the children of `old` like those of `wanted`. Elements of one tag and `data-key`, or else
 * first class, are kept.
 * @param {Element} old
 * @param {Element} wanted
 */
export function morph(old, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of [...old.childNodes].reverse()) {
    const others = spare.get(identity(node)) ?? [];
    others.push(node);
    spare.set(identity(node), others);
  }
  const children = [...wanted.childNodes].map((node) => {
    const kept = spare.get(identity(node))?.pop();
    if (kept instanceof Element && node instanceof Element) update(kept, node);
    else if (kept && kept.nodeValue !== node.nodeValue) kept.nodeValue = node.nodeValue;
    return kept ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = old.firstChild;
  for (const node of children) {
    if (node === next) next = node.nextSibling;
    else old.insertBefore(node, next);
  }
}

/** @param {Element} old @param {Element} wanted */
function update(old, wanted) {
  const setProperties = copying(old, wanted);
  if (old.isEqualNode(wanted)) {
    const theirs = wanted.querySelectorAll(CONTROLS);
    old.querySelectorAll(CONTROLS).forEach((control, index) => {
      copying(control, theirs[index])();
    });
  } else {
    for (const name of old.getAttributeNames()) {
      if (!wanted.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    morph(old, wanted);
  }
  setProperties();
}

/** They are read at once, since a `select` forgets its value as it loses its options. @param {Element} old @param {Element} wanted */
function copying(old, wanted) {
  const edited = old.matches("input, select, textarea") && !isUnread(old);
  const properties = edited ? PROPERTIES : old.matches(CONTROLS) ? HANDLERS : [];
  const values = properties.map((name) => Reflect.get(wanted, name));
  return () =>
    properties.forEach((name, index) => {
      if (Reflect.get(old, name) !== values[index]) Reflect.set(old, name, values[index]);
    });
}
