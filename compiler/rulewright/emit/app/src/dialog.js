// One modal dialog at a time.
import { button, h } from "./dom.js";

export function closeDialog() {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.classList.contains("ask")) {
      dialog.close();
      dialog.remove();
    }
  }
}

/** @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  closeDialog();
  const dialog = h(
    "dialog",
    { class: "ask app", "aria-label": title },
    h("div", { class: "ask-title" }, h("h2", {}, title), button("Close", closeDialog)),
    content,
  );
  dialog.onclose = () => dialog.remove();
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
