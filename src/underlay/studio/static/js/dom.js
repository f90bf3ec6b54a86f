// Building elements. Strings only ever become text nodes, so no one's words can become markup.

export const $ = (id) => document.getElementById(id);

/** An element. Keys that start with "on" are listeners; the rest are attributes. */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  fill(element, ...children);
  return element;
}

/** Replace the children, passing over the ones that a failed condition left. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
}

export function icon(name) {
  const svg = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [picture, use] = [svg("svg"), svg("use")];
  picture.setAttribute("class", "icon");
  picture.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `icons.svg#${name}`);
  picture.append(use);
  return picture;
}

export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

export function iconButton(name, label, onclick, className = "") {
  const attributes = { class: `quiet ${className}`, "aria-label": label, title: label };
  return button(icon(name), onclick, attributes);
}

/** Unlike a disabled button, this one keeps the keyboard's focus. */
export function enable(control, enabled) {
  control.setAttribute("aria-disabled", !enabled);
}

/** A disabled button does nothing, and a double click does a thing once, unless it is a step. */
export function ignoreStrayClicks() {
  const ignore = (event) => {
    const isSecond = event.detail > 1 && event.target.closest("button:not([data-steps]), summary");
    if (!isSecond && !event.target.closest('[aria-disabled="true"]')) return;
    event.stopPropagation();
    event.preventDefault();
  };
  document.addEventListener("click", ignore, { capture: true });
}

/** A function that calls `render` only when its arguments differ from the last time. */
export function whenChanged(render) {
  let last;
  return (...values) => {
    const key = JSON.stringify(values);
    if (key !== last) render(...values);
    last = key;
  };
}
