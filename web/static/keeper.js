// Adds the keeper's controls to the page.

import { Actions } from "./actions.js";
import { Aim } from "./aim.js";
import { commandBox } from "./command.js";
import { button, fill, h } from "./dom.js";
import { Offers } from "./offers.js";
import { revise } from "./revise.js";
import { Sender } from "./sender.js";
import { Setup } from "./setup.js";
import { entryName, say } from "./words.js";

function entryControls(entry, sender, box) {
  if (entry.undone) return [];
  const title = say("overturn_entry", { entry: entryName(entry) });
  const overturn = () => revise(sender, title, `overturn ${entry.entry}`, { fromNow: true });
  return [
    entry.ruling && button(say("overturn"), overturn, { class: "small", "aria-label": title }),
    entry.invited.map(({ message, line }) => button(message, () => box.suggest(line), { class: "invited" })),
  ];
}

export function equip(table, { board, log, banner }) {
  const sender = new Sender(table);
  const offers = new Offers(table, sender);
  const aim = new Aim(table, board, offers);
  const actions = new Actions(table, offers, aim);
  const setup = new Setup(table, board, offers, sender);
  const box = commandBox(sender);

  board.onpoint = (spot) => aim.point(setup.tool ? null : spot.name);
  board.onchoose = (spot, corner) => {
    if (table.at) return table.pick(spot.name);
    if (setup.choose(spot, corner) || aim.open(spot.name)) return;
    if (spot.name) return table.pick(spot.name === table.picked ? null : spot.name);
    if (!aim.close()) offers.moveTo(spot.square);
  };
  document.addEventListener("keydown", (event) => {
    if (document.querySelector("dialog") || event.isComposing) return;
    if (event.key === "Escape" && !aim.close() && !setup.putDown()) table.pick(null);
    if (event.key === "/" && !event.target.matches("input, select")) {
      event.preventDefault();
      box.suggest();
    }
  });

  log.extras = (entry) => entryControls(entry, sender, box);
  fill(
    log.tools,
    button(say("undo"), () => sender.send("undo"), { class: "small" }),
    button(say("redo"), () => sender.send("redo"), { class: "small" }),
  );
  log.element.append(box.element);
  board.zoom.before(actions.hint);
  banner.append(setup.toggle);
  board.element.after(aim.element, h("div", { class: "desk" }, sender.notice, setup.element, actions.element));
}
