// The links that the host hands out.

import { closeDialog, showDialog } from "./dialogs.js";
import { button, checkbox, fill, h, icon } from "./dom.js";
import { avatar, peopleIn } from "./players.js";
import { showProblem } from "./problems.js";
import { t } from "./words.js";

const LOOPBACK = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;

export function showInvitations(table, scene) {
  const invitation = (seat) =>
    h(
      ".invitation",
      { "data-seat": seat },
      avatar(scene.players, seat),
      h("b", {}, scene.players[seat].name),
      checkbox(
        table.room.with_host.includes(seat),
        (isHere) => table.playWithHost(seat, isHere).catch(showProblem),
        t("here"),
      ),
      link(table, seat, scene.players[seat].name),
    );
  const hostLink = h(".host-link");
  const showHostLink = () =>
    fill(hostLink, h("p.warning", {}, t("hostLinkHelp")), link(table, "host", t("host")));
  showDialog(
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
    button(".primary", () => closeDialog("invitations"), t("start")),
    fill(hostLink, button(".quiet", showHostLink, t("hostElsewhere"))),
  );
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
