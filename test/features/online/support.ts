import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { CONTROL_NAME } from "../../../src/features/online/network.ts";

export const LOOPBACK = "127.0.0.1";

/**
 * A server on loopback that lasts for one test. A route is a status, `[status, headers]`, or a function of the request,
 * the response and the number of earlier requests for the path, which returns one of those or answers by itself.
 */
export async function serve(routes = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url: path, headers } = request;
    const earlier = requests.filter((seen) => seen.path === path).length;
    requests.push({ method, path, headers });
    const route = routes[path] ?? routes["*"] ?? 404;
    const reply = typeof route === "function" ? await route(request, response, earlier) : route;
    if (typeof reply === "number" || Array.isArray(reply)) response.writeHead(...[reply].flat()).end();
  });
  await new Promise((resolve) => server.listen(0, LOOPBACK, resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address();
  return {
    port,
    requests,
    host: `${LOOPBACK}:${port}`,
    url: (path) => `http://${LOOPBACK}:${port}${path}`,
    log: () => requests.map(({ method, path }) => `${method} ${path}`),
  };
}

/** A clock that sleeping moves, and a name service that asks nobody: `names` lead to loopback, and others fail. */
export function simulated({ names = [], failure = "ENOTFOUND", isOnline = true } = {}) {
  let time = 0;
  const sleeps = [];
  const lookups = [];
  return {
    sleeps,
    lookups,
    now: () => time,
    async sleep(milliseconds) {
      const until = time + milliseconds;
      sleeps.push(milliseconds);
      await new Promise(setImmediate);
      time = Math.max(time, until);
    },
    async lookup(host) {
      lookups.push(host);
      if (isOnline && [...names, CONTROL_NAME].includes(host)) return [{ address: LOOPBACK, family: 4 }];
      throw Object.assign(new Error(failure), { code: failure });
    },
  };
}
