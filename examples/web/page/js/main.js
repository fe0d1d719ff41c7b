// Finds the table, then shows the setup or the game.

import { closeDialog } from "./dialogs.js";
import { button, fill, h, icon } from "./dom.js";
import { Game } from "./game.js";
import { welcomePlayers } from "./invitations.js";
import { LocalTable } from "./local.js";
import { showMenu } from "./menu.js";
import { showProblem } from "./problems.js";
import { RemoteTable } from "./remote.js";
import { Setup } from "./setup.js";
import { language, switchLanguage, t } from "./words.js";

const [main, title, nav, offline] = ["main", "h1", "nav", "#offline"].map((selector) =>
  document.querySelector(selector),
);
let table, game, setup;

function show(screen) {
  const focusedTool = nav.contains(document.activeElement) && document.activeElement.className;
  const wasInUse = main.firstChild === game?.element || main.firstChild === setup?.element;
  if (main.firstChild !== screen) {
    fill(main, screen);
    scrollTo(0, 0);
  }
  const isPlaying = screen === game?.element;
  document.documentElement.lang = language;
  document.title = t("title");
  offline.textContent = t("offline");
  fill(title, icon("🎲"), h("span", {}, t("title")));
  fill(
    nav,
    isPlaying && tool("📖", "story", () => game.showBook()),
    isPlaying && tool("⚙️", "menu", () => showMenu(game)),
    setup && button(".language", translate, t("otherLanguage")),
  );
  // What had the focus may be gone. Give it to the same tool, or else to the new screen.
  [...nav.children].find(({ className }) => className === focusedTool)?.focus();
  if (!wasInUse || document.activeElement !== document.body) return;
  if (isPlaying) game.focus();
  else screen.querySelector("h2[tabindex]")?.focus();
}

const tool = (emoji, key, action) =>
  button(`.tool.${key}-tool`, action, icon(emoji), h("span", {}, t(key)));
const notice = (emoji, text, ...more) =>
  h(".notice", { role: "status" }, icon(emoji), h("p", {}, text), more);

/** A screen from which only a reload leads on. */
function showDeadEnd(emoji, key, action = "tryAgain") {
  setup = null;
  closeDialog();
  show(
    notice(
      emoji,
      t(key),
      button(".primary", () => location.reload(), t(action)),
    ),
  );
}

async function translate() {
  switchLanguage();
  if (setup.element.isConnected) await showSetup();
  else show(main.firstChild);
  game.retell();
}

async function showSetup() {
  try {
    await setup.draw();
    show(setup.element);
  } catch (error) {
    showProblem(error);
  }
}

const progress = h("progress", { "aria-label": t("loading") });
const retry = h(
  "p.hint",
  { hidden: true },
  t("slowDownload"),
  button("", () => location.reload(), t("tryAgain")),
);
show(notice("🎲", t("loading"), progress, retry));
try {
  const engine = await (await fetch("engine.json")).json();
  table = engine.runs === "server" ? new RemoteTable() : new LocalTable(engine);
  const on = (name, action) => table.addEventListener(name, ({ detail }) => action(detail));
  on("progress", (share) => {
    progress.value = share;
    retry.hidden = true;
  });
  on("stalled", () => (retry.hidden = false));
  on("crashed", () => showDeadEnd("🙈", progress.isConnected ? "notDownloaded" : "error.other"));
  on("overtaken", () => showDeadEnd("👉", "overtaken", "playHere"));
  on("failure", showProblem);
  on("offline", () => (offline.hidden = false));
  on("online", () => (offline.hidden = true));
  await table.open?.();
  game = new Game(table, {
    onNewGame: () => show(game.element),
    onNoGame: () => (table.isHost ? showSetup() : show(notice("⏳", t("noGame")))),
    onStarted: (scene) => welcomePlayers(table, scene),
    showSetup,
    translate,
  });
  setup = new Setup(game);
  on("refused", ({ kind }) => showDeadEnd("🙈", `error.${kind}`));
  on("online", () => {
    table.fetchRoom().catch(() => {}); // This asks the server for its heartbeat again.
    game.refresh();
  });
  game.refresh();
} catch ({ kind }) {
  showDeadEnd("🙈", kind ? `error.${kind}` : "notDownloaded");
}
