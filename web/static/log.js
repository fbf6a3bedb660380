// The log: each entry with what came of it, and why.

import { button, classes, dialog, fill, h, keepingFocus, lines } from "./dom.js";
import { entryName, roundName, say } from "./words.js";

const SHOWN = 120; // entries at a time, so that a long fight is as quick to draw as a short one

export class Log {
  tools = h("div", { class: "row" });
  /** Further controls for an entry. */
  extras = (_entry) => [];

  #table;
  #list = h("ol", { tabindex: 0, "aria-label": say("log") });
  #items = new WeakMap(); // by entry
  #drawn = {};
  #start = 0;

  constructor(table) {
    this.#table = table;
    const header = h("header", {}, h("h2", {}, say("log")), this.tools);
    this.element = h("section", { class: "log panel" }, header, this.#list);
    table.watch(() => this.#draw());
    new ResizeObserver(() => this.#scrollTo(table.at)).observe(this.#list);
  }

  #draw() {
    const { entries, at } = this.#table;
    if (entries === this.#drawn.entries && at === this.#drawn.at) return;
    const place = at ? entries.indexOf(at) : entries.length - 1;
    if (entries !== this.#drawn.entries || place < this.#start || place >= this.#start + SHOWN) this.#listAround(place);
    this.#items.get(this.#drawn.at)?.removeAttribute("aria-current");
    this.#items.get(at)?.setAttribute("aria-current", "step");
    this.#drawn = { entries, at };
    this.#scrollTo(at);
  }

  /** Not scrollIntoView, which on a phone would carry the grid off the screen. */
  #scrollTo(entry) {
    const [list, item] = [this.#list, this.#items.get(entry)];
    list.scrollTop = item ? item.offsetTop - (list.clientHeight - item.offsetHeight) / 2 : list.scrollHeight;
  }

  #listAround(place) {
    const { entries, first, source } = this.#table;
    const start = Math.max(Math.min(place - SHOWN / 2, entries.length - SHOWN), 0);
    const more = (label, act) => h("li", { class: "more" }, button(label, act));
    const turnTo = (edge) => () => {
      this.#listAround(edge);
      this.#scrollTo(entries[edge]);
    };
    let round = null;
    const rows = entries.slice(start, start + SHOWN).map((entry) => {
      const opens = !entry.undone && !entry.history && entry.round !== round;
      if (opens) round = entry.round;
      if (!this.#items.has(entry)) this.#items.set(entry, this.#item(entry));
      return [opens && h("li", { class: "round" }, roundName(round)), this.#items.get(entry)];
    });
    const above = start > 0 ? more(say("more"), turnTo(start)) : first > 0 && more(say("earlier"), source.earlier);
    const below = start + SHOWN < entries.length && more(say("more"), turnTo(start + SHOWN));
    this.#start = start;
    keepingFocus(this.#list, () => fill(this.#list, above, rows, below));
  }

  #item(entry) {
    const name = entryName(entry);
    const marks = [entry.undone && say("undone"), entry.ruling && say("ruling"), entry.secret && say("secret")];
    const look = { class: "number", title: say("look"), "data-key": entry.name };
    const why = { class: "small why", "aria-label": say("why_of", { entry: name }), "data-key": `why ${entry.name}` };
    const body = h(
      entry.undone ? "del" : "div",
      { class: "what" },
      h("code", { title: entry.command }, entry.command),
      lines(entry.lines),
    );
    return h(
      "li",
      { class: classes("entry", entry.undone && "undone", entry.history && "history"), "data-entry": entry.entry },
      entry.history ? h("span", { class: "number" }, name) : button(name, () => this.#table.lookAt(entry), look),
      body,
      !entry.history && button(say("why"), () => this.#explain(entry), why),
      h(
        "div",
        { class: "row marks" },
        marks.map((mark) => mark && h("span", { class: "chip" }, mark)),
        this.extras(entry),
      ),
    );
  }

  async #explain(entry) {
    const told = await this.#table.source.why(entry.name);
    if (told) dialog(say("why_of", { entry: entryName(entry) }), say("close"), lines(told, "printed"));
  }
}
