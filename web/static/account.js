// What a change to the past does: before and after, side by side.

import { dialog, h, lines } from "./dom.js";
import { entryName, say } from "./words.js";

function side(version, other, otherwise) {
  if (!version) return h("td", { class: "dim" }, otherwise);
  const text = (line) => line.spans.map((span) => span.text).join("");
  const common = new Set(other?.lines.map(text));
  const told = lines(version.lines);
  for (const [at, line] of version.lines.entries())
    told.children[at].classList.toggle("differs", !common.has(text(line)));
  return h("td", {}, h("code", {}, version.command), told);
}

function replayRows(replay) {
  const { before, after, verdict, conflict } = replay;
  return [
    h(
      "tr",
      { class: verdict },
      h("th", { scope: "row" }, entryName(replay), h("span", { class: "chip" }, replay.label)),
      side(before, after, "-"),
      side(after, before, verdict === "unknown" ? "?" : "-"),
    ),
    conflict && h("tr", { class: "conflict reason" }, h("td"), h("td", { colspan: 2, class: "bad" }, conflict)),
  ];
}

export function compared({ replays, same, outcomes }) {
  const begun = (replay) => replay.verdict !== "unknown" || replay.after?.lines.length;
  const waiting = replays.filter((replay) => !begun(replay)).length;
  const note = (text) => h("tr", {}, h("td"), h("td", { colspan: 2, class: "dim" }, text));
  const outcome = ({ who, what, before, after }) =>
    h("tr", { class: "outcome" }, h("th", { scope: "row" }, `${who} ${what}`), h("td", {}, before), h("td", {}, after));
  return h(
    "table",
    { class: "comparison" },
    h("tr", {}, h("td"), h("th", { scope: "col" }, say("before")), h("th", { scope: "col" }, say("after"))),
    replays.filter(begun).map(replayRows),
    same > 0 && note(say("same", { count: same })),
    waiting > 0 && note(say("waiting", { count: waiting })),
    outcomes ? outcomes.map(outcome) : note(say("outcome_unknown")),
  );
}

export function showAccount(title, comparison) {
  return dialog(title, say("close"), h("div", { class: "revision" }, compared(comparison)));
}
