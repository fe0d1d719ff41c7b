// The dialogs of the game itself: one card, the whole story, and how it ended.

import { face, picture } from "./cards.js";
import { closeDialog, showDialog } from "./dialogs.js";
import { button, h, icon } from "./dom.js";
import { avatar, chip } from "./players.js";
import { canRead, hush, readAloud, readsAloud } from "./voice.js";
import { t } from "./words.js";

export const wordsOf = ({ number, text, language, instructions }) =>
  h(
    "p",
    { class: number === 0 && "title" },
    h("span", { lang: language || null }, text),
    instructions && h("em", {}, instructions),
  );

export const markerLine = (marker) => h("p.marker-line", {}, chip(marker), marker.sentence);

const listenButton = (...cards) =>
  cards.some(canRead) && button(".listen", () => readAloud(...cards), icon("🔊"), t("listen"));

/** Holds a card on the screen, for as long as it takes to read. */
export async function showCard(cards, number, markers) {
  const card = cards[number];
  if (readsAloud) readAloud(card);
  await showDialog(
    "held-card",
    number === 0 ? t("story") : t("card", number),
    face(cards, number),
    wordsOf(card),
    markers.filter((marker) => marker.card === number).map(markerLine),
    listenButton(card),
  );
  hush();
}

export async function showBook(cards, { laid, covered, is_complete: isComplete }) {
  const pages = cards.slice(1, laid + 1);
  const isMissing = ({ number }) => covered.includes(number);
  const page = (card) =>
    isMissing(card)
      ? h("li.missing", {}, icon("⭐"), h("p", {}, t("missingCard")))
      : h("li", {}, picture(card), h("p", { lang: card.language || null }, card.text));
  const story = pages.filter((card) => !isMissing(card));
  await showDialog(
    "book",
    cards[0].text || t("story"),
    listenButton(...story.map((card) => ({ ...card, instructions: "" }))),
    h(
      "ol",
      { tabindex: 0 },
      pages.map(page),
      h("li.ending", {}, t(isComplete ? "theEnd" : "toBeContinued")),
    ),
  );
  hush();
}

export function showEnding({ prompt, players, view }, { onBook, onPlayAgain }) {
  const then = (action) => () => {
    closeDialog("winner");
    action();
  };
  const confetti = Array.from({ length: 36 }, (_, piece) =>
    h("i", {
      "data-seat": piece % 6,
      style: `--across: ${Math.random()}; --late: ${Math.random()}`,
    }),
  );
  const winners = view.winners.map((seat) => h("div", {}, icon("👑"), avatar(players, seat)));
  showDialog(
    "winner",
    prompt,
    winners.length > 0 && h(".confetti", { "aria-hidden": "true" }, confetti),
    h(".podium", {}, winners.length > 0 ? winners : icon("🏁")),
    h(
      ".choices",
      {},
      onPlayAgain && button(".primary", then(onPlayAgain), t("playAgain")),
      button("", then(onBook), icon("📖"), t("story")),
    ),
  );
}
