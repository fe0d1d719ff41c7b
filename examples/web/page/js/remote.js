// A table on the server, over a WebSocket that reconnects by itself.

import { keyOfThisCopy, recall, remember } from "./memory.js";
import { Connection, Failure } from "./rpc.js";

const FINAL_CLOSES = { 4404: "unknownLink", 4500: "damagedTable", 4501: "needs_plugin" };
// The server speaks every 2 seconds. A longer silence is shown, and then the socket is replaced.
const [DOUBT, GIVE_UP] = [6000, 20_000];

export class RemoteTable extends Connection {
  #hostKey = keyOfThisCopy("hostKey");
  /** Where the browser lists the host's keys of its tables that have a game, the latest last. */
  #gameKeys = keyOfThisCopy("gameKeys");
  #key;
  #socket;
  #failures = 0;
  #timers = [];
  #isOnline = false;

  /** Opens the table of this link; with no link, the one that this browser hosts, or a new one. */
  async open() {
    addEventListener("hashchange", () => location.reload());
    // A browser that has no such list yet may still have a table.
    remember(this.#gameKeys, recall(this.#gameKeys, [recall(this.#hostKey)].filter(Boolean)));
    if (location.hash.length > 1) return this.#open(location.hash.slice(1));
    const hosted = recall(this.#hostKey, null, "sessionStorage") ?? recall(this.#hostKey);
    const openNew = async () => this.#open(await addTable());
    if (!hosted) return openNew();
    return this.#open(hosted).catch((failure) => {
      // A game that cannot be opened today may open once its rule is back, so its key is kept.
      const hasGame = failure.kind !== "unknownLink";
      this.#list(hosted, { hasGame });
      if (hasGame) this.emit("failure", failure);
      return openNew();
    });
  }

  /** The host's key of another table at which this browser has a game, if there is one. */
  get otherKey() {
    return recall(this.#gameKeys, []).find((key) => key !== this.#key);
  }

  goTo(hostKey) {
    remember(this.#hostKey, hostKey, "sessionStorage");
    location.reload();
  }

  #list(key, { hasGame }) {
    const others = recall(this.#gameKeys, []).filter((other) => other !== key);
    remember(this.#gameKeys, hasGame ? [...others, key] : others);
  }

  send(text) {
    if (!this.#isOnline) throw new Failure("offline");
    this.#socket.send(text);
  }

  async fetchRoom() {
    this.#setRoom(await this.call("room"));
  }

  async playWithHost(seat, isWithHost) {
    this.#setRoom(await this.call("play_with_host", { seat, is_with_host: isWithHost }));
  }

  async removeLink(person) {
    this.#setRoom(await this.call("remove_link", { person }));
  }

  #open(key) {
    this.#key = key;
    return new Promise((resolve, reject) => {
      this.addEventListener("online", resolve, { once: true });
      this.addEventListener("refused", ({ detail }) => reject(detail), { once: true });
      this.#connect();
    });
  }

  #connect() {
    const url = new URL(`tables/${encodeURIComponent(this.#key)}`, location);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = ({ code }) => this.#drop(code);
    this.#expectNews();
  }

  #expectNews() {
    this.#timers.forEach(clearTimeout);
    this.#timers = [
      setTimeout(() => this.#setOnline(false), DOUBT),
      setTimeout(() => this.#drop(), GIVE_UP),
    ];
  }

  #drop(code) {
    this.#timers.forEach(clearTimeout);
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.abandonCalls(new Failure("offline"));
    if (code in FINAL_CLOSES) {
      this.#isOnline = false;
      return this.emit("refused", new Failure(FINAL_CLOSES[code]));
    }
    this.#setOnline(false);
    setTimeout(() => this.#connect(), Math.min(250 * 2 ** this.#failures++, 3000));
  }

  #setOnline(isOnline) {
    if (isOnline && this.#isOnline) return;
    this.#isOnline = isOnline;
    this.emit(isOnline ? "online" : "offline");
  }

  #hear(message) {
    this.#expectNews();
    if (message.method === "welcome") this.#welcome(message.params);
    this.#setOnline(true);
    if (message.method === "changed") this.emit("changed");
    else if (message.method === "room") this.#setRoom(message.params);
    else if (!message.method) this.receive(message);
  }

  #welcome({ caller, keys }) {
    this.room = { ...this.room, caller, keys };
    this.#failures = 0;
    if (caller !== "host") return;
    // The host's key leaves the address bar, from which it would be shared by mistake.
    remember(this.#hostKey, this.#key);
    const isKept = remember(this.#hostKey, this.#key, "sessionStorage");
    history.replaceState(null, "", isKept ? location.pathname : `#${this.#key}`);
  }

  #setRoom(room) {
    if (JSON.stringify(room) === JSON.stringify(this.room)) return;
    this.room = room;
    if (this.isHost) this.#list(this.#key, { hasGame: room.game !== null });
    this.emit("room");
  }
}

async function addTable() {
  const response = await fetch("tables", { method: "POST", referrerPolicy: "same-origin" });
  const { key, detail } = await response.json();
  if (!response.ok) throw new Error(detail);
  return key;
}
