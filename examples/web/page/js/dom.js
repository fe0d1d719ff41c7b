// The only way that this page makes elements. Strings become text nodes, never markup.

/** `h("button.big", { onclick }, "Go")`. A false or null attribute or child is left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (isShown(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isShown));
  return element;
}

export const button = (classes, onclick, ...children) =>
  h(`button${classes}`, { type: "button", onclick }, ...children);

export const icon = (emoji) => h("span.emoji", { "aria-hidden": "true" }, emoji);

/** A button that asks for one file, or for several if the input's `attributes` allow it. */
export function fileButton(attributes, onFiles, ...children) {
  const input = h("input.unseen", { type: "file", ...attributes });
  input.onchange = () => {
    const files = [...input.files];
    input.value = ""; // Or the same file, once mended, could not be chosen again.
    if (files.length > 0) onFiles(...files);
  };
  return h("label.button", {}, input, ...children);
}

export const checkbox = (checked, onChange, ...label) =>
  h(
    "label.tick",
    {},
    h("input", { type: "checkbox", checked, onchange: ({ target }) => onChange(target.checked) }),
    ...label,
  );

const isShown = (value) => value !== false && value !== null && value !== undefined;
