import { describe, expect, it } from "vitest";
import { validate } from "../../dist/index.js";
import { usePage } from "./support.ts";

const open = usePage();

const ANSWER = `# Tide tables

## 1. Reading one

A table gives *times*, **heights** and ***warnings*** for a \`station\`, as [the guide](https://example.com/guide) explains.[1]

### Key terms

- High water
  - Spring tide
  - Neap tide
- Low water

1. Find the station
2. Find the date

---

## 2. Sources of data

| Service | Free | Range |
| --- | :---: | ---: |
| Harbour office | Yes | 7 days |
| Almanac | No | 1 year |
| Buoy feed | Partial | 2 days |

\`\`\`python
def height(hour):
    return table[hour]
\`\`\`

## Sources

1. A guide to tides — <https://example.com/tides>
`;
const FORMATS = { markdown: "text/markdown", html: "text/html", text: "text/plain" };

async function openPreview(text = ANSWER) {
  const site = await open({ viewport: { width: 1280, height: 1400 } });
  await site.enter(text);
  await site.show("Preview", "Input");
  return site;
}

/** Drags the mouse from the start of one piece of shown text to the end of another. */
async function drag(page, from, to) {
  const [start, end] = await page.locator("#preview").evaluate(
    (preview, pieces) =>
      pieces.map((piece) => {
        const walker = document.createTreeWalker(preview, NodeFilter.SHOW_TEXT);
        while (walker.nextNode() && !walker.currentNode.data.includes(piece));
        const range = new Range();
        range.setStart(walker.currentNode, walker.currentNode.data.indexOf(piece));
        range.setEnd(walker.currentNode, range.startOffset + piece.length);
        return range.getBoundingClientRect().toJSON();
      }),
    [from, to],
  );
  await page.mouse.move(start.left + 1, start.top + 5);
  await page.mouse.down();
  await page.mouse.move(end.right - 1, end.bottom - 5, { steps: 4 });
  await page.mouse.up();
}

describe("a copy of the whole preview reaches Strict in all three formats", () => {
  it.each([
    [
      "by Ctrl+A and Ctrl+C",
      async (page) => {
        await page.locator("#preview h1").click();
        await page.keyboard.press("ControlOrMeta+a");
        await page.keyboard.press("ControlOrMeta+c");
      },
    ],
    [
      "by the mouse",
      async (page) => {
        await drag(page, "Tide tables", "example.com/tides");
        await page.keyboard.press("ControlOrMeta+c");
      },
    ],
    ["by the button", (page) => page.getByRole("button", { name: "Copy", exact: true }).click()],
  ])("%s", async (_name, copy) => {
    const { page, clipboard, faults } = await openPreview();
    await copy(page);
    const copied = await clipboard();
    expect(copied["text/markdown"]).toBe(ANSWER);
    expect(copied["text/plain"]).toContain("Service\tFree\tRange\nHarbour office\tYes\t7 days\n");
    for (const [format, type] of Object.entries(FORMATS)) {
      const { level, tests } = validate(ANSWER, { copy: { text: copied[type], format } });
      expect({ format, level, lost: tests[5].findings }).toEqual({ format, level: "strict", lost: [] });
    }
    expect(faults).toEqual([]);
  });
});

it("shows Strict for each format of a pasted copy, and what a damaged one lost", async () => {
  const { page, show, settled, textOf } = await openPreview();
  await page.getByRole("button", { name: "Copy", exact: true }).click();
  await show("Tests");
  await textOf("#level").toBe("Standard");
  const box = page.getByLabel("A copy, for test 6");
  await box.press("ControlOrMeta+v");
  for (const [name, content] of [
    ["Markdown", "# Tide"],
    ["HTML", "<table>"],
    ["Plain text", "\tYes\t"],
  ]) {
    await page.getByRole("radio", { name }).check();
    await settled();
    expect(await box.inputValue()).toContain(content);
    await textOf("#level").toBe("Strict");
  }
  await page.getByRole("radio", { name: "Markdown" }).check();
  await box.fill(ANSWER.replace(/^\|.*\n/gm, ""));
  await textOf("#level").toBe("Standard");
  await textOf("#copy-verdict").toBe("Read as Markdown, the copy lost something: the interface is at fault.");
  await page.getByText("6. Round-trip integrity").click();
  await textOf("#tests details[open] .message >> nth=0").toMatch(/table/i);
});

