// The menu, and what only the host may do.

import { closeDialog, confirm, showDialog, showNote } from "./dialogs.js";
import { button, checkbox, fileButton, h, icon } from "./dom.js";
import { LARGEST_FILE, download } from "./files.js";
import { showInvitations } from "./invitations.js";
import { PACES, pace, setPace } from "./pace.js";
import { showProblem } from "./problems.js";
import { showSeats } from "./seats.js";
import { readsAloud, setReadsAloud, voiceFor } from "./voice.js";
import { t } from "./words.js";

export function showMenu(game) {
  const item = (emoji, key, action) =>
    button(
      "",
      () => {
        closeDialog("menu");
        Promise.resolve(action()).catch(showProblem);
      },
      icon(emoji),
      t(key),
    );
  showDialog(
    "menu",
    t("menu"),
    item("📖", "story", () => game.showBook()),
    item("👪", "players", () => showSeats(game)),
    item("🌍", "otherLanguage", game.screens.translate),
    game.table.isHost && [
      item("↩️", "undo", () => undo(game)),
      game.table.room.keys && item("💌", "invite", () => showInvitations(game.table, game.scene)),
      item("💾", "save", () => save(game)),
      loadButton(game, (scene) => {
        closeDialog("menu");
        game.screens.onStarted(scene);
      }),
      item("✨", "newGame", game.screens.showSetup),
      otherTableButton(game.table),
    ],
    readAloudField(),
    h(
      "label.pace",
      {},
      t("pace"),
      h(
        "select",
        { onchange: ({ target }) => setPace(target.value) },
        Object.keys(PACES).map((name) =>
          h("option", { value: name, selected: name === pace }, t(`pace.${name}`)),
        ),
      ),
    ),
    game.rules.house_rules.length > 0 && [
      h("h3", {}, t("houseRules")),
      h(
        "ul",
        {},
        game.rules.house_rules.map(({ help }) => h("li", {}, help)),
      ),
    ],
  );
}

/** Leads back to a game that this browser hosted before it opened another host's link. */
export const otherTableButton = (table) =>
  Boolean(table.otherKey) &&
  button("", () => table.goTo(table.otherKey), icon("🎲"), t("otherTable"));

export const readAloudField = () =>
  Boolean(voiceFor()) && checkbox(readsAloud, setReadsAloud, icon("🔊"), t("readAloud"));

/** Asks first about a hand-over, someone else's move, or a move that is not yet on this screen. */
async function undo(game) {
  const { table, scene: seen } = game;
  const lastMove = () => table.call("view", { include: ["undo"] });
  const { undo: meant, players, game: number, undone } = await lastMove();
  if (!meant) return showNote(t("nothingToUndo"));
  const isOurs = meant.seat === null || table.room.with_host.includes(meant.seat);
  if (meant.is_hand_over || !isOurs || meant.offset > seen.offset + seen.events.length) {
    if (!(await confirmUndo(meant, players[meant.seat]?.name))) return;
  }
  // Forced moves may follow it meanwhile, and go back with it. A player's own choice may not.
  for (;;) {
    const now = await lastMove();
    const isSame = JSON.stringify(now.undo) === JSON.stringify(meant);
    if (now.game !== number || now.undone !== undone || !isSame) {
      return showProblem({ kind: "undoTooLate" });
    }
    try {
      await table.call("undo", { revision: now.revision });
      return game.retell();
    } catch (error) {
      if (error.kind !== "stale") throw error;
    }
  }
}

const confirmUndo = ({ seat, is_hand_over: isHandOver }, name) =>
  isHandOver
    ? confirm(t("undoHandOver", name), t("undoHandOverHelp"), t("yesUndoHandOver"))
    : confirm(seat === null ? t("undo") : t("undoOf", name), null, t("yesUndo"));

async function save({ table, rules }) {
  showNote(t("saving"));
  const { save: text } = await table.callWhenOnline("save");
  download(`${rules.deck}.json`, new Blob([text], { type: "application/json" }));
  showNote(t("saved"));
}

/** Resolves to whether the game under way, if there is one, may be given up. */
export async function mayReplace(game) {
  const saveFirst = button("", () => save(game).catch(showProblem), icon("💾"), t("save"));
  return !game.isUnderWay || confirm(t("replace"), t("replaceHelp"), t("yesReplace"), saveFirst);
}

export function loadButton(game, done) {
  async function load(file) {
    if (file.size > LARGEST_FILE) return showProblem({ kind: "too_large" });
    if (!(await mayReplace(game))) return;
    try {
      const scene = await game.change("load", { save: await file.text() });
      done(scene);
      if (scene.warning) showDialog("warnings", t("warnings"), h("p", {}, t("resumed")));
    } catch (error) {
      showProblem(error);
    }
  }
  return fileButton({ accept: ".json" }, load, icon("📂"), t("load"));
}
