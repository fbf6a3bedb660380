// Whether what the page shows can be trusted: "live", "away" or "shut".

import { fill, h } from "./dom.js";
import { say } from "./words.js";

export const status = h("span", { class: "connection", role: "status" });

export function show(state, text = say(`connection.${state}`)) {
  if (status.textContent !== text) fill(status, text);
  status.dataset.state = document.body.dataset.connection = state;
}

export function isLost() {
  return status.dataset.state !== "live";
}
