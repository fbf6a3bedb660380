// Asking one who rolls real dice for the faces of a line's checks.

import { h } from "./dom.js";
import { labelled, question } from "./question.js";
import { quote } from "./sender.js";
import { say } from "./words.js";

const LEFT_TO_THE_ENGINE = "_";

/** `send` is given the options that carry the faces. */
export function askForFaces(checks, send) {
  const field = () => h("input", { type: "text", inputmode: "numeric", autocomplete: "off", placeholder: "1D100" });
  const throws = checks.filter(({ purpose }) => purpose !== "art").map((check) => ({ ...check, input: field() }));
  const option = ([purpose, same]) => {
    const faces = same.map(({ input }) => input.value.trim());
    return faces.some(Boolean) && `--roll=${quote(`${purpose}=${faces.map((face) => face || LEFT_TO_THE_ENGINE)}`)}`;
  };
  const rolls = () => [...Map.groupBy(throws, ({ purpose }) => purpose)].map(option).filter(Boolean);
  const row = ({ steps, target, input }) => labelled(say("to_roll", { what: steps[0].reason, target }), input);
  const content = [throws.map(row), h("p", { class: "hint" }, say("hint.faces"))];
  question(say("rolls", checks[0]), content, say("confirm"), () => send(rolls())).classList.add("faces");
}
