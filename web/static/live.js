// Starts a page that follows the server.

import { address, get, linkTo, listen } from "./api.js";
import { chartButton } from "./chart.js";
import { fill, h } from "./dom.js";
import { buildPage } from "./page.js";
import { Table } from "./table.js";
import { learn, say } from "./words.js";

const ROUNDS_MORE = 20;

const welcome = await get("welcome");
learn(welcome);

let first = null; // null leaves it to the server how far back the log goes
let logged = null; // the last entry in the log as the page has it; null if the log must be fetched
let work = Promise.resolve();

/** Changes are taken in the order in which they came, although some must wait for the log. */
function inTurn(task) {
  work = work.then(task).catch(reportError);
}

async function fetchLog() {
  const log = (await get("log", { first })) ?? (await get("log"));
  logged = log?.last ?? null;
  return log ?? {};
}

async function take(change) {
  const fresh = change.entries.filter((entry) => entry.entry > logged);
  const whole = change.rewritten || logged === null;
  const log = whole ? await fetchLog() : { entries: [...table.entries, ...fresh] };
  if (!whole) logged = Math.max(logged, change.last);
  table.last = change.last;
  table.update({ ...log, live: change.frame });
}

const table = new Table({
  frameAt: (entry) => get("state", { entry }),
  why: async (entry) => (await get(`entries/${entry}/why`))?.lines,
  account: (entry) => get(`entries/${entry}/account`),
  rule: async (id) => (await get(`rules/${id}`))?.lines,
  earlier: () =>
    inTurn(async () => {
      const oldest = table.stops[0].name;
      first = Math.max(table.first - ROUNDS_MORE, 0);
      table.update(await fetchLog());
      table.lookAt(table.entries.find((entry) => entry.name === oldest));
    }),
});

const page = buildPage(table, welcome.viewer);
const status = h("span", { class: "connection", role: "status" });
const lang = welcome.lang === "ja" ? "en" : "ja";
const playersLink = { href: address("./", { token: welcome.players }), target: "_blank", rel: "noopener" };
fill(
  page.links,
  status,
  chartButton(table, () => get("campaign"), linkTo),
  welcome.players && h("a", playersLink, say("players_page")),
  h("a", { href: address("api/v1/replay"), download: true }, say("save_replay")),
  h("a", { href: address("./", { lang }), lang }, lang === "ja" ? "日本語" : "English"),
);
if (welcome.viewer === "keeper") (await import("./keeper.js")).equip(table, page, welcome.host);
if (welcome.host) status.after((await import("./combats.js")).combatsButton(table));

listen(
  (change) => inTurn(() => take(change)),
  (state) => {
    if (status.dataset.state !== state) fill(status, say(`connection.${state}`)).dataset.state = state;
  },
);
