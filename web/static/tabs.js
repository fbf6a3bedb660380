// A browser opens six connections to a server at most, so its tabs share out the right to hold a stream.

const STREAMS = 3; // which leaves as many for lines and readings
const me = Math.random();
const channel = new BroadcastChannel("keeperlog");
const later = new Set(); // the open tabs that have been used since this one

function claim() {
  later.clear();
  channel.postMessage({ tab: me, open: true });
}

/** Says whether this is among the tabs that were last used. */
export function mayStream() {
  return later.size < STREAMS;
}

export function whenCrowdedOut(act) {
  channel.addEventListener("message", () => mayStream() || act());
}

channel.addEventListener("message", ({ data }) => (data.open ? later.add(data.tab) : later.delete(data.tab)));
addEventListener("focus", claim);
addEventListener("pageshow", claim);
addEventListener("pagehide", () => channel.postMessage({ tab: me, open: false }));
claim();
