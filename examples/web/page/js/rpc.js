// The client's half of JSON-RPC, over any transport.

import { language } from "./words.js";

export class Failure extends Error {
  constructor(kind, message, data = {}) {
    super(message);
    this.kind = kind;
    this.data = data;
  }

  static of({ message, data }) {
    return new Failure(data.kind, message, data);
  }
}

/**
 * Emits `changed`, `room`, `offline`, `online` and `failure`; with no server, also
 * `progress`, `stalled`, `crashed` and `overtaken`.
 * A transport supplies `send(text)`.
 */
export class Connection extends EventTarget {
  /** Who is at the table, as a server's `room` tells it. With no server, all are at this screen. */
  room = { caller: "host", keys: null, with_host: [0, 1, 2, 3, 4, 5], away: [] };
  #waiting = new Map();
  #lastId = 0;

  get isHost() {
    return this.room.caller === "host";
  }

  async fetchRoom() {}

  call(method, params = {}) {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.send(JSON.stringify({ jsonrpc: "2.0", id, method, params: { language, ...params } }));
      this.#waiting.set(id, { resolve, reject });
    });
  }

  /** Makes a call that changes nothing, as soon as there is a connection. */
  async callWhenOnline(method, params) {
    try {
      return await this.call(method, params);
    } catch (error) {
      if (error.kind !== "offline") throw error;
      await new Promise((resolve) => this.addEventListener("online", resolve, { once: true }));
      return this.callWhenOnline(method, params);
    }
  }

  receive({ id, result, error }) {
    // Replies come in order, so one with no id is for the oldest request.
    id ??= this.#waiting.keys().next().value;
    const call = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error) call?.reject(Failure.of(error));
    else call?.resolve(result);
  }

  abandonCalls(failure) {
    for (const { reject } of this.#waiting.values()) reject(failure);
    this.#waiting.clear();
  }

  emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
