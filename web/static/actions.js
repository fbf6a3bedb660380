// The offers as buttons: what the table waits for first, and the rest gathered by kind.

import { chanceOf } from "./aim.js";
import { button, classes, fill, h, keepingFocus } from "./dom.js";
import { improvise } from "./improvise.js";
import { question } from "./question.js";
import { quote, withOptions } from "./sender.js";
import { say } from "./words.js";

function grouped(offers, keyOf) {
  const groups = new Map();
  for (const offer of offers) groups.set(keyOf(offer), [...(groups.get(keyOf(offer)) ?? []), offer]);
  return [...groups.values()];
}

export class Actions {
  #buttons = h("div", { class: "offers", tabindex: -1, role: "group", "aria-label": say("actions") });
  hint = h("span", { class: "hint" });
  tools = h("div", { class: "row" }); // for buttons that are no offers
  #unfolded = null;
  #table;
  #offers;
  #aim;
  #row;

  constructor(table, offers, aim, row) {
    [this.#table, this.#offers, this.#aim] = [table, offers, aim];
    this.#row = row;
    row.element.append(this.tools);
    this.element = h("div", { class: "actions" }, this.#buttons, row.element);
    offers.watch(() => this.#unfold(null));
  }

  #unfold(verb) {
    this.#unfolded = verb;
    keepingFocus(this.#buttons, () => this.#draw());
  }

  #draw() {
    const { list } = this.#offers;
    const attacks = list.filter((offer) => offer.verb === "attack");
    const others = list.filter((offer) => !offer.pressing && offer.verb !== "attack" && !offer.squares.length);
    fill(this.hint, this.#advice(attacks));
    const row = (kind, buttons) => buttons.some(Boolean) && h("div", { class: classes("row", kind) }, buttons);
    fill(
      this.#buttons,
      this.#table.at && h("p", { class: "hint" }, say("hint.past")),
      row("pressing", [
        ...list.filter((offer) => offer.pressing).map((offer) => this.#pressing(offer)),
        attacks.length > 0 && h("span", { class: "lead" }, attacks[0].action),
        ...grouped(attacks, (offer) => offer.target).map(([offer]) => this.#target(offer)),
      ]),
      row("others", [
        ...grouped(others, (offer) => offer.verb).map((group) => this.#group(group)),
        others.some((offer) => offer.verb === "pass") &&
          button(say("improvise"), () => improvise(this.#table, this.#offers), { "data-key": "improvise" }),
        ...(list.length ? this.#offers.stock.tables : []).map((table) => this.#rollOn(table)),
      ]),
      row(
        "unfolded",
        others.filter((offer) => offer.verb === this.#unfolded).map((offer) => this.#one(offer)),
      ),
    );
    this.#row.element.hidden = Boolean(this.#table.at);
  }

  #advice(attacks) {
    const { at, picked, live } = this.#table;
    if (at) return null;
    if (this.#offers.move) return attacks.length ? say("hint.move_or_attack") : say("hint.move");
    if (attacks.length) return say("hint.attack");
    return picked && live.scene.round && !this.#offers.list.length ? say("hint.nothing", { who: picked }) : null;
  }

  #pressing(offer) {
    return offer.verb === "damage" ? this.#damage(offer) : this.#one(offer, offer.verb !== "cover" && "primary");
  }

  /** With no total, the engine rolls. */
  #damage(offer) {
    const { blows } = this.#table.live.scene.awaited.hits[0];
    const label = blows > 1 ? say("totals", { count: blows }) : say("total");
    const totals = h("input", { type: "text", placeholder: label, "aria-label": label, "data-key": "totals" });
    const submit = (event) => {
      event.preventDefault();
      this.#offers.play({ line: withOptions(offer.line, totals.value.match(/[^\s,、，]+/g)?.map(quote) ?? []) });
    };
    const send = h("button", { type: "submit", class: "primary", "data-verb": offer.verb }, offer.action);
    return h("form", { class: "row totals", onsubmit: submit }, totals, send);
  }

  #play(offer) {
    const { initiative } = this.#table.live.scene;
    const idle = initiative.filter(({ standing }) => standing === "acting" || standing === "waiting");
    if (offer.verb !== "next" || !idle.length) return this.#offers.play(offer);
    const { seen } = this.#offers;
    const names = idle.map(({ name }) => name).join(", ");
    const goOn = () => this.#offers.play(offer, seen);
    question(say("next_round"), h("p", {}, say("not_acted", { names })), say("next_anyway"), goOn);
  }

  #one(offer, kind) {
    const another = offer.who !== this.#table.actor && offer.who;
    const covering = offer.verb === "cover" && say("covers", offer);
    const about = [covering || another, offer.detail].filter(Boolean).join(" · ");
    const label = [offer.verb === "next" ? say("next_round") : offer.action, about && h("small", {}, about)];
    const steps = offer.checks[0]?.steps.map((step) => `${step.change} ${step.reason}`).join("\n");
    const attributes = {
      class: classes(kind),
      title: offer.barred ?? steps,
      "data-key": offer.line,
      "data-verb": offer.verb,
    };
    return button([label, chanceOf(offer)], () => this.#play(offer), attributes);
  }

  #rollOn({ id, label }) {
    const roll = () => this.#offers.play({ line: `roll ${quote(id)}` });
    return button(say("roll_on", { table: label }), roll, { "data-key": `roll ${id}` });
  }

  #target(offer) {
    return button(offer.target, () => this.#aim.open(offer.target), {
      "aria-label": `${offer.action} ${offer.target}`,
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
