// What went wrong, in the page's language.

import { showDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { t } from "./words.js";

export const showProblem = (error, ...more) =>
  showDialog("problem", t("oops"), explanation(error), more);

export const showWarnings = (warnings) => showDialog("warnings", t("warnings"), listOf(warnings));

export const listOf = (findings) =>
  h(
    "ul.findings",
    { tabindex: findings.length > 3 && 0 },
    findings.map(({ sentence }) => h("li", {}, sentence)),
  );

/** The table's own message is in English, so it is only added where it names something. */
export function explanation({ kind, message, data = {} }) {
  if (data.findings) return [h("p", {}, t("error.bad_deck")), listOf(data.findings)];
  if (data.option) return h("p", {}, allowedFor(data.option));
  if (data.sentence) return h("p", {}, data.sentence);
  const words = t(`error.${data.fault ?? kind}`);
  const hasDetail = !words || data.fault === "needs_plugin" || kind === "damagedTable";
  return [
    h("p", {}, words ?? t("error.other")),
    hasDetail && message && h("p.hint", { lang: "en" }, message),
  ];
}

function allowedFor({ least, most }) {
  if (least === undefined) return most === undefined ? t("option.bad") : t("option.most", most);
  return most === undefined ? t("option.least", least) : t("option.between", least, most);
}
