// One modal dialog at a time. A form that has been filled in is not dismissed without a question.
import { button, h } from "./dom.js";
import { say } from "./messages.js";
import { inNextTask } from "./slices.js";

/** The open dialog, what its form held when it opened, and what had the focus. @type {{dialog: HTMLDialogElement, untouched: string, opener: Element | null} | undefined} */
let current;
/** One that is closed, and has yet to leave the page. @type {typeof current} */
let leaving;

/** @param {HTMLDialogElement} dialog */
function formState(dialog) {
  /** @type {NodeListOf<HTMLInputElement>} */
  const controls = dialog.querySelectorAll("form :is(input, select, textarea)");
  return JSON.stringify([...controls].map(({ value, checked }) => [value, checked]));
}

const hasUnsentInput = () => current && formState(current.dialog) !== current.untouched;

/** The browser asks before the page is reloaded, left or closed. */
export function guardOpenForms() {
  addEventListener("beforeunload", (event) => {
    if (hasUnsentInput()) event.preventDefault();
  });
}

export function closeDialog() {
  if (!current) return;
  [leaving, current] = [current, undefined];
  // The browser then styles the whole page anew, which takes a task of its own.
  inNextTask(() => {
    const { dialog, opener } = leaving ?? {};
    leaving = undefined;
    dialog?.remove();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  });
}

/** False if the player would rather keep what is in it. */
export function leaveDialog() {
  if (!hasUnsentInput() || confirm(say("builder.confirm_discard"))) closeDialog();
  else if (!current?.dialog.open) current?.dialog.showModal();
  return !current;
}

/** @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  const { dialog: before, opener = document.activeElement } = current ?? leaving ?? {};
  leaving = undefined;
  const dialog = h(
    "dialog",
    { class: "ask app", "aria-label": title },
    h("div", { class: "ask-title" }, h("h2", {}, title), button(say("builder.close"), leaveDialog)),
    content,
  );
  dialog.oncancel = (event) => {
    if (!event.cancelable) return;
    event.preventDefault();
    leaveDialog();
  };
  // A second Esc, or a phone's Back, may close it without leave.
  dialog.onclose = () => dialog === current?.dialog && leaveDialog();
  current = { dialog, untouched: formState(dialog), opener };
  before?.replaceChildren();
  // Last in the page, a press or a caret in it would have Chromium search all that is inert.
  document.body.prepend(dialog);
  dialog.showModal();
  // Only now, since the browser styles the whole page anew each time that it stops being inert.
  before?.remove();
  // On a phone, the keyboard would cover the list that the player came to read.
  const first = dialog.querySelector("input, select, textarea");
  if (first instanceof HTMLElement && matchMedia("(pointer: fine)").matches) first.focus();
}

/**
 * A form that closes the dialog when it is sent, unless `send` gives `false`.
 * @param {() => unknown} send
 * @param {Child} body
 * @param {Child[]} footer
 */
export function dialogForm(send, body, ...footer) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (send() !== false) closeDialog();
  };
  return h(
    "form",
    { onsubmit },
    h("div", { class: "ask-body" }, body),
    h("div", { class: "ask-foot" }, footer),
  );
}

/** @param {string} text */
export const submit = (text) => h("button", { type: "submit", class: "primary" }, text);
