// Whose secrets a screen may show. One that people share shows only its holder's, and only on request.

import { keyOfThisCopy, recall, remember } from "./memory.js";

const isPrivate = ({ kind, to }) => (kind === "said" || kind === "revealed") && to !== null;

/**
 * Whether several people are at this screen, or were at some time in this game. One who has handed
 * their seat to a robot, or moved to a phone, may still be looking.
 */
export function isSharedIn(scene, { caller, keys, with_host: withHost }, wasShared) {
  if (caller !== "host") return false;
  const isHere = ({ bot, has_stand_in: hasStandIn }, seat) =>
    withHost.includes(seat) && (!bot || hasStandIn);
  const key = keyOfThisCopy(`shared ${keys?.host ?? "here"}`);
  const hasBegun = scene.offset + scene.events.length > 0;
  const isShared =
    scene.players.filter(isHere).length > 1 ||
    (hasBegun && (wasShared || recall(key) === scene.game));
  remember(key, isShared ? scene.game : null);
  return isShared;
}

export class Holder {
  /** On a shared screen, the seat that has taken it. */
  seat = null;
  #isOpen = false;
  /** By seat, the private words and revealed cards that it has not seen yet. */
  unseen = new Map();

  /** `seats` are those that are played on this screen. */
  constructor(seats = [], isShared = false) {
    this.seats = seats;
    this.isShared = isShared;
  }

  get isShowing() {
    return !this.isShared || this.#isOpen;
  }

  take(seat, { isOpen }) {
    this.seat = seat;
    this.#isOpen = isOpen;
  }

  cover() {
    this.#isOpen = false;
  }

  release() {
    this.take(null, { isOpen: false });
  }

  /** Whether the others at this screen have been told to look away. */
  get isInPrivate() {
    return this.isShared && this.#isOpen;
  }

  /** Notes the secrets among the events from `first` on. `sceneOf(seat)` gives a seat's own. */
  async listen(events, first, sceneOf) {
    if (!events.slice(first).some(isPrivate)) return;
    for (const seat of this.seats) {
      const own = (await sceneOf(seat)).events.slice(first, events.length);
      const heard = own.filter((event) => isPrivate(event) && event.to.includes(seat));
      if (heard.length > 0) this.unseen.set(seat, [...(this.unseen.get(seat) ?? []), ...heard]);
    }
  }
}

/** The markers of a seat's scene that a spectator's lacks. */
export function privateMarkers(own, shared) {
  const seen = shared.markers.map((marker) => JSON.stringify(marker));
  return own.markers.filter((marker) => !seen.includes(JSON.stringify(marker)));
}

/** Whether asking this seat for its move would show the others something. */
export const needsPrivacy = (own, shared) =>
  !shared.view.is_complete || own.prompt !== shared.prompt || own.moves.some((move) => move.secret);
