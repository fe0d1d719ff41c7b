// Picture cards and dice.

import { h, icon } from "./dom.js";
import { t } from "./words.js";

export function picture({ number, picture: emoji, picture_data: image }) {
  if (image) return h("img.emoji", { src: image, alt: "" });
  return emoji ? icon(emoji) : h("span.emoji.numeral", { "aria-hidden": "true" }, number || "🚩");
}

export const labelOf = (card) => (card === "joker" ? t("joker") : t("card", card));

/** A card or a joker, face up. With `onclick` it is a button. */
export function face(cards, card, onclick) {
  const isJoker = card === "joker";
  const attributes = {
    "data-card": card,
    "data-tint": !isJoker && card % 5,
    "aria-label": labelOf(card),
    role: !onclick && "img",
    onclick,
  };
  return h(
    onclick ? "button.card" : "span.card",
    attributes,
    h("b", {}, isJoker ? t("joker") : card || null),
    isJoker ? icon("⭐") : picture(cards[card]),
  );
}

/** The number of the card that an event put on the board, or null. */
export function cardLaidBy({ kind, card, to }) {
  const isLaid = ["laid", "exchanged"].includes(kind) || (kind === "card-moved" && to === "board");
  return isLaid && Number.isInteger(card) ? card : null;
}

// Which of a 3 × 3 grid's cells have a pip.
const PIPS = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" };

export function die(value) {
  const pips =
    PIPS[value] && [..."012345678"].map((cell) => h(PIPS[value].includes(cell) ? "i.pip" : "i"));
  return h("span.die", { "aria-hidden": "true" }, pips ?? h("b", {}, value));
}
