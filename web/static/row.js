// The row for a ruling and the table's dice. It goes with the next line, from a button or the command box.

import { h } from "./dom.js";
import { say } from "./words.js";

export class RulingRow {
  /** Called when the modifier changes. */
  onmod = () => {};
  /** Called when dice are typed and entered. */
  onrolled = () => {};

  #fields = {
    mod: h("input", { type: "text", placeholder: "±0", oninput: () => this.onmod() }),
    why: h("input", { type: "text" }),
    rolls: h("input", { type: "text", placeholder: say("dice_example"), onkeydown: (event) => this.#key(event) }),
    secret: h("input", { type: "checkbox" }),
  };

  element = h(
    "form",
    { class: "row ruling", onsubmit: (event) => event.preventDefault() },
    h("label", { class: "mod" }, say("modifier"), this.#fields.mod),
    h("label", { class: "reason" }, say("reason"), this.#fields.why),
    h("label", { class: "dice" }, say("table_dice"), this.#fields.rolls),
    h("label", {}, this.#fields.secret, say("secret")),
  );

  /** As the API takes it. What is no number is sent as it is, for the server to refuse. */
  get values() {
    const { mod, why, rolls, secret } = this.#fields;
    const dice = rolls.value.normalize("NFKC").replace(/\s*([=,、])\s*/g, "$1");
    return {
      mod: mod.value
        .normalize("NFKC")
        .replace(/[\p{Pd}−ー]/gu, "-")
        .replace(/\s/g, ""),
      why: why.value.trim(),
      rolls: dice.match(/\S+/g) ?? [],
      secret: secret.checked,
    };
  }

  get mod() {
    const { mod } = this.values;
    return /^[+-]?\d{1,3}$/.test(mod) ? Number(mod) : 0;
  }

  awaitDice() {
    this.#fields.rolls.focus({ preventScroll: true });
  }

  #key({ key, isComposing, repeat }) {
    if (key === "Enter" && !isComposing && !repeat && this.values.rolls.length) this.onrolled();
  }

  clear(names) {
    for (const name of names) Object.assign(this.#fields[name], { value: "", checked: false });
    this.onmod();
  }
}
