// Follows the server's events, and knows when it has stopped hearing them.

import { abandon, address, pause } from "./api.js";
import { mayStream, whenCrowdedOut } from "./tabs.js";

const SILENCE = 7000; // milliseconds; the server beats every three seconds
const AGAIN = 1000;
const WITHDRAWN = 401;

/** Yields each event's name and data. EventSource would hide why it was turned away, and give up after one 502. */
async function* eventsIn(response, onheard) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    onheard();
    const events = (unread + piece.value).split("\n\n");
    unread = events.pop();
    for (const event of events) {
      const [, name, data] = event.match(/event: (\w+)\ndata: (.*)/s);
      yield [name, JSON.parse(data)];
    }
  }
}

export class Stream {
  #page;
  #request = new AbortController();
  #heard = Date.now();

  /** `page` gives the entry to resume `after()`, and is told `onevent(name, data)` and `onlost("away" or "shut")`. */
  constructor(page) {
    this.#page = page;
    whenCrowdedOut(() => this.#request.abort("crowded"));
    addEventListener("offline", () => this.restart());
    // By the clock, since a timer stands still while a phone sleeps.
    const check = () => Date.now() - this.#heard > SILENCE && this.restart();
    setInterval(check, AGAIN / 2);
    document.addEventListener("visibilitychange", check);
  }

  /** Takes the connection for dead, with all that waits on it. */
  restart() {
    this.#heard = Date.now();
    this.#request.abort();
    abandon();
  }

  /** Runs until the link is withdrawn. A tab that may hold no stream asks for what is new, again and again. */
  async follow() {
    for (;;) {
      this.#request = new AbortController();
      const lost = await this.#listen(!mayStream()).catch(() => this.#request.signal.reason !== "crowded" && "away");
      if (lost) this.#page.onlost(lost);
      if (lost === "shut") return;
      await pause(AGAIN);
    }
  }

  async #listen(once) {
    const hear = () => {
      this.#heard = Date.now();
    };
    hear();
    const url = address("api/v1/events", { after: this.#page.after(), patches: true, once });
    const response = await fetch(url, { signal: this.#request.signal });
    if (!response.ok) return response.status === WITHDRAWN ? "shut" : "away";
    let told = false;
    for await (const [name, data] of eventsIn(response, hear)) {
      this.#page.onevent(name, data);
      told = true;
    }
    return once && told ? null : "away";
  }
}
