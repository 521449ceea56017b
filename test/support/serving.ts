import { spawn } from "node:child_process";
import { once } from "node:events";
import { CLI } from "./workspace.ts";

/** The built `serve`, once it has printed its address. */
export async function startServe(args = ["--port", "0"], cli = CLI) {
  const child = spawn(process.execPath, [cli, "serve", ...args]);
  let notes = "";
  child.stderr.on("data", (chunk) => {
    notes += chunk;
  });
  const ended = once(child, "close").then(([code]) => ({ code, notes }));
  const [line] = await Promise.race([
    once(child.stdout, "data"),
    ended.then(() => Promise.reject(new Error(`serve ended: ${notes}`))),
  ]);
  return {
    address: String(line).trim(),
    /** As Ctrl-C does. */
    stop() {
      child.kill("SIGINT");
      return ended;
    },
  };
}
