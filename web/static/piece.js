// A combatant's piece. Shape tells the side, a point the facing, and a cross that it is down: colour only repeats them.

import { classes, s } from "./dom.js";
import { ANGLES } from "./squares.js";
import { say } from "./words.js";

const SHAPES = {
  party: "M0-19a19 19 0 1 0 .01 0z",
  enemy: "M-9-19H9L19-9V9L9 19H-9L-19 9V-9z",
  other: "M-13-18H13q5 0 5 5V13q0 5-5 5H-13q-5 0-5-5V-13q0-5 5-5z",
};

export function sideOf(who) {
  return who.side === "party" || who.side === "enemy" ? who.side : "other";
}

export function health(who) {
  return Math.min(Math.max(who.hp / (who.max_hp || 1), 0), 1);
}

export function woundOf(who) {
  return health(who) > 0.5 ? "hale" : health(who) > 0.25 ? "hurt" : "grave";
}

export function described(who) {
  const hp = who.hp === null ? null : `HP ${who.hp}/${who.max_hp}`;
  const facing = who.at && say(`facing.${who.facing}`);
  return [who.name, who.at, facing, hp, ...who.card.conditions].filter(Boolean).join(", ");
}

function body(who) {
  const { token } = who.card;
  return [
    s("path", { class: "body", d: SHAPES[sideOf(who)] }),
    s("text", { class: classes("token", token.length > 2 && "long") }, token),
  ];
}

/** The piece alone, for a list. */
export function emblem(who) {
  const attributes = { class: classes("emblem", sideOf(who), who.unseen && "unseen"), "aria-hidden": "true" };
  return s("svg", { ...attributes, viewBox: "-22 -22 44 44" }, body(who));
}

function hitPoints(who, compact) {
  const half = compact ? 12 : 18;
  return s(
    "g",
    { class: classes("points", woundOf(who)), transform: `translate(0 ${compact ? 19 : 22})` },
    s("rect", { class: "well", x: -half - 1, y: -6, width: 2 * half + 2, height: 13, rx: 3 }),
    s("rect", { class: "level", x: -half, y: -5, width: 2 * half * health(who), height: 11, rx: 2 }),
    s("text", { y: 0.5 }, compact ? who.hp : `${who.hp}/${who.max_hp}`),
  );
}

function widthOf(text) {
  return [...text].reduce((sum, letter) => sum + (letter.charCodeAt(0) > 255 ? 9.5 : 5.8), 0);
}

/** The first condition and how many follow, cut to the width of a square, so that neighbours' tags never meet. */
function summary([first, ...others], compact) {
  const more = others.length && !compact ? `+${others.length}` : "";
  const letters = [...first.replace(/ ?[(（].*/, "")];
  while (widthOf(letters.join("") + more) > (compact ? 29 : 52)) letters.pop();
  return letters.join("") + more;
}

export function tag(text, y, kind = "") {
  const width = 6 + widthOf(text);
  return s(
    "g",
    { class: classes("tag", kind), transform: `translate(0 ${y})` },
    s("rect", { x: -width / 2, y: -7, width, height: 14, rx: 7 }),
    s("text", {}, text),
  );
}

/** What is drawn about a square's centre. Without a square, no one faces any way. `compact` says less, larger. */
export function figure(who, down, compact = false) {
  const { conditions } = who.card;
  return [
    s("circle", { class: "halo", r: 27 }),
    who.at && s("path", { class: "nose", d: "M16-10 29 0 16 10z", transform: `rotate(${ANGLES[who.facing]})` }),
    body(who),
    down && s("path", { class: "cross", d: "M-15-15 15 15M15-15-15 15" }),
    who.hp !== null && hitPoints(who, compact),
    conditions.length > 0 && tag(summary(conditions, compact), compact ? -20 : -23),
  ];
}
