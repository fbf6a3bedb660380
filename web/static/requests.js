// What the seats have put to the keeper: lines that wait for approval, and disputed entries.

import { button, classes, fill, h, keepingFocus } from "./dom.js";
import { labelled, question } from "./question.js";
import { revise } from "./revise.js";
import { quote } from "./sender.js";
import { say } from "./words.js";

function watchDesk(table, show) {
  let shown = null;
  table.watch(() => {
    if (table.desk !== shown) show(table.desk);
    shown = table.desk;
  });
}

/** A seat's own: each until it is answered, and then the answer until it is dismissed. */
export function ownRequests(table, sender) {
  const list = h("ul", { class: "requests", role: "status", tabindex: -1 });
  const awaited = new Set();

  function item({ number, status, message, deny }) {
    const dismiss = (event) => awaited.delete(number) && event.target.closest("li").remove();
    const control = deny
      ? button(say("retract"), () => sender.send(deny), { class: "small", "data-key": deny })
      : button("×", dismiss, { class: "quiet close", "aria-label": say("close") });
    return h("li", { class: status }, h("span", {}, message), control);
  }

  watchDesk(table, ({ requests }) => {
    for (const { number, status } of requests) if (status === "open") awaited.add(number);
    // An approved line shows in the log, and one taken back needs no telling.
    const told = requests.filter(({ number, status }) => awaited.has(number) && !/approved|retracted/.test(status));
    keepingFocus(list, () => fill(list, told.map(item)));
  });
  return list;
}

/** The keeper's list, and the switch that makes the seats' lines wait. */
export function openRequests(table, sender, suggest) {
  const list = h("ul", { class: "requests", tabindex: -1, "aria-label": say("requests") });
  const send = (line) => sender.send(line);
  const approval = h("input", { type: "checkbox", onchange: () => setApproval(approval.checked) });

  async function setApproval(wanted) {
    if (!(await send(`approval ${wanted ? "on" : "off"}`))?.ok) approval.checked = !wanted;
  }

  function refuse({ message, deny }) {
    const why = h("input", { type: "text" });
    const act = () => send(why.value.trim() ? `${deny} --why=${quote(why.value.trim())}` : deny);
    question(say("refuse"), [h("p", {}, message), labelled(say("refuse_why"), why)], say("refuse"), act);
  }

  function controls(request) {
    const { kind, entry, grant, number, line } = request;
    const control = (label, act, kind) =>
      button(label, act, { class: classes("small", kind), "data-key": `${label} ${number}` });
    const refusal = control(say("refuse"), () => refuse(request));
    if (kind === "line") return [grant && control(say("approve"), () => send(grant), "primary"), refusal];
    const look = () => table.lookAt(table.stops.find((each) => each.entry === entry));
    const overturn = () => revise(sender, say("overturn_entry", { entry: `#${entry}` }), grant, { fromNow: true });
    const amend = () => suggest(say("amend_line", { entry, line: quote(line) }));
    return [
      grant ? control(say("overturn"), overturn, "primary") : control(say("amend"), amend),
      control(say("look"), look),
      refusal,
    ];
  }

  const item = (request) =>
    h(
      "li",
      { class: request.kind },
      h("span", {}, request.message, request.obstacle && h("span", { class: "warn" }, request.obstacle)),
      h("div", { class: "row" }, controls(request)),
    );
  watchDesk(table, (desk) => {
    approval.checked = desk.approval;
    keepingFocus(list, () => fill(list, desk.requests.map(item)));
  });
  return { list, approval: h("label", { title: say("approval_about") }, approval, say("approval")) };
}
