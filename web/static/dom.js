// Elements are only ever built here, and text only ever set as text: no name or note can become markup.

const SVG = "http://www.w3.org/2000/svg";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replaces an element's children. Those that are false, null or empty are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Number.POSITIVE_INFINITY).filter((child) => child || child === 0));
  return element;
}

export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function s(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG, tag), attributes, children);
}

/** The second click of a double click is passed over: by then another button may lie under the pointer. */
export function button(label, act, attributes = {}) {
  return h("button", { type: "button", ...attributes, onclick: (event) => event.detail > 1 || act(event) }, label);
}

export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

export function icon(path) {
  return s("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, s("path", { d: path }));
}

/** The server's lines of styled spans. `shown` may make something more of a span's text. */
export function lines(told, kind = "told", shown = (text) => text) {
  const spans = (line) => line.spans.map((span) => h("span", { class: span.style }, shown(span.text)));
  return h(
    "div",
    { class: kind },
    told.map((line) => h("div", {}, spans(line))),
  );
}

/** Redraws part of the page, and gives the focus back to the control with the same `data-key`. */
export function keepingFocus(root, redraw) {
  const held = root.contains(document.activeElement);
  const key = document.activeElement?.dataset?.key;
  redraw();
  if (!held || root.contains(document.activeElement)) return;
  const same = [...root.querySelectorAll("[data-key]")].find((control) => control.dataset.key === key);
  (same ?? root).focus({ preventScroll: true });
}

/** A modal dialog that leaves the page when it is closed. */
export function dialog(title, closeLabel, ...content) {
  const close = button("×", () => element.close(), { class: "quiet close", "aria-label": closeLabel });
  const element = h(
    "dialog",
    { "aria-label": title, onclose: () => element.remove() },
    h("header", {}, h("h2", {}, title), close),
    content,
  );
  document.body.append(element);
  element.showModal();
  return element;
}
