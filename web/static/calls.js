// What waits for the keeper's word: the calls that the rules leave open, and a fight that has fallen behind.

import { button, fill, h, keepingFocus } from "./dom.js";
import { say } from "./words.js";

export function calls(offers, sender, { suggest, catchUp }) {
  const list = h("ul", { class: "calls", tabindex: -1, "aria-label": say("calls") });
  const call = ({ message, rule, line, dismiss }) =>
    h(
      "li",
      {},
      h("span", {}, message, h("span", { class: "dim" }, ` [${rule}]`)),
      line && button(say("make_call"), () => suggest(line), { class: "small", title: line, "data-key": line }),
      button(say("dismiss"), () => sender.send(dismiss), { class: "small", "data-key": dismiss }),
    );
  const stale = h("li", {}, h("span", {}, say("stale")), button(say("catch_up"), catchUp, { class: "small primary" }));
  offers.watch(() => keepingFocus(list, () => fill(list, offers.stock?.stale && stale, offers.stock?.calls.map(call))));
  return list;
}
