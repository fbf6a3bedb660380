// An attack that a player has thought of, and the rules have not: a thrown chair, a swung lamp.

import { h } from "./dom.js";
import { choices, labelled, question } from "./question.js";
import { quote } from "./sender.js";
import { say } from "./words.js";

export function improvise(table, offers) {
  const { actor, seen, stock } = offers;
  const { side } = table.person(actor);
  const others = table.people.filter((who) => who.name !== actor && !who.conditions.includes("removed"));
  const foesFirst = others.toSorted((a, b) => (a.side === side) - (b.side === side));
  const target = h("select", {}, choices(foesFirst.map(({ name }) => ({ id: name, label: name }))));
  const skill = h("select", {}, choices(stock.skills));
  const damage = h("input", { type: "text", required: true, placeholder: "1D6" });
  const range = h("input", { type: "text", inputmode: "numeric", placeholder: say("within_reach") });
  const play = () => {
    const given = { by: actor, skill: skill.value, damage: damage.value.trim(), range: range.value.trim() };
    const options = Object.entries(given).map(([flag, value]) => value && `--${flag}=${quote(value)}`);
    return offers.play({ line: ["attack", ...options, "--", quote(target.value)].filter(Boolean).join(" ") }, seen);
  };
  const fields = [
    labelled(say("target"), target),
    labelled(say("skill"), skill),
    labelled(say("damage"), damage),
    table.live.scene.grid && labelled(say("range"), range),
  ];
  question(say("improvise_by", { who: actor }), fields, say("attack"), play);
}
