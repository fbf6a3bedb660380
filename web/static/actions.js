// The offers as buttons: what the table waits for first, and the rest gathered by kind.

import { chanceOf } from "./aim.js";
import { button, classes, fill, h, keepingFocus } from "./dom.js";
import { say } from "./words.js";

function grouped(offers, keyOf) {
  const groups = new Map();
  for (const offer of offers) groups.set(keyOf(offer), [...(groups.get(keyOf(offer)) ?? []), offer]);
  return [...groups.values()];
}

export class Actions {
  #buttons = h("div", { class: "offers", tabindex: -1, role: "group", "aria-label": say("actions") });
  hint = h("span", { class: "hint" });
  #unfolded = null;
  #table;
  #offers;
  #aim;

  constructor(table, offers, aim) {
    [this.#table, this.#offers, this.#aim] = [table, offers, aim];
    this.element = h("div", { class: "actions" }, this.#buttons, offers.ruling);
    offers.watch(() => this.#unfold(null));
  }

  #unfold(verb) {
    this.#unfolded = verb;
    keepingFocus(this.#buttons, () => this.#draw());
  }

  #draw() {
    const { list } = this.#offers;
    const { scene } = this.#table.live;
    const attacks = list.filter((offer) => offer.verb === "attack");
    const others = list.filter((offer) => !offer.pressing && offer.verb !== "attack" && !offer.squares.length);
    fill(this.hint, this.#advice(attacks));
    const row = (kind, buttons) => buttons.length > 0 && h("div", { class: classes("row", kind) }, buttons);
    fill(
      this.#buttons,
      this.#table.at && h("p", { class: "hint" }, say("hint.past")),
      row("pressing", [
        ...list.filter((offer) => offer.pressing).map((offer) => this.#one(offer, offer.verb !== "cover" && "primary")),
        ...grouped(attacks, (offer) => offer.target).map(([offer]) => this.#target(offer)),
      ]),
      row(
        "others",
        grouped(others, (offer) => offer.verb).map((group) => this.#group(group)),
      ),
      row(
        "unfolded",
        others.filter((offer) => offer.verb === this.#unfolded).map((offer) => this.#one(offer)),
      ),
    );
    this.#offers.ruling.hidden = !scene.round || !list.length;
  }

  #advice(attacks) {
    const { at, picked, live } = this.#table;
    if (at) return null;
    if (this.#offers.move) return attacks.length ? say("hint.move_or_attack") : say("hint.move");
    return picked && live.scene.round && !this.#offers.list.length ? say("hint.nothing", { who: picked }) : null;
  }

  #one(offer, kind) {
    const { scene } = this.#table.live;
    const another = offer.who !== (scene.pending ?? scene.turn) && offer.who;
    const about = [another, offer.detail].filter(Boolean).join(" · ");
    const label = [offer.verb === "next" ? say("next_round") : offer.action, about && h("small", {}, about)];
    const steps = offer.checks[0]?.steps.map((step) => `${step.change} ${step.reason}`).join("\n");
    const attributes = { class: classes(kind), title: steps, "data-key": offer.line, "data-verb": offer.verb };
    return button([label, chanceOf(offer)], () => this.#offers.play(offer), attributes);
  }

  #target(offer) {
    return button([offer.action, h("small", {}, offer.target)], () => this.#aim.open(offer.target), {
      class: "attack",
      "data-key": `attack ${offer.target}`,
      onpointerenter: () => this.#aim.point(offer.target),
      onpointerleave: () => this.#aim.point(null),
    });
  }

  #group([first, ...rest]) {
    if (!rest.length) return this.#one(first);
    const open = this.#unfolded === first.verb;
    const attributes = { class: "folder", "aria-expanded": String(open), "data-key": first.verb };
    return button(first.action, () => this.#unfold(open ? null : first.verb), attributes);
  }
}
