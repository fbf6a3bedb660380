// The store's combats, for whoever started the server: going to one, preparing one, and starting the next.

import { address, get, linkTo } from "./api.js";
import { button, dialog, fill, h, lines } from "./dom.js";
import { refusalOf } from "./sender.js";
import { roundName, say } from "./words.js";

const NO_MAP = " "; // no title is blank

/** Sent once only: if the answer is lost, the list shows whether the combat was made. */
async function make(wanted) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(wanted) };
  try {
    return await (await fetch(address("api/v1/combats/new"), request)).json();
  } catch {
    return null;
  }
}

function select(...choices) {
  return h(
    "select",
    {},
    choices.map(([value, label]) => h("option", { value }, label)),
  );
}

function unusedTitle(stem, titles) {
  let number = 2;
  while (titles.includes(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

class Form {
  #title = h("input", { type: "text", required: true });
  #size = h("input", { type: "text", value: "20x12", size: 6, required: true });
  #notice = h("div", { class: "notice", role: "alert" });
  #submit = h("button", { class: "primary" }, say("combats.make"));
  #prepared;
  #carry;

  constructor(titles, onmade) {
    this.#prepared = select(
      ["", say("combats.empty_map")],
      [NO_MAP, say("combats.no_map")],
      ...titles.map((title) => [title, say("combats.as_prepared", { title })]),
    );
    this.#carry = select(
      ["", say("combats.no_party")],
      ...titles.map((title) => [title, say("combats.party_of", { title })]),
    );
    this.#prepared.onchange = () => this.#fitSize();
    const labelled = (text, control, kind) => h("label", { class: kind }, text, control);
    const onsubmit = (event) => {
      event.preventDefault();
      this.#send(onmade);
    };
    this.element = h(
      "form",
      { class: "row newcomer", hidden: true, onsubmit },
      labelled(say("combats.name"), this.#title, "wide"),
      labelled(say("combats.prepared"), this.#prepared, "wide"),
      labelled(say("combats.size"), this.#size),
      labelled(say("combats.carry"), this.#carry, "wide"),
      this.#submit,
      this.#notice,
    );
  }

  open({ title = "", prepared = "", carry = "" }) {
    [this.#title.value, this.#prepared.value, this.#carry.value] = [title, prepared, carry];
    this.element.hidden = false;
    this.#fitSize();
    fill(this.#notice);
    this.#title.focus();
    this.#title.select();
  }

  #fitSize() {
    this.#size.disabled = this.#size.parentElement.hidden = this.#prepared.value !== "";
  }

  async #send(onmade) {
    const [title, prepared] = [this.#title.value, this.#prepared.value];
    const ground = { "": { map: this.#size.value }, [NO_MAP]: { simple: true } };
    const place = Object.hasOwn(ground, prepared) ? ground[prepared] : { prepared };
    this.#submit.disabled = true;
    const answer = await make({ title, ...place, carry: this.#carry.value || null });
    this.#submit.disabled = false;
    if (answer?.ok) onmade(answer, title, Boolean(this.#carry.value));
    else fill(this.#notice, h("div", {}, refusalOf(answer)));
  }
}

function row({ combat, remarks, token, guest }, here, use) {
  const isHere = combat.title === here;
  return h(
    "li",
    { class: "row" },
    isHere ? h("strong", {}, combat.title) : h("a", { href: linkTo(token) }, combat.title),
    isHere && h("span", { class: "chip" }, say("combats.here")),
    h("span", { class: "dim about-combat" }, [combat.began, roundName(combat.round), ...remarks].join(" · ")),
    guest && h("a", { href: linkTo(guest), target: "_blank", rel: "noopener" }, say("combats.guest")),
    !isHere && combat.round === 0 && button(say("combats.use"), () => use(combat.title), { class: "small" }),
  );
}

async function showCombats(table) {
  const list = await get("combats");
  const body = h("div", { class: "combats" });
  dialog(say("combats.title"), say("close"), body);
  if (!list) return fill(body, refusalOf(null));
  const here = table.live.scene.title;
  const titles = list.combats.map(({ combat }) => combat.title);
  const form = new Form(titles, (made, title, carried) => {
    if (!carried) return location.assign(linkTo(made.token));
    // What the party brings with it is worth reading first.
    const go = h("a", { class: "file primary", href: linkTo(made.token) }, say("combats.go", { title }));
    fill(body, lines(made.lines), h("p", { class: "dim" }, say("combats.new_link")), h("div", {}, go));
    go.focus();
  });
  const use = (prepared) => form.open({ title: unusedTitle(prepared, titles), prepared, carry: here });
  fill(
    body,
    h(
      "div",
      { class: "row" },
      button(say("combats.next"), () => form.open({ carry: here })),
      button(say("combats.prepare"), () => form.open({})),
    ),
    form.element,
    h(
      "ol",
      {},
      list.combats.map((each) => row(each, here, use)),
    ),
  );
}

export function combatsButton(table) {
  return button(say("combats.title"), () => showCombats(table), { class: "small" });
}

/** Says so while an earlier fight has changed. The revision's own dialog shows what catching up would do. */
export function staleNotice(table, catchUp) {
  const notice = h("div", { class: "stale", role: "status" });
  const content = [say("combats.stale"), catchUp && button(say("combats.catch_up"), catchUp, { class: "small" })];
  table.watch(() => {
    const stale = Boolean(table.live.scene.stale);
    if (stale !== notice.hasChildNodes()) fill(notice, stale && content);
  });
  return notice;
}
