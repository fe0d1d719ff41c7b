// A table in this very browser: the Python package, run by Pyodide in a worker.

import { KeptGame } from "./kept-game.js";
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
  #kept = new KeptGame(() => this.#giveWay());
  /** A reply waits until its change is kept, and later replies wait behind it. */
  #replies = Promise.resolve();
  #hasWarned = false;
  #isStopped = false;
  #stall;
  #opened;

  constructor({ wheels, size }) {
    super();
    this.#opened = this.#kept.read().then((kept) => this.#worker.postMessage({ wheels, ...kept }));
    this.#expectProgress();
    this.#worker.onerror = ({ message }) => this.#crash(message);
    this.#worker.onmessage = ({ data }) => {
      const { received, problem, crash } = data;
      clearTimeout(this.#stall);
      if (received < size) this.#expectProgress();
      if (received) return this.emit("progress", received / size);
      if (crash) return this.#crash(crash);
      if (problem) return this.emit("failure", whyNotOpened(problem));
      this.#replies = this.#replies.then(() => this.#pass(data));
    };
  }

  send(text) {
    this.#opened.then(() => this.#worker.postMessage(text));
  }

  #expectProgress() {
    this.#stall = setTimeout(() => this.emit("stalled"), STALL);
  }

  #crash(detail) {
    this.#stop();
    this.emit("crashed", detail);
  }

  #stop() {
    this.#isStopped = true;
    clearTimeout(this.#stall);
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  async #pass({ reply, snapshot, deck }) {
    if (this.#isStopped) return;
    const outcome = snapshot && (await this.#kept.write(snapshot, deck));
    if (outcome === "overtaken") return this.#giveWay();
    if (outcome === "notKept" && !this.#hasWarned) this.emit("failure", new Failure("notKept"));
    if (outcome) this.#hasWarned = outcome === "notKept";
    this.receive(JSON.parse(reply, withOwnAdvice));
  }

  #giveWay() {
    this.#stop();
    this.emit("overtaken");
  }
}
