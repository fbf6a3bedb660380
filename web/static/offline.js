// Starts an exported replay, whose moments are in the file itself.

import { chartButton } from "./chart.js";
import { buildPage } from "./page.js";
import { patched } from "./patch.js";
import { Table } from "./table.js";
import { learn } from "./words.js";

function read(kind) {
  return [...document.querySelectorAll(`script.${kind}`)].map((script) => JSON.parse(script.textContent));
}

const [[welcome], moments, [rules], [now]] = ["welcome", "moment", "rules", "now"].map(read);
const byName = new Map();
let frame = null;
for (const { logged, patch, why, account } of moments) {
  frame = patched(frame, patch);
  byName.set(logged.name, { frame, why, account });
}

const [chart] = read("campaign");
learn(welcome);
const table = new Table({
  frameAt: (name) => byName.get(name).frame,
  why: (name) => byName.get(name).why,
  account: (name) => byName.get(name).account,
  rule: (id) => rules[id],
});
buildPage(table, welcome.viewer).links.append(chartButton(table, () => chart));
table.update({ entries: moments.map((moment) => moment.logged), live: patched(frame, now) });
