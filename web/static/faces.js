// Asking one who rolls real dice for the faces of a line's checks.

import { get } from "./api.js";
import { h } from "./dom.js";
import { labelled, question } from "./question.js";
import { quote } from "./sender.js";
import { say } from "./words.js";

const LEFT_TO_THE_ENGINE = "_";
const ONE_FACE = "\\s*[^\\s,、，]*\\s*|.*[\\(（].*"; // or a pasted result; `4 2` would be played as a 4

/** What was typed in a field, or the `faces` or `totals` of what was pasted there from BCDice. */
export async function rolledIn({ value }, part) {
  const pasted = /[(（]/.test(value) && (await get("rolled", { text: value }))?.[part];
  return pasted?.length ? pasted.join() : value.trim();
}

/** `send` is given the options that carry the faces. */
export function askForFaces(checks, send) {
  const field = () =>
    h("input", { type: "text", inputmode: "numeric", autocomplete: "off", pattern: ONE_FACE, placeholder: "1D100" });
  const throws = checks.filter(({ purpose }) => purpose !== "art").map((check) => ({ ...check, input: field() }));
  const option = async ([purpose, same]) => {
    const faces = await Promise.all(same.map(({ input }) => rolledIn(input, "faces")));
    return faces.some(Boolean) && `--roll=${quote(`${purpose}=${faces.map((face) => face || LEFT_TO_THE_ENGINE)}`)}`;
  };
  const rolls = () => Promise.all([...Map.groupBy(throws, ({ purpose }) => purpose)].map(option));
  const confirm = async () => send((await rolls()).filter(Boolean));
  const row = ({ steps, target, input }) => labelled(say("to_roll", { what: steps[0].reason, target }), input);
  const content = [throws.map(row), h("p", { class: "hint" }, say("hint.faces"))];
  question(say("rolls", checks[0]), content, say("confirm"), confirm).classList.add("faces");
}
