// Keeps the screen in step with the table. It holds no rule: the table says what may be played.

import { closeDialog, showNote } from "./dialogs.js";
import { Holder, isSharedIn, needsPrivacy, privateMarkers } from "./holder.js";
import { recall, remember } from "./memory.js";
import { pause } from "./pace.js";
import { namesOf, peopleIn } from "./players.js";
import { showProblem } from "./problems.js";
import { showSeats, waysOn } from "./seats.js";
import { Stage } from "./stage.js";
import { showBook, showCard, showEnding } from "./story.js";
import { t } from "./words.js";

/** These would be wrong after an undo or in another game. */
const DIALOGS_OF_A_MOMENT = ["winner", "book", "held-card", "large-board", "seats"];

/** The board's picture can be large, so it is fetched only when one of these has changed. */
const boardOf = ({ view, markers }) =>
  JSON.stringify([
    view.laid,
    view.covered,
    view.gifts,
    markers.filter(({ card }) => card !== null),
  ]);

function whatWasUndone(before, { players }) {
  const back = players.find(({ bot }, seat) => !bot && before.players[seat].bot);
  return back ? t("handOverUndone", back.name) : t("undone");
}

export class Game {
  /** The scene on the screen, as all who share that screen may know it. */
  scene = null;
  rules = null;
  #stage = new Stage({
    onCard: (number) => this.#showToAll(showCard, number, this.scene.markers),
    onEnlarge: () => this.#showToAll(() => this.#stage.showLargeBoard()),
    onPlayers: () => showSeats(this),
  });
  #dock = this.#stage.dock;
  element = this.#stage.element;
  #holder = new Holder();
  #mustRetell = true;
  #isBehind = false;
  #isBusy = false;
  #isWaiting = false;
  #celebrated = null;

  constructor(table, screens) {
    this.table = table;
    this.screens = screens;
    table.addEventListener("changed", () => this.#hearOfChange());
    table.addEventListener("room", () => this.#hearOfRoom());
  }

  /** Whether a new game would put an end to one that is under way. */
  get isUnderWay() {
    const { scene } = this;
    return scene !== null && !scene.view.is_over && scene.offset + scene.events.length > 0;
  }

  /** Sends a host's change that is meant whatever was played in the meantime. */
  async change(method, params) {
    const send = (revision) => this.table.call(method, { revision, ...params });
    const scene = await send(this.scene?.revision ?? 0).catch((error) =>
      error.kind === "stale" ? send(error.data.revision) : Promise.reject(error),
    );
    await this.table.fetchRoom();
    if (scene.game === this.scene?.game) this.refresh();
    else this.retell();
    return scene;
  }

  focus() {
    this.#dock.focus();
  }

  showBook() {
    this.#showToAll(showBook, this.scene.view);
  }

  /** Fetches everything anew, for another language or another viewer. */
  retell() {
    this.#mustRetell = true;
    this.#stage.cutShort();
    this.refresh();
  }

  /** One update runs at a time, so that events are acted out in order. */
  async refresh() {
    this.#isBehind = true;
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.element.setAttribute("aria-busy", true);
    while (this.#isBehind) {
      this.#isBehind = false;
      const isRetold = this.#mustRetell;
      await this.#update().catch((error) => this.#fail(error, isRetold));
    }
    this.element.setAttribute("aria-busy", false);
    this.#isBusy = false;
  }

  /** What is being acted out may have been undone, or belong to a game that is no more. */
  async #hearOfChange() {
    const wasBusy = this.#isBusy;
    this.refresh();
    const latest = wasBusy && (await this.table.call("view").catch(() => null));
    if (latest && this.scene && latest.revision > this.scene.revision && !this.#goesOn(latest)) {
      this.retell();
    }
  }

  #hearOfRoom() {
    this.#stage.showAway(this.table.room.away);
    if (!this.scene) return;
    if (String(this.#seatsIn(this.scene)) !== String(this.#holder.seats)) this.retell();
    else if (this.#isWaiting) this.refresh();
  }

  #goesOn({ game, undone }) {
    return game === this.scene?.game && undone === this.scene.undone;
  }

  #seatsIn(scene) {
    const { caller, with_host: withHost } = this.table.room;
    if (caller === "host") return peopleIn(scene).filter((seat) => withHost.includes(seat));
    return caller === "spectator" ? [] : [caller];
  }

  #fail(error, isRetold) {
    this.#mustRetell = true;
    if (error.kind === "no_game") {
      this.scene = null;
      this.screens.onNoGame();
    } else if (error.kind === "forbidden" || error.kind === "invalid_params") {
      // The seat that we asked for was the last game's. In a retelling, that news is still to come.
      if (!isRetold) this.refresh();
    } else if (error.kind !== "offline") showProblem(error);
  }

  async #update() {
    const isRetold = this.#mustRetell;
    this.#mustRetell = false;
    const scene = await (isRetold ? this.#restart() : this.#advance());
    if (!scene) return this.retell();
    if (this.#mustRetell) return;
    await this.#ask(scene);
    this.element.dataset.revision = scene.revision;
  }

  /** Shows the game as it stands. A screen that several share is told only what a spectator is. */
  async #restart() {
    await this.table.fetchRoom();
    const known = await this.table.call("view");
    if (known.game !== (this.table.room.game ?? known.game)) return null;
    await this.#adoptKeptSeats(known);
    const seats = this.#seatsIn(known);
    const wasShared = known.game === this.scene?.game && this.#holder.isShared;
    const isShared = isSharedIn(known, this.table.room, wasShared);
    const seat = isShared ? null : (seats[0] ?? null);
    const scene = await this.table.call("view", { seat, since: 0, include: ["board", "rules"] });
    if (scene.revision !== known.revision && scene.game !== known.game) return null;

    const [isNewGame, goesOn] = [scene.game !== this.scene?.game, this.#goesOn(scene)];
    if (!goesOn) for (const kind of DIALOGS_OF_A_MOMENT) closeDialog(kind);
    if (!goesOn && !isNewGame) showNote(`↩️ ${whatWasUndone(this.scene, scene)}`);
    [this.scene, this.rules] = [scene, scene.rules];
    this.#holder = new Holder(seats, isShared);
    this.#dock.showHand(null);
    this.#dock.wait();
    this.#sayWhose();
    this.#stage.isUnattended = seats.length === 0;
    this.#stage.reset(scene);
    this.#stage.draw(scene);
    if (isNewGame) this.screens.onNewGame();
    // A secret from this turn or the last may not have been seen yet.
    const turns = [...scene.events.keys()].filter((n) => scene.events[n].kind === "turn-began");
    if (this.#holder.isShared) await this.#listen(scene, turns.at(-2) ?? 0, 0);
    return scene;
  }

  /** Acts out what has happened since the scene on show. Resolves to null if that cannot be done. */
  async #advance() {
    const [last, holder] = [this.scene, this.#holder];
    const since = last.revision;
    const fetch = (seat, ...more) =>
      this.table.call("view", { seat, since, include: ["changes", ...more] });
    let scene = await fetch(last.view.viewer);
    if (boardOf(scene) !== boardOf(last)) scene = await fetch(last.view.viewer, "board");
    const follows = this.#goesOn(scene) && scene.offset === last.offset + last.events.length;
    if (!follows || String(this.#seatsIn(scene)) !== String(holder.seats)) return null;
    this.scene = scene;
    if (scene.revision === since) return scene;

    this.#isWaiting = false;
    this.#dock.wait();
    const own = holder.isInPrivate ? await fetch(holder.seat) : scene;
    let ownView = {};
    await this.#stage.act(scene, (event, place) => {
      if (event.kind === "turn-began") holder.release();
      ownView = { ...ownView, ...own.events[place]?.changes };
      if (!holder.isShowing) this.#cover();
      else if (event.sentence) this.#dock.showHand(ownView);
      return holder.isInPrivate;
    });
    if (this.#mustRetell) return scene;
    this.#stage.draw(scene);
    await this.#listen(scene, 0, since);
    return scene;
  }

  #listen(scene, first, since) {
    const sceneOf = (seat) => this.table.call("view", { seat, since });
    return this.#holder.listen(scene.events, first, sceneOf);
  }

  /** The host's choice of seats was once kept by the browser, and is now the server's. */
  async #adoptKeptSeats(scene) {
    const [kept, { keys }] = [recall("seats"), this.table.room];
    if (!keys || kept?.game !== `${keys.host} ${scene.game}`) return;
    for (const seat of peopleIn(scene))
      await this.table.playWithHost(seat, kept.seats.includes(seat));
    remember("seats", null);
  }

  async #ask(scene) {
    const [holder, dock, acting] = [this.#holder, this.#dock, scene.view.seat];
    // The screen goes to a player who is out only if a rule asks them something.
    const mustBeTold = (one) => holder.unseen.has(one) && !scene.view.players[one].is_out;
    const seat = [holder.seat, ...holder.seats].find(mustBeTold) ?? acting;
    const secrets = holder.unseen.get(seat);
    this.#isWaiting = false;
    if (holder.isShared && seat !== holder.seat) this.#cover(holder.release());
    if (!holder.seats.includes(seat)) return this.#wait(scene);

    const own = holder.isShared ? await this.table.call("view", { seat }) : scene;
    if (own.revision !== scene.revision) return this.refresh();
    const open = () => {
      holder.take(seat, { isOpen: true });
      dock.wait();
      this.refresh();
    };
    const playsItself = own.automatic && seat === holder.seat;
    if (!holder.isShowing && (secrets || (!playsItself && needsPrivacy(own, scene)))) {
      return dock.askToPass(scene, seat, open);
    }
    holder.take(seat, { isOpen: holder.isShowing });
    this.#sayWhose();
    if (secrets) return dock.tell(secrets, () => open(holder.unseen.delete(seat)));
    if (own.automatic) {
      dock.showHand(holder.isShowing ? own.view : null);
      dock.wait();
      await pause(700);
      if (await this.#stage.isReady()) await this.#play(own, own.automatic);
      return;
    }
    dock.offer(own, (move) => this.#play(own, move), holder.isShowing);
    const markers = privateMarkers(own, scene);
    if (holder.isShowing) dock.showMarkers(markers);
    if (holder.isShared && (holder.isShowing || markers.length > 0)) {
      dock.offerEye(holder.isShowing, holder.isShowing ? () => this.#putAway() : open);
    }
  }

  #wait(scene) {
    const { view, players, prompt, revision } = scene;
    this.#isWaiting = true;
    this.#dock.showHand(view);
    if (!view.is_over) {
      const { seats } = this.#holder;
      const isOut = seats.length > 0 && seats.every((seat) => view.players[seat].is_out);
      const out = isOut && t(seats.length > 1 ? "youAreAllOut" : "youAreOut");
      const waiting = t("waitingFor", players[view.seat].name);
      return this.#dock.wait(out ? `${out} ${waiting}` : waiting, waysOn(this));
    }
    this.#dock.wait(`${view.winners.length > 0 ? "🏆" : "🏁"} ${prompt}`);
    if (this.#celebrated === revision) return;
    this.#celebrated = revision;
    showEnding(scene, {
      onBook: () => this.showBook(),
      onPlayAgain: this.table.isHost && this.screens.showSetup,
    });
  }

  async #play({ revision, view }, move) {
    this.#dock.freeze();
    try {
      await this.table.call("play", { revision, seat: view.viewer, move });
    } catch (error) {
      if (error.kind === "offline") return; // Reconnecting brings the question back.
      if (error.kind !== "stale" && error.kind !== "forbidden") await showProblem(error);
    }
    this.refresh();
  }

  #showToAll(show, ...details) {
    if (this.#holder.isShared) this.#putAway();
    show(this.rules.cards, ...details);
  }

  #putAway() {
    this.#cover();
    this.#dock.wait();
    this.refresh();
  }

  #cover() {
    this.#holder.cover();
    this.#dock.showHand(null);
    this.#sayWhose();
  }

  #sayWhose() {
    const { seats, seat, isShowing, isInPrivate } = this.#holder;
    const { name } = this.table.room;
    const owners = isInPrivate ? [seat] : seats;
    const names = namesOf(this.scene, owners);
    if (owners.length === 0) this.#dock.sayWhose(name ? t("watchingAs", name) : t("watching"));
    else if (isShowing) this.#dock.sayWhose(t("screenOf", names), owners[0]);
    else this.#dock.sayWhose(owners.length > 1 ? t("sharedBy", names) : t("sharedScreen"));
  }
}
