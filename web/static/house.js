// Changing a rule of the table, at any time. It is a ruling, and can be overturned.

import { fill, h } from "./dom.js";
import { choices, labelled, question } from "./question.js";
import { quote } from "./sender.js";
import { say } from "./words.js";

export function changeRule({ options }, sender) {
  const key = h("select", { onchange: () => draw() }, choices(options));
  const value = h("input", { type: "text", required: true, list: "option-values" });
  const values = h("datalist", { id: "option-values" });
  const about = h("p", { class: "hint" });
  function draw() {
    const option = options[key.selectedIndex];
    value.value = "";
    fill(values, choices((option.values ?? []).map((id) => ({ id }))));
    fill(about, say("option_now", { value: option.about ?? "-" }));
  }
  draw();
  const fields = [labelled(say("option"), key), labelled(say("option_value"), value), values, about];
  const play = () => sender.play(`option ${quote(`${key.value}=${value.value.trim()}`)}`);
  question(say("house_rules"), fields, say("confirm"), play);
}
