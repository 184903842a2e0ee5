// A control must act on the character as it is. So input that comes while the page is being drawn
// is held, and is given to its control, in order, once the page is up to date.
import { endSlice, finishAwaited, isBusy, Job } from "./slices.js";

/** @type {{control: HTMLElement, act: () => void}[]} */
const held = [];
const releasing = new Job({ beforeInput: true });

/** Whether the player has changed it, and its handler has yet to read it. @param {Element} control */
export const isUnread = (control) => held.some((it) => it.control === control);

/** @returns {import("./slices.js").Work} */
function* release() {
  while (held.length > 0) {
    endSlice();
    yield;
    const next = isBusy() ? undefined : held.shift();
    // Otherwise what it stood for is gone.
    if (next?.control.isConnected) next.act();
  }
}

/** What would do the same later. Other clicks do nothing but lead to one of these. @param {Event} event */
function repetition({ type, target }) {
  if (target instanceof HTMLFormElement && type === "submit")
    return { control: target, act: () => target.requestSubmit() };
  if (target instanceof HTMLElement && type !== "click")
    return { control: target, act: () => target.dispatchEvent(new Event(type, { bubbles: true })) };
  const control = target instanceof Element && target.closest("a, button, summary");
  if (!(control instanceof HTMLElement) || control.matches("a")) return undefined;
  return { control, act: () => control.click() };
}

export function holdEarlyInput() {
  /** @param {Event} event */
  const hold = (event) => {
    // The browser may draw a frame in the same task, which is work enough for it.
    endSlice();
    const later = isBusy() && repetition(event);
    if (!later) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (held.push(later) === 1) releasing.start(release());
  };
  for (const type of ["click", "input", "change", "submit"]) addEventListener(type, hold, true);
  for (const type of ["beforeprint", "beforeunload", "pagehide"])
    addEventListener(type, finishAwaited, true);
}
