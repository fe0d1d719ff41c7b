// A button that must be held down, so that no stray tap or key shows a player's secrets.

import { h } from "./dom.js";
import { t } from "./words.js";

const HOLD = 1000; // Milliseconds, at every speed.
const isPress = ({ key }) => key === "Enter" || key === " ";

// A key that is still down after a hold must not go on to play the move that then has the focus.
addEventListener("keydown", (event) => {
  if (event.repeat && isPress(event) && event.target.matches("button")) event.preventDefault();
});

/**
 * A button that calls `onHeld` after one unbroken press, while a ring fills around `picture`.
 *
 * A screen reader can only click, so a second button follows, which needs no hold. Nobody presses
 * that one by accident: it is invisible, Tab skips it, and the page never gives it the focus.
 */
export function holdButton(classes, onHeld, picture, ...label) {
  let timer;
  const release = () => {
    clearTimeout(timer);
    element.classList.remove("held");
  };
  const press = () => {
    release();
    element.classList.add("held");
    timer = setTimeout(() => element.isConnected && !element.disabled && onHeld(), HOLD);
  };
  const element = h(
    `button.hold${classes}`,
    {
      type: "button",
      "aria-description": t("holdOrNext"),
      style: `--hold: ${HOLD}ms`,
      onpointerdown: ({ button }) => void (button === 0 && press()),
      onpointerup: release,
      onpointerleave: release,
      onpointercancel: release,
      onkeydown: (event) => void (isPress(event) && !event.repeat && press()),
      onkeyup: (event) => void (isPress(event) && release()),
      onblur: release,
    },
    h("span.ring", {}, picture),
    ...label,
  );
  // Or a long touch would open the browser's menu, or end in a click on what lies beneath.
  element.addEventListener("touchstart", (event) => event.preventDefault());
  const attributes = { type: "button", tabindex: -1, onclick: onHeld };
  return [element, h("button.unseen", attributes, t("withoutHold"))];
}
