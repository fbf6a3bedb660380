// The log: each entry with what came of it, and why.

import { button, classes, dialog, fill, h, keepingFocus, lines } from "./dom.js";
import { entryName, roundName, say } from "./words.js";

export class Log {
  tools = h("div", { class: "row" });
  /** Further controls for an entry. */
  extras = (_entry) => [];

  #table;
  #list = h("ol", { tabindex: 0, "aria-label": say("log") });
  #items = new Map(); // by entry, kept so that a new entry costs one element
  #entries = null;
  #current = null;

  constructor(table) {
    this.#table = table;
    const header = h("header", {}, h("h2", {}, say("log")), this.tools);
    this.element = h("section", { class: "log panel" }, header, this.#list);
    table.watch(() => this.#draw());
    new ResizeObserver(() => this.#scroll()).observe(this.#list);
  }

  #draw() {
    const { entries, at } = this.#table;
    const grew = entries !== this.#entries;
    if (grew) keepingFocus(this.#list, () => this.#drawEntries());
    this.#entries = entries;
    const current = this.#items.get(at) ?? null;
    if (current === this.#current && !grew) return;
    this.#current?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    this.#current = current;
    this.#scroll();
  }

  /** Not scrollIntoView, which on a phone would carry the grid off the screen. */
  #scroll() {
    const [list, current] = [this.#list, this.#current];
    list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : list.scrollHeight;
  }

  #drawEntries() {
    const { entries, first, source } = this.#table;
    const known = this.#entries?.length ?? 0;
    const appended = known > 0 && entries[0] === this.#entries[0] && entries[known - 1] === this.#entries.at(-1);
    if (!appended) {
      this.#items.clear();
      fill(this.#list, first > 0 && h("li", { class: "earlier" }, button(say("earlier"), source.earlier)));
    }
    let round = appended ? this.#entries.findLast((entry) => !entry.undone && !entry.history)?.round : null;
    for (const entry of entries.slice(appended ? known : 0)) {
      if (!entry.undone && !entry.history && entry.round !== round) {
        round = entry.round;
        this.#list.append(h("li", { class: "round" }, roundName(round)));
      }
      this.#items.set(entry, this.#item(entry));
      this.#list.append(this.#items.get(entry));
    }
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
