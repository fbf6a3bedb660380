// Changing the past: before and after side by side, with conflicts settled before anything is written.

import { button, classes, dialog, fill, h, keepingFocus, lines } from "./dom.js";
import { quote, refusalOf, withOptions } from "./sender.js";
import { entryName, say } from "./words.js";

const ANSWERS = ["dodge", "parry", "take"];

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

function compared({ replays, same, outcomes }) {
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

/** `line` is an overturn, an amend or an insert. Each change to the choices is tried as a dry run. */
export async function revise(sender, title, line, { fromNow = false } = {}) {
  const answers = [];
  let seen;
  let asked = 0;
  const body = h("div", { class: "revision", tabindex: -1 });
  const [drop, now] = [0, 1].map(() => h("input", { type: "checkbox", onchange: () => attempt(true) }));
  const reason = h("input", { type: "text" });
  const confirm = button(say("confirm"), () => attempt(false), { class: "primary", disabled: true });

  function answering(wanted) {
    const give = (answer) => answers.push(answer) && attempt(true);
    const typed = h("input", { type: "text", placeholder: "take --roll damage=4", "aria-label": say("other_answer") });
    const submit = (event) => {
      event.preventDefault();
      if (typed.value.trim()) give(typed.value.trim());
    };
    const given = (answer, at) =>
      button(`${answer} ×`, () => answers.splice(at, 1) && attempt(true), { class: "small", title: say("take_back") });
    return h(
      "form",
      { class: classes("row answering", wanted && "wanted"), onsubmit: submit },
      (wanted || answers.length > 0) && h("b", {}, say("answers")),
      answers.map(given),
      wanted && ANSWERS.map((answer) => button(say(`answer.${answer}`), () => give(answer), { "data-key": answer })),
      wanted && typed,
    );
  }

  async function attempt(dryRun) {
    const options = [
      ...answers.map((answer) => `--then=${quote(answer)}`),
      ...(drop.checked ? ["--drop-conflicts"] : []),
      ...(now.checked ? ["--from-now"] : []),
      ...(reason.value.trim() ? [`--why=${quote(reason.value.trim())}`] : []),
    ];
    const mine = ++asked;
    confirm.disabled = true;
    // What is written must be what was shown, so it goes with the entry that the dry run saw.
    if (dryRun) seen = sender.seen;
    const answer = await sender.ask(withOptions(line, options), { dry_run: dryRun, seen });
    if (answer?.written) return element.close();
    if (mine !== asked) return;
    const comparison = answer?.comparison;
    const conflicts = comparison?.replays.some((replay) => replay.verdict === "conflict");
    confirm.disabled = !answer?.ok || (conflicts && !drop.checked);
    const refusal = !answer?.ok && h("div", { class: "notice", role: "alert" }, h("div", {}, refusalOf(answer)));
    keepingFocus(body, () =>
      fill(body, comparison && compared(comparison), refusal, answering(comparison?.unanswered)),
    );
  }

  const element = dialog(
    title,
    say("close"),
    body,
    h(
      "footer",
      { class: "row" },
      h("label", {}, drop, say("drop_conflicts")),
      fromNow && h("label", {}, now, say("from_now")),
      h("label", { class: "wide" }, say("reason"), reason),
      button(say("cancel"), () => element.close()),
      confirm,
    ),
  );
  await attempt(true);
}
