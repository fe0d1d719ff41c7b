// Whose secrets a screen may show. One that people share shows only its holder's, and only on request.

const isPrivate = ({ kind, to }) => (kind === "said" || kind === "revealed") && to !== null;

export class Holder {
  /** The seats that are played on this screen. */
  seats = [];
  /** On a shared screen, the seat that has taken it. */
  seat = null;
  #isOpen = false;
  /** By seat, the private words and revealed cards that it has not seen yet. */
  unseen = new Map();

  get isShared() {
    return this.seats.length > 1;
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
