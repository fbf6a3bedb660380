// Text that the server has laid out, in a dialog. Each rule that it cites opens in another.

import { button, dialog, lines } from "./dom.js";
import { isRule, say } from "./words.js";

export function showText(title, told, source) {
  async function open(id) {
    const text = await source.rule(id);
    if (text) showText(say("rule", { id }), text, source);
  }
  const linked = (part) => (isRule(part) ? button(part, () => open(part), { class: "link" }) : part);
  const shown = (text) => text.split(/([A-Z]+-\d+)/).map(linked);
  return dialog(title, say("close"), lines(told, "printed", shown));
}
