// Setting the scene: drawing terrain, bringing in sheets and foes, and placing and arming them.

import { button, fill, h, keepingFocus, s } from "./dom.js";
import { quote, refusalOf } from "./sender.js";
import { terrainMark } from "./terrain.js";
import { say } from "./words.js";

const FACINGS = { west: "←", north: "↑", south: "↓", east: "→" };

function base64Of(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });
}

function choices(list) {
  return list.map(({ id, label }) => h("option", { value: id }, label));
}

export class Setup {
  tool = null; // a kind of terrain, or "add" while a newcomer waits for a square
  #open = false;
  #drawn = null;
  #started = null;
  #palette = h("div", { class: "row palette", tabindex: -1 });
  #piece = h("div", { class: "row", tabindex: -1 });
  #like = h("select");
  #item = h("select", { "aria-label": say("item") });
  #name = h("input", { type: "text", size: 9 });
  #keys = h("input", { type: "text", placeholder: "dex=12 hp=14" });
  #count = h("input", { type: "number", min: 1, value: 1 });
  #side = h("select", {}, choices(["enemy", "party"].map((id) => ({ id, label: say(`side.${id}`) }))));
  #table;
  #board;
  #offers;
  #sender;

  constructor(table, board, offers, sender) {
    [this.#table, this.#board, this.#offers, this.#sender] = [table, board, offers, sender];
    this.toggle = button(say("set_up"), () => this.#setOpen(!this.#open), { class: "small folder" });
    const tools = h("div", { class: "row" }, this.#palette, this.#sheetPicker());
    this.element = h("div", { class: "setup", hidden: true }, tools, this.#form(), this.#piece);
    table.watch(() => {
      const started = table.live.scene.round > 0;
      if (started !== this.#started) this.#setOpen(!started);
      this.#started = started;
      this.#draw();
    });
    offers.watch(() => this.#draw());
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      this.#addSheets([...event.dataTransfer.files], board.squareUnder(event));
    });
  }

  /** True if the choice of this spot was a matter of setting up. */
  choose({ square, name }, corner) {
    const { picked } = this.#table;
    if (this.tool === "add") this.#add(square);
    else if (this.tool) this.#sender.send(`terrain ${this.tool} ${corner === square ? square : `${corner}:${square}`}`);
    else if (this.#open && name) this.#table.pick(name === picked ? null : name);
    else if (this.#open && picked) this.#sender.send(`rule -- ${quote(picked)} at=${square}`);
    else return false;
    return true;
  }

  /** True if there was a tool in hand. */
  putDown() {
    const held = this.tool !== null;
    this.#take(null);
    return held;
  }

  #take(tool) {
    this.tool = tool;
    this.#board.sweeping = tool !== null && tool !== "add";
    this.#board.element.classList.toggle("drawing", tool !== null);
    this.#draw();
  }

  #setOpen(open) {
    this.#open = open;
    this.element.hidden = !open;
    this.toggle.setAttribute("aria-expanded", String(open));
    this.#board.element.classList.toggle("setting-up", open);
    this.#take(null);
  }

  #sheetPicker() {
    const files = h("input", { type: "file", multiple: true, class: "unseen-text" });
    files.addEventListener("change", async () => {
      await this.#addSheets([...files.files], null);
      files.value = "";
    });
    return h("label", { class: "file", title: say("hint.sheets") }, files, say("sheets"));
  }

  #form() {
    const submit = (event) => {
      event.preventDefault();
      if (!this.#table.live.scene.grid) return this.#add(null);
      this.#take("add");
      this.#board.svg.focus({ preventScroll: true });
    };
    return h(
      "form",
      { class: "row newcomer", onsubmit: submit },
      h("label", {}, say("like"), this.#like),
      h("label", {}, say("name"), this.#name),
      h("label", {}, say("side"), this.#side),
      h("label", {}, say("count"), this.#count),
      h("label", { class: "wide" }, say("values"), this.#keys),
      h("button", { type: "submit" }, say("add")),
    );
  }

  async #add(square) {
    const [like, count] = [this.#like.value, this.#count.valueAsNumber];
    const name = this.#name.value.trim() || (like && this.#like.selectedOptions[0].textContent);
    const options = [like && `--like=${quote(like)}`, count > 1 && `--count=${count}`, square && `--at=${square}`];
    const words = ["add", `--side=${this.#side.value}`, ...options, "--", name && quote(name), this.#keys.value];
    const answer = await this.#sender.send(words.filter(Boolean).join(" "));
    if (answer?.ok) this.#forget();
    this.#take(null);
  }

  /** What was typed for one newcomer is not for the next. */
  #forget() {
    [this.#name.value, this.#keys.value, this.#count.value] = ["", "", 1];
  }

  /** The first goes on the square, and the server finds room for the others. A bad one does not stop the rest. */
  async #addSheets(files, square) {
    let [at, refused] = [square, false];
    const told = [];
    for (const file of files) {
      const answer = await this.#sender.ask(at ? `add --at ${at}` : "add", { sheet: await base64Of(file) });
      const notes = answer?.ok ? answer.sheet.notes.map((note) => h("span", {}, note)) : refusalOf(answer);
      if (notes.length) told.push(h("div", {}, h("code", {}, file.name), notes));
      if (answer?.ok) at = null;
      else refused = true;
    }
    this.#sender.tell(told, { calm: !refused });
  }

  #draw() {
    const { stock } = this.#offers;
    const { picked, live } = this.#table;
    const drawn = JSON.stringify([this.tool, picked, live.scene.round > 0, stock?.creatures, stock?.items]);
    if (!stock || drawn === this.#drawn) return;
    this.#drawn = drawn;
    const [like, item] = [this.#like.value, this.#item.value];
    fill(this.#like, choices([{ id: "", label: "-" }, ...stock.creatures])).value = like;
    fill(this.#item, choices(stock.items)).value = item || stock.items[0]?.id;
    keepingFocus(this.#palette, () => fill(this.#palette, live.scene.grid && stock.terrain.map(this.#swatch, this)));
    keepingFocus(this.#piece, () => fill(this.#piece, picked && !this.tool ? this.#pieceTools(picked) : this.#hint()));
  }

  #swatch({ id }) {
    const sample = s("svg", { viewBox: "-30 -30 60 60", "aria-hidden": "true" }, terrainMark(id));
    const attributes = { "aria-pressed": String(this.tool === id), "data-key": id };
    return button([sample, say(`terrain.${id}`)], () => this.#take(this.tool === id ? null : id), attributes);
  }

  #hint() {
    const { round, grid } = this.#table.live.scene;
    const idle = grid ? say("hint.setting_up") : say("hint.sheets");
    return [
      h("span", { class: "hint" }, this.tool === "add" ? say("hint.place") : this.tool ? say("hint.draw") : idle),
      round > 0 && button(say("end"), () => this.#sender.send("end"), { class: "small" }),
    ];
  }

  #pieceTools(name) {
    const send = (verb, rest = "") => this.#sender.send(`${verb} -- ${quote(name)} ${rest}`);
    const turn = ([facing, arrow]) =>
      button(arrow, () => send("rule", `facing=${facing}`), { "aria-label": say(`facing.${facing}`) });
    const placed = this.#table.live.scene.grid;
    return [
      h("b", {}, name),
      placed && Object.entries(FACINGS).map(turn),
      this.#item,
      button(say("give"), () => send("give", quote(this.#item.value))),
      button(say("reveal"), () => send("reveal")),
      placed && h("span", { class: "hint" }, say("hint.place")),
    ];
  }
}
