// A request that is sent once only: if its answer is lost, the page shows whether it took effect.

import { address } from "./api.js";

export async function send(path, body) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  try {
    return await (await fetch(address(`api/v1/${path}`), request)).json();
  } catch {
    return null;
  }
}
