// Changing the past: before and after side by side, with conflicts settled before anything is written.

import { compared } from "./account.js";
import { button, classes, dialog, fill, h, keepingFocus } from "./dom.js";
import { quote, refusalOf, withOptions } from "./sender.js";
import { say } from "./words.js";

const ANSWERS = ["dodge", "parry", "take"];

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
