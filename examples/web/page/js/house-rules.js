// The house rules on offer, by family, each with a field for each of its options.

import { checkbox, fill, h } from "./dom.js";
import { explanation } from "./problems.js";
import { t } from "./words.js";

export class HouseRules {
  /** Each ticked rule's options, in the order in which the rules were ticked. */
  chosen = new Map();
  raceOnly = false;
  element = h(".house-rules");
  #offers = [];
  #suggestion = null;

  constructor(onChange) {
    this.onChange = onChange;
  }

  /** As `new` takes them. A deck's suggestions count only while they are ticked. */
  get params() {
    const rules = [...this.chosen].map(([name, options]) => ({ name, options }));
    return { house_rules: rules, suggested: false, race_only: this.raceOnly };
  }

  set params({ house_rules: rules, race_only: raceOnly }) {
    this.chosen = new Map(rules.map(({ name, options }) => [name, options]));
    this.raceOnly = raceOnly;
  }

  /** Ticks what a deck suggests, in place of what the last one did. */
  follow(cover) {
    for (const { name } of this.#suggestion?.suggested_rules ?? []) this.chosen.delete(name);
    if (this.#suggestion?.suggested_race_only) this.raceOnly = false;
    for (const { name, options } of cover?.suggested_rules ?? [])
      this.chosen.set(name, { ...options });
    this.raceOnly ||= Boolean(cover?.suggested_race_only);
    this.noteSuggestion(cover);
  }

  noteSuggestion(cover) {
    this.#suggestion = cover;
  }

  draw(offers) {
    this.#offers = offers;
    const familyOf = (offer) => offer.group ?? t("otherRules");
    const family = (name) =>
      h(
        "fieldset",
        {},
        h("legend", {}, name),
        offers.filter((offer) => familyOf(offer) === name).map((offer) => this.#rule(offer)),
      );
    const setRaceOnly = (isOn) => this.onChange((this.raceOnly = isOn));
    return fill(
      this.element,
      h(".rule.race-only", {}, checkbox(this.raceOnly, setRaceOnly, t("raceOnly"))),
      h(".families", {}, [...new Set(offers.map(familyOf))].map(family)),
    );
  }

  /** Shows each rule's sentence with its options, and marks the rules that were refused. */
  mark(helps, refusal) {
    for (const box of this.element.querySelectorAll("[data-rule]")) {
      const isIt = ({ name }) => name === box.dataset.rule;
      const { name, help } = helps.find(isIt) ?? this.#offers.find(isIt);
      const isAtFault = Boolean(refusal?.data.house_rules?.includes(name));
      fill(box.querySelector(".help"), help || name);
      box.querySelector("input").setAttribute("aria-invalid", isAtFault);
      fill(box.querySelector(".why"), isAtFault && explanation(refusal));
    }
  }

  /** These rules, in the words that the screen has for them. */
  sentencesOf(names) {
    const boxes = [...this.element.querySelectorAll("[data-rule]")];
    return boxes
      .filter((box) => names.includes(box.dataset.rule))
      .map((box) => box.querySelector(".help").textContent);
  }

  #rule({ name, help, options, labels = {} }) {
    const values = this.chosen.get(name) ?? {};
    const toggle = (isOn) =>
      this.onChange(isOn ? this.chosen.set(name, values) : this.chosen.delete(name));
    const field = (option) =>
      optionField(option, values[option.name] ?? option.default, (value) =>
        this.onChange((values[option.name] = value)),
      );
    return h(
      ".rule",
      { "data-rule": name },
      checkbox(this.chosen.has(name), toggle, h("span.help", {}, help || name)),
      options.map((option) =>
        h("label.option", {}, labels[option.name] ?? option.name, field(option)),
      ),
      h(".why", { role: "status" }),
    );
  }
}

function optionField({ default: usual }, value, set) {
  const field = (attributes, parse) =>
    h("input", {
      ...attributes,
      oninput: ({ target }) => set(parse(target.value, target.checked)),
    });
  if (typeof usual === "boolean") return field({ type: "checkbox", checked: value }, (_, on) => on);
  if (typeof usual === "string") return field({ value }, String);
  if (Array.isArray(usual)) {
    const items = (text) =>
      text
        .split(/[\s,;]+/)
        .filter(Boolean)
        .map(read);
    return field({ value: value.join(", "), placeholder: "2, 0" }, items);
  }
  const type = typeof usual === "number" ? "number" : "text";
  return field(
    { type, step: "any", value: typeof value === "string" ? value : JSON.stringify(value) },
    read,
  );
}

/** What is not JSON goes as text, and the table says what is wrong with it. */
function read(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
