// Shows a scene, and acts out the events that lead to it.

import { Board } from "./board.js";
import { cardLaidBy, die, face } from "./cards.js";
import { closeDialog, isCovered, uncovered } from "./dialogs.js";
import { Dock } from "./dock.js";
import { fill, h } from "./dom.js";
import { Extras } from "./extras.js";
import { hurry, pause, until, whenQuiet } from "./pace.js";
import { chip, counter, drawPlayers, markersOf } from "./players.js";
import { showBook, wordsOf } from "./story.js";
import { hush, readAloud, readsAloud } from "./voice.js";
import { t } from "./words.js";

const LINES_SHOWN = 40;
const UNTOUCHED_BOOK = 15_000;

const isFaceUp = ({ laid, covered }, card) => card <= laid && !covered.includes(card);

export class Stage {
  dock;
  /** Whether nobody plays at this screen, and so nobody may be there to close the book. */
  isUnattended = false;
  #board;
  #extras;
  #players = h("ul.players");
  #reading = h("button.reading", { type: "button", "aria-live": "polite" });
  #dice = h(".dice");
  #pile = h(".pile");
  #lines = h("ol", { role: "log" });
  #next = h("button.next", { onclick: () => hurry(hush()), hidden: true }, "▶");
  #cards;
  /** The scene on show, with the view of the event that is being acted out. */
  #shown = null;
  #away = [];
  #isCutShort = false;
  /** What all must see, a laid card or the book, waits here while the others look away. */
  #forAll = [];

  constructor({ onCard, onEnlarge, onPlayers }) {
    this.#board = new Board({ onCard, onEnlarge });
    this.#extras = new Extras(onCard);
    this.dock = new Dock(this.#extras);
    this.#reading.onclick = () => onCard(Number(this.#reading.firstChild.dataset.card));
    this.#players.onclick = this.#pile.onclick = onPlayers;
    this.element = h(
      ".table",
      {},
      this.#players,
      this.#board.element,
      this.dock.handover,
      this.#reading,
      this.#extras.element,
      h(".news", {}, this.#dice, h(".lines", {}, this.#lines), this.#pile, this.#next),
      this.dock.element,
    );
  }

  /** Starts afresh from a scene that has all of a game's events, with no pause. */
  reset({ rules: { cards }, events, view }) {
    this.#cards = this.dock.cards = cards;
    this.#extras.reset(cards);
    const last = (...kinds) => events.findLast(({ kind }) => kinds.includes(kind));
    const latest = events.findLast((event) => cardLaidBy(event) || event.kind === "pawn-moved");
    const number = latest?.card ?? latest?.to ?? 0;
    this.#showCard(isFaceUp(view, number) ? number : 0);
    fill(this.#dice, last("rolled", "dice-set")?.dice.map(die));
    fill(this.#lines);
    for (const event of events.slice(-LINES_SHOWN)) this.#say(event);
    this.#isCutShort = false;
    this.#forAll = [];
  }

  /** A scene with no board leaves the board's cards as they are. */
  draw(scene) {
    if (scene.board) this.#board.prepare(scene.board, this.#cards);
    this.#board.draw(scene);
    this.#showCounts(scene);
    this.#next.setAttribute("aria-label", t("next"));
  }

  showLargeBoard() {
    const { view } = this.#shown;
    this.#board.showLarge(view.viewer ?? view.turn, view);
  }

  showAway(seats) {
    this.#away = seats;
    if (this.#shown) this.#showCounts(this.#shown);
  }

  /**
   * `before` is called ahead of each event, with the event and its place in the scene. It returns
   * whether the others at this screen are looking away.
   */
  async act(scene, before) {
    if (scene.board) this.#board.prepare(scene.board, this.#cards);
    this.#next.hidden = false;
    for (const [place, event] of scene.events.entries()) {
      if (!(await this.isReady())) break;
      const isInPrivate = before(event, place);
      if (!isInPrivate && !(await this.#showToAll())) break;
      this.#say(event);
      const view = { ...this.#shown.view, ...event.changes };
      this.#showCounts({ ...this.#shown, view, zone_labels: scene.zone_labels });
      await (cardLaidBy(event) ? this.#lay(event) : this.#actOut(event, view));
      if (!isInPrivate) await this.#showToAll();
    }
    this.#next.hidden = true;
  }

  /** Waits while a dialog is open. Resolves to false if the scene has been overtaken. */
  async isReady() {
    while (isCovered() && !this.#isCutShort) await until(uncovered());
    return !this.#isCutShort;
  }

  /** Drops the events under way, until the next `reset`. */
  cutShort() {
    this.#isCutShort = true;
    hush();
    hurry();
  }

  async #actOut(event, view) {
    switch (event.kind) {
      case "turn-began":
        this.dock.wait();
        return pause(400);
      case "rolled":
        fill(this.#dice, event.dice.map(die));
        this.dock.showThrow(event.dice);
        return pause(1100);
      case "dice-set":
        fill(this.#dice, event.dice.map(die));
        this.dock.showDice(event.dice);
        return pause(900);
      case "order-set":
        this.element.querySelector(".order")?.classList.add("changed");
        break;
      case "eliminated":
        this.#players.children[event.seat].classList.add("changed");
        break;
      case "pawn-moved":
        await this.#board.walk(event, view, () => this.#isCutShort);
        if (this.#isCutShort) return;
        return isFaceUp(view, event.to) ? this.#read(event.to, 500) : pause(500);
      case "story-completed":
        return this.#forAll.push(
          () => pause(1000),
          () => this.#openBook(view),
        );
    }
    this.#board.placePawns(view);
    if (event.sentence) await pause(600 + 25 * event.sentence.length);
  }

  #lay({ card, covered = [] }) {
    for (const slot of [...covered, card]) this.#board.reveal(slot);
    this.#showCard(card);
    this.#forAll.push(() => this.#read(card, 900 + 45 * this.#cards[card].text.length));
  }

  /** Resolves to false if the scene has been overtaken. */
  async #showToAll() {
    for (const show of this.#forAll.splice(0)) {
      await show();
      if (!(await this.isReady())) return false;
    }
    return true;
  }

  #openBook(view) {
    let isOpen = true;
    showBook(this.#cards, view).then(() => (isOpen = false));
    if (this.isUnattended) whenQuiet(UNTOUCHED_BOOK, () => isOpen && closeDialog("book"));
  }

  async #read(number, milliseconds) {
    this.#showCard(number);
    const speech = readsAloud && !document.hidden && readAloud(this.#cards[number]);
    await pause(milliseconds);
    if (speech) await until(speech);
  }

  #showCard(number) {
    fill(this.#reading, face(this.#cards, number), wordsOf(this.#cards[number]));
  }

  #showCounts(scene) {
    this.#shown = scene;
    drawPlayers(this.#players, scene, this.#away);
    this.#extras.draw(scene);
    const { pile_size: left } = scene.view;
    fill(
      this.#pile,
      markersOf(scene, null).map(chip),
      left > 0 && counter(h("i.back"), "pile", left),
    );
  }

  #say({ sentence, seat }) {
    if (!sentence) return;
    this.#lines.append(h("li", { "data-seat": seat }, sentence));
    if (this.#lines.children.length > LINES_SHOWN) this.#lines.firstChild.remove();
  }
}
