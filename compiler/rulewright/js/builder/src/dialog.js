// One modal dialog at a time. A form that has been filled in is not dismissed without a question.
import { button, h } from "./dom.js";
import { say } from "./messages.js";

/** The open dialog, and what its form held when it opened. @type {{dialog: HTMLDialogElement, untouched: string} | undefined} */
let current;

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
  current?.dialog.close();
  current?.dialog.remove();
  current = undefined;
}

/** False if the player would rather keep what is in it. */
export function leaveDialog() {
  if (!hasUnsentInput() || confirm(say("builder.confirm_discard"))) closeDialog();
  else if (!current?.dialog.open) current?.dialog.showModal();
  return !current;
}

/** @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  closeDialog();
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
  current = { dialog, untouched: formState(dialog) };
  document.body.append(dialog);
  dialog.showModal();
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
