import { expect, it } from "vitest";
import { PHONE, TABS, usePage } from "./support.ts";

const open = usePage();

it("works by keyboard alone, with the focus always in sight", async () => {
  const { page, settled, textOf, editorText } = await open();
  const { keyboard } = page;
  const focused = () =>
    page.evaluate(() => {
      const { activeElement: node } = document;
      const outlined = node.id === "editor" ? node.parentElement : node;
      return { name: node.id || node.className, isMarked: getComputedStyle(outlined).outlineStyle !== "none" };
    });
  await keyboard.type("# Plan\n\n* one\n");
  await settled();
  for (const name of [
    "profile",
    "target",
    "guesses",
    "copy-result",
    "apply",
    "findings-tab",
    "findings-panel",
    "finding",
  ]) {
    await keyboard.press("Tab");
    expect(await focused()).toEqual({ name, isMarked: true });
  }
  await keyboard.press("Enter");
  expect(await focused()).toEqual({ name: "editor", isMarked: true });
  await textOf(".cm-activeLine").toBe("* one");

  await page.getByRole("tab", { name: "Findings" }).focus();
  for (const [key, name] of [
    ["ArrowRight", "Tests"],
    ["End", "Export"],
    ["ArrowRight", "Findings"],
    ["ArrowLeft", "Export"],
  ]) {
    await keyboard.press(key);
    expect(await page.getByRole("tab", { selected: true }).innerText()).toBe(name);
    expect(await page.getByRole("tabpanel", { name }).isVisible()).toBe(true);
  }
  await keyboard.press("Shift+Tab");
  await keyboard.press("Enter");
  await textOf("#notice").toContain("Applied");
  expect(await editorText()).toBe("# Plan\n\n- one\n");
});

it("names every control", async () => {
  const { page, press, show } = await open();
  await press("Chatbot answer");
  for (const tab of TABS) {
    await show(tab);
    expect(await page.locator("body").ariaSnapshot()).not.toMatch(
      /- (?:button|combobox|checkbox|radio|textbox|tab)\b(?! ")/,
    );
  }
});

it.each([375, 320])("fits a phone of %i pixels, whatever the text holds", async (width) => {
  const { page, enter, show } = await open({ ...PHONE, viewport: { width, height: 740 } });
  const overflowing = () =>
    page.evaluate(
      (limit) =>
        [...document.querySelectorAll("html, .pane, .bar, .summary, #tabs, [role=tabpanel]")]
          .filter((node) => node.scrollWidth > Math.min(limit, node.clientWidth))
          .map((node) => node.id || node.className || node.tagName),
      width,
    );
  expect(await overflowing()).toEqual([]);
  const word = "long".repeat(60);
  await enter(
    `##${word}\n\n${"| cell ".repeat(20)}|\n${"|---".repeat(20)}|\n\n\`\`\`\n${word}\n\`\`\`\n\n[a](#${word}) <hr width="5000">\n`,
  );
  for (const tab of TABS) {
    await show(tab);
    expect(await overflowing(), tab).toEqual([]);
  }
});

/** Runs in the page: the text whose contrast with what is painted behind it is under WCAG's 4.5. */
function faintText() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminanceOf = (colours) => {
    for (const colour of colours) Object.assign(canvas, { fillStyle: colour }).fillRect(0, 0, 1, 1);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) =>
      byte <= 10 ? byte / 3294 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const behind = (node) =>
    node ? [...behind(node.parentElement ?? node.parentNode.host), getComputedStyle(node).backgroundColor] : [];
  return [document.body, document.getElementById("editor").shadowRoot]
    .flatMap((root) => [...root.querySelectorAll("*")])
    .filter((node) => node.checkVisibility() && [...node.childNodes].some(({ data }) => data?.trim()))
    .filter((node) => {
      const ratio = luminanceOf(behind(node)) / luminanceOf([getComputedStyle(node).color]);
      return Math.max(ratio, 1 / ratio) < 4.5;
    })
    .map((node) => node.textContent);
}

it.each(["light", "dark"])("has enough contrast in the %s theme", async (colorScheme) => {
  const { page, press, show } = await open({ colorScheme });
  expect(await page.evaluate(faintText)).toEqual([]);
  await press("Chatbot answer");
  for (const tab of TABS) {
    await show(tab);
    expect(await page.evaluate(faintText), tab).toEqual([]);
  }
});

it("follows the system's theme, and remembers a choice against it", async () => {
  const { page, press } = await open({ colorScheme: "dark" });
  const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await brightness()).toBeLessThan(50);
  await press("Dark theme");
  await page.reload();
  expect(await brightness()).toBeGreaterThan(200);
});
