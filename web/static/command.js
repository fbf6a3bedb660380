// The command box, which takes any line.

import { dialog, h, lines } from "./dom.js";
import { revise } from "./revise.js";
import { say } from "./words.js";

export function commandBox(sender) {
  const history = [];
  let recalled = 0;

  async function submit(event) {
    event.preventDefault();
    const line = input.value.trim();
    if (!line) return;
    if (line !== history.at(-1)) history.push(line);
    recalled = history.length;
    const answer = await sender.send(line);
    if (answer?.comparison && !answer.ok) revise(sender, line, line);
    else if (!answer?.ok && answer?.message !== undefined) return;
    else if (answer && !answer.written) dialog(line, say("close"), lines(answer.lines, "printed"));
    if (answer && input.value.trim() === line) input.value = "";
  }

  function recall(event) {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by || event.isComposing) return;
    event.preventDefault();
    recalled = Math.min(Math.max(recalled + by, 0), history.length);
    input.value = history[recalled] ?? "";
  }

  const input = h("input", {
    type: "text",
    placeholder: say("command_example"),
    "aria-label": say("command"),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    onkeydown: recall,
  });
  return {
    element: h("form", { class: "command", onsubmit: submit }, input, h("button", { type: "submit" }, say("send"))),
    suggest(line = input.value) {
      input.value = line;
      input.focus();
    },
  };
}
