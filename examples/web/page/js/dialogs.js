// Dialogs, and short notes. The game waits while a dialog is open.

import { button, fill, h } from "./dom.js";
import { t } from "./words.js";

const NOTE_TIME = 8000;
let noteTimer;

/** Opens a dialog in place of any other of its kind. Resolves, once it is closed, to its answer. */
export function showDialog(kind, title, ...content) {
  closeDialog(kind);
  const close = h("button.close", { "aria-label": t("close"), onclick: () => dialog.close() }, "✕");
  const dialog = h(
    `dialog.${kind}`,
    { "aria-label": title },
    h(".heading", {}, h("h2", {}, title), close),
    ...content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
      if (!isCovered()) document.dispatchEvent(new Event("uncovered"));
    };
  });
}

/** With no kind, closes them all. */
export function closeDialog(kind, answer = "") {
  for (const dialog of document.querySelectorAll(kind ? `dialog.${kind}` : "dialog")) {
    dialog.close(answer);
  }
}

export const isCovered = () => document.querySelector("dialog[open]") !== null;

export const uncovered = () =>
  new Promise((resolve) => document.addEventListener("uncovered", resolve, { once: true }));

/** Asks before something that cannot be taken back. Resolves to whether it is wanted. */
export async function confirm(question, explanation, yes, ...others) {
  const answer = await showDialog(
    "confirm",
    question,
    explanation && h("p", {}, explanation),
    h(
      ".choices",
      {},
      button(".primary", () => closeDialog("confirm", "yes"), yes),
      others,
      button("", () => closeDialog("confirm"), t("no")),
    ),
  );
  return answer === "yes";
}

export function showNote(text) {
  const note = fill(document.querySelector("#note"), text);
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => fill(note), NOTE_TIME);
}
