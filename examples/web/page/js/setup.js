// The screen on which the host chooses the players, the deck and the house rules.

import { showNote } from "./dialogs.js";
import { button, fileButton, fill, h, icon } from "./dom.js";
import { HouseRules } from "./house-rules.js";
import { loadButton, mayReplace, otherTableButton, readAloudField } from "./menu.js";
import { ACCEPTED, Upload, downloadSheet, encodingNote, showPrintPage } from "./own-deck.js";
import { characterOf } from "./players.js";
import { explanation, listOf, showProblem, showWarnings } from "./problems.js";
import { Failure } from "./rpc.js";
import { CHARACTERS, isNameOf, t } from "./words.js";

const SEATS = 6;

/** A row of the form. Its `person` stays with it from game to game, and so does its link. */
function newPlayer(character, bot) {
  const person = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  return { person, character, name: "", bot };
}

export class Setup {
  element = h("form.setup", { novalidate: true, onsubmit: (event) => this.#start(event) });
  #game;
  #catalogue;
  #players = [newPlayer(CHARACTERS[0], null), newPlayer(CHARACTERS[1], "greedy")];
  /** An installed deck's name, or `#own`. */
  #deck = "lighthouse";
  /** One's own deck: its `name`, the `params` that send it, and its `cover` once it is read. */
  #own = null;
  #upload = new Upload();
  #houseRules = new HouseRules(() => this.#check());
  #deckNotes = h(".deck-notes", { role: "status" });
  #verdict = h(".verdict");
  #warnings = [];
  /** The game that the choices were taken from. */
  #model = null;
  #checks = Promise.resolve();
  #lastCheck = 0;

  constructor(game) {
    this.#game = game;
  }

  async draw() {
    const { table, scene } = this.#game;
    this.#catalogue = await table.call("catalogue");
    if (scene && scene.game !== this.#model) {
      this.#copy(await table.call("view", { include: ["setup"] }));
    }
    this.#redraw();
  }

  /** Starts from the game at the table, so that it can be played again. */
  #copy({ game, players, setup }) {
    this.#model = game;
    this.#players = players.map(({ name, person }, seat) => {
      const [character, { bot }] = [characterOf(players, seat), setup.players[seat]];
      return { person, character, name: isNameOf(character, name) ? "" : name, bot };
    });
    const { deck } = setup;
    if (typeof deck === "string") this.#deck = deck;
    else this.#deck = this.#own = { name: deck.name, params: { deck }, isKept: true };
    this.#houseRules.params = setup;
    this.#houseRules.noteSuggestion(this.#coverOf(this.#deck));
  }

  #redraw(focus) {
    const { table, scene, screens } = this.#game;
    const add = () => {
      this.#players.push(newPlayer(this.#characterAfter(), null));
      this.#redraw(".seat:last-of-type input");
    };
    const print = () => showPrintPage(table, this.#settledParams());
    const tool = (emoji, key, action) =>
      button("", () => action().catch((error) => this.#showRefusal(error)), icon(emoji), t(key));
    fill(
      this.element,
      h(
        "section.panel",
        {},
        h("h2", { tabindex: -1 }, t("whoPlays")),
        h("p.hint", {}, t("youngestFirst")),
        this.#players.map((player, seat) => this.#seat(player, seat)),
        scene && table.room.keys && h("p.hint", {}, t("rowsKeepLinks")),
        this.#players.length < SEATS && button(".add", add, icon("➕"), t("addPlayer")),
        readAloudField(),
      ),
      h(
        "section.panel",
        {},
        h("h2", {}, t("whichStory")),
        h(
          ".decks",
          { role: "radiogroup", "aria-label": t("whichStory") },
          this.#catalogue.decks.map(({ name, picture }) => this.#cover(name, picture)),
          this.#own && this.#cover(this.#own, "📄"),
        ),
        this.#deckNotes,
        fileButton(
          { accept: ACCEPTED, multiple: true },
          (...files) => this.#take(files).catch(showProblem),
          icon("📂"),
          t("ownDeck"),
        ),
        h("p.hint.own-deck", {}, t("ownDeckHelp")),
        h(
          ".deck-tools",
          {},
          tool("📝", "sheet", () => downloadSheet(table)),
          tool("🖨️", "print", print),
        ),
      ),
      h(
        "details.panel",
        { open: this.element.querySelector("details")?.open },
        h("summary", {}, h("h2", {}, t("houseRules")), h("span.ticked")),
        this.#houseRules.draw(this.#catalogue.house_rules),
      ),
      this.#verdict,
      h("button.primary.start", {}, t("start")),
      h(
        ".go",
        {},
        loadButton(this.#game, screens.onStarted),
        scene && button("", screens.onNewGame, t("backToGame")),
        !scene && otherTableButton(table),
      ),
    );
    if (focus) this.element.querySelector(focus)?.focus();
    this.#check();
  }

  #seat(player, seat) {
    const animal = t(player.character);
    const change = () => {
      player.character = this.#characterAfter(player.character);
      this.#redraw(`.seat[data-seat="${seat}"] .avatar`);
    };
    const remove = () => {
      this.#players.splice(seat, 1);
      this.#redraw(".add");
    };
    const option = (bot, text) =>
      h("option", { value: bot ?? "", selected: bot === player.bot }, text);
    return h(
      ".seat",
      { "data-seat": seat },
      h(
        "button.avatar",
        { type: "button", onclick: change, "aria-label": t("character", animal) },
        icon(player.character),
      ),
      h("input", {
        value: player.name,
        placeholder: animal,
        maxlength: 30,
        "aria-label": t("nameOf", seat + 1),
        oninput: ({ target }) => (player.name = target.value),
      }),
      h(
        "select",
        {
          "aria-label": t("kindOf", animal),
          onchange: ({ target }) => (player.bot = target.value || null),
        },
        option(null, t("person")),
        this.#catalogue.bots.map(({ name }) => option(name, t(`bot.${name}`) ?? name)),
      ),
      this.#players.length > 2 &&
        h(
          "button.remove",
          { type: "button", onclick: remove, "aria-label": t("remove", animal) },
          "✕",
        ),
    );
  }

  #characterAfter(current) {
    const from = CHARACTERS.indexOf(current) + 1;
    const isFree = (character) => this.#players.every((player) => player.character !== character);
    return [...CHARACTERS.slice(from), ...CHARACTERS].find(isFree);
  }

  #cover(deck, picture) {
    const choose = () => this.#choose(deck);
    return h(
      "label.cover",
      {},
      h("input.unseen", {
        type: "radio",
        name: "deck",
        checked: deck === this.#deck,
        onchange: choose,
      }),
      icon(picture && !picture.includes(".") ? picture : "📘"),
      h(".caption", {}, this.#caption(deck)),
    );
  }

  /** A deck's title and length once it is read, and the name of the file that it came in. */
  #caption(deck) {
    const { title, last } = this.#coverOf(deck) ?? {};
    return [
      title || (deck.name ?? deck),
      last && h("small", {}, t(last === 1 ? "oneCard" : "cardCount", last)),
      title && deck.params?.deck_file && h("small", {}, deck.name),
    ].filter(Boolean);
  }

  #coverOf(deck) {
    return deck.cover ?? this.#catalogue.decks.find(({ name }) => name === deck);
  }

  #choose(deck) {
    this.#deck = deck;
    this.#houseRules.follow(this.#coverOf(deck));
    fill(this.#deckNotes);
    this.#redraw("[name=deck]:checked");
  }

  #params() {
    return { ...(this.#deck.params ?? { deck: this.#deck }), ...this.#houseRules.params };
  }

  /** The deck and the house rules, once an uploaded deck has been read for its suggestions. */
  async #settledParams() {
    if (!this.#coverOf(this.#deck)) this.#check();
    await this.#checks;
    return this.#params();
  }

  async #take(files) {
    fill(this.#deckNotes, t("readingFiles"));
    const upload = await this.#upload.add(files).finally(() => fill(this.#deckNotes));
    if (!upload) return showNote(t("onlyPictures"));
    this.#own = { name: upload.name, params: { deck_file: upload } };
    this.#choose(this.#own);
  }

  /** Asks the table what it makes of the choices. Of those made meanwhile, only the last counts. */
  #check() {
    const number = ++this.#lastCheck;
    const isLatest = () => number === this.#lastCheck;
    this.element.setAttribute("aria-busy", true);
    this.#checks = this.#checks.then(async () => {
      if (!isLatest()) return;
      const params = { ...this.#params(), seats: this.#players.length };
      const preview = await this.#game.table.call("preview", params).catch((error) => ({ error }));
      if (isLatest()) this.#show(preview);
      if (isLatest()) this.element.setAttribute("aria-busy", false);
    });
  }

  #show({ error, deck: cover, encoding, house_rules: helps = [], warnings = [], refusal }) {
    const [own, houseRules] = [this.#own, this.#houseRules];
    if (cover && this.#deck === own) {
      const isFirstReading = !own.cover;
      own.cover = cover;
      fill(this.element.querySelector(".cover:last-child .caption"), this.#caption(own));
      if (own.isKept) houseRules.noteSuggestion(cover);
      else if (isFirstReading && (cover.suggested_rules.length > 0 || cover.suggested_race_only))
        return this.#choose(own);
    }
    const failure = refusal && Failure.of(refusal);
    this.#warnings = warnings.map(({ sentence }) => sentence);
    houseRules.mark(helps, failure);
    fill(
      this.#deckNotes,
      error && error.kind !== "offline" && h(".refused", {}, explanation(error)),
      this.#deck === own && encoding && encodingNote(encoding),
      warnings.length > 0 && h(".warning", {}, h("b", {}, t("warnings")), listOf(warnings)),
    );
    fill(
      this.#verdict,
      failure && h(".refused", {}, explanation(failure), this.#rulesAtFault(failure)),
    );
    const ticked = houseRules.sentencesOf([...houseRules.chosen.keys()]);
    if (houseRules.raceOnly) ticked.unshift(t("raceOnly"));
    fill(
      this.element.querySelector(".ticked"),
      ticked.map((text) => h("span", {}, `✓ ${text}`)),
    );
  }

  #rulesAtFault({ data }) {
    const sentences = this.#houseRules.sentencesOf(data?.house_rules ?? []);
    return sentences.length > 0 && listOf(sentences.map((sentence) => ({ sentence })));
  }

  #showRefusal(error) {
    if (error.data?.house_rules) this.element.querySelector("details").open = true;
    showProblem(error, this.#rulesAtFault(error));
  }

  async #start(event) {
    event.preventDefault();
    const players = this.#players.map((player) => ({
      ...player,
      name: player.name.trim() || t(player.character),
    }));
    const start = this.element.querySelector(".start");
    start.disabled = true;
    try {
      const params = { players, ...(await this.#settledParams()) };
      if (!(await mayReplace(this.#game))) return;
      const scene = await this.#game.change("new", params);
      this.#game.screens.onStarted(scene);
      const unseen = scene.warnings.filter(({ sentence }) => !this.#warnings.includes(sentence));
      if (unseen.length > 0) showWarnings(unseen);
    } catch (error) {
      this.#showRefusal(error);
    } finally {
      start.disabled = false;
    }
  }
}
