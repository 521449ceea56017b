import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { isSystemError, UsageError } from "../../workspace/errors.ts";
import { printable } from "../terminal.ts";
import { siteOf } from "./site.ts";

const LOOPBACK = "127.0.0.1";

/** Serves the page on the first free one of `ports`, until the process is told to stop. */
export async function serve(ports: readonly number[]): Promise<void> {
  // This module is built into dist, beside the page.
  const folder = fileURLToPath(new URL("web", import.meta.url));
  const server = createServer(siteOf(folder));
  await listen(server, ports);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => server.close().closeAllConnections());
  process.stdout.write(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/\n`);
  process.stderr.write(`Open this address in a browser. Ctrl-C stops the server.\n`);
  process.stderr.write(`To host the page elsewhere, copy the folder ${printable(folder)}\n`);
  await once(server, "close");
}

async function listen(server: Server, ports: readonly number[]): Promise<void> {
  const remedy = "Choose another with --port, or --port 0 for any free one.";
  for (const port of ports) {
    try {
      await once(server.listen(port, LOOPBACK), "listening");
      return;
    } catch (error) {
      if (!isSystemError(error)) throw error;
      if (error.code === "EADDRINUSE") continue;
      const cause = error.code === "EACCES" ? "permission denied" : error.message;
      throw new UsageError(`cannot listen on port ${port}: ${cause}. ${remedy}`);
    }
  }
  const taken = ports.length > 1 ? `ports ${ports[0]} to ${ports.at(-1)} are` : `port ${ports[0]} is`;
  throw new UsageError(`${taken} in use. ${remedy}`);
}
