// People who leave and come back: who is away, and handing a seat to a robot and back.

import { closeDialog, confirm, showDialog } from "./dialogs.js";
import { button, h, icon } from "./dom.js";
import { avatar, markersOf, namesOf, peopleIn } from "./players.js";
import { showProblem } from "./problems.js";
import { markerLine } from "./story.js";
import { t } from "./words.js";

const STAND_IN = "greedy";

/** Whether robots in these seats would leave no person in play, and so finish the game at once. */
const endsTheGame = (scene, seats) =>
  peopleIn(scene).every((seat) => seats.includes(seat) || !scene.view.order.includes(seat));

const confirmOnlyBots = ({ isHost }) =>
  confirm(t("onlyBots"), t(isHost ? "onlyBotsHelp" : "onlyBotsGuestHelp"), t("yesOnlyBots"));

function handOverButton(game, seat) {
  const { name, bot, has_stand_in: hasStandIn } = game.scene.players[seat];
  const handOver = async () => {
    closeDialog("seats");
    if (!bot && endsTheGame(game.scene, [seat]) && !(await confirmOnlyBots(game.table))) return;
    const scene = await game.change("hand_over", { player: seat, bot: bot ? null : STAND_IN });
    if (bot && !hasStandIn) game.screens.onStarted(scene); // Someone new has joined.
  };
  const label = t(bot ? "toPerson" : "toBot", name);
  return button("", () => handOver().catch(showProblem), icon(bot ? "🙋" : "🤖"), label);
}

const note = (text) => h("p.absence", {}, text);
const absenceOf = ({ players }, seat) => note(t("isAway", players[seat].name));

/** What a screen that waits for another can do about it. */
export const waysOn = (game) => (game.table.isHost ? hostsWaysOn(game) : guestsWaysOn(game));

function hostsWaysOn(game) {
  const { scene, table } = game;
  const { away, keys, with_host: withHost } = table.room;
  const { seat: acting, order } = scene.view;
  const isReplaced = (seat) => scene.players[seat]?.has_stand_in && order.includes(seat);
  const playHere = () => table.playWithHost(acting, true).catch(showProblem);
  return [
    away.includes(acting) && [
      absenceOf(scene, acting),
      button("", playHere, icon("🙋"), t("playsHere", scene.players[acting].name)),
      handOverButton(game, acting),
    ],
    keys && withHost.filter(isReplaced).map((seat) => handOverButton(game, seat)),
  ];
}

function guestsWaysOn({ scene, table }) {
  const { away, caller, want_bots: asking, host_is_gone: hostIsGone } = table.room;
  const own = scene.players[caller];
  if (own?.bot) {
    if (!hostIsGone || !own.has_stand_in) return note(t("robotPlaysForYou"));
    const takeBack = () => table.call("take_seat_back").catch(showProblem);
    return [note(t("robotHasYourSeat")), button("", takeBack, icon("🙋"), t("takeSeatBack"))];
  }
  const absence = away.includes(scene.view.seat) && absenceOf(scene, scene.view.seat);
  if (!absence || !own || !hostIsGone) return absence;
  if (asking.includes(caller)) return [absence, note(t("othersMustAsk"))];
  const ask = async () => {
    if (endsTheGame(scene, away) && !(await confirmOnlyBots(table))) return;
    await table.call("ask_for_bots").catch(showProblem);
  };
  return [absence, button("", ask, icon("🤖"), t("toBot", namesOf(scene, away)))];
}

export function showSeats(game) {
  const { scene, table } = game;
  const row = ({ name, bot }, seat) => {
    const { cards, is_out: isOut } = scene.view.players[seat];
    return h(
      ".seat-row",
      { "data-seat": seat },
      avatar(scene.players, seat),
      h("b", {}, name),
      h("span.hint", {}, bot ? t("robot") : table.room.away.includes(seat) && t("away")),
      isOut && h("span.hint", {}, t("out")),
      table.isHost && !scene.view.is_over && !isOut && handOverButton(game, seat),
      seat !== scene.view.viewer &&
        cards?.length > 0 &&
        h("p.hint", {}, `${t("inHand")} · ${cards.join(", ")}`),
      markersOf(scene, seat).map(markerLine),
    );
  };
  showDialog("seats", t("players"), markersOf(scene, null).map(markerLine), scene.players.map(row));
}
