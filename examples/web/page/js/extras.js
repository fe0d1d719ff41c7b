// What rules add to the table: the order of play, and zones of face-up cards.

import { face, labelOf } from "./cards.js";
import { fill, h } from "./dom.js";
import { avatar } from "./players.js";
import { language, t } from "./words.js";

export class Extras {
  element = h(".extras");
  #onCard;
  #cards;
  #zones = new Map();
  /** Once the order has changed it stays on show, so that a change back is seen too. */
  #showsOrder = false;
  #drawn = null;
  /** By card, the move on offer that takes it: its `notation`, `label` and `play`. */
  #moves = new Map();

  constructor(onCard) {
    this.#onCard = onCard;
  }

  reset(cards) {
    this.#cards = cards;
    this.#showsOrder = false;
    this.#drawn = null;
  }

  /** Draws only after a change, so that a long zone stays where it was scrolled. */
  draw({ players, view: { order, zones }, zone_labels: labels }) {
    const drawn = JSON.stringify([order, zones, players, language]);
    if (drawn === this.#drawn) return;
    this.#showsOrder ||= !isClockwise(order);
    const zone = ([name, cards]) => {
      const before = this.#drawn ? (this.#zones.get(name) ?? []) : cards;
      return panel(".zone", { "data-zone": name }, labels[name], this.#faces(cards, before));
    };
    fill(
      this.element,
      Object.entries(zones).map(zone),
      this.#showsOrder && orderPanel(players, order),
    );
    this.#zones = new Map(Object.entries(zones));
    this.#drawn = drawn;
    this.offer(this.#moves);
  }

  /** Makes each of these cards the button of its move. A tap on any other card shows it. */
  offer(moves) {
    this.#moves = moves;
    for (const element of this.element.querySelectorAll(".card")) {
      const card = element.dataset.card === "joker" ? "joker" : Number(element.dataset.card);
      const move = moves.get(card);
      element.onclick = move?.play ?? (() => card !== "joker" && this.#onCard(card));
      element.ariaLabel = element.title = move?.label ?? labelOf(card);
      if (move) element.dataset.move = move.notation;
      else delete element.dataset.move;
    }
  }

  /** The cards of a zone. Those that were not there `before` pop in. */
  #faces(cards, before) {
    const old = [...before];
    return cards.map((card) => {
      const element = face(this.#cards, card, () => {}); // `offer` says what a tap does.
      if (old.includes(card)) old.splice(old.indexOf(card), 1);
      else element.classList.add("new");
      return element;
    });
  }
}

/** Whether play goes from each seat to the next higher one, wherever it starts. */
const isClockwise = (order) => order.filter((seat, n) => seat < order.at(n - 1)).length <= 1;

const panel = (classes, attributes, heading, content) =>
  h(`section${classes}`, attributes, h("h2", {}, heading), h("div", {}, content));

function orderPanel(players, order) {
  const names = order.map((seat) => players[seat].name).join(" → ");
  const attributes = { role: "img", title: names, "aria-label": `${t("order")}, ${names}` };
  const step = (seat, place) => [place > 0 && "›", avatar(players, seat)];
  return panel(".order", attributes, t("order"), order.map(step));
}
