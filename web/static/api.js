// The server, as this page's token may use it.

const ATTEMPTS = 3;
const PAUSE = 1000;
const own = new URLSearchParams(location.search);

export function address(path, parameters = {}) {
  const all = { token: own.get("token"), lang: own.get("lang"), ...parameters };
  return `${path}?${new URLSearchParams(Object.entries(all).filter(([, value]) => value != null))}`;
}

/** The page that another token opens. */
export function linkTo(token) {
  return address("./", { token });
}

/** The body, or null if the server refuses or is away. */
export async function get(path, parameters) {
  try {
    const response = await fetch(address(`api/v1/${path}`, parameters));
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

/** The answer, or null if none came. Each attempt bears the same key, so the line is played once at most. */
export async function post(order) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const request = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ ...order, key }),
  };
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    try {
      return await (await fetch(address("api/v1/commands"), request)).json();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
    }
  }
  return null;
}

/** The browser resumes a dropped stream by itself. It gives up only if the server turns it away. */
export function listen(onchange, onstatus) {
  const stream = new EventSource(address("api/v1/events"));
  stream.addEventListener("change", (event) => {
    onstatus("live");
    onchange(JSON.parse(event.data));
  });
  stream.addEventListener("error", () => onstatus(stream.readyState === EventSource.CLOSED ? "shut" : "away"));
}
