// Keeps a table as the server has it.

import { ask, get } from "./api.js";
import { patched } from "./patch.js";
import { isLost, show } from "./status.js";
import { Stream } from "./stream.js";
import { Table } from "./table.js";
import { say } from "./words.js";

const ROUNDS_MORE = 20;

export class Follower {
  table = new Table({
    frameAt: (entry) => get("state", { entry }),
    why: (entry) => this.#told(`entries/${entry}/why`),
    account: (entry) => get(`entries/${entry}/account`),
    rule: (id) => this.#told(`rules/${id}`),
    earlier: () => this.#inTurn(() => this.#lookEarlier()),
  });
  stream = new Stream({
    after: () => this.#logged,
    onevent: (name, data) => name === "beat" || this.#inTurn(() => this.#take(name, data)),
    onlost: (state) => this.#inTurn(() => show(state)),
  });
  #first = null; // null leaves it to the server how far back the log goes
  #logged = null; // the last entry in the log as the page has it; null if the log must be fetched
  #frame = null;
  #work = Promise.resolve();

  /** Changes are taken in the order in which they came, although some must wait for the log. */
  #inTurn(task) {
    this.#work = this.#work.then(task).catch(reportError);
  }

  async #take(name, change) {
    const { table } = this;
    if (name === "desk") return this.#logged !== null && isNew(change, table.desk) && table.update({ desk: change });
    this.#frame = change.frame ?? patched(this.#frame, change.patch);
    // Under another title, the party has gone on to its next fight.
    if (table.live && table.live.scene.title !== this.#frame.scene.title) return location.reload();
    const fresh = change.entries.filter((entry) => entry.entry > this.#logged);
    if (change.rewritten || this.#logged === null) {
      const log = await this.#fetchLog();
      if (!log) return;
      table.last = Math.max(change.last, log.last);
      table.update({ entries: log.entries, first: log.first, live: this.#frame });
    } else if (fresh.length || change.last > table.last || isNew(this.#frame, table.live) || isLost()) {
      table.last = this.#logged = Math.max(this.#logged, change.last);
      table.update({ entries: [...table.entries, ...fresh], live: this.#frame });
    }
    show("live");
  }

  /** If the log cannot be had, the stream starts again, and so it is asked for again. */
  async #fetchLog() {
    const log = await get("log", { first: this.#first });
    this.#logged = log?.last ?? null;
    if (!log) {
      this.#first = null; // that round may be no more
      show("away");
      this.stream.restart();
    }
    return log;
  }

  async #lookEarlier() {
    const { table } = this;
    const oldest = table.stops[0].name;
    this.#first = Math.max(table.first - ROUNDS_MORE, 0);
    const log = await this.#fetchLog();
    if (!log) return;
    table.update({ entries: log.entries, first: log.first });
    table.lookAt(table.entries.find((entry) => entry.name === oldest));
  }

  /** An explanation's lines, or one that says why there is none. */
  async #told(path) {
    const answer = isLost() ? null : ((await ask(path)) ?? (await ask(path)));
    const text = answer?.body.message ?? say("connection.no_answer");
    return answer?.body.lines ?? [{ spans: [{ text, style: "warn" }] }];
  }
}

function isNew(value, old) {
  return JSON.stringify(value) !== JSON.stringify(old);
}
