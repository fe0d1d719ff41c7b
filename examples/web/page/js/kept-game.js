// The game that this browser keeps between visits, in IndexedDB.

import { keyOfThisCopy, recall, remember } from "./memory.js";

const GAMES = "games";

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open("nathan", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(GAMES);
  return resultOf(request);
}

const gameIn = (snapshot) => JSON.parse(snapshot).game;
const deckIn = (snapshot) => JSON.parse(snapshot).deck;

/** A table's light snapshot, and beside it the deck, which is large and so is written only once. */
export class KeptGame {
  #key = keyOfThisCopy("snapshot");
  #deckKey = `${this.#key} deck`;
  #database = openDatabase();
  #otherTabs = new BroadcastChannel(`nathan.${this.#key}`);
  /** What was in the database when this tab last read or wrote it. */
  #snapshot;
  /** The `key` and the `text` of the deck that is being played. */
  #deck;

  /** `onOvertaken` is called when another tab has kept a change. */
  constructor(onOvertaken) {
    this.#otherTabs.onmessage = onOvertaken;
  }

  /** Resolves to the `snapshot` and its `deck`. Earlier pages kept a whole one in local storage. */
  async read() {
    await this.#transact("readonly", async (games) => {
      this.#snapshot = await resultOf(games.get(this.#key));
      this.#deck = await resultOf(games.get(this.#deckKey));
    }).catch(() => {}); // If storage is forbidden, the first change says so.
    return { snapshot: this.#snapshot ?? recall(this.#key), deck: this.#deck };
  }

  /** Resolves to "kept", "overtaken" or "notKept". `deck` comes only when it has changed. */
  async write(snapshot, deck) {
    this.#deck = deck ?? this.#deck;
    let isOvertaken = false;
    try {
      await this.#transact("readwrite", async (games) => {
        const stored = await resultOf(games.get(this.#key));
        isOvertaken = stored !== undefined && stored !== this.#snapshot;
        if (isOvertaken) return;
        if (!stored || deckIn(stored) !== this.#deck.key) games.put(this.#deck, this.#deckKey);
        games.put(snapshot, this.#key);
      });
    } catch {
      await this.#forgetAnyOtherGame(snapshot).catch(() => {});
      return "notKept";
    }
    if (isOvertaken) return "overtaken";
    this.#snapshot = snapshot;
    remember(this.#key, null);
    this.#otherTabs.postMessage("changed");
    return "kept";
  }

  /** Or the next visit would open a game that was given up, as if it were the latest. */
  async #forgetAnyOtherGame(snapshot) {
    const older = this.#snapshot ?? recall(this.#key);
    if (!older || gameIn(older) === gameIn(snapshot)) return;
    remember(this.#key, null);
    await this.#transact("readwrite", async (games) => {
      if ((await resultOf(games.get(this.#key))) !== older) return;
      for (const key of [this.#key, this.#deckKey]) games.delete(key);
    });
    this.#snapshot = undefined;
  }

  /** Resolves once all that `work` did is stored. If it rejects, none of it is. */
  async #transact(mode, work) {
    const transaction = (await this.#database).transaction(GAMES, mode);
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      work(transaction.objectStore(GAMES)).catch(() => transaction.error || transaction.abort());
    });
  }
}
