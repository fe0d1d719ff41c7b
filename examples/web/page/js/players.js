// Who is at the table, and what everyone may know of them.

import { fill, h, icon } from "./dom.js";
import { CHARACTERS, language, t } from "./words.js";

export const peopleIn = ({ players }) => [...players.keys()].filter((seat) => !players[seat].bot);

/** A save from another frontend may name no character, or one that we have no picture for. */
export function characterOf(players, seat) {
  const { character } = players[seat];
  return CHARACTERS.includes(character) ? character : CHARACTERS[seat];
}

export const avatar = (players, seat) =>
  h("span.avatar", { "data-seat": seat }, icon(characterOf(players, seat)));

export const counter = (symbol, key, count = "") =>
  h(
    "span.counter",
    { title: t(key), role: "img", "aria-label": `${t(key)} ${count}` },
    symbol,
    count,
  );

export const chip = ({ name, sign, sentence }) =>
  h(
    "span.marker",
    { "data-marker": name, title: sentence, role: "img", "aria-label": sentence },
    sign,
  );

/** The markers beside a seat or, for null, on the table. Those on cards are in the board. */
export const markersOf = ({ markers }, seat) =>
  markers.filter((marker) => marker.card === null && marker.seat === seat);

const countersOf = ({ hand_size: handSize, racing, parries, skips }) => [
  (handSize > 0 || !racing) && counter(h("i.back"), "inHand", handSize),
  racing && counter(icon("⭐"), "parries", parries),
  skips > 0 && counter(icon("💤"), "skips", skips),
];

export function drawPlayers(list, scene, away) {
  const { players, view } = scene;
  const entry = (player, seat) =>
    h(
      "li",
      {
        "data-seat": seat,
        "aria-current": String(view.is_over ? view.winners.includes(seat) : seat === view.turn),
        "data-away": away.includes(seat),
        "data-out": player.is_out,
      },
      avatar(players, seat),
      h(
        ".badges",
        {},
        view.winners.includes(seat) && counter(icon("🏆"), "winner"),
        seat === view.story_winner && counter(icon("🏅"), "storyWinner"),
        players[seat].bot && counter(icon("🤖"), "robot"),
        away.includes(seat) && counter(icon("🚪"), "away"),
      ),
      h("b", {}, players[seat].name),
      h(
        ".counters",
        {},
        player.is_out ? h("span.counter", {}, t("out")) : countersOf(player),
        markersOf(scene, seat).map(chip),
        seat !== view.viewer && player.cards?.length > 0 && h("small", {}, player.cards.join(" ")),
      ),
    );
  list.setAttribute("aria-label", t("players"));
  fill(list, view.players.map(entry));
}

export const namesOf = ({ players }, seats) =>
  new Intl.ListFormat(language).format(seats.map((seat) => players[seat].name));
