// Pauses that let a child follow the game.

import { recall, remember } from "./memory.js";

export const PACES = { slow: 1.7, normal: 1, fast: 0.35, instant: 0 };
export let pace = recall("pace", "normal");

export function setPace(name) {
  pace = name;
  remember("pace", name);
}

export const paced = (milliseconds) => (document.hidden ? 0 : milliseconds * (PACES[pace] ?? 1));

/** Ends the wait that is under way. */
export let hurry = () => {};

/** Waits for a promise, or for `hurry`. */
export function until(promise) {
  return new Promise((resolve) => {
    hurry = resolve;
    promise.then(resolve);
  });
}

export const delay = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const pause = (milliseconds) =>
  paced(milliseconds) ? until(delay(paced(milliseconds))) : Promise.resolve();

/** Calls `action` once nobody has touched the screen or a key for that long. */
export function whenQuiet(milliseconds, action) {
  const listening = new AbortController();
  let timer;
  const restart = () => {
    clearTimeout(timer);
    timer = setTimeout(() => action(listening.abort()), milliseconds);
  };
  for (const kind of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(kind, restart, { capture: true, signal: listening.signal });
  }
  restart();
}
