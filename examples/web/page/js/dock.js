// A player's corner: whose it is, the question, the hand and the moves.

import { die, face } from "./cards.js";
import { isCovered } from "./dialogs.js";
import { button, fill, h, icon } from "./dom.js";
import { holdButton } from "./hold.js";
import { avatar } from "./players.js";
import { markerLine } from "./story.js";
import { t } from "./words.js";

const WITH_JOKER = ["bridge", "parry"];
const MOST_LABELS = 4; // More moves than this, on cards that are not in the hand, show as numbers.

export class Dock {
  cards;
  /** Where the next player takes a shared screen: far from the moves, and so from a finger. */
  handover = h(".handover");
  #whose = h("p.whose");
  #eye = h(".eye");
  #question = h("p.question", { "aria-live": "polite" });
  #secrets = h(".secrets");
  #hand = h(".hand", { role: "group" });
  #choices = h(".choices");
  #held = null;
  #extras;
  element = h(
    "section.dock",
    {},
    h(".owner", {}, this.#whose, this.#eye),
    this.#question,
    this.#secrets,
    this.#choices,
    this.#hand,
  );

  /** `extras` shows the zones, whose cards may be moves. */
  constructor(extras) {
    this.#extras = extras;
    document.addEventListener("uncovered", () => this.focus());
  }

  sayWhose(text, seat = null) {
    this.#whose.textContent = text;
    if (seat === null) delete this.element.dataset.seat;
    else this.element.dataset.seat = seat;
  }

  /** Shows a view's hand, or none. `actionFor(card)` makes a button of that card. */
  showHand(view, actionFor = () => null) {
    const cards = view ? [...Array(view.hand_jokers).fill("joker"), ...view.hand] : [];
    const faces = cards.map((card) => face(this.cards, card, actionFor(card)));
    if (view && this.#held?.viewer === view.viewer) {
      const isNew = (card, place) =>
        card === "joker" ? place >= this.#held.hand_jokers : !this.#held.hand.includes(card);
      faces.forEach((card, place) => card.classList.toggle("new", isNew(cards[place], place)));
    }
    this.#held = view;
    this.#hand.setAttribute("aria-label", t("hand"));
    fill(this.#hand, faces);
  }

  /** Takes the buttons away, so that nothing can be played. `extras` go in their place. */
  wait(text = "", ...extras) {
    if (this.#hand.querySelector("button")) this.showHand(this.#held);
    this.#ask(text, extras);
  }

  /** Leaves the buttons in view but out of use, while a move is on its way. */
  freeze() {
    // A zone's card stays after its move, and must not keep the focus from the next question.
    this.#extras.element.querySelector("[data-move]:focus")?.blur();
    this.#extras.offer(new Map());
    for (const control of this.element.querySelectorAll("button")) control.disabled = true;
  }

  showThrow(dice) {
    fill(this.#choices, dice.map(die)).lastChild.classList.add("thrown");
  }

  showDice(dice) {
    fill(this.#choices, dice.map(die));
    for (const one of this.#choices.children) one.classList.add("changed");
  }

  /** Adds the markers that only the holder of a shared screen may see. */
  showMarkers(markers) {
    fill(this.#secrets, markers.map(markerLine));
  }

  /** Adds a button that hides the holder's secrets, or that shows them if it is held. */
  offerEye(isShowing, action) {
    const [make, emoji, key] = isShowing ? [button, "🙈", "hide"] : [holdButton, "👀", "show"];
    fill(this.#eye, make(".tool", action, icon(emoji), h("span", {}, t(key))));
  }

  askToPass({ players }, seat, onReady) {
    const { name } = players[seat];
    this.showHand(null);
    this.#ask(t("passTo", name), h("span.backs", {}, h("i.back"), h("i.back"), h("i.back")));
    const label = h("span", {}, t("itsMe", name), h("small", {}, t("hold")));
    fill(this.handover, holdButton(".primary.pass", onReady, avatar(players, seat), label));
    this.focus();
  }

  /** Shows private words and revealed cards until their seat has seen them. */
  tell(events, onSeen) {
    this.showHand(null);
    this.#ask(`🤫 ${t("forYouOnly")}`, button(".primary.seen", onSeen, t("seen")));
    const shown = ({ sentence, cards }) => [
      h("p", {}, sentence),
      cards?.length > 0 &&
        h(
          ".shown",
          {},
          cards.map((card) => face(this.cards, card)),
        ),
    ];
    fill(this.#secrets, events.map(shown));
  }

  /** Moves that differ only by a player take two steps: the move or its card, then the player. */
  offer(scene, play, showsHand) {
    const again = () => this.offer(scene, play, showsHand);
    const isHeld = ({ fields: { card } }) =>
      card === "joker" ? scene.view.hand_jokers > 0 : scene.view.hand.includes(card);
    const isGift = ([move]) => move.target && isHeld(move);
    const start = (group) => () =>
      group.length > 1 || isGift(group)
        ? this.#askWhom(scene, group, play, again)
        : play(group[0].notation);
    const groups = grouped(scene.moves, ({ kind, notation, target }) =>
      target ? `${kind} ${target.label}` : notation,
    );
    // A move that alone names a card of a zone is played by a tap on that card.
    const inZones = Object.values(scene.view.zones).flat();
    const playsOf = (card) => groups.filter(([{ fields }]) => fields.card === card);
    const isInZone = ([{ fields, target }]) =>
      inZones.includes(fields.card) && !target && playsOf(fields.card).length === 1;
    const onCards = groups.filter(
      (group) => "card" in group[0].fields && !isHeld(group[0]) && !isInZone(group),
    );
    const numbered = onCards.length > MOST_LABELS ? onCards : [];
    const choice = (group) => {
      const [{ kind, notation, label, target, fields }] = group;
      const onclick = start(group);
      if (group.length > 1)
        return h("button.primary", { "data-kind": kind, onclick }, target.label);
      const attributes = { "data-move": notation, onclick };
      if (Number.isInteger(fields.face)) {
        return h("button.face", attributes, die(fields.face), label);
      }
      if (numbered.includes(group)) {
        return h("button.number", { ...attributes, "aria-label": label }, fields.card);
      }
      if (kind === "roll") return h("button.roll", attributes, die(5), label);
      if (scene.moves.length === 1) return h("button.primary.only", attributes, icon("👉"), label);
      if (WITH_JOKER.includes(kind)) return h("button.joker", attributes, icon("⭐"), label);
      return h("button.primary", attributes, label);
    };
    const actionFor = (card) => {
      const plays = playsOf(card);
      return plays.length === 1 && !isInZone(plays[0]) ? start(plays[0]) : null;
    };
    const byHand = groups.filter((group) => isGift(group) && actionFor(group[0].fields.card));
    this.showHand(showsHand ? scene.view : null, actionFor);
    const onZone = ([move]) => [move.fields.card, { ...move, play: start([move]) }];
    this.#ask(
      byHand.length > 0 ? `🎁 ${scene.prompt} ${t("pickCard")}` : scene.prompt,
      groups.filter((group) => !byHand.includes(group) && !isInZone(group)).map(choice),
      new Map(groups.filter(isInZone).map(onZone)),
    );
  }

  #askWhom(scene, moves, play, onBack) {
    const [{ target, fields }] = moves;
    const player = ({ notation, label, target: { seat } }) =>
      h(
        "button.primary.recipient",
        { "data-move": notation, "aria-label": label, onclick: () => play(notation) },
        avatar(scene.players, seat),
        h("span", {}, scene.players[seat].name),
      );
    const card = this.#hand.querySelector(`[data-card="${CSS.escape(fields.card)}"]`);
    fill(
      this.#hand,
      card && face(this.cards, fields.card),
      button(".undo-step", onBack, t("back")),
    );
    this.#ask(target.label, moves.map(player));
  }

  #ask(question, choices, inZones = new Map()) {
    this.#question.textContent = question;
    this.#extras.offer(inZones);
    for (const part of [this.handover, this.#secrets, this.#eye]) fill(part);
    for (const choice of fill(this.#choices, choices).children)
      choice.style.setProperty("--letters", choice.textContent.length);
    // So that a whole game can be played with Enter; but focus is never taken from elsewhere.
    if (document.activeElement === document.body) this.focus();
  }

  focus() {
    const move = "[data-move], [data-kind], .seen";
    const first =
      this.handover.firstChild ??
      this.#extras.element.querySelector(move) ??
      this.#choices.querySelector(move) ??
      this.#hand.querySelector("button");
    if (!isCovered()) first?.focus({ preventScroll: true });
  }
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}
