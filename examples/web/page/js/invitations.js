// The links that the host hands out.

import { closeDialog, confirm, showDialog } from "./dialogs.js";
import { button, checkbox, fill, h, icon } from "./dom.js";
import { avatar, peopleIn } from "./players.js";
import { showProblem } from "./problems.js";
import { t } from "./words.js";

const LOOPBACK = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;

/** After a game starts: asks the host who she is, and offers the links if someone is awaited. */
export async function welcomePlayers(table, scene) {
  const awaited = () => peopleIn(scene).filter((seat) => table.room.away.includes(seat));
  if (!table.room.keys || scene.view.is_over || awaited().length === 0) return;
  if (!peopleIn(scene).some((seat) => table.room.with_host.includes(seat))) {
    const answer = await askWho(scene, awaited());
    if (answer) await table.playWithHost(Number(answer), true).catch(showProblem);
  }
  if (awaited().length > 0) showInvitations(table, scene);
}

/** Resolves to one of these seats, as text, or to "" if the host is none of them. */
function askWho({ players }, seats) {
  const choice = (seat) =>
    button(
      ".primary",
      () => closeDialog("who", seat),
      avatar(players, seat),
      h("span", {}, players[seat].name),
    );
  return showDialog(
    "who",
    t("whoAreYou"),
    h("p.hint", {}, t("whoAreYouHelp")),
    seats.map(choice),
    button("", () => closeDialog("who"), t("notPlaying")),
  );
}

export async function showInvitations(table, scene) {
  const listening = new AbortController();
  const invitation = (seat) =>
    h(
      ".invitation",
      { "data-seat": seat },
      avatar(scene.players, seat),
      h("b", {}, scene.players[seat].name),
      hereTick(table, seat, listening.signal),
      link(table, seat, scene.players[seat].name),
      removeButton(scene.players[seat], "newLink"),
    );
  const onlooker = (one) =>
    h(".onlooker", {}, h("b", {}, one.name), removeButton(one, "removeLink"));
  const removeButton = ({ person, name }, key) => {
    const remove = async () => {
      if (!(await confirm(t("endLink", name), t(`${key}Help`), t("yesEndLink")))) return;
      await table.removeLink(person);
      showInvitations(table, scene);
    };
    const onclick = () => remove().catch(showProblem);
    return h("button", { onclick, "aria-label": t("actionFor", t(key), name) }, t(key));
  };
  const { onlookers } = table.room;
  const hostLink = h(".host-link");
  const showHostLink = () =>
    fill(hostLink, h("p.warning", {}, t("hostLinkHelp")), link(table, "host", t("host")));
  await showDialog(
    "invitations",
    t("invite"),
    h("p.hint", {}, t("inviteHelp")),
    LOOPBACK.test(location.hostname) && h("p.warning", {}, t("loopback")),
    peopleIn(scene).map(invitation),
    h(
      ".invitation",
      {},
      h("span.avatar", {}, icon("👀")),
      h("b", {}, t("spectators")),
      link(table, "spectator", t("spectators")),
    ),
    onlookers.length > 0 && [h("h3", {}, t("onlookers")), onlookers.map(onlooker)],
    button(".primary", () => closeDialog("invitations"), t("start")),
    fill(hostLink, button(".quiet", showHostLink, t("hostElsewhere"))),
  );
  listening.abort();
}

/** The tick follows what the server says: a request may fail, or the seat's own link connect. */
function hereTick(table, seat, signal) {
  const isHere = () => table.room.with_host.includes(seat);
  const update = () => (tick.control.checked = isHere());
  const move = (isWanted) =>
    table.playWithHost(seat, isWanted).catch((error) => {
      update();
      showProblem(error);
    });
  const tick = checkbox(isHere(), move, t("here"));
  table.addEventListener("room", update, { signal });
  return tick;
}

function link(table, caller, name) {
  const { href } = new URL(`#${table.room.keys[caller]}`, location);
  const field = h("input", {
    readonly: true,
    value: href,
    "aria-label": t("linkFor", name),
    onfocus: () => field.select(),
  });
  const copy = button(
    ".copy",
    async () => {
      field.select();
      // A page served on the home network, with no TLS, has no `navigator.clipboard`.
      const written = navigator.clipboard?.writeText(href) ?? Promise.reject();
      if (
        await written.then(
          () => true,
          () => document.execCommand("copy"),
        )
      ) {
        fill(copy, `✓ ${t("copied")}`);
      }
    },
    t("copy"),
  );
  // One code at a time, so that a camera cannot catch a neighbour's.
  const showCode = async () => {
    const { image } = await table.call("qr_code", { text: href });
    showDialog(
      "qr",
      t("linkFor", name),
      h("img", { src: image, alt: t("qr") }),
      h("p.hint", {}, t("scan")),
    );
  };
  return [h("i.break"), field, copy, button(".code", () => showCode().catch(showProblem), t("qr"))];
}
