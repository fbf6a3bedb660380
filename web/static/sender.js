// Sends the keeper's lines one at a time, and shows why one was refused.

import { post } from "./api.js";
import { button, fill, h } from "./dom.js";
import { say } from "./words.js";

/** A word that the server will read back whole, whatever is in it. */
export function quote(word) {
  return `"${word.replaceAll('"', `"'"'"`)}"`;
}

/** Options go straight after the verb, since a `--` later in the line would end them. */
export function withOptions(line, options) {
  return line.replace(/^\s*\S+/, (verb) => [verb, ...options].join(" "));
}

export function refusalOf(answer) {
  if (!answer) return [h("strong", {}, say("no_answer"))];
  return [
    h("strong", {}, answer.message, answer.rule && h("span", { class: "dim" }, ` [${answer.rule}]`)),
    answer.hint && h("span", {}, answer.hint),
  ];
}

export class Sender {
  notice = h("div", { class: "notice", role: "alert" });
  #table;
  #busy = false;

  constructor(table) {
    this.#table = table;
  }

  /** The last entry that the page shows. */
  get seen() {
    return this.#table.last;
  }

  /** The answer, whatever it is. */
  async ask(line, more = {}) {
    this.#busy = true;
    try {
      return await post({ line, seen: this.seen, ...more });
    } finally {
      this.#busy = false;
    }
  }

  /** As `ask`, but a refusal is shown, and a line sent while another is on its way is dropped. */
  async send(line, more = {}) {
    if (this.#busy) return null;
    const answer = await this.ask(line, more);
    if (answer?.ok) {
      this.tell(answer.sheet?.notes.map((note) => h("span", {}, note)) ?? []);
      if (answer.written) this.#table.lookAt(null);
    } else if (!answer?.comparison) {
      const allow = () => this.send(withOptions(line, ["--allow", answer.rule]), more);
      this.tell([refusalOf(answer), answer?.waivable && button(say("allow"), allow)]);
    }
    return answer;
  }

  tell(content) {
    const dismiss = button("×", () => this.tell([]), { class: "quiet close", "aria-label": say("close") });
    fill(this.notice, content.length > 0 && [h("div", {}, content), dismiss]);
  }
}
