// What the server says may be done now. The page offers nothing else, and so holds no rules.

import { get } from "./api.js";
import { h } from "./dom.js";
import { quote, withOptions } from "./sender.js";
import { say } from "./words.js";

export class Offers {
  list = [];
  reach = []; // of a piece that is picked out of its turn
  stock = null; // the creatures, items and terrain of this combat's rules
  #table;
  #sender;
  #seen = 0;
  #asked = "";
  #turn = null;
  #listeners = [];
  #mod = h("input", { type: "number", step: 5, placeholder: "±0", oninput: () => this.#refresh() });
  #why = h("input", { type: "text" });
  #dice = h("input", { type: "text", placeholder: "42 damage=3,5" });
  #secret = h("input", { type: "checkbox" });

  constructor(table, sender) {
    this.#table = table;
    this.#sender = sender;
    this.ruling = h(
      "form",
      { class: "row ruling", onsubmit: (event) => event.preventDefault() },
      h("label", { class: "mod" }, say("modifier"), this.#mod),
      h("label", { class: "reason" }, say("reason"), this.#why),
      h("label", { class: "dice" }, say("table_dice"), this.#dice),
      h("label", {}, this.#secret, say("secret")),
    );
    table.watch(() => this.#refresh());
  }

  watch(listener) {
    this.#listeners.push(listener);
  }

  get move() {
    return this.list.find((offer) => offer.squares.length);
  }

  attacksOn(name) {
    return this.list.filter((offer) => offer.verb === "attack" && offer.target === name);
  }

  moveTo(square) {
    const { move } = this;
    if (move?.squares.includes(square)) this.play({ line: `move ${square} --by=${quote(move.who)}` });
  }

  /** Plays an offer, with whatever ruling and dice the keeper has filled in. */
  async play(offer) {
    const [mod, why, dice] = [this.#mod.valueAsNumber, this.#why.value.trim(), this.#dice.value.match(/\S+/g) ?? []];
    const options = [
      ...(mod ? [`--mod=${mod}`] : []),
      ...(why ? [`--why=${quote(why)}`] : []),
      ...dice.map((faces) => `--roll=${quote(faces)}`),
      ...(this.#secret.checked ? ["--secret"] : []),
    ];
    const answer = await this.#sender.send(withOptions(offer.line, options), { seen: this.#seen });
    if (!answer?.ok) return;
    this.ruling.reset();
    this.#refresh();
  }

  async #refresh() {
    const table = this.#table;
    const { scene } = table.live;
    const turn = JSON.stringify([scene.round, scene.turn, scene.pending]);
    const moved = turn !== this.#turn;
    this.#turn = turn;
    if (table.picked && (moved || !table.person(table.picked))) return table.pick(null);

    const who = table.picked === (scene.pending ?? scene.turn) || !scene.round ? null : table.picked;
    const mod = Math.trunc(this.#mod.valueAsNumber) || null;
    const asked = JSON.stringify([table.at ? null : table.last, who, mod]);
    if (asked === this.#asked) return;
    this.#asked = asked;
    const got = table.at ? null : await get("options", { who, mod });
    if (asked !== this.#asked) return;
    if (!got && !table.at) this.#asked = "";
    this.list = got?.offers ?? [];
    this.reach = got?.reach ?? [];
    this.stock = got ?? this.stock;
    this.#seen = table.last;
    for (const listener of this.#listeners) listener();
  }
}
