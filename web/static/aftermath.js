// After the fight: what the party does before the next one, and what to write on its sheets.

import { button, h } from "./dom.js";
import { labelled, question } from "./question.js";
import { showText } from "./reading.js";
import { quote } from "./sender.js";
import { say } from "./words.js";

export function aftermath(table, sender) {
  const who = () => (table.picked ? quote(table.picked) : "party");

  function rest() {
    const days = h("input", { type: "text", inputmode: "numeric", required: true, value: 7 });
    const care = h("input", { type: "checkbox" });
    const play = () => sender.play(`rest ${care.checked ? "--care " : ""}-- ${who()} ${quote(days.value.trim())}`);
    const title = say("rest_of", { who: table.picked ?? say("the_party") });
    question(title, [labelled(say("days"), days), labelled(say("care"), care)], say("confirm"), play);
  }

  async function report() {
    const answer = await sender.send(table.picked ? `report -- ${who()}` : "report");
    if (answer?.ok) showText(say("report"), answer.lines, table.source);
  }

  const element = h(
    "div",
    { class: "row pressing aftermath" },
    button(say("rest"), rest),
    button(say("grow"), () => sender.play(`grow -- ${who()}`)),
    button(say("report"), report),
  );
  table.watch(() => {
    element.hidden = Boolean(table.at) || !table.live.scene.ended;
  });
  return element;
}
