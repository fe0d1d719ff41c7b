// The table's own SVG, with the players' characters for pawns.
// A new picture is revealed card by card, as the events that led to it are told.

import { showDialog } from "./dialogs.js";
import { button, fill, h, icon } from "./dom.js";
import { paced, pause } from "./pace.js";
import { characterOf } from "./players.js";
import { t } from "./words.js";

const HOP = 260;
const PAWN_RADIUS = 39;
// In pixels, from one card to the next: the least at which a card can be tapped, and when enlarged.
const [LEAST_PITCH, LARGE_PITCH] = [40, 84];

export class Board {
  element = h(".board");
  #next;
  #pawns = [];
  #onCard;
  #enlarge = button(".enlarge", null, icon("🔍"));

  constructor({ onCard, onEnlarge }) {
    this.#onCard = onCard;
    this.element.append(h("svg"), this.#enlarge);
    this.element.onclick = ({ target }) => {
      const pitch = this.#pitch() * this.element.firstChild.getScreenCTM().a;
      if (pitch < LEAST_PITCH || this.#enlarge.contains(target)) onEnlarge();
      else this.#openCard(target);
    };
  }

  /** Shows the board large enough to read, around a seat's pawn or else the last card laid. */
  showLarge(seat, { laid }) {
    const svg = this.element.firstChild.cloneNode(true);
    svg.style.width = `${(svg.viewBox.baseVal.width * LARGE_PITCH) / this.#pitch()}px`;
    const frame = h("div", { tabindex: 0, onclick: ({ target }) => this.#openCard(target) }, svg);
    showDialog("large-board", t("board"), frame);
    const { style, dataset } = this.#pawns[seat];
    const centre = cardIn(svg, style.display === "none" ? laid : dataset.position);
    centre.scrollIntoView({ block: "center", inline: "center" });
  }

  #openCard(target) {
    const card = target.closest("[data-state=laid]");
    if (card) this.#onCard(Number(card.dataset.card));
  }

  /** Takes a scene's board, without showing it yet. */
  prepare(board, cards) {
    const svg = new DOMParser().parseFromString(board, "image/svg+xml").documentElement;
    this.#next = svg;
    // The page shows the pawns, the players and all that is below them itself.
    for (const part of svg.querySelectorAll("[data-pawn], [data-player], [data-player] ~ *")) {
      part.remove();
    }
    const lowest = cards.reduce((low, card) => (card.row > low.row ? card : low));
    const height = centreOf(cardIn(svg, lowest.number)).y + 0.65 * this.#pitch();
    svg.viewBox.baseVal.height = height;
    svg.querySelector("rect").setAttribute("height", height);
    for (const name of ["width", "style"]) svg.removeAttribute(name);
  }

  draw({ players, view }) {
    const svg = document.importNode(this.#next, true);
    this.#pawns = players.map(({ name }, seat) => pawn(seat, name, characterOf(players, seat)));
    this.element.firstChild.replaceWith(svg);
    this.#enlarge.setAttribute("aria-label", t("enlarge"));
    this.placePawns(view);
    svg.append(...this.#pawns);
  }

  reveal(number) {
    const card = document.importNode(cardIn(this.#next, number), true);
    card.classList.add("revealed");
    cardIn(this.element, number).replaceWith(card);
  }

  async walk({ seat, path }, view, isCutShort) {
    this.#pawns[seat].style.transitionDuration = `${paced(HOP)}ms`;
    for (const position of path) {
      if (isCutShort()) return;
      const players = view.players.with(seat, { racing: true, position });
      this.placePawns({ players });
      await pause(HOP + 60);
    }
  }

  placePawns({ players }) {
    const positions = players.map((one) => (one.racing && !one.is_out ? one.position : null));
    positions.forEach((card, seat) => {
      const pawn = this.#pawns[seat];
      pawn.style.display = card === null ? "none" : "";
      if (card === null) return;
      const crowd = [...positions.keys()].filter((other) => positions[other] === card);
      const angle = Math.PI * (0.25 + (2 * crowd.indexOf(seat)) / crowd.length);
      const { x, y } = centreOf(cardIn(this.element, card));
      const [away, size] = (crowd.length > 2 ? [0.3, 0.24] : [0.22, 0.34]).map(
        (share) => share * this.#pitch(),
      );
      const place = `${x + away * Math.cos(angle)}px, ${y + away * Math.sin(angle)}px`;
      pawn.style.transform = `translate(${place}) scale(${size / PAWN_RADIUS})`;
      if (pawn.dataset.position !== String(card)) pawn.dataset.position = card;
    });
  }

  /** From one card to the next, in the picture's units. */
  #pitch() {
    const [from, to] = [0, 1].map((number) => centreOf(cardIn(this.#next, number)));
    return Math.hypot(to.x - from.x, to.y - from.y);
  }
}

const cardIn = (board, number) => board.querySelector(`[data-card="${number}"]`);

function centreOf(group) {
  const { e: x, f: y } = group.transform.baseVal.getItem(0).matrix;
  return { x, y };
}

function pawn(seat, name, character) {
  return shape(
    "g",
    { class: "pawn", "data-seat": seat, role: "img" },
    shape("title", {}, name),
    shape("circle", { r: PAWN_RADIUS }),
    shape("text", { y: 17 }, character),
  );
}

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, ...children);
}