it.each([
  ["a paragraph", "ights", "warn", "**ights** and ***warn***", "ights and warn"],
  ["a list", "Spring", "Neap", "- Spring tide\n- Neap", "- Spring tide\n- Neap"],
  [
    "a table",
    "Almanac",
    "No",
    "| Service | Free | Range |\n| --- | :---: | ---: |\n| Almanac | No | 1 year |",
    "Service\tFree\tRange\nAlmanac\tNo\t1 year",
  ],
  ["code", "return", "table[hour]", "```python\nreturn table[hour]\n```", "return table[hour]"],
  ["two blocks", "Low", "the station", "- Low water\n\n1. Find the station", "- Low water\n\n1. Find the station"],
])("copies a part of %s", async (_name, from, to, markdown, plain) => {
  const { page, clipboard } = await openPreview();
  await drag(page, from, to);
  await page.keyboard.press("ControlOrMeta+c");
  expect(await clipboard()).toEqual({
    "text/markdown": markdown,
    "text/plain": plain,
    "text/html": expect.stringContaining(from),
  });
});

it("copies a line chosen by a triple click, and nothing of the next", async () => {
  const { page, clipboard } = await openPreview();
  await page.getByRole("heading", { name: "Key terms" }).click({ clickCount: 3 });
  await page.keyboard.press("ControlOrMeta+c");
  expect(await clipboard()).toMatchObject({ "text/markdown": "### Key terms", "text/plain": "Key terms" });
});

it("shows a glyph for Yes, and selects and copies the word", async () => {
  const { page, clipboard } = await openPreview();
  const cell = page.getByRole("cell", { name: "Yes", exact: true });
  expect(await cell.evaluate((node) => getComputedStyle(node, "::before").content)).toContain("✓");
  await cell.click({ clickCount: 3 });
  expect((await page.evaluate(() => String(getSelection()))).trim()).toBe("Yes");
  await page.keyboard.press("ControlOrMeta+c");
  expect(await clipboard()).toMatchObject({ "text/markdown": "Yes", "text/plain": "Yes" });
});

it("switches to the source, which copies as it stands", async () => {
  const { page, clipboard } = await openPreview();
  await page.getByLabel("View source").check();
  expect(await page.locator("#preview").isVisible()).toBe(false);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+c");
  expect(await clipboard()).toEqual({ "text/markdown": ANSWER, "text/plain": ANSWER });
});

it("shows as source what it cannot render", async () => {
  const pieces = [
    "---\ntitle: Tides\n---",
    "$h = a \\cos t$",
    "![Chart](chart.png)",
    "<marquee>Wave</marquee>",
    "{% include note.html %}",
  ];
  const { textOf } = await openPreview(
    `${pieces.join("\n\n")}\n\n| a |\n| - |\n| 1 | spare |\n\n\`\`\`mermaid\ngraph LR\n\`\`\`\n`,
  );
  for (const piece of [...pieces, "spare", "graph LR"]) await textOf("#preview").toContain(piece);
});

it("follows a link within the text, and opens others apart", async () => {
  const { page } = await openPreview(`[Down](#results) [Out](other.md)\n\n${"Text\n\n".repeat(80)}# Results\n`);
  await page.getByRole("link", { name: "Down" }).click();
  expect(await page.locator("#preview").evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0);
  expect(page.url()).not.toContain("#");
  expect(await page.getByRole("link", { name: "Out" }).getAttribute("target")).toBe("_blank");
});

it("takes the Markdown of a copy when it is pasted into the editor", async () => {
  const { page, press, editor, editorText } = await openPreview();
  await page.getByRole("button", { name: "Copy", exact: true }).click();
  await press("Clear");
  await editor.press("ControlOrMeta+v");
  expect(await editorText()).toBe(ANSWER);
});
