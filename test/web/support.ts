import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../browser/chromium.ts";
import { startServe } from "../support/serving.ts";

export const PHONE = { viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true };
export const TABS = ["Findings", "Tests", "Diff", "Preview", "Export"];

/** A server on loopback that lasts for one test, and lists what it was asked for. */
export async function serverOf(answer) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { asked, address: `http://127.0.0.1:${server.address().port}/` };
}

/** Starts Chromium and the built `serve` for one file of tests, and gives a way to open the page. */
export function usePage() {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  let served: Awaited<ReturnType<typeof startServe>>;
  beforeAll(async () => {
    [browser, served] = await Promise.all([launchChromium(), startServe()]);
  }, 120_000);
  afterAll(() => Promise.all([browser?.close(), served?.stop()]));

  return async function open({ address = served.address, prepare, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    onTestFinished(() => context.close());
    const requests = [];
    const faults = [];
    context.on("request", (request) => requests.push(request.url()));
    const page = await context.newPage();
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    await prepare?.(page);
    await page.goto(address);
    return { ...actionsOn(page), page, requests, faults, address };
  };
}

function actionsOn(page) {
  const editor = page.getByRole("textbox", { name: "Markdown input" });
  const settled = () => page.locator('#output[aria-busy="false"]').waitFor();
  return {
    editor,
    settled,
    textOf: (selector) => expect.poll(() => page.locator(selector).innerText(), { timeout: 30_000 }),
    /** Only the lines in view are in the page, so this goes through the clipboard. */
    async editorText() {
      await editor.press("ControlOrMeta+a");
      await editor.press("ControlOrMeta+c");
      return (await readClipboard(page))["text/plain"];
    },
    async enter(text) {
      await editor.press("ControlOrMeta+a");
      await editor.evaluate((content, plain) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", plain);
        content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
      }, text);
      await settled();
    },
    async press(name) {
      await page.getByRole("button", { name }).click();
      await settled();
    },
    async show(tab, subject) {
      await page.getByRole("tab", { name: tab }).click();
      if (subject) await page.getByRole("radio", { name: subject }).check();
      await settled();
    },
    clipboard: () => readClipboard(page),
  };
}

/** By a real paste, which is how another program would see it. */
async function readClipboard(page) {
  const receiver = await page.evaluateHandle(() => {
    const field = document.body.appendChild(document.createElement("textarea"));
    field.onpaste = ({ clipboardData }) => {
      field.formats = Object.fromEntries(clipboardData.types.map((type) => [type, clipboardData.getData(type)]));
    };
    field.focus();
    return field;
  });
  await page.keyboard.press("ControlOrMeta+v");
  return receiver.evaluate((field) => {
    field.remove();
    return field.formats;
  });
}
