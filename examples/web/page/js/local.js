// A table in this very browser: the Python package, run by Pyodide in a worker.

import { keyOfThisCopy, recall, remember } from "./memory.js";
import { Connection, Failure } from "./rpc.js";
import { t } from "./words.js";

const STALL = 30_000;

/** No extra can be installed here, so a deck's finding that needs one says what works instead. */
function withOwnAdvice(_key, value) {
  const sentence = value?.code && t(`noServer.${value.code}`, value.sentence);
  return sentence ? { ...value, sentence } : value;
}

const whyNotOpened = ({ code, message }) =>
  new Failure("damagedTable", message, code === "needs_plugin" ? { fault: code } : {});

export class LocalTable extends Connection {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #key = keyOfThisCopy("snapshot");
  /** What was in storage when this tab last read or wrote it. */
  #kept = recall(this.#key);
  #hasWarned = false;
  #stall;

  constructor({ wheels, size }) {
    super();
    this.#worker.postMessage({ wheels, snapshot: this.#kept });
    this.#expectProgress();
    this.#worker.onerror = ({ message }) => this.#crash(message);
    this.#worker.onmessage = ({ data: { received, reply, snapshot, problem, crash } }) => {
      clearTimeout(this.#stall);
      if (received < size) this.#expectProgress();
      if (received) return this.emit("progress", received / size);
      if (crash) return this.#crash(crash);
      if (problem) return this.emit("failure", whyNotOpened(problem));
      if (snapshot && !this.#keep(snapshot)) return;
      this.receive(JSON.parse(reply, withOwnAdvice));
    };
    addEventListener("storage", () => this.#giveWayToNewerTab());
  }

  send(text) {
    this.#worker.postMessage(text);
  }

  #expectProgress() {
    this.#stall = setTimeout(() => this.emit("stalled"), STALL);
  }

  #crash(detail) {
    this.#stop();
    this.emit("crashed", detail);
  }

  #stop() {
    clearTimeout(this.#stall);
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  /** Returns whether this tab may go on. */
  #keep(snapshot) {
    if (this.#giveWayToNewerTab()) return false;
    if (remember(this.#key, snapshot)) this.#kept = snapshot;
    else if (!this.#hasWarned) {
      this.#hasWarned = true;
      this.emit("failure", new Failure("notKept"));
    }
    return true;
  }

  #giveWayToNewerTab() {
    const stored = recall(this.#key);
    if (stored === null || stored === this.#kept) return false;
    this.#stop();
    this.emit("overtaken");
    return true;
  }
}
