// A double tap is one press. After the first tap the page has changed, and the second would land on
// whatever has moved under the finger: the next line's ×, or a button behind a closed dialog.

const MILLISECONDS = 500;
const PIXELS = { mouse: 2, finger: 32 };

/** For a button whose every press counts, such as + and Undo. */
export const REPEATABLE = { "data-repeatable": true };

/** @param {Event} event */
const buttonOf = ({ target }) => (target instanceof Element ? target.closest("button") : null);

/** @param {Element | null} button */
const repeats = (button) => Boolean(button?.hasAttribute("data-repeatable"));

export function ignoreDoubleTaps() {
  /** The last press of a button with a pointer. @type {{click: MouseEvent, button: Element} | undefined} */
  let last;
  let reach = PIXELS.mouse;

  /** `detail` follows the player's own settings, but not every touch screen counts in it. @param {MouseEvent} first @param {MouseEvent} second */
  const isDouble = (first, second) =>
    second.detail === 2 ||
    (second.timeStamp - first.timeStamp < MILLISECONDS &&
      Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY) <= reach);

  /** @param {PointerEvent} event */
  const onpointerdown = ({ pointerType }) => {
    reach = pointerType === "mouse" ? PIXELS.mouse : PIXELS.finger;
  };
  /** @param {MouseEvent} click */
  const onclick = (click) => {
    if (click.detail === 0) return; // by a key or a script
    const button = buttonOf(click);
    // Even a − may take its line off the page.
    const meant = last?.button.isConnected && repeats(last.button) && repeats(button);
    if (last && isDouble(last.click, click) && !meant) {
      click.preventDefault();
      click.stopImmediatePropagation();
    } else last = button ? { click, button } : undefined;
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    last = undefined;
    const button = buttonOf(event);
    if (event.repeat && event.key === "Enter" && button && !repeats(button)) event.preventDefault();
  };
  addEventListener("pointerdown", onpointerdown, true);
  addEventListener("click", onclick, true);
  addEventListener("keydown", onkeydown, true);
}
