import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { CHECKOUT } from "../support/workspace.ts";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function chromiumPath() {
  const { CHROMIUM, PATH = "" } = process.env;
  if (CHROMIUM && !existsSync(CHROMIUM)) throw new Error(`CHROMIUM names ${CHROMIUM}, which does not exist.`);
  const found =
    CHROMIUM || COMMANDS.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM to the path of its program.");
  return found;
}

async function serveSite() {
  const siteFile = (name) => readFileSync(new URL(`site/${name}`, import.meta.url));
  const files = new Map([
    ["/", siteFile("index.html")],
    ["/browser.js", readFileSync(join(CHECKOUT, "dist", "browser.js"))],
    ...["page.js", "worker.js", "answer.js"].map((name) => [`/${name}`, siteFile(name)]),
  ]);
  const server = createServer(({ url }, response) => {
    response.writeHead(files.has(url) ? 200 : 404, {
      "content-type": url === "/" ? "text/html" : "text/javascript",
      // The library must need no eval, no WebAssembly and no request of its own.
      "content-security-policy": "default-src 'none'; script-src 'self'",
    });
    response.end(files.get(url));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** It can reach nothing but loopback. */
export function launchChromium() {
  return chromium.launch({
    executablePath: chromiumPath(),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}

/** The built bundle, loaded in Chromium from a server on loopback. */
export async function openSite() {
  const browser = await launchChromium();
  const server = await serveSite();
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (message) => faults.push(message.text()));
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return {
    /** What was thrown or logged. */
    faults,
    answerIn: (place, calls) => page.evaluate(([where, what]) => window.answerIn[where](what), [place, calls]),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
