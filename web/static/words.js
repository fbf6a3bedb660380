// The page's wording, which comes from the server's catalogue.

let catalogue = {};
let rules = new Set();

export function learn(welcome) {
  catalogue = welcome.words;
  rules = new Set(welcome.rules);
  document.documentElement.lang = welcome.lang;
}

export function isRule(word) {
  return rules.has(word);
}

export function say(key, facts = {}) {
  return catalogue[key].replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}

/** Never rounded to a certainty that it is not. */
export function percent(chance) {
  if (chance === null) return "?";
  if (chance > 0 && chance < 1) return "<1%";
  return chance > 99 && chance < 100 ? ">99%" : `${Math.round(chance)}%`;
}

export function roundName(round) {
  return round ? say("round", { round }) : say("setting_up");
}

export function entryName({ entry, revision = 1 }) {
  return revision > 1 ? `#${entry}.${revision}` : `#${entry}`;
}
