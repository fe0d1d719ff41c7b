// People who leave and come back: who is away, and handing a seat to a robot and back.

import { closeDialog, confirm, showDialog } from "./dialogs.js";
import { button, h, icon } from "./dom.js";
import { avatar, markersOf, namesOf, peopleIn } from "./players.js";
import { showProblem } from "./problems.js";
import { markerLine } from "./story.js";
import { t } from "./words.js";

const STAND_IN = "greedy";

function handOverButton(game, seat) {
  const { name, bot } = game.scene.players[seat];
  const handOver = async () => {
    closeDialog("seats");
    const inPlay = peopleIn(game.scene).filter((one) => game.scene.view.order.includes(one));
    const isLast = inPlay.length === 1 && inPlay[0] === seat;
    if (isLast && !(await confirm(t("onlyBots"), t("onlyBotsHelp"), t("yesOnlyBots")))) return;
    game.change("hand_over", { player: seat, bot: bot ? null : STAND_IN }).catch(showProblem);
  };
  return button("", handOver, icon(bot ? "🙋" : "🤖"), t(bot ? "toPerson" : "toBot", name));
}

/** What a screen that waits for another can do about it. */
export function waysOn(game) {
  const { scene, table } = game;
  const { away, caller, keys, with_host: withHost, want_bots: asking } = table.room;
  const acting = scene.view.seat;
  const isBot = (seat) => scene.players[seat]?.bot;
  const isIn = (seat) => scene.view.order.includes(seat);
  const note = (text) => h("p.absence", {}, text);
  const absence = away.includes(acting) && note(t("isAway", scene.players[acting].name));
  if (table.isHost) {
    const replaced = keys ? withHost.filter((seat) => isBot(seat) && isIn(seat)) : [];
    return [
      absence,
      [...(absence ? [acting] : []), ...replaced].map((s) => handOverButton(game, s)),
    ];
  }
  if (isBot(caller)) return note(t("robotPlaysForYou"));
  if (!absence || caller === "spectator" || !table.room.host_is_gone) return absence;
  if (asking.includes(caller)) return [absence, note(t("othersMustAsk"))];
  const ask = () => table.call("ask_for_bots").catch(showProblem);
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
